import json
import pickle

import pytest

from fnexx.common.errors import Invalid, NotFound, Refusal
from fnexx.league.rulesets import default_rules
from fnexx.race.ruleset import Ruleset, settings


def test_round_trips():
    rules = default_rules().with_value("trouble.2-3.amount", "2")
    assert Ruleset.from_mapping(json.loads(json.dumps(rules.to_mapping()))) == rules
    assert Ruleset.from_mapping(rules.flat()) == pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        *(
            ("points.table", typed, (9, 6, 4))
            for typed in [
                "9,6,4",
                "9-6-4",
                "[9, 6, 4]",
                "９、６、４",
                "9 6 4",
                "９ー６ー４",
                [9.0, 6, 4],
            ]
        ),
        ("points.table", "4.5,3", (4.5, 3)),
        ("points.table", 1, (1,)),
        ("points.pole", "０．５", 0.5),
        ("qualifying.grid_size", 24.0, 24),
        ("qualifying.format", "Two Attempts", "two-attempts"),
        ("start.good_from", "−3", -3),
        *(("lapping.enabled", typed, True) for typed in ["TRUE", "yes", "ｏｎ", "はい", 1, True]),
        ("lapping.enabled", "off", False),
        ("trouble.1-6.amount", "１ｄ", "1D"),
        ("trouble.1-6.penalty", "5", 5),
        ("trouble.1-6.name", " カンガルー ", "カンガルー"),
    ],
)
def test_values_as_people_type_them(key, typed, value):
    assert default_rules().with_value(key, typed).flat()[key] == value


def test_keys_as_people_type_them():
    assert default_rules().with_value("Qualifying.Grid-Size", "20").qualifying.grid_size == 20


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        *(("points.table", typed) for typed in ["", "9,x", "9,-6", "6,9", [[9]], {"a": 1}]),
        *(
            ("pits.loss", typed)
            for typed in ["-1", "100", "2.5", "nan", "inf", True, None, 10**400]
        ),
        ("qualifying.grid_size", "0"),
        ("qualifying.format", "sprint"),
        ("qualifying.knockout_cuts", "10,18"),
        ("lapping.enabled", "maybe"),
        ("length.divisors", "2,3"),
        ("length.divisors", "0,2,2,3,4"),
        ("length.up_to_laps", "49,49,74,89"),
        ("weather.light_from", "14"),
        ("weather.drier_up_to", "6"),
        ("checks.trouble_double", "6"),
        ("safety_car.short_turns", "0"),
        ("trouble.1-2.safety_car", "7"),
        ("trouble.1-2.name", "\x1b[31m"),
    ],
)
def test_a_bad_value_is_refused_by_its_key(key, typed):
    with pytest.raises(Invalid, match=key) as caught:
        default_rules().with_value(key, typed)
    assert caught.value.field in settings()


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        ("points.tabel", "points.table"),
        ("grid_size", "qualifying.grid_size"),
    ],
)
def test_an_unknown_key_suggests_the_nearest(key, hint):
    with pytest.raises(NotFound, match=hint) as caught:
        default_rules().with_value(key, "1")
    assert caught.value.candidates == [hint]


@pytest.mark.parametrize(("typed", "points"), [("1.125", 1.125), ("1.000", 1)])
def test_a_full_stop_in_a_rule_is_a_decimal_point(typed, points):
    assert default_rules().with_value("points.pole", typed).points.pole == points


def test_a_missing_key_is_named():
    mapping = default_rules().to_mapping()
    del mapping["trouble"]["3-4"]["effect"]
    with pytest.raises(Refusal, match=r"trouble\.3-4\.effect"):
        Ruleset.from_mapping(mapping)


def test_several_changes_are_checked_together():
    rules = default_rules().with_values({"length.up_to_laps": "", "length.divisors": "3"})
    assert rules.length[:2] == ((), (3,))

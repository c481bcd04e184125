import datetime
import random

import pytest

from fnexx.common.values import BadValue
from fnexx.league.roster.fields import (
    CALENDAR,
    CIRCUITS,
    DRIVERS,
    RESULTS,
    ROSTER_KINDS,
    TEAMS,
    TYRES,
)
from fnexx.league.roster.values import parse_value

NAME, HIGH, STREET = (DRIVERS.field(name) for name in ("name", "high", "street"))
LENGTH, LAPS = CIRCUITS.field("length_km"), CIRCUITS.field("laps")
ROUND, POSITION = CALENDAR.field("round"), RESULTS.field("position")
IS_STREET, COLOUR = CIRCUITS.field("street"), TEAMS.field("colour")

READINGS = {
    HIGH: {"７": 7, 7.0: 7, "5,0": 5, " 5.0 ": 5, 6.999999999999999: 7, "": None, "－": None},
    STREET: {"＋１": 1, "▲1": -1, "△２": -2, "−1": -1, "ー1": -1, "- 1": -1, "±0": 0, "なし": 0},
    LENGTH: {"5.8 km": 5.8, "5,807": 5.807, "５．８ｋｍ": 5.8, "5,807 m": 5.807, ".5": 0.5},
    LAPS: {"68周": 68, "68 laps": 68, "1,200": 1200, "6.80E+01": 68},
    ROUND: {"第3戦": 3, "Rd.3": 3, "R 12": 12, "Round 3": 3, "③": 3},
    POSITION: {"1st": 1, "P2": 2, "３位": 3, "優勝": 1, "4.": 4, "Third": 3},
    IS_STREET: {"○": True, "×": False, "Yes": True, "有": True, "無": False, 1.0: True},
    CIRCUITS.field("speed"): {"高速": "high", "MEDIUM": "medium", "Low speed": "low"},
    TYRES.field("compound"): {"ソフト": "soft", "ｳｪｯﾄ": "wet", "Inter": "intermediate"},
    RESULTS.field("status"): {"DNF": "retired", "Ret.": "retired", "リタイヤ": "retired"},
    COLOUR: {"#d40000": "#D40000", "00ff00": "#00FF00", "#f80": "#FF8800", "紺": "#001F5B"},
    NAME: {"NA": "NA", "007": "007", 7.0: "7", "森﨑　蓮　": "森﨑　蓮", "Jo\r\n Bo": "Jo Bo"},
}
REFUSED = {
    HIGH: ["fast", 5.5, 100, "1-2", "5 2", "5²", "①②", "(1)", "1e1", "±1", "5-", "5周", True],
    LENGTH: [0, "5807", float("nan"), float("inf"), 10**400],
    STREET: ["◎", "x"],
    DRIVERS.field("wet"): ["○"],
    LAPS: ["1,000", "0"],
    IS_STREET: ["x", "maybe", 2],
    COLOUR: ["#12", "reddish"],
    NAME: ["a\x1b[0m", "x" * 201, "\ud800", datetime.date(2027, 1, 2)],
}


@pytest.mark.parametrize(
    ("field", "raw", "meant"),
    [(field, raw, meant) for field, cases in READINGS.items() for raw, meant in cases.items()],
)
def test_values_are_read_as_people_type_them(field, raw, meant):
    value = parse_value(field, raw)
    assert (value, type(value)) == (meant, type(meant))


@pytest.mark.parametrize("field", REFUSED, ids=lambda field: field.name)
def test_anything_doubtful_is_refused(field):
    for raw in REFUSED[field]:
        with pytest.raises(BadValue):
            parse_value(field, raw)


def test_a_refusal_says_what_was_expected():
    with pytest.raises(BadValue, match=r'High cannot be "fast": .* whole number from -99 to 99'):
        parse_value(HIGH, "fast")


def test_any_text_gives_a_value_that_reads_back_the_same_or_a_refusal():
    dice = random.Random(1)
    pieces = [*"0159１９.,-+±▲ー eE#第戦周○x\n\0²③٣", "km", "soft", "Rd", "9" * 400]
    fields = [field for kind in (*ROSTER_KINDS.values(), RESULTS) for field in kind.fields]
    for _trial in range(10_000):
        field, raw = dice.choice(fields), "".join(dice.choices(pieces, k=dice.randint(1, 5)))
        try:
            value = parse_value(field, raw)
        except BadValue:
            continue
        assert parse_value(field, value) == value

from dataclasses import replace

import pytest

from fnexx.common.errors import Invalid
from fnexx.race.rules.qualifying import pre_qualifiers
from fnexx.race.rules.turns import classification
from fnexx.race.state import Race
from tests.support.racing import kinds, make_setup, play

RULES = {
    "qualifying.grid_size": 2,
    "qualifying.pre_qualifying": 3,
    "qualifying.pre_qualifying_places": 1,
    "qualifying.attempts": 1,
}


def qualifying(*script, rules=RULES):
    race = Race.new(replace(make_setup([10] * 5, rules), pre_qualifiers=(0, 3, 4)))
    race.events = []
    pre = "0 attempt 1 1 1", "3 attempt 6 6 5", "4 attempt 6 6 4"
    return play(race, "- weather 1 2", *pre, *script)


def test_the_best_go_on_and_start_again_from_nothing():
    race = qualifying("1 attempt 2 2 2", "2 attempt 3 3 3", "3 attempt 1 1 2")
    assert [tuple(line) for line in race.grid] == [
        (2, 1, (19,), 19),
        (1, 2, (16,), 16),
        (3, None, (14,), 14),
        (4, None, (), 26),
        (0, None, (), None),
    ]
    assert [finish.status for finish in classification(race)[2:]] == ["dnq"] * 3


def test_it_comes_before_a_knockout():
    rules = RULES | {"qualifying.format": "knockout", "qualifying.knockout_cuts": "1"}
    first = "1 attempt 2 2 2", "2 attempt 3 3 3", "3 attempt 4 4 4"
    race = qualifying(*first, "3 attempt 1 2 3", rules=rules)
    assert [(e.part, e.cars) for e in kinds(race, "knocked_out")] == [(0, [4, 0]), (1, [2, 1])]


def test_the_lowest_teams_are_called_as_many_as_drop_out_plus_four():
    rules = {"qualifying.grid_size": 8, "qualifying.pre_qualifying": 8}
    setup = make_setup([10] * 10, rules, teams=[car // 2 for car in range(10)])
    assert pre_qualifiers(setup, [4, 1, 0, 3]) == (0, 1, 4, 5, 6, 7)
    assert pre_qualifiers(replace(setup, entries=setup.entries[:8]), []) == ()


def test_too_few_to_fill_the_grid_is_refused_by_its_key():
    with pytest.raises(Invalid) as refusal:
        make_setup([10], {"qualifying.pre_qualifying": 25})
    assert refusal.value.field == "qualifying.pre_qualifying"

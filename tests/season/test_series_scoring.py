"""Scoring that real series have used."""

import pytest

from fnexx.common.errors import Invalid
from fnexx.league.rulesets import default_rules
from fnexx.race.ruleset.keys import Points
from fnexx.season.results import Placing, RoundResult, Sanction
from fnexx.season.standings import points_for, standings

OLD = Points((9, 6, 4, 3, 2, 1), 0, 0, 0, sprint=(3, 2, 1))


def race(number, *positions, **more):
    """Drivers 1 and 2 drive for team 1."""
    lines = [Placing(driver, 1, place, "finished") for driver, place in enumerate(positions, 1)]
    return RoundResult(number, lines, **more)


def test_each_part_of_the_season_drops_its_own_and_later_rounds_all_count():
    races = [race(n, place) for n, place in enumerate([1, 2, 1, 6, 5, 6, 6], 1)]
    (row,) = standings("drivers", races, OLD._replace(best_of="2/3,1/2"))
    assert (row.points, row.dropped) == (9 + 9 + 2 + 1 + 1, {2, 4})


def test_sprints_and_awards_are_never_dropped():
    prize = Sanction("award", 1, None, 0.5, "")
    races = [race(1, 2, sanctions=[prize]), race(1, 1, sprint=True), race(2, 1)]
    (row,) = standings("drivers", races, OLD._replace(best_results=1))
    assert (row.points, row.dropped, row.finishes) == (12.5, {1}, {1: 1, 2: 1})
    assert standings("teams", races, OLD)[0].points == 18


@pytest.mark.parametrize(
    ("cars", "drops", "points"),
    [
        (1, "best-car", 9),
        (1, "never", 13),
        (0, "best-car", 22),
        (0, "always", 15),
        (2, "best-car", 22),
    ],
)
def test_a_teams_best_cars_and_whether_it_drops_scores(cars, drops, points):
    system = OLD._replace(best_of="1/2", team_cars=cars, team_drops=drops)
    assert standings("teams", [race(1, 2, 1), race(2, 3, 4)], system)[0].points == points


@pytest.mark.parametrize(("grid", "pole", "points"), [(1, None, 1), (1, False, 0), (6, True, 1)])
def test_pole_is_grid_slot_1_unless_told_apart(grid, pole, points):
    line = Placing(1, 1, None, "retired", grid, pole=pole)
    assert points_for(line, OLD._replace(pole=1)) == points


@pytest.mark.parametrize("typed", ["7/8,6/7", "７／８、６／７", "7 / 8 + 6 / 7", ["7/8", "6/7"]])
def test_parts_as_people_write_them(typed):
    assert default_rules().with_value("points.best_of", typed).points.best_of == "7/8,6/7"


@pytest.mark.parametrize(
    "values",
    [
        *(
            {"points.best_of": typed}
            for typed in ("9/8", "0/8", "7", "7/8,x", "-7/8", "7/8/9", "1/9999")
        ),
        {"points.best_of": "7/8", "points.best_results": 11},
        {"points.sprint": "1,2"},
        {"points.team_cars": -1},
    ],
)
def test_a_contradictory_setting_is_refused_by_its_key(values):
    with pytest.raises(Invalid, match=(key := next(iter(values)))) as caught:
        default_rules().with_values(values)
    assert caught.value.field == key

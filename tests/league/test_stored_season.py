import pytest

from fnexx.common.errors import NotFound
from fnexx.league.races import racing
from tests.support.leagues import refused
from tests.support.operations import change, events, placings, run_season, standings


def test_standings_after_a_round_are_those_of_the_time(league):
    run_season(league, until=2)
    then = standings(league)
    racing.race(league)
    assert standings(league, after=2) == then != standings(league)


def test_a_driver_in_the_race_under_way_has_a_row_whatever_the_roster_says(league):
    racing.qualify(league)
    change(league, "drivers", "Ann", role="reserve")
    assert "Ann" in standings(league)


@pytest.mark.parametrize(("number", "remedy"), [(3, "run-round"), (0, "list"), (10**30, "list")])
@pytest.mark.parametrize("look", [placings, events])
def test_a_round_that_is_not_run_or_not_there_has_no_result_or_log(league, look, number, remedy):
    racing.race(league)
    with refused(NotFound, remedy):
        look(league, number)

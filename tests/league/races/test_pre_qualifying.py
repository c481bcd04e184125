import pytest

from fnexx.league import forecasts, rule_changes
from fnexx.league.races.entries import race_setup
from fnexx.league.races.racing import run_rounds
from fnexx.season import fixtures
from tests.support.operations import add, add_driver, change, start

RULES = {
    "qualifying.grid_size": 4,
    "qualifying.pre_qualifying": 5,
    "qualifying.pre_qualifying_places": 1,
}


@pytest.fixture(autouse=True)
def with_pre_qualifying(league):
    rule_changes.change(league, RULES)


def called(league, number):
    with league.reading() as season:
        setup = race_setup(season, number)
        return {season.car_names(setup, "teams")[car] for car in setup.pre_qualifiers}


def lowest_team(league):
    with league.reading() as season:
        return season.shown("teams", season.standings("teams")[-1].id)


def test_the_team_list_decides_at_first_and_then_the_championship(league):
    assert called(league, 1) == {"Green"}
    list(run_rounds(league, "2027", [1]))
    assert called(league, 1) == {"Green"}
    assert called(league, 2) == {lowest_team(league)}


def test_before_round_1_last_season_decides_and_new_teams_come_last(league):
    change(league, "drivers", "Ann", high=-20, medium=-20, low=-20)
    change(league, "drivers", "Bob", high=-20, medium=-20, low=-20)
    rule_changes.change(league, {"qualifying.pre_qualifying": 0})
    list(run_rounds(league, "2027", [1, 2, 3]))
    start(league, "2028", source="2027")
    add(league, "teams", "Fresh", chassis="Sigmatec", engine="DMW", tyre_maker="Yokosuka")
    add_driver(league, "Ivy", "Fresh")
    rule_changes.change(league, {"qualifying.pre_qualifying": 6})
    assert called(league, 1) == {"Fresh", "Red"}


def test_title_odds_follow_the_simulated_championship(league, monkeypatch):
    lowest, real = set(), fixtures.pre_qualifiers

    def watched(setup, teams):
        lowest.add(teams[-1])
        return real(setup, teams)

    monkeypatch.setattr(fixtures, "pre_qualifiers", watched)
    with league.reading() as season:
        study = forecasts.title_odds(season, "drivers")
    forecasts.simulate(study, forecasts.runs_for(study, 20, seed=1, jobs=1))
    assert len(lowest) == 3
    assert len(study.stretches) == 1  # so its rounds are never mixed

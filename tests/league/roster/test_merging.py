from fnexx.common.errors import NotAllowed
from fnexx.league.league import League
from fnexx.league.races import racing
from tests.support.leagues import LEAGUE, refused
from tests.support.operations import (
    add_driver,
    careers,
    change,
    merge,
    remove,
    run_season,
    standings,
    start,
    verdicts,
)


def test_merge_joins_two_spellings_within_and_across_seasons(league):
    racing.race(league)
    change(league, "drivers", "Ann", role="reserve")
    add_driver(league, "Anne", "Red")
    run_season(league)
    start(league, "2028", source="2027")
    remove(league, "drivers", "Ann")
    racing.race(league)
    first_season = League(LEAGUE, "2027")
    before = standings(first_season)
    assert merge(league, "drivers", "Ann", "Anne") == ("Ann", "Anne")
    after = standings(first_season)
    assert "Ann" not in after
    assert after["Anne"].points == before["Ann"].points + before["Anne"].points
    assert careers(league)["Anne"].starts == 4
    with first_season.reading() as season:
        assert season.car_names(season.race(1).setup)[0] == "Anne"
    assert verdicts(league) == {"ok"}


def test_merging_circuits_repoints_the_calendar(league):
    racing.race(league)
    merge(league, "circuits", "Surfers", "Fuji")
    with league.reading() as season:
        assert season.circuit_name(1) == "Fuji"
    assert verdicts(league) == {"ok"}


def test_drivers_who_raced_each_other_cannot_be_one(league):
    racing.race(league)
    with refused(NotAllowed, match="raced each other"):
        merge(league, "drivers", "Ann", "Bob")

from fnexx.league.history import History
from fnexx.league.races import sanctions
from fnexx.season import records
from tests.support.operations import (
    accused,
    careers,
    change,
    enter_results,
    placings,
    run_season,
    standings,
    start,
)


def test_records_crown_whom_the_standings_do(league):
    enter_results(league, "Ann Cy", "Ann Cy", "Bob Cy Ann")
    change(league, "calendar", 3, points_factor=0)
    sanctions.impose(league, 3, accused(league, "Ann"), "deduct", 20, "fraud")
    assert next(iter(standings(league))) == "Cy"
    found = {name: (it.starts, it.points, it.titles) for name, it in careers(league).items()}
    assert found == {"Cy": (2, 36, 1), "Ann": (2, 30, 0)}
    for number in (1, 2):
        change(league, "calendar", number, points_factor=0)
    with league.reading_all() as stored:
        assert History(stored).seasons == []


def test_records_agree_with_the_results(league):
    run_season(league)
    winners = [next(iter(placings(league, number).values())).driver_id for number in (1, 2, 3)]
    assert all(career.wins == winners.count(career.id) for career in careers(league).values())
    assert {career.starts for career in careers(league, "teams").values()} == {3}
    with league.reading_all() as stored:
        history = History(stored)
        assert list(records.circuit_winners(history.seasons).values()) == [[w] for w in winners]
        assert history.seasons[0].champions("drivers")[0].id == stored[0].leader
        rivals = (history.find("drivers", name) for name in ("Bob", "Cy"))
        assert history.head_to_head(*rivals).races == 3


def test_a_driver_is_found_by_an_old_name_and_shown_by_the_latest(league):
    start(league, "2028", source="2027")
    change(league, "drivers", "Ann", name="Zoe")
    with league.reading_all() as stored:
        history = History(stored)
        assert history.shown("drivers", history.find("drivers", "Ann")) == "Zoe"

from fnexx.common.errors import NotAllowed, NotFound
from fnexx.league import rule_changes
from fnexx.league.races import racing
from tests.support.leagues import refused, small_league
from tests.support.operations import change, events, placings, run_season, standings


def test_the_same_seed_gives_the_same_season_at_once_or_race_by_race(league):
    run_season(league)
    at_once = [events(league, number) for number in (1, 2, 3)]
    small_league("again")
    for _round in range(3):
        racing.qualify(league)
        racing.race(league)
    assert [events(league, number) for number in (1, 2, 3)] == at_once
    small_league("other", seed=2)
    racing.race(league)
    assert events(league) != at_once[0]


def test_a_run_ends_at_a_round_still_to_come(league):
    racing.race(league)
    with refused(NotFound, "list", match="no round 9"):
        run_season(league, until=9)
    with refused(NotAllowed, match="already been run"):
        run_season(league, until=1)


def test_a_season_that_is_over_has_no_next_race(league):
    run_season(league)
    with refused(NotAllowed, "next-season") as caught:
        racing.race(league)
    assert caught.value.remedy.facts == {"season": "2027"}


def test_qualifying_freezes_the_set_up(league):
    racing.race(league)
    unedited = events(league)
    league.undo()
    first, was_run = racing.qualify(league)
    assert change(league, "drivers", "Ann", medium=50).first_round == 2
    assert rule_changes.change(league, {"pits.loss": 1}).first_round == 2
    second, was_run_again = racing.qualify(league)
    assert (second.weekend.grid, was_run, was_run_again) == (first.weekend.grid, True, False)
    racing.race(league)
    assert events(league) == unedited


def test_a_race_in_which_every_car_retires_ends_normally(league):
    rows = [f"trouble.{low}-{high}" for low in range(1, 7) for high in range(low, 7)]
    pile_up = {"effect": "pile-up", "amount": 99}
    rule_changes.change(league, {f"{row}.{key}": pile_up[key] for row in rows for key in pile_up})
    change(league, "circuits", "Surfers", turns=200)
    racing.race(league)
    result = placings(league).values()
    assert [(line.status, line.position) for line in result] == [("retired", None)] * 6
    assert {row.points for row in standings(league).values()} == {0}

from fnexx.common.errors import NotAllowed
from fnexx.league.races import racing
from tests.support.leagues import refused
from tests.support.operations import add, change, placings, remove, standings


def circuits(league):
    with league.reading() as season:
        return [(number, season.circuit_name(number)[:4]) for number in season.calendar]


def test_rounds_are_added_moved_and_dropped(league):
    racing.race(league)
    add(league, "calendar", "Suzuka", round=2)
    assert circuits(league) == [(1, "Surf"), (2, "Suzu"), (3, "Paul"), (4, "Mona")]
    change(league, "calendar", "Monaco", round=2)
    assert circuits(league) == [(1, "Surf"), (2, "Mona"), (3, "Suzu"), (4, "Paul")]
    remove(league, "calendar", 2)
    change(league, "calendar", 3, circuit="Fuji")
    assert circuits(league) == [(1, "Surf"), (2, "Suzu"), (3, "Fuji")]


def test_a_round_that_has_been_run_keeps_its_circuit_and_number(league):
    racing.race(league)
    with refused(NotAllowed, "respell-circuit", "circuit", "been run at Surfers Paradise"):
        change(league, "calendar", 1, circuit="Fuji")
    with refused(NotAllowed, "undo-races", "round", "renumber round 1"):
        change(league, "calendar", 3, round=1)
    with refused(NotAllowed, "undo-races", "round", "renumber round 1"):
        add(league, "calendar", "Fuji", round=1)


def test_the_calendar_has_no_holes(league):
    with refused(NotAllowed, match="1 to 4"):
        add(league, "calendar", "Fuji", round=9)


def test_a_round_at_half_points_or_outside_the_championship(league):
    racing.race(league)
    winner, *_others = placings(league)
    assert change(league, "calendar", 1, points_factor=0.5).rescores
    assert standings(league)[winner].points == 12.5
    change(league, "calendar", 1, points_factor=0)
    assert {row.position for row in standings(league).values()} == {1}

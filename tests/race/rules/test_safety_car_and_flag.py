import pytest

from fnexx.race.rules.turns import classification
from tests.support.racing import kinds, play, race_at, squares


def crash(stay, **options):
    race = race_at([40, 30, 20, 10], **options)
    return play(
        race, "1 challenge 1 1", "1 trouble 1 2", "1 safety_car 6", f"- safety_car_stay {stay}"
    )


def test_the_call_cancels_the_remaining_checks():
    assert not kinds(crash(1), "hold")


@pytest.mark.parametrize(("die", "turns"), [(3, 1), (4, 2)])
def test_the_field_closes_up_and_then_restarts(die, turns):
    race = crash(die)
    for _ in range(turns):
        assert squares(play(race)) == [40, None, 39, 38]
    play(race, "0 start 5 5", "2 start 1 2", "3 start 1 2")
    assert squares(race) == [41, None, 39, 38]
    assert race.cars[0].age == turns + 2
    assert len(kinds(play(race), "hold")) == 2


def test_stops_come_before_the_field_closes_up():
    assert squares(play(crash(1), "2 pit hard", "2 crew 3")) == [40, None, 39, 38]


def test_a_car_that_stops_on_the_restart_turn_rolls_no_start():
    race = play(crash(1))
    play(race, "2 pit hard", "2 crew 3", "0 start 1 2", "3 start 1 2")
    assert squares(race) == [40, None, 33, 38]


def test_a_race_may_end_behind_the_safety_car():
    race = play(crash(6, turn=24))
    assert race.phase == "finished"
    assert [line.position for line in classification(race)] == [1, 2, 3, None]


def test_a_leader_who_retires_on_the_last_turn_does_not_win():
    race = play(race_at([30, 20, 10], turn=24), "2 challenge 1 1", "2 trouble 2 2")
    play(race, "1 challenge 3 3", "0 reply 1 1", "0 trouble 4 4")
    assert [(line.car, line.position, line.retired_on) for line in classification(race)] == [
        (1, 1, None),
        (0, None, 25),
        (2, None, 24),
    ]


def test_the_race_ends_when_no_car_is_running():
    race = play(race_at([2, 1]), "1 challenge 1 1", "1 trouble 1 1")
    assert (race.phase, race.turn, race.events[-1].car) == ("finished", 2, None)
    assert [line.status for line in classification(race)] == ["retired", "retired"]

import pytest

from fnexx.race.rules.turns import classification
from tests.support.racing import kinds, play, race_at, squares

LAPPING = {"lapping.enabled": True}


def test_lapping_is_off_by_default():
    assert play(race_at([90, 1])).cars[1].laps_down == 0


def test_a_lap_is_36_squares():
    assert play(race_at([36, 1], rules=LAPPING)).cars[1].laps_down == 0
    race = play(race_at([37, 1], turn=25, rules=LAPPING), "0 lapping 3 3")
    assert [line.laps_down for line in classification(race)] == [0, 1]


@pytest.mark.parametrize(("dice", "square"), [("1 2", 49), ("1 4", 49), ("1 5", 50)])
def test_traffic(dice, square):
    assert squares(play(race_at([50, 1], rules=LAPPING), f"0 lapping {dice}")) == [square, 1]


def test_an_accident_with_a_backmarker():
    race = play(race_at([50, 1], rules=LAPPING), "0 lapping 1 1", "0 blame 4", "1 accident 3 6")
    assert squares(race) == [50, -1]


def test_one_roll_against_the_nearest_and_once_for_each_lap():
    race = play(race_at([50, 10, 1], rules=LAPPING), "0 lapping 3 3")
    play(race)
    race.cars[0].square = 73
    play(race, "0 lapping 3 3")
    assert [event.data["other"] for event in kinds(race, "lapping")] == [1, 2]


def test_lapped_cars_line_up_laps_behind_the_safety_car_and_nobody_rolls():
    race = race_at([100, 90, 60, 50, 20], rules=LAPPING)
    race.safety_car = 1
    assert squares(play(race)) == [100, 99, 64, 63, 28]
    assert [car.laps_down for car in race.cars] == [0, 0, 1, 1, 2]
    play(race, *[f"{car} start 1 2" for car in range(5)])
    assert not kinds(race, "lapping")

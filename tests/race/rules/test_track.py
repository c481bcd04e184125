import pytest

from fnexx.race.rules import track
from tests.support.racing import race_at, squares


@pytest.mark.parametrize(
    ("before", "car", "square", "after"),
    [
        ([9, 5], 1, 8, [9, 8]),
        ([9, 8, 7, 6], 3, 9, [8, 7, 6, 9]),
        ([10, 9, 7, 6], 3, 9, [10, 8, 7, 9]),
        ([9, 8, 7, 6], 0, 7, [7, 9, 8, 6]),
        ([9, 8, 6, 5, 4], 0, 5, [5, 8, 7, 6, 4]),
        ([9, 8], 0, 3, [3, 8]),
    ],
)
def test_taking_a_square_shifts_only_the_unbroken_line(before, car, square, after):
    race = race_at(before)
    track.take(race, race.cars[car], square)
    assert squares(race) == after
    assert [car.square for car in race.order] == sorted(after, reverse=True)
    assert [car.place for car in race.order] == list(range(len(before)))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([20, 9, 8, 7], [20, 11, 8, 7]),
        ([11, 9, 8, 7, 5], [11, 10, 7, 6, 5]),
        ([10, 9, 8, 7, 5, 2], [10, 9, 6, 5, 4, 2]),
    ],
)
def test_a_margin_grows_forwards_until_blocked(before, after):
    race = race_at(before)
    track.widen(race, race.cars[2], 2)
    assert squares(race) == after

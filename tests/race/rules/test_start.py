import pytest

from tests.support.racing import kinds, order, play, race_at, squares


@pytest.mark.parametrize(("dice", "moved"), [("2 2", 0), ("2 3", 1), ("4 5", 1), ("5 5", 2)])
def test_start_totals_24_25_29_30(dice, moved):
    assert squares(play(race_at([5], [20], turn=1), f"0 start {dice}")) == [5 + moved]


def test_a_slow_pole_and_a_quick_second_swap_places():
    race = play(race_at([2, 1], [20, 20], turn=1), "0 start 1 3", "1 start 4 6")
    assert squares(race) == [2, 3]
    assert kinds(race, "overtake")[0].data == {"other": 0, "position": 1}


@pytest.mark.parametrize(("before", "after"), [([3, 2, 1], 1), ([3, 1], 2)])
def test_a_blocked_move_ends_on_the_nearest_free_square(before, after):
    *ahead, last = range(len(before))
    script = [f"{car} start 1 2" for car in ahead] + [f"{last} start 5 6"]
    race = play(race_at(before, [20] * len(before), turn=1), *script)
    assert squares(race) == [*before[:-1], after]


def test_a_flying_start_takes_its_square_whoever_is_there():
    script = [f"{car} start 1 2" for car in range(3)]
    race = play(race_at([4, 3, 2, 1], [1] * 4, turn=1), *script, "3 start 6 6")
    assert squares(race) == [3, 2, 1, 4]
    assert [event.data["position"] for event in kinds(race, "overtake")] == [3, 2, 1]


def test_double_one_is_trouble_however_high_the_total():
    assert order(play(race_at([1], [40], turn=1), "0 start 1 1", "0 trouble 2 2")) == []

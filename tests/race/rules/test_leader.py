import pytest

from fnexx.race.chances import challenge_chances, reply_chances
from fnexx.race.rules.referee import Ruling
from tests.support.racing import kinds, order, play, race_at, squares

ROLLS = {"challenge.leader_rolls": True}


@pytest.mark.parametrize(
    ("dice", "square"), [("1 3", 10), ("2 3", 11), ("4 5", 11), ("4 6", 12), ("6 6", 13)]
)
def test_the_leader_moves_by_the_start_table(dice, square):
    race = play(race_at([10, 9], [20, 20], rules=ROLLS), f"0 leader {dice}")
    assert squares(race) == [square, 9]
    assert race.fastest_car == 0


def test_the_follower_meets_the_new_margin():
    race = race_at([10, 9], [20, 20], rules=ROLLS)
    play(race, "0 leader 4 6", "1 challenge 5 4", "0 reply 2 3")
    assert squares(race) == [12, 10]


def test_a_leader_that_spins_has_had_its_check_and_its_heir_has_none():
    race = race_at([10, 9, 8], rules=ROLLS)
    play(race, "0 leader 1 1", "0 trouble 1 5", "0 amount 4")
    assert order(race) == [1, 2, 0]
    assert [event.car for event in kinds(race, "hold")] == [2]


def test_the_double_in_its_reply_is_just_a_two():
    race = race_at([10, 7], rules=ROLLS)
    play(race, "0 leader 2 3", "1 challenge 3 4", "0 reply 1 1")
    assert squares(race) == [10, 8]
    assert not kinds(race, "trouble")
    rules = race.setup.rules
    assert challenge_chances(rules, 0, 2, True) == challenge_chances(rules, 0, 2, False)
    assert reply_chances(rules, 7, True).leader_trouble == 0


def test_it_makes_no_roll_after_a_stop_and_only_one_at_a_start():
    stopped = play(race_at([30, 9], rules=ROLLS), "0 pit hard", "0 crew 3")
    started = play(race_at([10, 9], turn=1, rules=ROLLS), "0 start 2 3", "1 start 2 3")
    assert not kinds(stopped, "leader_roll") + kinds(started, "leader_roll")


def test_a_leader_that_the_referee_moves_back_checks_as_a_follower():
    race = race_at([10, 9], rules=ROLLS)
    play(race, "1 pit stay", Ruling("move", 0, -3))
    assert [event.car for event in kinds(race, "hold")] == [0]
    assert not kinds(race, "leader_roll")

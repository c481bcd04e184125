import pytest

from tests.support.racing import kinds, order, play, race_at, squares


def compare(margin, lead, defence="3 4"):
    """The follower's total is `lead` higher, if the other car rolls a 7."""
    race = race_at([11 + margin, 10], [15, 15 + lead])
    return play(race, "1 challenge 3 4", f"0 {'reply' if margin else 'defence'} {defence}")


def test_holding_rolls_nothing():
    race = play(race_at([5, 3, 2]))
    assert squares(race) == [5, 3, 2]
    assert len(kinds(race, "hold")) == 2


@pytest.mark.parametrize(
    ("lead", "after"),
    [
        (2, [14, 10]),
        (3, [14, 11]),
        (9, [14, 11]),
        (10, [14, 12]),
        (-9, [14, 10]),
        (-10, [15, 10]),
    ],
)
def test_chasing_boundaries(lead, after):
    assert squares(compare(3, lead)) == after


def test_closing_two_from_margin_two_is_no_duel():
    assert squares(compare(2, 10)) == [13, 12]


@pytest.mark.parametrize(
    ("lead", "after"), [(1, [10, 11]), (0, [11, 10]), (-9, [11, 10]), (-10, [12, 10])]
)
def test_battle_boundaries(lead, after):
    assert squares(compare(0, lead)) == after


def test_a_defenders_double_six_escapes_whatever_the_totals():
    assert squares(compare(0, 30, "6 6")) == [13, 10]


def test_a_double_six_in_a_chase_reply_is_just_twelve():
    assert squares(compare(3, 8, "6 6")) == [14, 11]


def test_waiting_needs_no_reply():
    race = play(race_at([2, 1]), "1 challenge 5 6", "1 battle wait")
    assert squares(race) == [2, 1]


def test_a_flying_lap_ends_the_challenge():
    assert squares(play(race_at([12, 10]), "1 challenge 6 6")) == [12, 13]


@pytest.mark.parametrize(
    ("duel", "after"),
    [
        (["1 duel 4 4", "0 duel 3 4"], [11, 12]),
        (["1 duel 3 4", "0 duel 4 4"], [12, 11]),
        (["1 duel 3 4", "0 duel 2 5", "1 duel 6 6", "0 duel 5 6"], [11, 12]),
        (["1 duel 5 5", "0 duel 1 1", "1 blame 4", "0 accident 2 2", "0 safety_car 1"], [None, 11]),
        (["1 duel 1 1", "0 duel 2 3", "1 blame 3", "1 accident 6 6"], [12, 9]),
    ],
)
def test_duels(duel, after):
    race = play(race_at([12, 10], [10, 20]), "1 challenge 3 4", "0 reply 3 4", *duel)
    assert squares(race) == after


def test_double_one_before_choosing_battle_uses_the_whole_table():
    race = play(race_at([2, 1]), "1 challenge 1 1", "1 trouble 4 4")
    assert race.cars[1].cause == "gearbox"


@pytest.mark.parametrize(
    "rolls", [["1 attack battle", "1 challenge 1 1"], ["1 challenge 3 4", "0 defence 1 1"]]
)
@pytest.mark.parametrize(("blame", "culprit"), [(3, 1), (4, 0)])
def test_double_one_in_a_battle_is_an_accident(rolls, blame, culprit):
    accident = [f"{culprit} accident 4 4", f"{culprit} amount 2", f"{culprit} penalty 1"]
    race = play(race_at([2, 1]), *rolls, f"1 blame {blame}", *accident)
    assert kinds(race, "trouble")[0].data["row"] == "1-4"
    assert [car.body_damage for car in race.cars] == [2 * (culprit == 0), 2 * (culprit == 1)]
    assert order(race) == [0, 1]


def test_a_committed_car_is_not_offered_the_wait():
    race = play(race_at([2, 1]), "1 attack battle", "1 challenge 1 2", "0 defence 2 2")
    assert kinds(race, "battle")[0].data["result"] == "no-change"


def test_double_one_in_a_reply_is_just_two():
    race = play(race_at([20, 14, 10]), "2 challenge 3 4", "1 reply 1 1")
    assert squares(race) == [20, 14, 11]


def test_the_leaders_double_one_is_trouble_and_ends_the_challenge():
    race = play(race_at([14, 10]), "1 challenge 5 6", "0 reply 1 1", "0 trouble 6 6")
    assert squares(race) == [None, 10]


def test_each_car_checks_once_in_the_order_in_which_the_checks_began():
    race = play(
        race_at([3, 2, 1]), "1 challenge 5 5", "0 defence 2 2", "2 challenge 5 5", "0 defence 2 2"
    )
    assert order(race) == [1, 2, 0]
    assert not kinds(race, "hold")


def test_the_fastest_lap_is_the_earliest_best_own_check():
    race = race_at([9, 6, 3])
    play(race, "1 challenge 4 5", "0 reply 5 6", "2 challenge 4 5", "1 reply 6 6")
    assert (race.fastest_car, race.fastest_total) == (1, 24)

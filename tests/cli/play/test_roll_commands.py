"""`rolls` and `correct`."""

import pytest

from tests.support.hand_play import ENTER, before_turn_two, logged, play, short_race_with_trouble

TWO_BATTLES = (ENTER, "34 25 23 24")
"""Rolls 21 to 24: Bob on Ann, and Cy on Bob. Nobody passes."""


@pytest.fixture(autouse=True)
def league(built):
    league = built(short_race_with_trouble)
    before_turn_two(league, *range(6))
    return league


def dice(league):
    return [it.dice + it.other_dice for it in logged(league, "battle")]


def test_rolls_are_listed_by_turn_and_by_car(fnexx):
    shown = play(fnexx, *TWO_BATTLES, "rolls Ann", "rolls Flo 1", "rolls 7")
    assert "\n  21: Bob challenge [3+4], 22: Ann defence [2+5]\nTo change one:" in shown
    assert "\n  20: Flo start [1+2]\n" in shown
    assert "nothing on that yet" in shown


def test_a_correction_shows_its_outcome_and_enter_agrees_if_nothing_is_lost(fnexx, league):
    shown = play(fnexx, *TWO_BATTLES, "correct 21 6 5", ENTER)
    assert "Turn 2, Bob: challenge [3+4] becomes [6+5].\n  Bob battles Ann" in shown
    assert "6 later answers are kept." in shown
    assert dice(league) == [[6, 5, 2, 5], [2, 3, 2, 4]]
    fnexx("verify")


@pytest.mark.parametrize("reply", [ENTER, "no", "undo", "y", "はい"])
def test_only_a_yes_drops_answers(fnexx, league, reply):
    shown = play(fnexx, *TWO_BATTLES, "correct 21 66", reply)
    assert "no longer fitting:\n  Turn 2, Bob: battle\n  Turn 2, Ann: defence [2+5]\n" in shown
    assert bool(logged(league, "flying_lap")) == (reply in ("y", "はい"))


def test_the_end_of_input_at_the_preview_changes_nothing(fnexx, league):
    assert "Saved." in play(fnexx, *TWO_BATTLES, "correct 21 65")
    assert dice(league)[0] == [3, 4, 2, 5]


def test_dice_alone_correct_the_last_roll_typed(fnexx, league):
    play(fnexx, *TWO_BATTLES, "訂正２３", ENTER)
    assert dice(league) == [[3, 4, 2, 5], [2, 3, 2, 3]]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Give the roll's number"),
        ("Bob", "Give the roll's number"),
        ("0 35", "no roll 0"),
        ("99 35", "no roll 99"),
        ("21 37", "Give 2 dice"),
        ("21 3", "Give 2 dice"),
    ],
)
def test_a_bad_correction_says_what_is_wanted(fnexx, words, message):
    shown = play(fnexx, *TWO_BATTLES, f"correct {words}")
    assert message in shown
    assert "Correct it?" not in shown

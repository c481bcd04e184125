"""Several rolls on a line."""

import pytest

from fnexx.cli.play.dice_line import reading
from tests.support.hand_play import (
    ENTER,
    IN_LIST_ORDER,
    NOBODY_MOVES,
    before_turn_two,
    logged,
    pending,
    play,
    short_race_with_trouble,
)


@pytest.fixture
def league(built):
    return built(short_race_with_trouble)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        *((line, ([(3, 5), (2, 4)], "")) for line in ("35 24", "3524", "3 5 2 4", "３５、２４")),
        ("0 35 0", (["hold", (3, 5), "wait"], "")),
        ("03500", (["hold", (3, 5), "wait", "hold"], "")),
        ("11 23 4", ([(1, 1), (2, 3), (4,)], "")),  # trouble, its row, and how bad
        ("35 24 7 12", ([(3, 5), (2, 4)], "7 12")),
        ("0 3 52", (["hold"], "3 52")),
        ("0 0 0 0 0 34 12", (["hold"] * 5 + [(3, 4)], "12")),  # never into the next turn
        *((line, None) for line in ("7", "3", "30", "355", "35 2", "3 52")),
    ],
)
def test_digits_answer_one_question_after_another_as_far_as_they_fit(league, line, expected):
    at_the_table = before_turn_two(league, *range(6))
    at_the_table.answer()
    answers = at_the_table.weekend.answers[:]
    assert reading(line, at_the_table) == expected
    assert at_the_table.weekend.answers == answers


def test_a_line_plays_its_rolls_and_says_what_was_left_over(fnexx, league):
    qualifying = " ".join([*IN_LIST_ORDER, "34", "66"])
    shown = play(fnexx, qualifying, options="--dice all")
    assert "Not used, as it does not fit what comes next: 66" in shown
    play(fnexx, *NOBODY_MOVES[1:], "manage all", ENTER, "6512 0")
    assert [(it.dice, it.other_dice) for it in logged(league, "battle")] == [([6, 5], [1, 2])]
    assert pending(fnexx).startswith("Di (P4)")


def test_half_a_roll_at_a_choice_gets_the_hint_about_dice(fnexx, league):
    before_turn_two(league, *range(6))
    assert "not a total" in play(fnexx, ENTER, "35 2")
    assert pending(fnexx).endswith("Challenge?")

"""Correcting an earlier die: what is kept, what is dropped, and taking it back."""

import pytest

from fnexx.common.errors import Invalid, NotFound
from fnexx.league.hand_play.correcting import correction
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.race.rules.referee import Ruling
from tests.support.hand_play import (
    ANN,
    BOB,
    CY,
    DI,
    answer,
    before_turn_two,
    roll,
    short_race_with_trouble,
    sitting,
)
from tests.support.operations import played, verdicts


@pytest.fixture
def league(built):
    return built(short_race_with_trouble)


@pytest.fixture
def play(league):
    """Bob is asked whether to attack Ann, and everyone after him will be asked too."""
    play = before_turn_two(league, *range(6))
    play.answer()
    return play


def number_of(play, purpose, car):
    answers = enumerate(play.weekend.answers)
    return max(n for n, it in answers if it.is_roll and (it.purpose, it.car) == (purpose, car))


def corrected(play, purpose, car, dice):
    return correction(play.weekend, play.wall, number_of(play, purpose, car), dice)


def battles(play):
    fought = [event for event in play.weekend.events if event.kind == "battle"]
    return [(it.car, it.other, it.dice, it.other_dice) for it in fought]


def test_working_a_correction_out_changes_nothing(play):
    roll(play, "34", "34")
    before = play.weekend.progress(), play.weekend.events[:], play.pack()
    corrected(play, "challenge", BOB, (6, 5))
    assert (play.weekend.progress(), play.weekend.events, play.pack()) == before


def test_a_later_battle_keeps_its_dice_against_whoever_is_now_ahead(play):
    roll(play, "34", "34", "23", "24")
    found = corrected(play, "challenge", BOB, (6, 5))
    assert (found.kept, found.dropped, found.rolled_anew) == (6, [], [])
    play.correct(found)
    assert battles(play) == [(BOB, ANN, [6, 5], [3, 4]), (CY, ANN, [2, 3], [2, 4])]
    assert (play.asked.purpose, play.asked.car) == ("attack", DI)


def test_answers_that_no_longer_fit_are_listed(play):
    roll(play, "34", "25", "23", "24")
    found = corrected(play, "challenge", BOB, (6, 6))  # a flying lap needs no defence
    assert [(it.purpose, it.value) for it in found.dropped[:2]] == [
        ("battle", "battle"),
        ("defence", (2, 5)),
    ]


def test_a_roll_that_a_correction_brings_about_is_the_players_if_nothing_follows(play):
    roll(play, "12")
    play.correct(corrected(play, "challenge", BOB, (1, 1)))
    assert (play.asked.purpose, play.asked.car) == ("trouble", BOB)


def test_it_is_rolled_for_them_and_listed_if_later_answers_are_kept(play):
    roll(play, "12")
    answer(play, "wait", "hold", "hold", "hold", "hold", "34")
    found = corrected(play, "challenge", BOB, (1, 1))
    assert (found.rolled_anew[0].purpose, found.rolled_anew[0].source) == ("trouble", "auto")


def test_a_ruling_that_stood_in_for_an_answer_keeps_its_place(play):
    roll(play, "34", "34")
    play.rule(Ruling("retire", CY))  # at Cy's own question
    answer(play, "hold")
    play.correct(corrected(play, "challenge", BOB, (2, 5)))
    kinds = [(it.kind, it.car) for it in play.weekend.events[-4:]]
    assert kinds == [("battle", BOB), ("ruling", CY), ("retirement", CY), ("hold", DI)]


def test_a_note_outlives_a_correction_that_ends_the_race_sooner(play):
    for car in range(2, 6):
        play.rule(Ruling("retire", car))
    roll(play, "11", "12")  # Bob crashes out
    play.rule(Ruling("note", reason="Alone"))
    found = corrected(play, "trouble", BOB, (1, 1))  # a pile-up, which takes Ann too
    assert not any(it.is_ruling for it in found.dropped)
    play.correct(found)
    assert "Alone" in [it.reason for it in play.weekend.events if it.kind == "ruling"]


def test_a_correction_is_one_step_of_undo_and_redo(play):
    roll(play, "34", "34", "23", "24")
    before = play.weekend.answers[:]
    play.correct(corrected(play, "challenge", BOB, (6, 5)))
    after = play.weekend.answers[:]
    play.undo()
    assert play.weekend.answers == before
    play.redo()
    assert play.weekend.answers == after != before


def test_only_a_roll_can_be_corrected_and_only_with_dice_that_fit_it(play):
    roll(play, "34")
    last = len(play.weekend.answers) - 1
    for number in (-1, last - 1, last + 1):
        with pytest.raises(NotFound):
            correction(play.weekend, play.wall, number, (1, 2))
    for dice in ((1,), (1, 7), (1, 2, 3)):
        with pytest.raises(Invalid):
            correction(play.weekend, play.wall, last, dice)


def test_a_qualifying_die_can_be_corrected_after_the_flag(league):
    with sitting(league, dice="all") as play:
        play.finish()
    saved = SavedPlay(league, at=("2027", 1))
    pole = saved.play.weekend.grid[0].car
    for number, it in enumerate(saved.play.weekend.answers[:]):
        if (it.purpose, it.car) == ("attempt", pole):
            saved.play.correct(correction(saved.play.weekend, saved.play.wall, number, (1, 1, 2)))
    if saved.play.question:
        saved.play.finish()
    saved.save()
    assert saved.play.weekend.grid[-1].car == pole
    assert (played(league), set(verdicts(league))) == ([1], {"ok"})

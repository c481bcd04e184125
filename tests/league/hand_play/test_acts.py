"""Dice that imply a choice, redo, watching, and rulings in the middle of a turn."""

import pytest

from fnexx.common.errors import Invalid, NotAllowed
from fnexx.league.hand_play.pit_wall import PitWall
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.league.races import racing
from fnexx.race.rules.referee import Ruling
from tests.support.hand_play import (
    ANN,
    BOB,
    CY,
    ENTER,
    answer,
    before_turn_two,
    logged,
    roll,
    short_race_with_trouble,
    sitting,
)
from tests.support.operations import events, placings, verdicts


@pytest.fixture
def league(built):
    return built(short_race_with_trouble)


@pytest.fixture
def play(league):
    """Bob is asked whether to attack Ann, and everyone after him will be asked too."""
    play = before_turn_two(league, *range(6))
    play.answer()
    return play


def asked(play):
    return play.asked.purpose, play.asked.car


def test_dice_at_a_choice_say_yes_and_are_one_step_of_undo(play):
    roll(play, "65")
    assert asked(play) == ("battle", BOB)
    roll(play, "12")
    assert [car.index for car in play.weekend.live.order[:2]] == [BOB, ANN]
    play.undo()
    assert asked(play) == ("battle", BOB)


def test_bad_dice_at_a_choice_do_not_make_it(play):
    with pytest.raises(Invalid):
        roll(play, "7")
    assert asked(play) == ("attack", BOB)


def test_no_dice_are_taken_in_a_pause_or_from_a_player_who_rolls_none(play):
    play.arrange(play.wall.with_dice("auto"))
    for _question_then_pause in range(2):
        with pytest.raises(NotAllowed, match="No dice"):
            roll(play, "34")
        play.play_turn()


def test_one_cars_dice_can_be_rolled_the_other_way_whoever_is_managed():
    wall = PitWall(dice="managed").with_dice_of([CY], typed=True).managing([ANN, CY])
    assert [car for car in range(6) if wall.managing([BOB]).rolls_for(car)] == [BOB]
    assert [car for car in range(6) if wall.with_dice_of([ANN], False).rolls_for(car)] == [CY]
    assert not wall.with_dice("auto").rolls_for(CY)


def test_redo_gives_back_typed_dice_in_a_later_sitting(league):
    before_turn_two(league, BOB)
    with sitting(league) as play:
        play.answer()
        roll(play, "65", "12")
        answers = play.weekend.answers[:]
        play.undo()
        play.undo_turn()
    with sitting(league) as play:
        play.redo()
        play.redo()
        assert (play.weekend.answers, play.can_redo) == (answers, False)
        play.undo()
        assert asked(play) == ("battle", BOB)


def test_a_new_act_ends_redo(play):
    roll(play, "65")
    play.undo()
    answer(play, "hold")
    with pytest.raises(NotAllowed, match="nothing to redo"):
        play.redo()


def test_redo_gives_back_whom_the_player_managed(play):
    play.arrange(play.wall.managing([CY]))
    play.undo()
    play.redo()
    assert play.wall.managed == {CY}


def test_watching_shows_a_check_at_a_time_and_ends_as_a_plain_race(league):
    plain = racing.race(league).weekend.events
    league.undo()
    with sitting(league) as play:
        while play.question:
            seen = len(play.weekend.events)
            play.watch()
            checks = [e for e in play.weekend.events[seen:] if e.kind in ("start", "overtake")]
            assert len({event.car for event in checks}) <= 1
    assert events(league) == plain


def test_watching_stops_for_a_managed_cars_tyres(league):
    with sitting(league, [ANN, BOB]) as play:
        play.watch()
        assert asked(play) == ("qualifying_tyres", BOB)


def test_a_ruling_on_another_car_leaves_a_battle_where_it_was(play):
    roll(play, "65")
    play.rule(Ruling("penalise", CY))
    assert (asked(play), play.asked.context["total"]) == (("battle", BOB), 29)


@pytest.mark.parametrize(
    ("ruling", "total"),
    [
        (Ruling("body-damage", BOB, amount=2), 27),
        (Ruling("mechanical-damage", BOB, amount=3), 26),
        (Ruling("life", BOB, amount=-1), 25),
        (Ruling("tyres", BOB, compound="hard"), 28),
    ],
)
def test_a_roll_in_hand_counts_with_the_cars_new_value(play, ruling, total):
    roll(play, "65")
    play.rule(ruling)
    assert play.asked.context["total"] == total
    roll(play, "23")
    assert next(e for e in play.weekend.events if e.kind == "battle").total == total


@pytest.mark.parametrize(
    ("ruling", "then"),
    [
        (Ruling("move", ANN, 2), ("attack", BOB)),
        (Ruling("retire", ANN), ("attack", CY)),
        (Ruling("retire", BOB), ("attack", CY)),
        (Ruling("safety-car"), ("safety_car_stay", None)),
    ],
)
def test_a_ruling_that_parts_two_cars_calls_their_battle_off(play, ruling, then):
    roll(play, "65")
    play.rule(ruling)
    assert asked(play) == then
    play.undo()
    assert asked(play) == ("battle", BOB)


def test_the_safety_car_ends_the_turns_checks_and_can_be_brought_in(play):
    play.rule(Ruling("safety-car"))
    roll(play, "6", "34")  # its stay, and the turn's weather check
    assert (play.asked, play.weekend.turn, play.weekend.live.safety_car) == (None, 3, 2)
    play.rule(Ruling("safety-car-in"))
    answer(play, ENTER)
    assert asked(play) == ("attack", BOB)


def test_weather_set_in_place_of_its_roll_stands(league):
    with sitting(league, dice="all") as play:
        play.rule(Ruling("weather", weather="heavy"))
        assert (play.asked.purpose, play.weekend.live.weather) == ("attempt", "heavy")
        with pytest.raises(NotAllowed, match="only the weather"):
            play.rule(Ruling("retire", ANN))


def test_a_note_after_the_flag_leaves_the_result_and_verifies(league):
    with sitting(league) as play:
        play.finish()
    result, saved = placings(league), SavedPlay(league, at=("2027", 1))
    saved.play.rule(Ruling("note", reason="What a finish"))
    saved.save()
    assert [it.reason for it in logged(league, "ruling")] == ["What a finish"]
    assert (placings(league), set(verdicts(league))) == (result, {"ok"})

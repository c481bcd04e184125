"""The words typed at a prompt: pace, undo, managing cars, standing orders and rulings."""

import pytest

from fnexx.cli.kit.terminal import Terminal
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.race.rules.referee import Ruling
from tests.support.hand_play import (
    ANN,
    BOB,
    CY,
    DI,
    ENTER,
    FLO,
    TURNS,
    logged,
    on_the_grid,
    pending,
    play,
    stops,
)
from tests.support.leagues import small_league

STOP = "stop Ann on 4 for hard"
AT_THE_FLAG = TURNS + 1


@pytest.fixture(autouse=True)
def league(built):
    return built(on_the_grid)


@pytest.mark.parametrize(
    ("lines", "turn"),
    [
        (["until 5"], 5),
        ([ENTER, "until 5", "undo"], 2),
        (["until 7", "undo turn"], 6),
        (["until 7", "undo turn 3"], 3),
        (["until 7", "undo turn 3", "redo"], 7),
        ([ENTER, ENTER, "reroll"], 3),
        (["ＦＩＮＩＳＨ"], None),
    ],
)
def test_words_move_the_race_forward_and_back(fnexx, lines, turn):
    play(fnexx, *lines)
    assert fnexx.json("status")["turn"] == turn


def test_incident_plays_on_until_there_is_one(fnexx, league):
    small_league("with the usual trouble")
    play(fnexx, ENTER, "incident")
    assert 2 < logged(league, "trouble")[-1].turn + 1 == fnexx.json("status")["turn"]


def test_a_refused_command_says_why_and_play_goes_on(fnexx):
    shown = play(fnexx, "undo turn 7", "cancel Bob", "stop Ann on 4", ENTER)
    for cause in ("Turn 7 has not been played.", "no such order", "Say which tyres"):
        assert cause in shown
    assert pending(fnexx) == "Next: turn 2."


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["stop Ann on 4 for hards"], [("stop", 4, "hard")]),
        (["ＳＴＯＰ　ａｎｎ　４　ハード"], [("stop", 4, "hard")]),
        (["stop Ann for soft"], [("stop", 2, "soft")]),
        ([STOP, "stop Ann on turn 6 for soft"], [("stop", 6, "soft")]),
        ([STOP, "stop Ann again on 6 for soft"], [("stop", 4, "hard"), ("stop", 6, "soft")]),
        ([STOP, "stop Ann again on 6 for soft", "cancel 4"], [("stop", 6, "soft")]),
        ([STOP, "hold Ann", "cancel"], []),
        ([STOP, "hold Ann", "cancel stop Ann"], [("hold", AT_THE_FLAG, None)]),
        ([STOP, "cancel hold", "cancel Bob"], [("stop", 4, "hard")]),
        (["stay Ann until 6"], [("stay", 6, None)]),
        (["push Ann"], [("push", AT_THE_FLAG, None)]),
        (["manage Ann", "auto"], [("auto", AT_THE_FLAG, None)]),
    ],
)
def test_orders_are_read_as_people_type_them(fnexx, league, lines, expected):
    play(fnexx, *lines)
    assert list(SavedPlay(league).play.wall.orders) == [(ANN, *order) for order in expected]


def test_an_order_without_a_name_is_for_the_car_in_question(fnexx, league):
    play(fnexx, ENTER, ENTER, "hold until 5", options="--manage Green")
    assert len(SavedPlay(league).play.wall.orders) == 1


def test_part_of_a_name_picks_the_team_mate_who_goes_first(fnexx, league):
    lines = ["hold", "stop on 2 for hard", ENTER, ENTER, "b"]
    assert "Who comes in first?" in play(fnexx, *lines, options="--manage Red")
    assert (stops(league, BOB), stops(league, ANN)) == ([(2, "hard")], [])


def test_a_command_does_not_pick_the_team_mate_whose_name_holds_it(fnexx):
    fnexx("set drivers Bob --name Facundo")
    play(fnexx, "hold", "stop on 2 for hard", ENTER, ENTER, options="--manage Red")
    assert pending(fnexx).endswith("Who comes in first?")
    play(fnexx, "undo")
    assert pending(fnexx) == "Next: turn 2."


def test_cancel_and_reroll_say_what_became_of_the_orders(fnexx):
    shown = play(fnexx, ENTER, STOP, "hold Bob", "cancel Ann", "reroll")
    assert "Cancelled for Ann: stop on turn 4 for hard tyres." in shown
    assert "There are no standing orders." in shown.partition("> reroll")[2]


def test_the_order_in_a_tip_is_for_a_turn_still_to_come(fnexx):
    assert "`hold until 8`" in play(fnexx, ENTER, ENTER, options="--manage Flo")
    late = play(fnexx, "until 7", ENTER)
    assert "Challenge?" in late.partition("Next: turn 7")[2]
    assert "hold until" not in play(fnexx)


def test_manage_and_release_say_who_is_managed(fnexx):
    assert "You manage Flo." in play(fnexx, "manage Flo")
    assert "You manage nobody." in play(fnexx, "release")
    assert "You manage Ann, Cy, Di." in play(fnexx, "manage ann, BLUE")
    assert "You manage nobody." in play(fnexx, "release all")


def test_rulings_are_read_as_people_type_them(fnexx, league):
    typed = {
        "move Flo +9: Jump Start": Ruling("move", FLO, 9, reason="Jump Start"),
        "move ａｎｎ　－２": Ruling("move", ANN, -2),
        "penalise Cy": Ruling("penalise", CY),
        "retire Di because 燃料": Ruling("retire", DI, reason="燃料"),
        "weather 大雨": Ruling("weather", weather="heavy"),
        "Safety Car": Ruling("safety-car"),
    }
    play(fnexx, *typed)
    assert [Ruling(car=it.car, **it.data) for it in logged(league, "ruling")] == [*typed.values()]


def test_a_name_shared_with_a_team_is_the_team_to_manage_and_the_driver_to_rule_on(fnexx, league):
    fnexx("set drivers Ann --name Red")
    assert "You manage Red, Bob." in play(fnexx, "retire red", options="--manage Red")
    assert [event.car for event in logged(league, "retirement")] == [ANN]


def test_a_cars_state_is_ruled_on_in_the_middle_of_a_turn(fnexx, league):
    lines = ["tyres Ann hards", "life Bob -2", "body Cy 3: kerb", "mechanical Di to 1"]
    lines += ["safety-car", "safety car in", "note: Rain? 3:1, because of the wind"]
    play(fnexx, ENTER, ENTER, *lines, options="--manage Flo")
    assert [
        (it.action, it.car, it.compound or it.amount, it.reason) for it in logged(league, "ruling")
    ] == [
        ("tyres", ANN, "hard", ""),
        ("life", BOB, -2, ""),
        ("body-damage", CY, 3, "kerb"),
        ("mechanical-damage", DI, 1, ""),
        ("safety-car", None, None, ""),
        ("safety-car-in", None, None, ""),
        ("note", None, None, "Rain? 3:1, because of the wind"),
    ]
    assert "Note: Rain? 3:1" in fnexx("log 1")
    fnexx("verify")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tyres Ann", "Say whose tyres"),
        ("tyres soft", "Name one driver"),
        ("life Ann", "the new number"),
        ("body Ann -1", "from 0 to 99"),
        ("note", "The note is empty."),
        ("note " + "long " * 401, "2000 characters"),
        ("dice mine", "Name a driver"),
        ("redo", "nothing to redo"),
    ],
    ids=lambda words: words[:12],
)
def test_half_a_command_says_what_is_missing(fnexx, league, line, message):
    assert message in play(fnexx, line)
    assert logged(league, "ruling") == []


def test_a_note_is_taken_at_the_flag_and_draws_no_new_board(fnexx, league, monkeypatch):
    monkeypatch.setattr(Terminal, "has_keyboard", True)
    shown = play(fnexx, "finish", "メモ 完走", ENTER, options="--manage Ann")
    assert " > Noted.\nThe flag is out." in shown
    assert [it.reason for it in logged(league, "ruling")] == ["完走"]


def test_one_cars_dice_are_asked_for_until_the_mode_is_set_again(fnexx):
    assert "You do roll for Cy." in play(fnexx, "dice mine Cy", ENTER)
    assert pending(fnexx) == "Cy (P3) rolls for the start."
    play(fnexx, "dice auto")
    assert pending(fnexx) == "Next: turn 2."

"""`race --play` and `qualify --play`: reading lines, saving, and leaving."""

import json
from random import Random

import pytest

from fnexx.cli.kit.terminal import Terminal
from fnexx.league import seasons
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.league.league import League
from fnexx.league.races import racing
from tests.support.hand_play import (
    ENTER,
    FLO,
    IN_LIST_ORDER,
    NOBODY_MOVES,
    TURNS,
    eventful_race,
    logged,
    pending,
    play,
    short_race,
    short_race_with_trouble,
)
from tests.support.leagues import LEAGUE, contents
from tests.support.operations import change, played


@pytest.fixture
def league(built):
    return built(short_race)


@pytest.fixture
def short(fnexx, league):
    return fnexx


def at_each_prompt(monkeypatch, *acts):
    """Each act is a line to type, or a function that returns one."""
    script = iter(acts)
    monkeypatch.setattr(
        Terminal, "ask", lambda self, prompt: act() if callable(act := next(script)) else act
    )


def test_enter_and_turn_each_play_one_turn(short, league):
    shown = play(short, ENTER, "Turn", "quit", ENTER)
    assert len(logged(league, "turn_end")) == 2
    assert "`fnexx race --play` resumes here" in shown
    assert f"Paused on turn 3 of {TURNS}." in short("status")


@pytest.mark.parametrize("typed", ["35", "3 5", "3,5", "３５", " 3、５ ", "3-5", "\ufeff3\u30005"])
def test_dice_are_read_as_people_type_them(short, league, typed):
    play(short, typed, options="--dice all")
    assert logged(league, "weather")[0].dice == [3, 5]


@pytest.mark.parametrize("typed", ["8", "10", "5", "37", "3 5 1", "-3 5", "3.5"])
def test_a_total_or_an_impossible_roll_gets_a_hint_and_the_same_question(short, typed):
    shown = play(short, typed, options="--dice all")
    assert "not a total" in shown
    assert shown.count("Roll for the weather") == 2
    assert short.json("log 1") == []


def test_a_word_that_answers_nothing_gets_the_same_question(short):
    assert play(short, "soft", options="--dice all").count("Roll for the weather") == 2
    assert short.json("log 1") == []


def test_typed_choices_and_dice_reach_the_race_and_dice_alone_mean_a_challenge(short, league):
    play(short, "34", "hard", *IN_LIST_ORDER[1:], options="--manage Flo --dice all")
    assert {run.compound for run in logged(league, "attempt", FLO)} == {"hard"}
    play(short, *NOBODY_MOVES, "dice managed", ENTER, "6 5")
    assert pending(short).endswith("Battle?")
    play(short, "battle")
    assert logged(league, "battle", FLO)[0].dice == [6, 5]


@pytest.mark.parametrize(
    ("lines", "answered"),
    [
        (["hold"], ("attack", "hold")),
        (["challenge"], ("attack", "challenge")),
        (["challenge", "11", "31", "6", "continue"], ("retire", "continue")),
    ],
)
def test_an_option_is_chosen_by_its_word(fnexx, built, lines, answered):
    league = built(short_race_with_trouble)
    play(fnexx, *IN_LIST_ORDER, *NOBODY_MOVES, "manage Bob", ENTER, *lines, options="--dice all")
    answers = SavedPlay(league).play.weekend.answers
    assert [(it.purpose, it.value) for it in answers if it.source == "player"][-1] == answered


def test_a_race_played_to_the_flag_ends_with_its_result_and_how_to_rule_on_it(short, league):
    options = "--manage Red --manage cy --dice managed"
    shown = play(short, *[ENTER] * 300, options=options)
    assert "You manage Ann, Bob, Cy" in shown
    assert ("fnexx penalty 1" in shown, played(league)) == (True, [1])


def test_a_later_sitting_keeps_the_flags_of_the_last(short):
    play(short, "soft", options="--manage Ann --dice managed")
    play(short, "666")
    assert pending(short).startswith("Ann goes out for attempt 2")


def test_only_looking_writes_nothing(short):
    play(short, ENTER, ENTER)
    before = LEAGUE.read_bytes()
    play(short, "board", "log", "orders", "help")
    assert LEAGUE.read_bytes() == before


def test_edits_meanwhile_are_said_to_apply_from_the_next_race(short):
    play(short, ENTER)
    assert "next race" not in play(short)
    short("set drivers Ann --medium 20")
    assert "apply from the next race" in " ".join(play(short).split())


def test_ctrl_c_leaves_the_race_saved(short, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    at_each_prompt(monkeypatch, ENTER, interrupt)
    assert "Saved." in short("race --play")
    assert pending(short) == "Next: turn 2."


def test_a_crash_loses_no_answer(short, monkeypatch):
    at_each_prompt(monkeypatch, "hard", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        short("race --play --manage Red")
    assert pending(short) == "Which tyres does Bob qualify on? Weather: fine."


def test_first_letters_set_the_pace_but_do_not_finish(short):
    play(short, "t", "f", "tu")
    assert pending(short) == "Next: turn 3."


def test_at_a_keyboard_the_flag_can_be_taken_back(short, monkeypatch):
    monkeypatch.setattr(Terminal, "has_keyboard", True)
    play(short, "turn", "until 4", "finish", "undo", "quit", options="--manage Ann")
    assert (short.json("status")["played"], pending(short)) == (0, "Next: turn 4.")
    assert "Pts" in play(short, "finish", ENTER)
    assert short.json("status")["played"] == 1


@pytest.mark.parametrize("last_line", [ENTER, "quit"])
def test_play_stops_when_another_command_touches_the_race(short, monkeypatch, last_line):
    left = []

    def meanwhile():
        racing.race(League(LEAGUE))  # would wait for a lock, if one were held at the prompt
        left.append(contents())
        return last_line

    at_each_prompt(monkeypatch, ENTER, meanwhile)
    assert "Another command has changed round 1" in short.refuses("race --play")
    assert [contents()] == left


@pytest.mark.parametrize(
    ("command", "shown_by"), [("race", "results 1"), ("qualify", "results 1 --qualifying")]
)
def test_the_result_shown_is_the_sittings_own_when_another_window_switches(
    short, monkeypatch, command, shown_by
):
    def meanwhile():
        seasons.start(League(LEAGUE), seasons.NewSeason("2028", source="2027"))
        return "finish"

    at_each_prompt(monkeypatch, meanwhile)
    assert short.json(f"{command} --play") == short.json(f"--season 2027 {shown_by}")


def test_json_keeps_the_dialogue_off_standard_output(short):
    paused = short.run("race --play --format json", input="\n")
    assert (json.loads(paused.stdout), "Turn 2 of" in paused.stderr) == ([], True)
    assert short.json("race --play", input="finish\n") == short.json("results 1")


def test_qualifying_by_hand_shows_the_timing_and_ends_with_the_grid(short):
    expected = short.json("qualify")
    short("undo")
    assert "Qualifying, attempt 1 of 2 | fine" in short("qualify --play", input="\n")
    assert pending(short) == "Next: Qualifying, attempt 2 of 2."
    assert short.json("qualify --play", input="finish\n") == expected
    assert (short.json("status")["phase"], pending(short)) == ("grid", None)
    assert short.json("qualify --play") == expected


def test_bad_options_change_nothing(short):
    before = contents()
    assert 'Did you mean "Green"?' in short.refuses("race --play --manage Grean")
    assert short.run("race --manage Ann").exit_code == 2
    assert contents() == before


VERBS = [
    *("turn", "incident", "until", "undo", "reroll", "board", "orders", "log", "help", "ＨＯＬＤ"),
    *("manage", "release", "dice", "stop", "stay", "challenge", "push", "auto", "cancel"),
    *("weather", "safety-car", "safety car", "move", "penalise", "retire"),
    *("redo", "rolls", "correct", "grid", "note", "tyres", "life", "body", "mechanical", "訂正"),
]
WORDS = [
    *(
        "because",
        "again",
        "on",
        "for",
        "turn",
        "all",
        "none",
        "managed",
        "mine",
        "Ann",
        "red",
        "Cy",
        "#1",
    ),
    *("a", "soft", "hards", "w", "heavy", "0", "1", "3", "7", "11", "66", "345", "-2", "+999"),
    *("9" * 30, "²", "٣", ":", ",", ".", "-", "\\", "{0}", "%s", "'", "ー", "ソフト", "🎲", ""),
    *("\x00", "\x1b[2J", "\u200b", "\u0301", "\ufeff", "\x1c"),
]


@pytest.mark.parametrize("seed", range(2))
def test_no_input_can_end_or_corrupt_the_race(fnexx, built, seed):
    change(built(eventful_race), "circuits", "Surfers", turns=60)
    random = Random(seed)
    lines = [
        " ".join([random.choice(random.choice([VERBS, WORDS])), *random.choices(WORDS, k=count)])
        for count in random.choices(range(4), k=150)
    ]
    shown = play(fnexx, *lines, "x" * 100_000, options="--manage Red")
    assert "Saved." in shown
    assert "\x1b" not in shown
    assert len(fnexx.json("race")) == 6
    fnexx("verify")

"""`race --play` and `qualify --play`: pace, dice, saving and undo."""

import json
from itertools import pairwise
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fnexx.cli.kit.terminal import Terminal
from fnexx.league import seasons
from fnexx.league.league import League
from fnexx.league.races import racing
from tests.support.hand_play import (
    ENTER,
    TURNS,
    eventful_race,
    logged,
    pending,
    play,
    short_race,
    typing,
)
from tests.support.leagues import LEAGUE, contents


@pytest.fixture
def short(prepared):
    return prepared(short_race)


def plain_log(fnexx):
    """The log of an automatic first round, which is then taken back."""
    fnexx("race")
    log = fnexx.json("log 1")
    fnexx("undo")
    return log


def at_each_prompt(monkeypatch, *acts):
    """Each act is a line to type, or a function that returns one."""
    script = iter(acts)
    monkeypatch.setattr(
        Terminal, "ask", lambda self, prompt: act() if callable(act := next(script)) else act
    )


def test_a_race_with_every_die_typed_follows_the_rules(small):
    for driver in ("Bob", "Di", "Flo"):
        small(f"remove drivers {driver}")
    small("set circuits Surfers --turns 3")
    small("set tyres Vacheron --compound soft --grip 4")
    # On softs, Ann and Ed have driving value 18 and Cy 19.
    qualifying = ["3 4", "soft", "soft", "soft", "665", "333", "444", "111", "123", "222"]
    start = ["3 4", ENTER, "3 4", "1 2", "2 3"]  # only Ann, on 25, gets away
    second = [ENTER, "challenge", "5 6", "2 3", "hold"]  # Ed closes in, 29 against 23
    third = [ENTER, "6 5", "battle", "3 3", "challenge", "1 1", "2 2"]  # Ed passes; Cy breaks down
    script = typing([*qualifying, *start, *second, *third])

    result = small.json("race --play --manage all --dice all", input=script)

    assert [(r["driver"], r["position"], r["grid"], r["points"], r["status"]) for r in result] == [
        ("Ed", 1, 2, 25, "finished"),
        ("Ann", 2, 1, 18, "finished"),
        ("Cy", None, 3, 0, "retired"),
    ]
    assert [row["squares"] for row in logged(small, "turn_end")] == [
        {"Ann": 4, "Ed": 2, "Cy": 1},
        {"Ann": 4, "Ed": 3, "Cy": 1},
        {"Ed": 4, "Ann": 3},
    ]


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ("", ["finish"]),
        ("", [ENTER, "turn", "incident", "ＦＩＮＩＳＨ"]),
        ("--manage Red --dice all", ["finish"]),
        ("--manage Red --manage cy --dice managed", [ENTER] * 300),
    ],
)
def test_automatic_answers_end_as_a_plain_race_does(prepared, options, lines):
    fnexx = prepared(eventful_race)
    expected = plain_log(fnexx)
    assert "fnexx penalty 1" in play(fnexx, *lines, options=options)
    assert fnexx.json("log 1") == expected


def test_enter_and_turn_each_play_one_turn(short):
    shown = play(short, ENTER, "Turn", "quit", ENTER)
    assert len(logged(short, "turn_end")) == 2
    assert "`fnexx race --play` resumes here" in shown
    assert f"Paused on turn 3 of {TURNS}." in short("status")


def test_incident_stops_after_the_first_turn_that_has_one(small):
    first = next(row["turn"] for row in plain_log(small) if row["kind"] == "trouble")
    play(small, "incident")
    assert small.json("status")["turn"] == first + 1


def test_a_skip_asks_about_tyres_but_not_about_challenges_or_dice(short):
    short("qualify")
    play(short, "weather heavy", "until 6", options="--manage Ann --dice managed")
    assert "Which tyres does Ann start on?" in pending(short)
    shown = play(short, "until 6")
    assert pending(short) == "Next: turn 6."
    assert "Challenge?" not in shown


@pytest.mark.parametrize("typed", ["35", "3 5", "3,5", "３５", " 3、５ ", "3-5", "\ufeff3\u30005"])
def test_dice_are_read_as_people_type_them(short, typed):
    play(short, typed, options="--dice all")
    assert logged(short, "weather")[0]["dice"] == [3, 5]


@pytest.mark.parametrize("typed", ["8", "10", "5", "37", "3 5 1", "-3 5", "3.5", "soft"])
def test_a_total_or_an_impossible_roll_gets_a_hint_and_the_same_question(short, typed):
    shown = play(short, typed, options="--dice all")
    assert "\nType each die, as in 3 5, not a total: doubles matter.\n" in shown
    assert shown.count("Roll for the weather") == 2
    assert short.json("log 1") == []


def test_managed_dice_are_only_those_of_managed_cars(short):
    play(short, "soft", "666", "665", options="--manage Ann --dice managed")
    assert [row["dice"] for row in logged(short, "attempt", "Ann")] == [[6, 6, 6], [6, 6, 5]]
    assert pending(short) == "Next: turn 1."


SCRIPT_WORDS = [
    *[ENTER] * 8,
    *("66", "11", "25", "4", "345", "hold", "battle", "wait", "hard", "stay", "undo", "reroll"),
    *("undo turn", "push until 6", "stop on 4 for hard", "cancel", "manage Cy", "safety-car"),
]


@settings(max_examples=4, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers())
def test_stopping_and_resuming_anywhere_ends_as_an_unbroken_run(prepared, seed):
    random, options = Random(seed), "--manage Red --dice managed"
    lines = random.choices(SCRIPT_WORDS, k=40)
    fnexx = prepared(eventful_race)
    play(fnexx, *lines, "finish", options=options)
    unbroken = fnexx.json("log 1")

    fnexx, cuts = prepared(eventful_race), sorted(random.sample(range(len(lines)), 4))
    for number, (begin, end) in enumerate(pairwise([0, *cuts, None])):
        play(fnexx, *lines[begin:end], options=options if number == 0 else "")
    play(fnexx, "finish")
    assert fnexx.json("log 1") == unbroken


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


def test_undo_goes_back_an_act_and_gives_the_same_dice(short):
    expected = plain_log(short)
    play(short, ENTER, "until 5", "undo")
    assert pending(short) == "Next: turn 2."
    assert "nothing to undo" in play(short, "undo", "undo")
    assert pending(short) == "Next: turn 1."
    play(short, "finish")
    assert short.json("log 1") == expected


def test_undo_turn_reaches_turns_that_were_skipped(short):
    play(short, "until 7", "undo turn")
    assert pending(short) == "Next: turn 6."
    assert "Turn 7 has not been played." in play(short, "undo turn 3", "undo turn 7")
    assert pending(short) == "Next: turn 3."


def test_reroll_changes_the_last_turn_and_no_earlier_one(short):
    play(short, ENTER, ENTER)
    before = short.json("log 1")
    play(short, "reroll")
    after = short.json("log 1")
    assert pending(short) == "Next: turn 3."
    assert after != before
    assert [row for row in after if row["turn"] < 2] == [row for row in before if row["turn"] < 2]


def test_a_sitting_is_one_step_of_the_undo_command(short):
    before = contents()
    play(short, ENTER, ENTER, "finish")
    assert "a sitting at round 1" in short("undo")
    assert contents() == before


def test_only_looking_writes_nothing(short):
    before = contents()
    short("qualify --play", input="help\n")
    assert contents() == before  # so the set-up is not frozen before its first roll
    play(short, ENTER, ENTER)
    before = LEAGUE.read_bytes()
    play(short, "board", "log", "orders")
    assert LEAGUE.read_bytes() == before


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
@pytest.mark.parametrize("other_command", [racing.race, League.undo])
def test_play_stops_when_another_command_touches_the_race(
    short, monkeypatch, other_command, last_line
):
    left = []

    def meanwhile():
        other_command(League(LEAGUE))  # would wait for a lock, if one were held at the prompt
        left.append(contents())
        return last_line

    at_each_prompt(monkeypatch, ENTER, meanwhile)
    assert "Another command has changed round 1" in short.refuses("race --play")
    assert [contents()] == left


@pytest.mark.parametrize(
    ("command", "shown_by"), [("race", "results 1"), ("qualify", "results 1 --qualifying")]
)
def test_a_sitting_keeps_to_its_season_when_another_window_switches(
    short, monkeypatch, command, shown_by
):
    def meanwhile():
        seasons.start(League(LEAGUE), seasons.NewSeason("2028", source="2027"))
        return "finish"

    at_each_prompt(monkeypatch, meanwhile)
    assert short.json(f"{command} --play") == short.json(f"--season 2027 {shown_by}")


def test_edits_meanwhile_apply_from_the_next_race_and_say_so(short):
    expected = plain_log(short)
    play(short, ENTER)
    assert "next race" not in play(short)
    short("set drivers Ann --medium 20")
    assert "apply from the next race" in " ".join(play(short, "finish").split())
    assert short.json("log 1") == expected


def test_json_keeps_the_dialogue_off_standard_output(short):
    paused = short.run("race --play --format json", input="\n")
    assert (json.loads(paused.stdout), "Turn 2 of" in paused.stderr) == ([], True)
    assert short.json("race --play", input="finish\n") == short.json("results 1")


def test_qualifying_by_hand_pauses_before_each_run_and_stops_at_the_grid(short):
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
]
WORDS = [
    *("because", "again", "on", "for", "turn", "all", "none", "managed", "Ann", "red", "Cy", "#1"),
    *("a", "soft", "hards", "w", "heavy", "0", "1", "3", "7", "11", "66", "345", "-2", "+999"),
    *("9" * 30, "²", "٣", ":", ",", ".", "-", "\\", "{0}", "%s", "'", "ー", "ソフト", "🎲", ""),
    *("\x00", "\x1b[2J", "\u200b", "\u0301", "\ufeff", "\x1c"),
]


@pytest.mark.parametrize("seed", range(2))
def test_no_input_can_end_or_corrupt_the_race(prepared, seed):
    fnexx, random = prepared(eventful_race), Random(seed)
    fnexx("set circuits Surfers --turns 60")
    lines = [
        " ".join([random.choice(random.choice([VERBS, WORDS])), *random.choices(WORDS, k=count)])
        for count in random.choices(range(4), k=150)
    ]
    shown = play(fnexx, *lines, "x" * 100_000, options="--manage Red")
    assert "Saved." in shown
    assert "\x1b" not in shown
    assert len(fnexx.json("race")) == 6
    fnexx("verify")

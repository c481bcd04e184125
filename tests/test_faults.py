"""The real command, in a world that goes wrong: kills, races, full disks and closed pipes."""

import ctypes
import json
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from threading import Thread

import pytest

from fnexx.league.hand_play.saving import SavedPlay
from fnexx.league.league import League
from scripts.app_process import running_app
from tests.support.command import COMMAND
from tests.support.leagues import LEAGUE, contents, small_season

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="the faults are made with Linux's tools"
)

JOURNAL = Path(f"{LEAGUE}-journal")
KILLS = 3


def long_season(fnexx):
    small_season(fnexx, rounds=5)


@pytest.fixture
def league(prepared):
    return prepared(long_season)


@pytest.fixture
def unbroken(league):
    """What a command makes of the league when nothing goes wrong. The league is put back."""

    def outcome(*lines):
        before = LEAGUE.read_bytes()
        for line in lines:
            league(line)
        result = story(league)
        LEAGUE.write_bytes(before)
        return result

    return outcome


def story(fnexx):
    rounds = range(1, fnexx.json("status")["played"] + 1)
    lines = ["standings", "list drivers", *(f"results {number}" for number in rounds)]
    return [fnexx.json(line) for line in lines]


def start(line, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([*COMMAND, *line.split()], **quiet | options)


def written_at():
    try:
        return JOURNAL.stat().st_mtime_ns
    except FileNotFoundError:
        return LEAGUE.stat().st_mtime_ns


def kill_while_writing(process, dice):
    """At a random moment after it first writes, since most of a short command is start-up."""
    stale = written_at()  # an earlier kill may have left its journal
    while process.poll() is None and written_at() == stale:
        time.sleep(0.0005)
    time.sleep(dice.choice([0, 0.003, 0.03]) * dice.random())
    process.kill()
    return process.wait() < 0


def test_a_killed_season_run_carries_on_as_if_unbroken(league, unbroken):
    expected, dice, kills = unbroken("season run"), random.Random(1), 0
    while league.json("status")["next_round"] and kills < KILLS:
        kills += kill_while_writing(start("season run"), dice)
        assert "is sound" in league("verify")
    league.run("season run")
    assert kills
    assert story(league) == expected


def test_a_killed_import_is_all_or_nothing(league, unbroken):
    rows = "".join(f"Driver {number},Team {number % 20},5,5,5\n" for number in range(150))
    Path("field.csv").write_text(f"name,team,high,medium,low\n{rows}")
    before, expected, dice = story(league), unbroken("import field.csv"), random.Random(2)
    untouched, kills = LEAGUE.read_bytes(), 0
    for _kill in range(KILLS):
        JOURNAL.unlink(missing_ok=True)
        LEAGUE.write_bytes(untouched)
        kills += kill_while_writing(start("import field.csv"), dice)
        assert "is sound" in league("verify")
        assert story(league) in (before, expected)
    league("import field.csv")
    assert kills
    assert story(league) == expected


def test_a_killed_race_by_hand_resumes_to_the_same_result(league, unbroken):
    expected, dice, kills = unbroken("season run"), random.Random(3), 0
    Path("keys").write_text("\n" * 30)
    for _kill in range(KILLS):
        with Path("keys").open() as keys:
            kills += kill_while_writing(start("race --play --manage Red", stdin=keys), dice)
        assert "is sound" in league("verify")
    league("season run")
    assert kills
    assert story(league) == expected


def press_buttons(app, acknowledged):
    """The first race turn by turn on the board, and the others left to the computer."""
    board = "/seasons/1/round-1/board"
    with suppress(OSError, HTTPException):  # the server has gone
        screen = json.loads(app.fetch(f"{board}/screen")).get("screen")
        while screen and screen["can"]["play"]:
            reply = app.fetch(f"{board}/acts", version=screen["version"], act="turn")
            screen = json.loads(reply)["screen"]
            acknowledged.append(screen["version"])
        while "progress" in json.loads(app.fetch("/seasons/1/run", seen="")):
            pass


def test_a_killed_app_keeps_every_act_that_it_acknowledged(league, unbroken):
    expected, dice, acknowledged = unbroken("season run"), random.Random(4), []
    for acts in (2, 6):
        with running_app(Path.cwd()) as app:
            app.enter()
            player = Thread(target=press_buttons, args=(app, acknowledged))
            player.start()
            while len(acknowledged) < acts and player.is_alive():
                time.sleep(0.001)
            assert kill_while_writing(app.process, dice)
            player.join()
        assert "is sound" in league("verify")
        # One more may have been saved whose reply was lost.
        assert SavedPlay(League(LEAGUE)).version not in acknowledged[:-1]
        assert league.json("status")["turn"] >= len(acknowledged) - 1 > 0
    league("season run")
    assert story(league) == expected


def test_commands_at_once_lose_nothing(league, unbroken):
    expected = unbroken("set drivers Ann --number 7", "season run")
    runs = [start("season run"), start("season run"), start("set drivers Ann --number 7")]
    # The slower run may find the season over, and refuse.
    assert sorted(process.wait() for process in runs) in ([0, 0, 0], [0, 0, 1])
    assert "is sound" in league("verify")
    assert story(league) == expected


def refusal(finished):
    assert finished.returncode == 1
    assert b"Traceback" not in finished.stderr
    return finished.stderr.decode()


def test_a_full_disk_stops_the_season_between_races(league, unbroken):
    expected = unbroken("season run")
    room = LEAGUE.stat().st_size + 12_000
    assert "disk is full" in refusal(league.on_a_full_disk("season run", room))
    assert "is sound" in league("verify")
    league("season run")
    assert story(league) == expected


def obey_permissions():
    """Even root does, in a child that gives up the right to override them."""
    drop_capability, override_permissions = 24, 1
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def test_a_read_only_folder_can_be_read_and_refuses_changes(league):
    before = contents()
    LEAGUE.parent.chmod(0o555)
    try:
        if not subprocess.call(["touch", "seasons/probe"], preexec_fn=obey_permissions):
            pytest.skip("this user cannot be made to obey permissions")
        assert league.process("standings", preexec_fn=obey_permissions).returncode == 0
        assert "read-only" in refusal(league.process("race", preexec_fn=obey_permissions))
    finally:
        LEAGUE.parent.chmod(0o755)
    assert contents() == before


@pytest.mark.parametrize("locked", [LEAGUE, LEAGUE.parent])
def test_a_read_only_league_of_an_older_release_can_still_be_read(fnexx, locked):
    LEAGUE.parent.mkdir()
    before = (Path(__file__).parent / "store" / "released" / "0001.db").read_bytes()
    LEAGUE.write_bytes(before)
    scratch = Path("scratch").absolute()
    scratch.mkdir()
    options = {"preexec_fn": obey_permissions, "env": {"TMPDIR": str(scratch)}}
    locked.chmod(0o555)
    try:
        if not subprocess.call(["test", "-w", locked], preexec_fn=obey_permissions):
            pytest.skip("this user cannot be made to obey permissions")
        assert fnexx.process("verify", **options).returncode == 0
        assert "read-only" in refusal(fnexx.process("undo", **options))
    finally:
        locked.chmod(0o755)
    assert LEAGUE.read_bytes() == before
    assert [*LEAGUE.parent.iterdir(), *scratch.iterdir()] == [LEAGUE]


def test_a_closed_pipe_is_quiet_and_loses_nothing(league, unbroken):
    expected = unbroken("season run")
    process = start("season run", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    with process:
        assert process.stderr.read() == b""
    assert story(league) == expected


def test_output_to_a_full_disk_is_explained(league):
    with Path("/dev/full").open("w") as full:
        finished = subprocess.run([*COMMAND, "standings"], stdout=full, stderr=subprocess.PIPE)
    assert "disk is full" in refusal(finished)

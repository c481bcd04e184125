"""What differs on Windows, acted out here. scripts/check_windows.py has the real thing."""

import ctypes
import errno
import io
import ntpath
import os
import sqlite3
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from wcwidth import width

from fnexx.api import open_league
from fnexx.cli.kit import streams
from fnexx.cli.play.drawing import Cells, aligned
from fnexx.common import paths, wide_symbols
from fnexx.common.errors import Refusal
from fnexx.common.table import Column, Table
from fnexx.store import faults
from tests.support.help import every_command


@pytest.fixture
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "me"))
    return tmp_path / "me"


def test_every_path_option_knows_the_home_folder(home):
    files = [
        param
        for _words, command in every_command()
        for param in command.params
        if isinstance(param.type, click.Path) or "FILE" in (param.metavar or param.name.upper())
    ]
    assert len(files) > 15
    for param in files:
        if param.name != "db":
            assert Path(param.type.convert("~/x", param, None)) == home / "x", param


def test_files_go_to_the_home_folder_and_come_back(small, home):
    small("backup ~/safe/")
    (backup,) = (home / "safe").iterdir()
    small("export roster -o ~/roster.xlsx --db", f"~/safe/{backup.name}")
    assert open_league().export("rules", "~/rules.toml") == [home / "rules.toml"]
    small("import ~/roster.xlsx")
    assert not Path("~").exists()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"~\Documents\a.db", r"C:\Users\山田\Documents\a.db"),
        ("~/safe/", r"C:\Users\山田/safe/"),
        ("~", r"C:\Users\山田"),
        ("~old.db", "~old.db"),
        (r"PROGRA~1\a", r"PROGRA~1\a"),
    ],
)
def test_the_home_folder_on_windows(monkeypatch, typed, meant):
    monkeypatch.setenv("USERPROFILE", r"C:\Users\山田")
    monkeypatch.setenv("USERNAME", "山田")
    monkeypatch.setattr(paths, "os", SimpleNamespace(path=ntpath, fspath=os.fspath))
    assert paths.with_home(typed) == meant


def test_seasons_with_like_names_keep_their_own_exports(small):
    for name in ("2027/28", "2027-28", "nul.2027"):
        small("season new --empty", name)
        small("export roster")
    small("export roster --season 2027/28")
    assert {path.name for path in Path("exports").iterdir()} == {
        "2027-28-roster.xlsx",
        "2027-28_2-roster.xlsx",
        "nul-2027-roster.xlsx",
    }


@pytest.mark.parametrize(
    ("name", "older", "stem"),
    [
        ("My Season 1.5", ["2027"], "My-Season-1.5"),
        ("COM1.a.b", [], "COM1-a.b"),
        ("null.2027", [], "null.2027"),
        ("Cup A", ["cup/a"], "Cup-A_2"),
        ("a_2", ["a", "a?"], "a_2_2"),
        ("???", ["*", "season"], "season_3"),
        ("x" * 60 + "b", ["x" * 60 + "a"], "x" * 60 + "_2"),
    ],
)
def test_a_files_stem(name, older, stem):
    assert paths.file_stem(name, older) == stem


@pytest.fixture
def windows_streams(monkeypatch):
    """Prepares the streams as Windows, with output to a file. Gives what colorama was told."""
    calls = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: calls.append("colour"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)

    def prepare(file):
        stream = io.TextIOWrapper(file, encoding="cp932")
        fake = SimpleNamespace(platform="win32", stdin=None, stdout=stream, stderr=None, old=stream)
        monkeypatch.setattr(streams, "sys", fake)
        streams.prepare()
        return fake.stdout, calls

    return prepare


def test_windows_is_asked_for_colour_and_its_pipes_are_utf_8(windows_streams):
    with Path("out").open("wb") as file:
        stdout, calls = windows_streams(file)
        print("Théo 凛", file=stdout)
    assert Path("out").read_text(encoding="utf-8") == "Théo 凛\n"
    assert calls == ["colour"]


@pytest.mark.skipif(not hasattr(os, "eventfd"), reason="needs a file that answers EINVAL")
def test_windows_word_for_a_closed_pipe_is_understood(windows_streams):
    with os.fdopen(os.eventfd(0), "wb") as file:  # which refuses a short write as Windows does
        stdout, _calls = windows_streams(file)
        with pytest.raises(BrokenPipeError) as raised:
            stdout.buffer.raw.write(b"x")
    assert raised.value.errno == errno.EPIPE  # by which click knows to end quietly


@pytest.mark.parametrize(
    ("held", "code", "words"),
    [
        ("a.db", sqlite3.SQLITE_READONLY, "held by another program"),
        ("a.db", sqlite3.SQLITE_CANTOPEN, "held by another program"),
        ("a.db-journal", sqlite3.SQLITE_IOERR_DELETE, "held by another program"),
        (None, sqlite3.SQLITE_READONLY, "read-only"),
    ],
)
def test_a_league_that_is_held_is_not_called_read_only(monkeypatch, held, code, words):
    errors = []

    def create_file(name, *_options):
        errors.append(32 if name == held else 5)  # a sharing violation, or access denied
        return ctypes.c_void_p(-1).value

    kernel = SimpleNamespace(CreateFileW=create_file)
    monkeypatch.setattr(ctypes, "WinDLL", lambda *_name, **_options: kernel, raising=False)
    monkeypatch.setattr(ctypes, "get_last_error", errors.pop, raising=False)
    monkeypatch.setattr(faults, "sys", SimpleNamespace(platform="win32"))
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    with pytest.raises(Refusal, match=words), faults.explained(Path("a.db")):
        raise error


@pytest.fixture(params=[1, 2])
def drawn_width(request, monkeypatch):
    """How wide a line comes out on a console that gives symbols one column, or two."""
    monkeypatch.setattr(wide_symbols, "columns_drawn", lambda text: request.param)
    wide_symbols._are_wide.cache_clear()
    yield lambda line: width(line) + (request.param - 1) * sum(map(line.count, "→±★①"))
    wide_symbols._are_wide.cache_clear()


CELLS = ["7 → 8", "±0.5", "★凛①", "Théo", "→→→ →→→ →→→ →→→"]


@pytest.mark.parametrize("room", [None, 18])
def test_a_tables_columns_line_up_whatever_a_symbols_width(drawn_width, room):
    rows = [{"text": cell, "end": "|"} for cell in CELLS]
    table = Table([Column("text", "±"), Column("end", "|")], rows)
    lines = table.render("table", room).splitlines()
    assert len({drawn_width(line) for line in lines if line.endswith("|")}) == 1
    assert all(any(cell in line for line in lines) for cell in CELLS[:4])
    assert max(map(drawn_width, lines)) <= (room or 99)


def test_so_do_the_boards(drawn_width):
    lines = aligned([Cells("±", CELLS, left=True), Cells("|", "|" * len(CELLS))], 79)
    assert len(set(map(drawn_width, lines))) == 1
    assert all(map(str.startswith, lines[1:], CELLS))

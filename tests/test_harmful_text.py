"""However a text got in, nothing that leaves fnexx can steer a terminal or reverse a line."""

import html
import json
import os
import re
import unicodedata
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pytest

from fnexx.common.table import csv_cell
from fnexx.common.text import harmless, harmless_json
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.league.races import sanctions
from fnexx.race.rules.referee import Ruling
from tests.support.app import Tab, visitor
from tests.support.leagues import small_league, sql
from tests.support.operations import accused, change

REVERSING = "\u202e\u2067"
TYPED = f"Kerb\x1b]0;x\x07\x1b[2J\x9b31m\x08{REVERSING}"
HARMFUL = f"{TYPED}\0\ud800"


def harmful_in(text):
    """By Unicode's own tables."""
    return {
        letter
        for letter in set(text) - {"\n", "\t"}
        if unicodedata.category(letter) in ("Cc", "Cs")
        or unicodedata.bidirectional(letter) in ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
    }


def assert_harmless(text, where):
    as_a_script_sees_it = re.sub(r"\\u([0-9a-f]{4})", lambda it: chr(int(it[1], 16)), text)
    assert not harmful_in(html.unescape(as_a_script_sees_it)), where


def as_a_release_stored_it():
    """Anything in a ruling or a note, and direction overrides in any name."""
    league = small_league(rounds=2)
    for number, circuit in enumerate(("Surfers", "Ricard"), 1):
        change(league, "circuits", circuit, turns=4)
        saved = SavedPlay(league)
        saved.begin(frozenset([0]), "auto")
        while saved.play.weekend.turn < 2:
            saved.play.answer()
        saved.play.rule(Ruling("note", reason=HARMFUL))
        saved.play.rule(Ruling("weather", weather="light", reason=HARMFUL))
        if number == 1:
            saved.play.finish()
        saved.save()
    sanctions.impose(league, 1, accused(league, "Ann"), "deduct", 1, "why")
    sql("UPDATE ruling SET reason = ?", f"Kerb{REVERSING}")
    for table in ("season", "driver", "team", "circuit", "engine"):
        sql(f"UPDATE {table} SET name = ? || name", REVERSING)


@pytest.fixture
def stored(built):
    return built(as_a_release_stored_it)


def test_only_what_is_harmful_is_touched():
    every = "".join(map(chr, range(0x10000)))
    assert not harmful_in(harmless(every))
    ordinary = (
        "佐藤\u3000琢磨 👨\u200d👩\u200d👧 葛\U000e0100 مهدی\u200cزاده\u200f\tC:\\runs\\u001b\n"
    )
    assert harmless(ordinary) == ordinary
    written = json.dumps([ordinary, "\\\x1b\b"], ensure_ascii=False)
    assert json.loads(harmless_json(written)) == [ordinary, "\\\ufffd\ufffd"]


def test_a_formula_cannot_hide_behind_what_is_taken_out():
    assert csv_cell("\u202e=1+1") == "'=1+1"


def test_a_name_pasted_from_a_web_page_loses_its_direction_marks(small):
    small("add drivers", "\u202aGus Lee\u202c")
    assert sql("SELECT name FROM driver WHERE name LIKE '%Gus%'") == [("Gus Lee",)]


def test_stored_text_is_harmless_in_the_terminal_and_still_verifies(fnexx, stored):
    lines = ["status", "season list", "standings", "results 1", "list drivers", "records", "verify"]
    lines += [f"log 1 --format {format}" for format in ("table", "json", "csv", "markdown")]
    for line in [*lines, "race --play"]:
        result = fnexx.run(line, input="log\nboard\nquit\n")
        assert result.exit_code == 0, result.output
        assert_harmless(result.output, line)
        assert "Kerb" in result.output or not line.startswith("log")


def test_stored_text_is_harmless_in_every_export(fnexx, stored):
    posts = [f"blog --round 1 -o exports/post.{ending}" for ending in ("html", "txt", "md")]
    for line in ("standings", "standings -o exports/a.csv", "report", *posts):
        assert_harmless(fnexx(f"export {line}"), line)
    for path in Path("exports").glob("*.*"):
        assert_harmless(path.name, path)
        if is_zipfile(path):
            with ZipFile(path) as book:
                # Not the hidden stamp, which must match the season's name as it is stored.
                parts = [name for name in book.namelist() if name != "xl/workbook.xml"]
                assert_harmless(b"".join(map(book.read, parts)).decode(), path)
        elif path.suffix != ".png":
            text = path.read_text(encoding="utf-8")
            assert_harmless(text, path)
            assert "Kerb" in text or path.suffix == ".csv"


def test_stored_text_is_harmless_in_the_app(stored):
    client = visitor()
    for page in ("", "/round-1", "/round-1/log", "/round-2/board", "/roster/drivers/state"):
        text = client.get(f"/seasons/1{page}").text
        assert_harmless(text, page)
        assert "Kerb" in text or "round" not in page
    reply = Tab(client, "/seasons/1/round-2/board").send("order", kind="push", car=0, turn=TYPED)
    assert "Kerb" in reply["refusal"]
    assert not harmful_in(reply["refusal"])


@pytest.mark.parametrize(
    "line",
    [
        *("", "status", "--season {} status", "--db {} status", "--lang {} status", "status --{}"),
        *("set drivers {} --high 1", "add drivers", "add tyres Yokosuka --compound", "season new"),
        *("rules set {} 1", "rules set points.pole", "rules load", "rules load bad.toml", "import"),
        *("import {}.csv", "backup", "restore", "export standings -o {}.csv", "games resume"),
        *("games resume game.json", "race --play"),
    ],
)
def test_what_is_typed_or_read_is_never_echoed_as_it_is(small, line):
    Path("bad.toml").write_text(f"{TYPED} = 1", encoding="utf-8")
    game = {"format": "fnexx saved game", "version": 1, "game": HARMFUL}
    Path("game.json").write_text(json.dumps(game))
    typed = TYPED + "\udcff"  # as Python passes on a byte that is not UTF-8
    if line.startswith("import {}") and os.name == "posix":
        Path(f"{typed}.csv").write_text("who,high\nGus,5\n")
        line += " --as drivers --map who=name"
    words = [word.format(typed) for word in line.split()]
    is_complete = "{}" in line or "." in line.replace("points.", "") or "--play" in line
    result = small.run("", *words, *[typed] * (not is_complete), input=f"{TYPED}\nquit\n")
    assert result.output
    assert not harmful_in(result.output)
    assert result.exit_code or not harmful_in(small.run("undo").output)

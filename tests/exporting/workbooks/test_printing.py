import os
import re
from pathlib import Path

import pytest

from fnexx.exporting import saving
from fnexx.exporting.workbooks.typeset import line_count, shortened
from tests.support.leagues import sql
from tests.support.printed import find, needs_libreoffice, pages_of, printed, stored
from tests.support.short_seasons import one_round, two_rounds

A4, LETTER = (842, 595), (792, 612)
LONG_NAMES = (
    "Maximilian von Hohenzollern-Sigmaringen",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末",
)


@needs_libreoffice
def test_a_race_sheet_is_five_legible_pages(fnexx):
    fnexx("season new 2027 --seed 3")
    fnexx("export sheet --round 11 -o 26-cars-22-turns.xlsx")
    fnexx("add teams 'Internationale Automobili' --chassis Dunlin --engine DMW --tyre-maker Yoko")
    for name in (*LONG_NAMES, "=_x0041_", "W" * 200):
        fnexx("add drivers --team Internationale --high 7 --medium 7 --low 7", name)
    fnexx("set circuits Surfers --laps 89")
    fnexx("rules set qualifying.format knockout")
    fnexx("rules set lapping.enabled true")
    fnexx("export sheet -o blank.xlsx --paper letter")
    fnexx("--lang ja export sheet -o blank-ja.xlsx")
    fnexx("race")
    fnexx("export sheet --round 1 -o run.xlsx")
    fnexx("--lang ja export sheet --round 1 -o run-ja.xlsx --paper letter")
    papers = {"26-cars-22-turns": A4, "blank": LETTER, "blank-ja": A4, "run": A4, "run-ja": LETTER}

    sheets = dict(zip(papers, printed([f"{name}.xlsx" for name in papers]), strict=True))

    for name, pages in sheets.items():
        assert [page.size for page in pages] == [papers[name]] * 5, name
        assert min(page.smallest_font for page in pages) >= 8, name
        assert not any("##" in page.text or "Team sheet" in page.text for page in pages), name
    assert "…" not in "".join(page.text for page in sheets["26-cars-22-turns"])
    assert "Sigmaringen" in sheets["run"][0].text
    assert "=_x0041_" in sheets["run"][0].text


@needs_libreoffice
def test_a_pdf_of_the_season_holds_every_round(prepared):
    fnexx = prepared(two_rounds)
    fnexx("export sheet --round all -o season.pdf")
    titles = [re.search(r"2027, round \d", page.text)[0] for page in pages_of("season.pdf")]
    assert titles == ["2027, round 1"] * 5 + ["2027, round 2"] * 5


@pytest.mark.parametrize("program", [None, "no-such-office"])
def test_without_a_working_libreoffice_it_says_how_to_print(prepared, monkeypatch, program):
    fnexx = prepared(one_round)
    monkeypatch.setattr(saving, "find_libreoffice", lambda: program)
    assert "Print Entire Workbook" in fnexx.refuses("export sheet -o sheet.pdf")
    assert not Path("sheet.pdf").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_earlier_export_whole(prepared):
    fnexx = prepared(one_round)
    fnexx("export sheet -o sheet.xlsx")
    before = Path("sheet.xlsx").read_bytes()
    result = fnexx.on_a_full_disk("export standings -o sheet.xlsx", room=2_000)
    assert result.stderr.decode().splitlines() == [
        "Error: Cannot write sheet.xlsx: the disk is full. Nothing was changed."
    ]
    assert Path("sheet.xlsx").read_bytes() == before


def test_no_cells_are_merged_twice_and_odd_characters_do_no_harm(prepared):
    """Either would make Excel offer to repair the file. LibreOffice would not mind."""
    fnexx = prepared(one_round)
    fnexx("race")
    sql("UPDATE driver SET name = ? WHERE name = 'Ann'", "A\x07<n>&\ufffen")
    for kind in ("sheet", "standings"):
        fnexx(f"export {kind} -o {kind}.xlsx")
        workbook = stored(f"{kind}.xlsx")
        assert find(workbook.worksheets[0], "A\ufffd<n>&\ufffdn")
        for sheet in workbook:
            merged = [cell for area in sheet.merged_cells.ranges for cell in area.cells]
            assert len(merged) == len(set(merged)), sheet.title


def test_libreoffice_is_found_where_windows_installs_it(monkeypatch, tmp_path):
    program = tmp_path / "LibreOffice" / "program" / "soffice.exe"
    program.parent.mkdir(parents=True)
    program.touch()
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert saving.find_libreoffice() == str(program)


def test_text_wraps_between_words_and_japanese_anywhere():
    assert line_count("Ann Lee", 60) == 1
    assert line_count("Annabelle Leeuwenhoek", 80) == 2
    assert line_count("あ" * 10, 5 + 4 * 9) == 3
    assert shortened("あ" * 10, 5 + 4 * 9, lines=2) == "あ" * 7 + "…"

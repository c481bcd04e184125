import os
import re
from pathlib import Path

import pytest

from fnexx.exporting import saving
from fnexx.exporting.workbooks.styles import NOTE
from fnexx.exporting.workbooks.typeset import line_count, phrased, shortened
from tests.support.leagues import sql
from tests.support.printed import find, laid_out, needs_libreoffice, pages_of, printed, stored
from tests.support.short_seasons import one_round, two_rounds

A4, LETTER = (842, 595), (792, 612)
LONG_NAMES = (
    "Maximilian von Hohenzollern-Sigmaringen",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末",
)


@needs_libreoffice
def test_a_race_sheet_is_six_legible_pages(fnexx):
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
        assert [page.size for page in pages] == [papers[name]] * 6, name
        *others, chart = sorted(pages, key=lambda page: page is pages[3])
        assert min(page.smallest_font for page in others) >= 8, name
        assert chart.smallest_font >= (8 if name in ("26-cars-22-turns", "blank-ja") else 7), name
        for unwanted in ("##", "`", "import it", "取り込み", "Change a rating"):
            assert not any(unwanted in page.text for page in pages), name
        assert not re.search(r"(?m)(^|   )[。、ー]", laid_out(f"converted/{name}.pdf")), name
    assert "Team sheet" in sheets["blank"][1].text and "Sigmatec" in sheets["blank"][1].text
    assert "…" not in "".join(page.text for page in sheets["26-cars-22-turns"])
    assert "Sigmaringen" in sheets["run"][0].text
    assert "=_x0041_" in sheets["run"][0].text


@needs_libreoffice
def test_a_pdf_of_the_season_holds_every_round(prepared):
    fnexx = prepared(two_rounds)
    fnexx("export sheet --round all -o season.pdf")
    titles = [re.search(r"2027, round \d", page.text)[0] for page in pages_of("season.pdf")]
    assert titles == ["2027, round 1"] * 6 + ["2027, round 2"] * 6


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


@pytest.mark.parametrize("characters", range(11, 30))
def test_japanese_prose_breaks_between_words_at_any_width(characters):
    text = "ターン24: 東雲が優勝（判定値31）。ファステストラップはイバニェス、セーフティカーは2回。"
    lines = phrased(text, 5 + 9 * characters, NOTE).split("\n")
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert line_count(text, 5 + 9 * characters, NOTE) == len(lines)
    assert not [line for line in lines if line[0] in "。、）はが" or line[-1] == "（"]
    for word in ("ファステストラップ", "セーフティカー", "イバニェス", "判定値", "ターン24", "2回"):
        assert any(word in line for line in lines)


@needs_libreoffice
def test_manual_breaks_hold_at_a_set_scale(fnexx):
    fnexx("season new 2027 --seed 3")
    fnexx("race")
    fnexx("export standings -o standings.xlsx")
    workbook = stored("standings.xlsx")
    broken = [tab for tab in workbook if tab.row_breaks.brk]
    assert len(broken) >= 3
    assert not any(tab.sheet_properties.pageSetUpPr.fitToPage for tab in broken)
    (pages,) = printed(["standings.xlsx"])
    assert len(pages) == sum(1 + len(tab.row_breaks.brk) for tab in workbook), "and no others"


def test_text_wraps_between_words_and_japanese_anywhere():
    assert line_count("Ann Lee", 60) == 1
    assert line_count("Annabelle Leeuwenhoek", 80) == 2
    assert line_count("あ" * 10, 5 + 4 * 9) == 3
    assert shortened("あ" * 10, 5 + 4 * 9, lines=2) == "あ" * 7 + "…"

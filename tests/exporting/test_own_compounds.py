"""A race on the user's own compounds, after pre-qualifying, in each export."""

import io
from pathlib import Path

import pytest
from openpyxl import load_workbook
from PIL import Image

from fnexx.exporting import exports
from fnexx.league import rule_changes
from fnexx.league.races import racing
from tests.support.operations import add
from tests.support.printed import at, needs_libreoffice, recalculated, stored


@pytest.fixture(autouse=True)
def raced(league):
    add(league, "tyres", "Yokosuka", compound="<C1>", grip=9, life=40)
    rules = {"grid_size": 4, "pre_qualifying": 5, "pre_qualifying_places": 1}
    rule_changes.change(league, {f"qualifying.{key}": it for key, it in rules.items()})
    rule_changes.change(league, {"weather.heavy_from": 99, "weather.light_from": 99})
    racing.race(league)


def test_the_sheet_has_each_makers_compounds_and_a_box_for_pre_qualifying(league):
    (content,) = exports.sheet(league, round=1).files.values()
    grid, *others = load_workbook(io.BytesIO(content), data_only=True).worksheets
    header, *rows = grid.iter_rows(min_row=7, max_row=13, values_only=True)
    assert sum(isinstance(row[header.index("PQ")], int) for row in rows) == 2
    on_it = [row for row in rows if row[header.index("Tyre")] == "<C1>"]
    assert [row[header.index("Grip")] for row in on_it] == [9] * 4
    assert len(grid.data_validations.dataValidation) == 3, "a list for each maker, and the weather"
    words = " ".join(str(cell) for sheet in others for row in sheet.values for cell in row)
    assert "For fine weather: C1 <C1>, S soft, H hard." in words


def test_the_report_and_the_blog_draw_it_in_a_colour_of_its_own(league):
    (page,) = exports.report(league).files.values()
    assert b'<i class="key compound-1"></i>&lt;C1&gt;' in page
    assert b"<C1>" not in page
    files = exports.report(league, Path("draft.md"), round=1).files
    picture = Image.open(io.BytesIO(files[Path("draft-tyres.png")])).convert("RGB")
    assert (0xF5, 0xC5, 0x18) in {colour for _count, colour in picture.getcolors(1 << 24)}


@needs_libreoffice
def test_no_sign_in_a_compounds_name_is_a_wildcard_on_the_sheet(league):
    grips = {"Ultra": 8, "U*": 7, "Ultr?": 6, "U~l": 5}
    for name, grip in grips.items():
        add(league, "tyres", "Yokosuka", compound=name, grip=grip, life=5)
    (content,) = exports.sheet(league, round=2).files.values()
    workbook = load_workbook(io.BytesIO(content))
    chosen = dict(zip(("Ann", "Bob", "Ed", "Flo"), grips, strict=True))
    for driver, name in chosen.items():
        at(workbook["Grid"], driver, "Tyre").value = name
    (path,) = recalculated(sheet=workbook)
    grid = stored(path)["Grid"]
    assert {name: at(grid, driver, "Grip").value for driver, name in chosen.items()} == grips

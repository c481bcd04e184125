import io

import pytest

from fnexx.common.i18n import speaking
from fnexx.exporting.workbooks.race_sheet import race_sheets
from fnexx.exporting.workbooks.race_sheet.counters import counters_workbook
from tests.support.printed import find, stored


def size(sheet, cell, down):
    """Of a cell, with those that it is merged with and the rows below it."""
    merged = next((it for it in sheet.merged_cells.ranges if cell.coordinate in it), None)
    across = merged.size["columns"] if merged else 1
    width = across * sheet.column_dimensions["A"].width
    return width, sum(sheet.row_dimensions[cell.row + n].height for n in range(down))


def page_width(sheet):
    return sum(it.width * (it.max - it.min + 1) for it in sheet.column_dimensions.values())


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_they_fit_the_board_and_print_at_its_scale(league, paper):
    with league.reading() as season:
        counters = stored(io.BytesIO(counters_workbook(season, 1, paper)))["Counters"]
        board = stored(io.BytesIO(race_sheets(season, [1], paper)))["Board"]
    assert page_width(counters) == pytest.approx(page_width(board), rel=0.005)
    for sheet in (counters, board):
        assert (sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight) == (1, 1)
    square, box = size(board, find(board, "62 →"), 2), size(board, find(board, 2), 1)
    pieces = [(size(counters, find(counters, it), 2), square) for it in ("An", "SC", "○")]
    for piece, place in [*pieces, (size(counters, find(counters, "▼"), 1), box)]:
        assert all(0.75 < own / room < 0.95 for own, room in zip(piece, place, strict=True))


def test_each_car_has_its_number_surname_and_teams_colour(small, league):
    small("set teams Red --colour #102030")
    small("set drivers Bob --number 44 --name", "ボブ・ファンデルステーン")
    small("set drivers Ann --number 5 --name =LOVE")
    with speaking("ja"), league.reading() as season:
        sheet = stored(io.BytesIO(counters_workbook(season, 1)))["コマ"]
    for number, name in (("5", "=LOVE"), ("44", "ファンデルステーン")):
        badge = find(sheet, number)
        assert (badge.fill.fgColor.rgb, badge.font.color.rgb) == ("FF102030", "FFFFFFFF")
        assert badge.offset(row=1).value == name
    assert all(find(sheet, it) for it in ("Cy", "Flo", "セーフティカー", "晴れ", "小雨", "大雨"))

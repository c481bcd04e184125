"""Cells from the .xls files of Excel 2003 and before."""

import contextlib
import io
from typing import Any

import xlrd
from openpyxl.utils.cell import quote_sheetname
from xlrd.biffh import XLRDError

from fnexx.common.cells import Area, address
from fnexx.importing.cells.cells import Book, Cell, Fault


def read_xls(content: bytes) -> Book:
    source = xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,  # for merged cells and hidden rows
        ragged_rows=True,
        logfile=io.StringIO(),
    )
    book = Book()
    for page in source.sheets():
        sheet = book.add_sheet(page.name, hidden=page.visibility != 0)
        for row in range(page.nrows):
            for column, type in enumerate(page.row_types(row)):
                if type not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    book.put(sheet, row, column, _value(page.cell(row, column), source.datemode))
        sheet.merges = [
            Area(top, left, below - 1, beyond - 1) for top, below, left, beyond in page.merged_cells
        ]
        sheet.hidden_rows = {row for row, facts in page.rowinfo_map.items() if facts.hidden}
        sheet.hidden_columns = [
            range(at, at + 1) for at, it in page.colinfo_map.items() if it.hidden
        ]
    for name in source.name_obj_list:
        if name.result and name.result.kind == xlrd.oSTRG:
            book.names[name.name] = name.result.text
        # A name can also stand for a formula or for several areas.
        with contextlib.suppress(XLRDError):
            page, top, below, left, beyond = name.area2d(clipped=False)
            corners = f"{address(top, left)}:{address(below - 1, beyond - 1)}"
            book.names[name.name] = f"{quote_sheetname(page.name)}!{corners}"
    return book


def _value(cell: Any, datemode: Any) -> Cell:
    value: Cell = cell.value
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return Fault(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(value)
    if cell.ctype == xlrd.XL_CELL_DATE:
        try:
            value = xlrd.xldate_as_datetime(cell.value, datemode)
        except OverflowError:
            return Fault("#####")
    return value

"""The league's records as a workbook, a sheet a table."""

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from wcwidth import wcswidth

from fnexx.league.history import History
from fnexx.sheets.stamp import Stamp
from fnexx.sheets.workbook import BOX, add_sheet, new_workbook, put, put_header, to_bytes
from fnexx.text.records import record_tables
from fnexx.text.table import Table

_WIDEST_COLUMN = 60


def records_workbook(history: History, stamp: Stamp) -> bytes:
    workbook = new_workbook(stamp)
    for table in record_tables(history):
        _write(add_sheet(workbook, table.title), table)
    return to_bytes(workbook)


def _write(sheet: Worksheet, table: Table) -> None:
    for index, column in enumerate(table.columns, start=1):
        put_header(sheet, 1, index, column.header)
        texts = [column.cell(row) for row in table.rows]
        for line, (row, text) in enumerate(zip(table.rows, texts, strict=True), start=2):
            value = row.get(column.key)
            put(sheet, line, index, value if isinstance(value, int | float) else text).border = BOX
        # Room for the filter's button beside the header.
        width = max([wcswidth(column.header) + 3, *map(wcswidth, texts)]) + 2
        sheet.column_dimensions[get_column_letter(index)].width = min(width, _WIDEST_COLUMN)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    sheet.print_title_rows = "1:1"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)

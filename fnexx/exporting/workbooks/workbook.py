"""What every workbook that we write has in common."""

import io
import re
from collections.abc import Iterable
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from fnexx.exporting.workbooks.stamp import Stamp

_NOT_ALLOWED_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_ALLOWED_IN_A_SHEET_NAME = re.compile(r"[/\\:*?\[\]\s]+")
_LONGEST_SHEET_NAME = 31
# Excel reads `_x000D_` as a character's code, unless the first underscore is itself given as one.
_CODE_OPENING, _UNDERSCORE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)"), "_x005F_"

HAIRLINE = Side(style="thin", color="999999")
BOX = Border(left=HAIRLINE, right=HAIRLINE, top=HAIRLINE, bottom=HAIRLINE)
HEADER_FILL = PatternFill("solid", fgColor="E4E7EB")
HEADER_FONT = Font(name="Calibri", size=10, bold=True)
CENTRED = Alignment(horizontal="center", vertical="center", wrap_text=True)


def new_workbook(stamp: Stamp) -> Workbook:
    """A stamped workbook with no sheets."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.creator = "fnexx"
    stamp.write(workbook)
    return workbook


def add_sheet(workbook: Workbook, title: str) -> Worksheet:
    """A sheet named as near to `title` as Excel allows."""
    sheet: Worksheet = workbook.create_sheet(sheet_name(title, workbook.sheetnames))
    return sheet


def sheet_name(title: str, taken: Iterable[str]) -> str:
    # Excel keeps "History" for itself.
    used = {name.casefold() for name in (*taken, "History")}
    base = _NOT_ALLOWED_IN_A_SHEET_NAME.sub(" ", clean(title))
    name, copy = _shortened(base, _LONGEST_SHEET_NAME), 1
    while name.casefold() in used:
        copy += 1
        name = f"{_shortened(base, _LONGEST_SHEET_NAME - len(str(copy)) - 1)} {copy}"
    return name


def put(sheet: Worksheet, row: int, column: int, value: str | float | None) -> Cell:
    """Write a value. Text stays text, even `=LOVE` or `#N/A`."""
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell), "a merged range is written through its first cell"
    if isinstance(value, str):
        cell.value, cell.data_type = _CODE_OPENING.sub(_UNDERSCORE, clean(value)), "s"
    else:
        cell.value = value
    return cell


def put_header(sheet: Worksheet, row: int, column: int, text: str) -> Cell:
    cell = put(sheet, row, column, text)
    cell.font, cell.fill, cell.border, cell.alignment = HEADER_FONT, HEADER_FILL, BOX, CENTRED
    return cell


def clean(text: str) -> str:
    return _NOT_ALLOWED_IN_XML.sub("\ufffd", text)


def to_bytes(workbook: Workbook) -> bytes:
    content = io.BytesIO()
    _InMemoryWriter(workbook, ZipFile(content, "w", ZIP_DEFLATED)).save()
    return content.getvalue()


class _InMemoryWriter(ExcelWriter):
    """openpyxl's own drafts each sheet on disk, and ends in a traceback if the disk is full."""

    def __init__(self, workbook: Workbook, archive: ZipFile) -> None:
        super().__init__(workbook, archive)
        self._zip = archive

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        writer: Any = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._rels = writer._rels
        self._zip.writestr(ws.path[1:], writer.read())
        self.manifest.append(ws)


def _shortened(name: str, length: int) -> str:
    """Excel counts UTF-16 units, and lets no name begin or end with an apostrophe."""
    cut = name.strip(" '").encode("utf-16-le")[: 2 * length].decode("utf-16-le", errors="ignore")
    return cut.strip(" '") or "Sheet"

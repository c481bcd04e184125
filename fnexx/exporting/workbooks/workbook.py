"""What our workbooks share: safe text and names, saving, and help with typing into them."""

import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple
from xml.sax.saxutils import escape, unescape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from fnexx.common.i18n import _
from fnexx.common.text import harmless
from fnexx.common.values import Number, Whole
from fnexx.exporting.workbooks.stamp import Stamp

_NOT_ALLOWED_IN_A_SHEET_NAME = re.compile(r"[/\\:*?\[\]\s]+")
_LONGEST_SHEET_NAME = 31
# Excel reads `_x000D_` as a character's code, unless the first underscore is itself given as one.
_CODE_OPENING, _UNDERSCORE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)"), "_x005F_"

HAIRLINE = Side(style="thin", color="999999")
BOX = Border(left=HAIRLINE, right=HAIRLINE, top=HAIRLINE, bottom=HAIRLINE)
HEADER_FILL = PatternFill("solid", fgColor="E4E7EB")
HEADER_FONT = Font(name="Calibri", size=10, bold=True)
CENTRED = Alignment(horizontal="center", vertical="center", wrap_text=True)
TEXT = "@"
"""The number format that keeps whatever is typed as it is."""
_FORMULA_CELL = re.compile(r'<c r="([A-Z]+\d+)"([^>]*)>(<f>[^<]*</f>)<v(?: ?/>|></v>)')
_CHART_SOURCE = re.compile(r"<(num|str)Ref><f>([^<]*)</f>")

CellReader = Callable[[str], Sequence[str | float | None]]
"""From a reference such as `'Points'!$B$2:$F$2` to its values."""


def new_workbook(stamp: Stamp) -> Workbook:
    """A stamped workbook with no sheets."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.creator = "fnexx"
    for name, formula in stamp.defined_names().items():
        workbook.defined_names.add(DefinedName(name, attr_text=formula, hidden=True))
    return workbook


def add_sheet(workbook: Workbook, title: str) -> Worksheet:
    """A sheet named as near to `title` as Excel allows."""
    # Excel keeps "History" for itself.
    used = {name.casefold() for name in (*workbook.sheetnames, "History")}
    base = _NOT_ALLOWED_IN_A_SHEET_NAME.sub(" ", harmless(title))
    name, copy = _shortened(base, _LONGEST_SHEET_NAME), 1
    while name.casefold() in used:
        copy += 1
        name = f"{_shortened(base, _LONGEST_SHEET_NAME - len(str(copy)) - 1)} {copy}"
    sheet: Worksheet = workbook.create_sheet(name)
    return sheet


def put(sheet: Worksheet, row: int, column: int, value: str | float | None) -> Cell:
    """Write a value. Text stays text, even `=LOVE` or `#N/A`."""
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell), "a merged range is written through its first cell"
    if isinstance(value, str):
        cell.value, cell.data_type = _CODE_OPENING.sub(_UNDERSCORE, harmless(value)), "s"
    else:
        cell.value = value
    return cell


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


def add_table(
    workbook: Workbook, title: str, headers: Sequence[str], widths: Sequence[float]
) -> Worksheet:
    sheet = add_sheet(workbook, title)
    for column, (header, width) in enumerate(zip(headers, widths, strict=True), start=1):
        cell = put(sheet, 1, column, header)
        cell.font, cell.fill, cell.border, cell.alignment = HEADER_FONT, HEADER_FILL, BOX, CENTRED
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "B2"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    return sheet


def keep_between(sheet: Worksheet, cells: str, holds: Number) -> None:
    check = DataValidation(None, str(holds.low), str(holds.high), operator="between")
    check.type = "whole" if isinstance(holds, Whole) else "decimal"
    check.allow_blank = check.showErrorMessage = True
    check.error = _("Expected {expected}.").format(expected=holds.expected())
    _attach(sheet, cells, check)


def choose_from(sheet: Worksheet, cells: str, choices: list[str] | str, only: bool = True) -> None:
    """A drop-down of these words or of this range. Unless `only`, others may be typed too."""
    formula = choices if isinstance(choices, str) else '"{}"'.format(",".join(choices))
    _attach(sheet, cells, DataValidation("list", formula, allow_blank=True, showErrorMessage=only))


def _attach(sheet: Worksheet, cells: str, check: DataValidation) -> None:
    for area in cells.split():
        check.add(area)
    sheet.add_data_validation(check)


class Formula(NamedTuple):
    text: str
    """Without the leading `=`."""
    value: str | float
    """What it works out to."""


def with_stored_values(
    content: bytes, sheets: Sequence[Mapping[str, Formula]], read: CellReader
) -> bytes:
    """A saved workbook, completed from each sheet's formulas by cell address.

    openpyxl saves no values with formulas or charts, so Protected View would show blanks.
    """
    parts = {f"xl/worksheets/sheet{n}.xml": cells for n, cells in enumerate(sheets, start=1)}
    completed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(completed, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            part = source.read(name)
            if formulas := parts.get(name):
                part = _store_results(part.decode("utf-8"), formulas).encode("utf-8")
            elif name.startswith("xl/charts/chart"):
                part = _store_series(part.decode("utf-8"), read).encode("utf-8")
            target.writestr(name, part)
    return completed.getvalue()


def _store_results(xml: str, formulas: Mapping[str, Formula]) -> str:
    def completed(cell: re.Match[str]) -> str:
        address, attributes, formula = cell.groups()
        value = formulas[address].value
        if isinstance(value, str):
            attributes, value = f'{attributes} t="str"', escape(harmless(value))
        return f'<c r="{address}"{attributes}>{formula}<v>{value}</v>'

    xml, count = _FORMULA_CELL.subn(completed, xml)
    assert count == len(formulas), "openpyxl has changed how it writes a formula"
    return xml


def _store_series(xml: str, read: CellReader) -> str:
    @cache
    def stored(kind: str, reference: str) -> str:
        values = read(unescape(reference))
        points = "".join(
            f'<pt idx="{index}"><v>{escape(str(value))}</v></pt>'
            for index, value in enumerate(values)
            if value is not None
        )
        return f'<{kind}Cache><ptCount val="{len(values)}"/>{points}</{kind}Cache>'

    return _CHART_SOURCE.sub(lambda source: source[0] + stored(*source.groups()), xml)

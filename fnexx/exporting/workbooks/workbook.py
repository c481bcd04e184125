"""What our workbooks share: safe text and names, and help with typing into them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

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

"""What makes a sheet pleasant to edit: a frozen header, drop-downs and checked numbers."""

from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.workbook import add_sheet, put_header

TEXT = "@"
"""The number format that keeps whatever is typed as it is."""


def add_table(
    workbook: Workbook, title: str, headers: Sequence[str], widths: Sequence[float]
) -> Worksheet:
    sheet = add_sheet(workbook, title)
    for column, (header, width) in enumerate(zip(headers, widths, strict=True), start=1):
        put_header(sheet, 1, column, header)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "B2"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    return sheet


def keep_between(sheet: Worksheet, cells: str, low: float, high: float, whole: bool) -> None:
    expected = (
        _("a whole number from {low} to {high}") if whole else _("a number from {low} to {high}")
    )
    check = DataValidation(
        "whole" if whole else "decimal", str(low), str(high), operator="between", allow_blank=True
    )
    check.showErrorMessage = True
    check.error = _("Expected {expected}.").format(expected=expected.format(low=low, high=high))
    _attach(sheet, cells, check)


def choose_from(sheet: Worksheet, cells: str, choices: list[str] | str, only: bool = True) -> None:
    """A drop-down of these words or of this range. Unless `only`, others may be typed too."""
    formula = choices if isinstance(choices, str) else '"{}"'.format(",".join(choices))
    _attach(sheet, cells, DataValidation("list", formula, allow_blank=True, showErrorMessage=only))


def _attach(sheet: Worksheet, cells: str, check: DataValidation) -> None:
    check.add(cells)
    sheet.add_data_validation(check)

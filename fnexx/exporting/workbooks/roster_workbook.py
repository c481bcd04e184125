"""A season as a workbook made for editing, which an import takes back."""

from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.worksheet import Worksheet

from fnexx.common import limits
from fnexx.common.i18n import _
from fnexx.common.values import Choice, Colour, Flag, Number, Text, Whole
from fnexx.exporting.workbooks.rule_sheets import add_rule_sheets
from fnexx.exporting.workbooks.stamp import ID_HEADING, Stamp, row_tag
from fnexx.exporting.workbooks.workbook import (
    TEXT,
    add_table,
    choose_from,
    keep_between,
    new_workbook,
    put,
    to_bytes,
)
from fnexx.league.roster import fields
from fnexx.league.roster.editor import as_record
from fnexx.league.roster.fields import ROSTER_KINDS, Field, Kind, Value
from fnexx.league.stored_season import StoredSeason
from fnexx.views.roster import value_words

_SHEETS = (
    fields.DRIVERS,
    fields.TEAMS,
    fields.CHASSIS,
    fields.ENGINES,
    fields.TYRES,
    fields.TYRE_MAKERS,
    fields.CIRCUITS,
    fields.CALENDAR,
)
_WIDTHS = {Text: 16, Choice: 22}
_MISSING = PatternFill("solid", fgColor="FFF2CC")


def roster_workbook(season: StoredSeason) -> bytes:
    workbook = new_workbook(Stamp.of("roster", season))
    sheets = {kind.name: _add_kind(workbook, season, kind) for kind in _SHEETS}
    for name, sheet in sheets.items():
        for column, field in enumerate(ROSTER_KINDS[name].fields, start=1):
            _guide_typing(sheet, get_column_letter(column), field, sheets)
    add_rule_sheets(workbook, season.rules)
    return to_bytes(workbook)


def _add_kind(workbook: Workbook, season: StoredSeason, kind: Kind) -> Worksheet:
    headers = [*(_(field.label) for field in kind.fields), ID_HEADING]
    widths = [*(26 if f.is_name else _WIDTHS.get(type(f.holds), 12) for f in kind.fields), 12]
    sheet = add_table(workbook, _(kind.title), headers, widths)
    # Beside the last column, so that sorting the table takes the ids along.
    sheet.column_dimensions[get_column_letter(len(headers))].hidden = True
    for row, stored in enumerate(season.of_kind(kind).values(), start=2):
        _put_record(sheet, row, season, kind, stored)
    return sheet


def _put_record(sheet: Worksheet, row: int, season: StoredSeason, kind: Kind, stored: Any) -> None:
    record = as_record(season, kind, stored)
    for column, field in enumerate(kind.fields, start=1):
        value = record[field.name]
        cell = put(sheet, row, column, _cell_value(field, value))
        if isinstance(field.holds, Text | Colour):
            cell.number_format = TEXT
        else:
            cell.alignment = Alignment(horizontal="center")
        if field.needed and value is None:
            cell.fill = _MISSING
    if kind.key == ("name",):
        put(sheet, row, len(kind.fields) + 1, row_tag(stored.id, season.league_uid, stored.name))


def _cell_value(field: Field, value: Value) -> str | float | None:
    is_word = isinstance(field.holds, Choice | Flag) and value is not None
    return value_words(field, value) if is_word else value


def _guide_typing(
    sheet: Worksheet, letter: str, field: Field, sheets: dict[str, Worksheet]
) -> None:
    cells = f"{letter}2:{letter}{sheet.max_row + limits.ENTRIES}"
    if isinstance(field.holds, Text | Colour):
        sheet.column_dimensions[letter].number_format = TEXT  # so that 007 stays 007
    else:
        sheet.column_dimensions[letter].alignment = Alignment(horizontal="center")
    if field.refers_to:
        source = sheets[field.refers_to]
        names = f"{quote_sheetname(source.title)}!$A$2:$A${source.max_row + limits.ENTRIES}"
        choose_from(sheet, cells, names, only=False)
    elif isinstance(holds := field.holds, Number):
        keep_between(sheet, cells, holds.low, holds.high, whole=isinstance(holds, Whole))
    elif isinstance(field.holds, Choice | Flag):
        choose_from(sheet, cells, [value_words(field, v) for v in field.choices or (True, False)])

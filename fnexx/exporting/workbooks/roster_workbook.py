"""A season and its house rules as a workbook made for editing, which an import takes back."""

from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.worksheet import Worksheet

from fnexx.common import limits
from fnexx.common.dates import Day
from fnexx.common.i18n import N_, _
from fnexx.common.values import Choice, Colour, Flag, Number, Text
from fnexx.exporting.workbooks.binding import Binding
from fnexx.exporting.workbooks.stamp import (
    ID_HEADING,
    RULE_HEADERS,
    TROUBLE_HEADERS,
    Stamp,
    row_tag,
)
from fnexx.exporting.workbooks.workbook import (
    CENTRED,
    TEXT,
    add_table,
    choose_from,
    keep_between,
    new_workbook,
    put,
)
from fnexx.league.roster import fields
from fnexx.league.roster.editor import as_record
from fnexx.league.roster.fields import ROSTER_KINDS, CompoundName, Field, Kind, Value
from fnexx.league.stored_season import StoredSeason
from fnexx.race.ruleset import TROUBLE_ROWS, Ruleset, settings
from fnexx.race.ruleset.amounts import Amounts
from fnexx.race.setup import USUAL_COMPOUNDS
from fnexx.views.roster import value_words
from fnexx.views.rule_sheet import meaning_of, options_of, shown
from fnexx.views.rules import rules_table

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
_TEXTS = Text | Colour | Day
_WIDTHS = {Text: 16, Choice: 22, CompoundName: 22}
_MISSING = PatternFill("solid", fgColor="FFF2CC")
POINTS_HEADERS = (N_("Position"), N_("Points"))
_POINTS_ROWS = 30


def roster_workbook(season: StoredSeason) -> bytes:
    workbook = new_workbook(Stamp.of("roster", season))
    sheets = {kind.name: _add_kind(workbook, season, kind) for kind in _SHEETS}
    for name, sheet in sheets.items():
        for column, field in enumerate(ROSTER_KINDS[name].fields, start=1):
            _guide_typing(sheet, get_column_letter(column), field, sheets)
    for add_rule_sheet in (_points_sheet, _trouble_sheet, _settings_sheet):
        add_rule_sheet(workbook, season.rules)
    return Binding(workbook).to_bytes()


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
        if isinstance(field.holds, _TEXTS):
            cell.number_format = TEXT
        else:
            cell.alignment = Alignment(horizontal="center")
        if field.needed and value is None:
            cell.fill = _MISSING
    if kind.key == ("name",):
        put(sheet, row, len(kind.fields) + 1, row_tag(stored.id, season.league_uid, stored.name))


def _cell_value(field: Field, value: Value) -> str | float | None:
    is_word = isinstance(field.holds, Choice | Flag | CompoundName) and value is not None
    return value_words(field, value) if is_word else value


def _guide_typing(
    sheet: Worksheet, letter: str, field: Field, sheets: dict[str, Worksheet]
) -> None:
    cells = f"{letter}2:{letter}{sheet.max_row + limits.ENTRIES}"
    if isinstance(field.holds, _TEXTS):
        sheet.column_dimensions[letter].number_format = TEXT  # so that 007 stays 007
    else:
        sheet.column_dimensions[letter].alignment = Alignment(horizontal="center")
    if field.refers_to:
        source = sheets[field.refers_to]
        names = f"{quote_sheetname(source.title)}!$A$2:$A${source.max_row + limits.ENTRIES}"
        choose_from(sheet, cells, names, only=False)
    elif isinstance(field.holds, CompoundName):
        choose_from(sheet, cells, [value_words(field, it) for it in USUAL_COMPOUNDS], only=False)
    elif isinstance(field.holds, Number):
        keep_between(sheet, cells, field.holds)
    elif isinstance(field.holds, Choice | Flag):
        choose_from(sheet, cells, [value_words(field, v) for v in field.choices or (True, False)])


def _points_sheet(workbook: Workbook, rules: Ruleset) -> None:
    sheet = _add(workbook, _("Points"), POINTS_HEADERS, (12, 12))
    table = rules.points.table
    for position in range(1, max(_POINTS_ROWS, len(table)) + 1):
        put(sheet, position + 1, 1, position).alignment = CENTRED
        score = table[position - 1] if position <= len(table) else None
        _put_setting(sheet, position + 1, 2, "points.pole", score)


def _trouble_sheet(workbook: Workbook, rules: Ruleset) -> None:
    sheet = _add(workbook, _("Trouble"), [*TROUBLE_HEADERS.values()], (8, 28, 22, 12, 12, 16))
    values = rules.flat()
    for row, dice in enumerate(TROUBLE_ROWS, start=2):
        put(sheet, row, 1, dice).number_format = TEXT  # or Excel makes a date of 1-2
        for column, name in enumerate(list(TROUBLE_HEADERS)[1:], start=2):
            key = f"trouble.{dice}.{name}"
            _put_setting(sheet, row, column, key, values[key])
    for row, (name, header) in enumerate(list(TROUBLE_HEADERS.items())[1:], start=2):
        meaning = meaning_of(f"trouble.{TROUBLE_ROWS[0]}.{name}")
        label = "" if meaning.startswith(_(header)) else f"{_(header)}: "
        put(sheet, row, len(TROUBLE_HEADERS) + 2, label + meaning)


def _settings_sheet(workbook: Workbook, rules: Ruleset) -> None:
    sheet = _add(workbook, _("Rules"), RULE_HEADERS, (32, 20, 14, 100))
    table, values = rules_table(rules), rules.flat()
    source = next(column for column in table.columns if column.key == "source")
    lines = [r for r in table.rows if not r["key"].startswith(("trouble.", "points.table"))]
    for row, line in enumerate(lines, start=2):
        put(sheet, row, 1, line["key"])
        _put_setting(sheet, row, 2, line["key"], values[line["key"]])
        put(sheet, row, 3, source.cell(line))
        put(sheet, row, 4, meaning_of(line["key"]))


def _add(
    workbook: Workbook, title: str, headers: Sequence[str], widths: Sequence[int]
) -> Worksheet:
    sheet = add_table(workbook, title, [_(header) for header in headers], widths)
    sheet.sheet_properties.tabColor = "C9A227"
    return sheet


def _put_setting(sheet: Worksheet, row: int, at: int, key: str, value: Any) -> None:
    setting = settings()[key]
    cell = put(
        sheet, row, at, shown(key, value) if isinstance(value, bool | str | tuple) else value
    )
    cell.alignment = CENTRED
    if isinstance(setting, Number):
        keep_between(sheet, cell.coordinate, setting)
    elif isinstance(setting, Choice | Flag):
        choose_from(sheet, cell.coordinate, options_of(key))
    elif isinstance(setting, Amounts):
        choose_from(sheet, cell.coordinate, ["1D", "2D", "1D+2"], only=False)
    else:
        cell.number_format = TEXT  # or Excel makes a number of 49,64,74

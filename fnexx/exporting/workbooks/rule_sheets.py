"""A season's house rules as sheets to edit: the points table, the trouble table and the rest."""

from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from fnexx.common.i18n import N_, _
from fnexx.common.values import Choice, Flag, Number, Value, ValueKind, Whole, as_typed
from fnexx.exporting.workbooks.workbook import (
    CENTRED,
    TEXT,
    add_table,
    choose_from,
    keep_between,
    put,
)
from fnexx.league.rulesets import rule_note
from fnexx.race.ruleset import TROUBLE_ROWS, Ruleset, settings
from fnexx.views.rules import rules_table

RULE_HEADERS = (N_("Key"), N_("Setting"), N_("Whose rule"), N_("Meaning"))
POINTS_HEADERS = (N_("Position"), N_("Points"))
TROUBLE_HEADERS = {
    "roll": N_("Dice"),
    "name": N_("Trouble"),
    "effect": N_("Effect"),
    "amount": N_("Amount"),
    "penalty": N_("Penalty"),
    "safety_car": N_("Safety car"),
}
_POINTS_ROWS = 30


def add_rule_sheets(workbook: Workbook, rules: Ruleset) -> None:
    _points_sheet(workbook, rules)
    _trouble_sheet(workbook, rules)
    _settings_sheet(workbook, rules)


def _points_sheet(workbook: Workbook, rules: Ruleset) -> None:
    sheet = _add(workbook, _("Points"), POINTS_HEADERS, (12, 12))
    table = rules.points.table
    for position in range(1, max(_POINTS_ROWS, len(table)) + 1):
        put(sheet, position + 1, 1, position).alignment = CENTRED
        score = table[position - 1] if position <= len(table) else None
        _put_setting(sheet, position + 1, 2, settings()["points.pole"], score)


def _trouble_sheet(workbook: Workbook, rules: Ruleset) -> None:
    sheet = _add(workbook, _("Trouble"), [*TROUBLE_HEADERS.values()], (8, 28, 22, 12, 12, 16))
    values = rules.flat()
    for row, dice in enumerate(TROUBLE_ROWS, start=2):
        put(sheet, row, 1, dice).number_format = TEXT  # or Excel makes a date of 1-2
        for column, name in enumerate(list(TROUBLE_HEADERS)[1:], start=2):
            key = f"trouble.{dice}.{name}"
            _put_setting(sheet, row, column, settings()[key], values[key])
    for row, (name, header) in enumerate(list(TROUBLE_HEADERS.items())[1:], start=2):
        meaning = rule_note(f"trouble.{TROUBLE_ROWS[0]}.{name}").meaning
        put(sheet, row, len(TROUBLE_HEADERS) + 2, f"{_(header)}: {meaning}")


def _settings_sheet(workbook: Workbook, rules: Ruleset) -> None:
    sheet = _add(workbook, _("Rules"), RULE_HEADERS, (32, 20, 14, 100))
    table, values = rules_table(rules), rules.flat()
    source = next(column for column in table.columns if column.key == "source")
    lines = [r for r in table.rows if not r["key"].startswith(("trouble.", "points.table"))]
    for row, line in enumerate(lines, start=2):
        put(sheet, row, 1, line["key"])
        _put_setting(sheet, row, 2, settings()[line["key"]], values[line["key"]])
        put(sheet, row, 3, source.cell(line))
        put(sheet, row, 4, line["meaning"])


def _add(
    workbook: Workbook, title: str, headers: Sequence[str], widths: Sequence[int]
) -> Worksheet:
    sheet = add_table(workbook, title, [_(header) for header in headers], widths)
    sheet.sheet_properties.tabColor = "C9A227"
    return sheet


def _put_setting(
    sheet: Worksheet, row: int, at: int, setting: ValueKind[Value], value: Value | None
) -> None:
    cell = put(sheet, row, at, as_typed(value) if isinstance(value, bool | tuple) else value)
    cell.alignment = CENTRED
    if isinstance(setting, Number):
        keep_between(sheet, cell.coordinate, setting.low, setting.high, isinstance(setting, Whole))
    elif isinstance(setting, Flag):
        choose_from(sheet, cell.coordinate, ["true", "false"])
    elif isinstance(setting, Choice):
        choose_from(sheet, cell.coordinate, [*setting.words], only=not setting.otherwise)
    else:
        cell.number_format = TEXT  # or Excel makes a number of 49,64,74

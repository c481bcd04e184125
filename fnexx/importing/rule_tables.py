"""Reading back the house-rule sheets of a roster workbook."""

import datetime
import re
from collections.abc import Sequence

from fnexx.common.cells import Place, as_text
from fnexx.common.errors import Invalid, NotFound
from fnexx.common.i18n import LANGUAGES, _, translate
from fnexx.common.names import exact_key
from fnexx.common.values import BadValue, Number, Value, ValueKind
from fnexx.exporting.workbooks.rule_sheets import POINTS_HEADERS, RULE_HEADERS, TROUBLE_HEADERS
from fnexx.importing.cells.cells import Fault, Sheet
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.records.collector import in_cell
from fnexx.league.imports.batch import Batch, Remark
from fnexx.race.ruleset import TROUBLE_ROWS, find_key, settings


def read_rules(sheet: Sheet, batch: Batch) -> bool:
    """False if the sheet is not one of them."""
    if (lines := _lines(sheet, RULE_HEADERS[:2])) is not None:
        for key, value in lines:
            _take(as_text(key.raw), value, batch)
    elif (lines := _lines(sheet, list(TROUBLE_HEADERS.values()))) is not None:
        for roll, *values in lines:
            _take_trouble(roll, values, batch)
    elif (lines := _lines(sheet, POINTS_HEADERS)) is not None and _is_only(sheet, POINTS_HEADERS):
        _take_points(sheet, lines, batch)
    else:
        return False
    batch.read.append(Remark(_("House rules"), Place(sheet.name)))
    return True


def _is_only(sheet: Sheet, headers: Sequence[str]) -> bool:
    """A table of results that was added to the workbook has a position and points too."""
    return len(sheet.rows[min(sheet.rows)]) == len(headers)


def _lines(sheet: Sheet, headers: Sequence[str]) -> list[list[Located]] | None:
    """The cells under these headers, in either language, on each line that has its first."""
    top, *body = sorted(sheet.rows) or [0]
    found = {exact_key(as_text(cell)): at for at, cell in sheet.rows.get(top, {}).items()}
    for language in LANGUAGES:
        keys = [exact_key(translate(header, language)) for header in headers]
        if all(key in found for key in keys):
            columns = [found[key] for key in keys]
            return [
                [Located(sheet.rows[row].get(at), Place(sheet.name, row, at)) for at in columns]
                for row in body
                if columns[0] in sheet.rows[row]
            ]
    return None


def _take(typed_key: str, cell: Located, batch: Batch) -> None:
    try:
        key = find_key(typed_key)
    except NotFound as refusal:
        batch.problems.append(refusal.at(cell.place))
        return
    if key in batch.rules:
        cause = _("{key} is given twice").format(key=key)
        batch.problems.append(Invalid(cause, field=key, cell=cell.place))
    elif (value := _checked(key, settings()[key], cell, batch)) is not None:
        batch.rules[key] = value


def _checked(key: str, kind: ValueKind[Value], cell: Located, batch: Batch) -> Value | None:
    text = "" if cell.raw is None else as_text(cell.raw)
    if isinstance(kind, Number) and re.fullmatch(r"\d+,\d\d?", text):
        text = text.replace(",", ".")
    value = (
        None if isinstance(cell.raw, Fault | datetime.date | datetime.time) else kind.parse(text)
    )
    if value is None:
        batch.problems.append(in_cell(BadValue(key, text, kind.expected()), cell))
    return value


def _take_trouble(roll: Located, values: list[Located], batch: Batch) -> None:
    if isinstance(roll.raw, datetime.date):
        # Excel turns a typed 1-2 into a date. Whichever is the month, the dice are the same.
        dice = [str(roll.raw.month), str(roll.raw.day)]
    else:
        dice = re.findall(r"\d+", exact_key(as_text(roll.raw)))
    if (row := "-".join(sorted(dice))) not in TROUBLE_ROWS:
        problem = BadValue("trouble", as_text(roll.raw), _("two dice, such as 1-2"), _("Dice"))
        batch.problems.append(problem.at(roll.place))
    elif any(key.startswith(f"trouble.{row}.") for key in batch.rules):
        batch.problems.append(Invalid(_("{key} is given twice").format(key=row), cell=roll.place))
    else:
        for name, cell in zip(list(TROUBLE_HEADERS)[1:], values, strict=True):
            _take(f"trouble.{row}.{name}", cell, batch)


def _take_points(sheet: Sheet, lines: list[list[Located]], batch: Batch) -> None:
    scoring = [(position, points) for position, points in lines if points.raw is not None]
    table: list[object] = []
    for expected, (position, points) in enumerate(scoring, start=1):
        if as_text(position.raw) != str(expected):
            message = _("expected position {position}: the table must run from 1 without gaps")
            batch.problems.append(Invalid(message.format(position=expected), cell=position.place))
            return
        # Checked as a single score, so that 0,5 cannot pass for two.
        table.append(_checked("points.table", settings()["points.pole"], points, batch))
    if None not in table:
        _take("points.table", Located(",".join(map(str, table)), Place(sheet.name)), batch)

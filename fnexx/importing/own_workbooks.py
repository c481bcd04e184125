"""Knowing our own workbooks again: a race sheet's result box, and a roster's house rules."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from fnexx.common.cells import Place, as_text
from fnexx.common.errors import Invalid, NotAllowed, NotFound, Remedy
from fnexx.common.i18n import LANGUAGES, _, translate
from fnexx.common.names import exact_key
from fnexx.common.values import BadValue, Number, Value, ValueKind
from fnexx.exporting.workbooks.roster_workbook import POINTS_HEADERS, RULE_HEADERS, TROUBLE_HEADERS
from fnexx.exporting.workbooks.stamp import FORMAT, Stamp
from fnexx.importing.cells.cells import Book, Fault, Sheet
from fnexx.importing.cells.xlsx import area_of
from fnexx.importing.clues import Clues
from fnexx.importing.recognisers.layout.headers import Glossary
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import Unclear, fixed
from fnexx.importing.recognisers.plans.results import results_plan
from fnexx.importing.records.collector import Collector, in_cell
from fnexx.importing.records.table_reader import read_table
from fnexx.league.imports.batch import Batch, Remark
from fnexx.race.ruleset import TROUBLE_ROWS, find_key, settings

_SPRINT_BOX = "fnexx_sprint"
_RESULT_BOX = re.compile(r"fnexx_(?:result|sprint)(?:_(\d+))?")


def stamp_of(book: Book, clues: Clues) -> Stamp | None:
    """Refuses an export that is not for importing, or not into this season."""
    if not (stamp := Stamp.read(book.names)):
        return None
    if stamp.format > FORMAT:
        raise NotAllowed(_("This workbook is from a newer version of fnexx. Upgrade to import it."))
    if stamp.kind not in ("roster", "sheet"):
        cause = _("Standings and records are worked out from results, and cannot be imported.")
        raise NotAllowed(cause, Remedy("export-editable"))
    if stamp.kind == "sheet" and stamp.league != clues.league:
        raise NotAllowed(_("This race sheet is from another league file."), Remedy("name-league"))
    if stamp.kind == "sheet" and stamp.season_id != clues.season_id:
        message = _("This race sheet is for season {theirs}, not {ours}.")
        cause = message.format(theirs=stamp.season, ours=clues.season)
        raise NotAllowed(cause, Remedy("import-into", season=stamp.season))
    return stamp


def read_race_sheet(book: Book, stamp: Stamp, clues: Clues, batch: Batch) -> None:
    batch.from_race_sheet = True
    collector = Collector(batch)
    has_sprint = any(name.startswith(_SPRINT_BOX) for name in book.names)
    for name, reference in book.names.items():
        if (box := _RESULT_BOX.fullmatch(name)) and (sheet := _cut_out(book, reference)):
            number = int(box[1]) if box[1] else stamp.round
            session = "sprint" if name.startswith(_SPRINT_BOX) else "race" if has_sprint else None
            _read_box(sheet, session, replace(clues, round=number), collector)
    if not batch.read:
        cause = _("This race sheet's result box is gone, or has lost its headers.")
        raise NotFound(cause, Remedy("renew-sheet"))
    lines = batch.items["results"]
    # The sheet comes with non-qualifiers already marked.
    filled = {
        (line.values["round"], line.values.get("session"))
        for line in lines
        if line.values.get("position") or line.values.get("status") not in (None, "dnq")
    }
    lines[:] = [
        line for line in lines if (line.values["round"], line.values.get("session")) in filled
    ]
    if not lines and not batch.problems:
        raise Invalid(
            _(
                "The result box of this race sheet is empty. Fill in each driver's Position, as a"
                " number or DNF, save the workbook and import it again."
            )
        )


def _cut_out(book: Book, reference: str) -> Sheet | None:
    """A sheet that holds only the area referred to, if that still exists."""
    title, _mark, corners = reference.rpartition("!")
    if title.startswith("'"):
        title = title[1:-1].replace("''", "'")
    sheet = next((sheet for sheet in book.sheets if sheet.name == title), None)
    if not sheet or not re.fullmatch(r"(\$?[A-Z]{1,3}\$?[1-9]\d*:?){2}", corners):
        return None
    area = area_of(corners)
    rows = {
        row: inside
        for row, cells in sheet.rows.items()
        if (inside := {at: cell for at, cell in cells.items() if area.holds(row, at)})
    }
    return Sheet(sheet.name, rows=rows, merges=[m for m in sheet.merges if m.meets(area)])


def _read_box(sheet: Sheet, session: str | None, clues: Clues, collector: Collector) -> None:
    around = Surroundings(sheet, Glossary(clues.mapping))
    for table in around.tables[:1]:
        with suppress(Unclear):
            plan = results_plan(table, around, clues)
            plan.main.sources["session"] = fixed(Located(session, table.place()))
            read_table(table, plan, clues.league, collector)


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

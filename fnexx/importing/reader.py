"""From a file to a batch of records, with an account of everything that was left out."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fnexx.common import names
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _, comma_list
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.cells.opening import open_book
from fnexx.importing.clues import Clues
from fnexx.importing.own_workbooks import read_race_sheet, stamp_of
from fnexx.importing.recognisers.layout.headings import Glossary
from fnexx.importing.recognisers.layout.surroundings import (
    Surroundings,
    free_repeated_labels,
    take_teams_from_titles,
)
from fnexx.importing.recognisers.layout.tables import Table
from fnexx.importing.recognisers.plans.choosing import plan_for
from fnexx.importing.recognisers.plans.plan import TablePlan, Unclear
from fnexx.importing.recognisers.plans.seasons import keep_one_season
from fnexx.importing.records.collector import Collector
from fnexx.importing.records.forms import read_forms
from fnexx.importing.records.table_reader import read_table
from fnexx.importing.rule_tables import read_rules
from fnexx.league.imports.batch import Batch, Place, Remark, refuse_problems
from fnexx.league.roster.values import as_shown

_MOST_LISTED = 12
_FORM_PIECES = {"teams": "team", "chassis": "chassis", "engines": "engine", "calendar": "round"}


def read_file(path: Path, clues: Clues) -> Batch:
    """The batch carries any problems, so that they can be reported with the season's own."""
    book = open_book(path, clues.encoding)
    batch = Batch(encoding=book.encoding)
    stamp = stamp_of(book, clues)
    if not read_race_sheet(book, stamp, clues, batch):
        sheets = _chosen_sheets(book, clues, batch)
        if stamp and stamp.kind == "roster":
            sheets = [sheet for sheet in sheets if not read_rules(sheet, batch)]
        _read_sheets(sheets, clues, batch)
    if not any(batch.items.values()) and not batch.rules:
        refuse_problems(batch.problems)
        raise _nothing_found(path, batch)
    return batch


def _chosen_sheets(book: Book, clues: Clues, batch: Batch) -> list[Sheet]:
    if clues.sheets:
        listed = comma_list([as_shown(sheet.name) for sheet in book.sheets])
        way_out = _("The sheets are: {names}.").format(names=listed)
        found = (
            names.find(typed, book.sheets, lambda sheet: [sheet.name], _("sheet"), way_out)
            for typed in clues.sheets
        )
        return list({sheet.name: sheet for sheet in found}.values())
    for sheet in book.sheets:
        if sheet.hidden and sheet.rows:
            reason = _("the sheet is hidden. To read it, name it with --sheet")
            batch.skipped.append(Remark(Place(sheet.name), reason))
    return [sheet for sheet in book.sheets if not sheet.hidden]


def _read_sheets(sheets: list[Sheet], clues: Clues, batch: Batch) -> None:
    glossary, collector = Glossary(clues.mapping), Collector(batch)
    pages = [Surroundings(sheet, glossary) for sheet in sheets]
    if unused := glossary.unused():
        seen = "\n  ".join(f"{as_shown(sheet.name)}: {_first_headings(sheet)}" for sheet in sheets)
        message = _('--map names the header "{header}", which is not in the file. It has:')
        raise Refusal(message.format(header=unused[0]) + "\n  " + seen)
    free_repeated_labels(pages)
    take_teams_from_titles(pages)
    # `--as` overrules a lone table, but among several it settles only those that are unclear.
    shapes = {(page.sheet.name, *sorted(table.words)) for page in pages for table in page.tables}
    attempts = [replace(clues, kind=""), clues] if clues.kind and len(shapes) > 1 else [clues]
    for around in pages:
        # A form's team must be known before its drivers are read, wherever it stands.
        for table in sorted(around.tables, key=lambda table: "driver" in table.words):
            _read_one(table, around, attempts, collector)
        read_forms(around, collector)
        _report_unread(around, batch)


def _read_one(
    table: Table, around: Surroundings, attempts: list[Clues], collector: Collector
) -> None:
    try:
        plan = _first_plan(table, around, attempts)
        keep_one_season(table, plan, attempts[0].season)
    except Unclear as reason:
        headings = comma_list([as_shown(h.text) for h in table.headings[:_MOST_LISTED] if h.text])
        message = _("the table headed {headings}: {reason}")
        remark = Remark(table.place(), message.format(headings=headings, reason=reason))
        collector.batch.skipped.append(remark)
        return
    subject = next(part.kind.name for part in plan.parts if part.listed)
    keys = read_table(table, plan, attempts[0].league, collector)
    if word := _FORM_PIECES.get(subject):
        around.note_form(table, keys, word)


def _first_plan(table: Table, around: Surroundings, attempts: list[Clues]) -> TablePlan:
    for clues in attempts[:-1]:
        with suppress(Unclear):
            return plan_for(table, around, clues)
    return plan_for(table, around, attempts[-1])


def _report_unread(around: Surroundings, batch: Batch) -> None:
    sheet = around.sheet
    if not around.holds_records:
        message = (
            _("no table is recognised. The sheet has: {headings}") if sheet.rows else _("empty")
        )
        remark = message.format(headings=_first_headings(sheet))
        batch.skipped.append(Remark(Place(sheet.name), remark))
        return
    for place in around.unread():
        text = as_shown(sheet.rows[place.row][place.column])
        remark = _('"{text}": {reason}').format(text=text, reason=_("outside any table"))
        batch.skipped.append(Remark(place, remark))


def _first_headings(sheet: Sheet) -> str:
    """The wordiest of the first rows, which is likely to be the header."""
    rows = [sheet.rows[row].values() for row in sorted(sheet.rows)[:20]]
    wordiest = max(rows, key=lambda cells: sum(isinstance(c, str) for c in cells), default=())
    return comma_list([as_shown(cell) for cell in wordiest][:_MOST_LISTED])


def _nothing_found(path: Path, batch: Batch) -> Refusal:
    seen = [f"  {remark}" for remark in (*batch.read, *batch.skipped)[: 3 * _MOST_LISTED]]
    if batch.encoding:
        seen.append("  " + _("Read as {encoding} text.").format(encoding=batch.encoding))
    needs = _(
        "A table needs a row of headers, such as Driver, Team, High, Medium, Low, and rows under"
        " it. Name other headers with --map HEADER=FIELD and the table's kind with --as KIND,"
        " or start from the template that `fnexx export roster` writes."
    )
    return Refusal(
        "\n".join([_("Found nothing to import in {path}.").format(path=path), *seen, needs])
    )

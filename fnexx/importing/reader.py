"""Importing a file: its records, with an account of everything that was left out."""

import dataclasses
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from fnexx.common import names
from fnexx.common.cells import Place, as_shown
from fnexx.common.errors import NotFound, Refusal, Remedy
from fnexx.common.i18n import _, comma_list, sentences
from fnexx.common.values import Choice
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.cells.opening import open_book
from fnexx.importing.clues import KINDS, Clues, header_mapping
from fnexx.importing.own_workbooks import read_race_sheet, read_rules, stamp_of
from fnexx.importing.recognisers.layout.headers import Glossary
from fnexx.importing.recognisers.layout.surroundings import (
    Surroundings,
    free_repeated_labels,
    take_teams_from_titles,
)
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.plans.choosing import keep_one_season, plan_for
from fnexx.importing.recognisers.plans.plan import TablePlan, Unclear
from fnexx.importing.records.collector import Collector
from fnexx.importing.records.table_reader import read_forms, read_table
from fnexx.league.imports.applying import import_batch
from fnexx.league.imports.batch import Batch, Outcome, Remark, refuse_problems
from fnexx.league.league import League
from fnexx.league.roster.fields import RESULTS
from fnexx.league.roster.values import require_number

_MOST_LISTED = 12
_FORM_PIECES = {"teams": "team", "chassis": "chassis", "engines": "engine", "calendar": "round"}


def import_file(
    league: League,
    path: Path,
    *,
    kind: str = "",
    sheets: Sequence[str] = (),
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    round: int | None = None,
    sprint: bool = False,
    dry_run: bool = False,
    replace: bool = False,
    confirmed: bool = False,
) -> Outcome:
    """Bring all of a file into the season, as one step of undo, or refuse it with its `problems`.

    `columns` maps a header or a column's letter to a field, or to "skip". Replacing a race that
    was run here raises `LogsAtStake` until it is `confirmed`. With `sprint`, results that do not
    name their session are sprints.
    """
    kind = kind and str(Choice(*KINDS).read(kind, "kind"))
    round = None if round is None else int(require_number(RESULTS.field("round"), round))
    clues = Clues(kind, sheets, header_mapping(columns or {}), encoding, round)
    with league.reading() as season:
        clues = clues.with_season(season)
    batch = read_file(path, clues)
    for line in batch.items["results"] if sprint else ():
        line.values["session"] = line.values.get("session") or "sprint"
    return import_batch(league, batch, path.name, dry_run, replace, confirmed)


def read_file(path: Path, clues: Clues) -> Batch:
    """The batch carries any problems, so that they can be reported with the season's own."""
    book = open_book(path, clues.encoding)
    batch = Batch(encoding=book.encoding)
    stamp = stamp_of(book, clues)
    if stamp and stamp.kind == "sheet":
        read_race_sheet(book, stamp, clues, batch)
    else:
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
            remark = Remark(_("the sheet is hidden."), Place(sheet.name), Remedy("name-sheet"))
            batch.skipped.append(remark)
    return [sheet for sheet in book.sheets if not sheet.hidden]


def _read_sheets(sheets: list[Sheet], clues: Clues, batch: Batch) -> None:
    glossary, collector = Glossary(clues.mapping), Collector(batch)
    pages = [Surroundings(sheet, glossary) for sheet in sheets]
    if unused := glossary.unused():
        seen = [Refusal(_first_headings(sheet), cell=Place(sheet.name)) for sheet in sheets]
        message = _('The mapped header "{header}" is not in the file, which has:')
        raise NotFound(message.format(header=unused[0]), field="columns", problems=seen)
    free_repeated_labels(pages)
    take_teams_from_titles(pages)
    # A given kind overrules a lone table, but among several it settles only those that are unclear.
    shapes = {(page.sheet.name, *sorted(table.words)) for page in pages for table in page.tables}
    attempts = (
        [dataclasses.replace(clues, kind=""), clues] if clues.kind and len(shapes) > 1 else [clues]
    )
    for around in pages:
        # A form's team must be known before its drivers are read, wherever it stands.
        for table in sorted(around.tables, key=lambda table: "driver" in table.words):
            _read_one(table, around, attempts, collector)
        read_forms(around, collector)
        _report_unread(around, batch)


def _read_one(
    table: FoundTable, around: Surroundings, attempts: list[Clues], collector: Collector
) -> None:
    try:
        plan = _first_plan(table, around, attempts)
        keep_one_season(table, plan, attempts[0].season)
    except Unclear as reason:
        headings = comma_list([as_shown(h.text) for h in table.headings[:_MOST_LISTED] if h.text])
        message = _("the table headed {headings}: {reason}")
        remark = message.format(headings=headings, reason=reason)
        collector.batch.skipped.append(Remark(remark, table.place(), reason.remedy))
        return
    subject = next(part.kind.name for part in plan.parts if part.listed)
    keys = read_table(table, plan, attempts[0].league, collector)
    if word := _FORM_PIECES.get(subject):
        around.note_form(table, keys, word)


def _first_plan(table: FoundTable, around: Surroundings, attempts: list[Clues]) -> TablePlan:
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
        batch.skipped.append(Remark(remark, Place(sheet.name)))
        return
    for place in around.unread():
        text = as_shown(sheet.rows[place.row][place.column])
        remark = _('"{text}": {reason}').format(text=text, reason=_("outside any table"))
        batch.skipped.append(Remark(remark, place))


def _first_headings(sheet: Sheet) -> str:
    """The wordiest of the first rows, which is likely to be the header."""
    rows = [sheet.rows[row].values() for row in sorted(sheet.rows)[:20]]
    wordiest = max(rows, key=lambda cells: sum(isinstance(c, str) for c in cells), default=())
    return comma_list([as_shown(cell) for cell in wordiest][:_MOST_LISTED])


def _nothing_found(path: Path, batch: Batch) -> NotFound:
    remarks = (*batch.read, *batch.skipped)[: 3 * _MOST_LISTED]
    seen = [Refusal(remark.message, remark.remedy, cell=remark.cell) for remark in remarks]
    cause = sentences(
        _("Found nothing to import in {path}.").format(path=path),
        batch.encoding and _("Read as {encoding} text.").format(encoding=batch.encoding),
        _("A table needs a row of headers, such as Driver, Team and High, and rows under it."),
    )
    return NotFound(cause, Remedy("describe-table"), problems=seen)

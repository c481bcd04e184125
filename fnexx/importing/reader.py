"""Importing a file: its records, with an account of everything that was left out."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fnexx.common import names
from fnexx.common.cells import Place, as_shown
from fnexx.common.errors import Action, Invalid, NotFound, Refusal, Remedy
from fnexx.common.i18n import _, comma_list, sentences
from fnexx.common.text import harmless
from fnexx.common.values import Choice
from fnexx.importing import mapping_file, memory
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.cells.opening import open_book
from fnexx.importing.clues import KINDS, Clues, header_mapping
from fnexx.importing.mapping import Pages, Source, fixed
from fnexx.importing.mapping_file import Data
from fnexx.importing.own_workbooks import keep_filled_boxes, race_sheet_pages, stamp_of
from fnexx.importing.recognisers.asides import leave_out_new_totals
from fnexx.importing.recognisers.proposing import propose
from fnexx.importing.records.account import MOST_LISTED, account_for
from fnexx.importing.records.collector import Collector
from fnexx.importing.records.interpreter import Interpreter
from fnexx.importing.table import Located, View
from fnexx.league.imports.applying import import_batch
from fnexx.league.imports.batch import Batch, Outcome, Remark, Skip, refuse_problems
from fnexx.league.imports.memory import Lesson, lessons
from fnexx.league.league import League
from fnexx.league.roster.fields import RESULTS
from fnexx.league.roster.values import require_number

_AFTER_A_KIND: dict[Action, Action] = {
    "name-columns": "map-header",
    "read-as-results": "edit-mapping",
    "choose-kind": "edit-mapping",
    "sheets-as-rounds": "edit-mapping",
}
"""Remedies that are no use to someone who has named a kind, and what is."""


@dataclass
class Proposal:
    """All that an import would do, for a front end to show before anything is written."""

    book: Book
    tables: list[Data] = field(default_factory=list)
    """The mapping, which may be edited and given back as `mapping`."""
    batch: Batch = field(default_factory=Batch)
    """What was read and left out, even if it is refused."""
    outcome: Outcome | None = None
    refusal: Refusal | None = None
    """In place of an outcome. Its `problems` each have their cell."""


def preview_file(
    league: League, path: Path, *, encoding: str | None = None, **options: Any
) -> Proposal:
    """Takes the options of `import_file`. Only a file that cannot be opened raises."""
    proposal = Proposal(open_book(path, encoding))
    try:
        proposal.outcome = import_file(league, path, dry_run=True, into=proposal, **options)
    except (Invalid, NotFound) as refusal:
        proposal.refusal = refusal
    return proposal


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
    mapping: Path | str | list[Data] | None = None,
    save_mapping: Path | str | None = None,
    afresh: bool = False,
    dry_run: bool = False,
    replace: bool = False,
    confirmed: bool = False,
    into: Proposal | None = None,
) -> Outcome:
    """Bring all of a file into the season, as one step of undo, or refuse it with its `problems`.

    `columns` maps a header or a column's letter to a field, or to "skip". A `mapping`, as data or
    a file, says exactly how to read it; `save_mapping` is written even if the import is refused.
    The league remembers what it was told about a file, unless it is to be read `afresh`. Replacing
    a race that was run here raises `LogsAtStake` until it is `confirmed`. With `sprint`, results
    that do not name their session are sprints.
    """
    kind = kind and str(Choice(*KINDS).read(kind, "kind"))
    round = None if round is None else int(require_number(RESULTS.field("round"), round))
    if mapping and (kind or columns):
        cause = _("A mapping already says what each table and column holds.")
        raise Invalid(cause, field="mapping")
    name = harmless(path.name)  # which need not be text, and is stored
    told = Lesson(name, kind, dict(columns or {}))
    if mapping:
        told.tables = mapping if isinstance(mapping, list) else mapping_file.read(Path(mapping))
    clues = Clues(sheets=sheets, round=round, sprint=sprint)
    with league.reading() as season:
        clues, known = clues.with_season(season), lessons(season)
    book = into.book if into else open_book(path, encoding)
    earlier = memory.recall(known, name, book)
    lesson = earlier if earlier and not (told or afresh) else told
    recalled = _("It is read as you said that {name} should be.").format(name=lesson.file)
    if lesson is earlier and not round:
        memory.require_same_race(lesson, book)
    clues = dataclasses.replace(clues, kind=lesson.kind, mapping=header_mapping(lesson.columns))
    try:
        batch, pages = map_book(book, path, clues, lesson.tables, is_exact=bool(mapping))
        if into:
            into.tables, into.batch = mapping_file.of_pages(pages), batch
        if save_mapping:
            mapping_file.write(mapping_file.of_pages(pages), Path(save_mapping))
        read_pages(pages, path, clues, batch)
        sheet, tables = next(page for page in pages if page[1])
        batch.lesson, batch.forgets = memory.marked(lesson, name, sheet, tables[0]), earlier
        if lesson is earlier:
            batch.warnings.insert(0, Remark(recalled, remedy=Remedy("read-afresh")))
        elif not (told or afresh) and any(it.file == name for it in known):
            message = _(
                "The headers have moved or changed, so what you said of {name} is not used."
            )
            batch.warnings.insert(0, Remark(message.format(name=name)))
        return import_batch(league, batch, name, dry_run, replace, confirmed)
    except (Invalid, NotFound) as refusal:
        if lesson is earlier:
            refusal.cause = sentences(recalled, refusal.cause)
            refusal.remedy = Remedy("read-afresh")
        elif refusal.problems and not refusal.remedy and not stamp_of(book, clues):
            refusal.remedy = Remedy("correct-or-map")
        raise


def read_pages(pages: Pages, path: Path, clues: Clues, batch: Batch) -> None:
    """The batch takes any problems, so that they can be reported with the season's own."""
    collector = Collector(batch)
    for sheet, mappings in pages:
        views = {side: View(sheet, side) for side in {mapping.sideways for mapping in mappings}}
        tables = [Interpreter(it, views[it.sideways], clues, collector) for it in mappings]
        for table in tables:
            table.run()
        account_for(sheet, tables, batch)
    for index, skip in enumerate(batch.skipped if clues.kind else ()):
        if skip.remedy and (action := _AFTER_A_KIND.get(skip.remedy.action)):
            batch.skipped[index] = skip._replace(remedy=Remedy(action))
    if batch.from_race_sheet:
        keep_filled_boxes(batch)
    if not any(batch.items.values()) and not batch.rules:
        refuse_problems(batch.problems)
        raise _nothing_found(
            path, batch, Remedy("edit-mapping" if clues.kind else "describe-table")
        )


def map_book(
    book: Book, path: Path, clues: Clues, tables: Sequence[Data] = (), is_exact: bool = False
) -> tuple[Batch, Pages]:
    """Sheets that the given `tables` lack go to the recognisers, unless the mapping `is_exact`."""
    batch, given = Batch(encoding=book.encoding), mapping_file.tables_in(tables, book)
    clues = dataclasses.replace(clues, file_name=path.stem)
    stamp = stamp_of(book, clues)
    if stamp and stamp.kind == "sheet":
        return batch, race_sheet_pages(book, stamp, clues, batch)
    named = {table.sheet for table in given}
    sheets = _chosen_sheets(book, clues, batch, named)
    for sheet in () if is_exact else sheets:
        for table in (table for table in given if table.sheet == sheet.name):
            leave_out_new_totals(table, View(sheet, table.sideways), clues)
    others = [sheet for sheet in sheets if sheet.name not in named and not is_exact]
    found = given + (propose(others, clues, is_ours=bool(stamp)) if others else [])
    for part in (part for table in found for part in table.parts if part.kind is RESULTS):
        place = Place(sheets[0].name)
        if clues.sprint:
            part.sources["session"] = part.sources.get("session", Source()) | fixed(
                Located("sprint", place)
            )
        if clues.round and given and part.sources["round"].values.keys() == {0}:
            part.sources["round"] = fixed(Located(float(clues.round), place))
    return batch, [(sheet, [it for it in found if it.sheet == sheet.name]) for sheet in sheets]


def _chosen_sheets(book: Book, clues: Clues, batch: Batch, mapped: set[str]) -> list[Sheet]:
    if clues.sheets:
        listed = comma_list([as_shown(sheet.name) for sheet in book.sheets])
        way_out = _("The sheets are: {names}.").format(names=listed)
        found = (
            names.find(typed, book.sheets, lambda sheet: [sheet.name], _("sheet"), way_out)
            for typed in clues.sheets
        )
        return list({sheet.name: sheet for sheet in found}.values())
    for sheet in book.sheets:
        if sheet.hidden and sheet.rows and sheet.name not in mapped:
            why, remedy = _("the sheet is hidden."), Remedy("name-sheet")
            batch.skipped.append(Skip("", why, Place(sheet.name), sheet.area, remedy))
    return [sheet for sheet in book.sheets if not sheet.hidden or sheet.name in mapped]


def _nothing_found(path: Path, batch: Batch, remedy: Remedy) -> NotFound:
    remarks: list[Remark | Skip] = [*batch.read, *batch.skipped, *batch.warnings]
    seen = [Refusal(it.message, it.remedy, cell=it.cell) for it in remarks[: 3 * MOST_LISTED]]
    cause = sentences(
        _("Found nothing to import in {path}.").format(path=path),
        batch.encoding and _("Read as {encoding} text.").format(encoding=batch.encoding),
        _("A table needs a row of headers, such as Driver, Team and High, and rows under it."),
    )
    return NotFound(cause, remedy, problems=seen)

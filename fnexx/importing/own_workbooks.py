"""Knowing our own workbooks again: a race sheet gives its result box and nothing else."""

import re
from contextlib import suppress
from dataclasses import replace

from fnexx.common.errors import Invalid, NotAllowed, NotFound, Remedy
from fnexx.common.i18n import _
from fnexx.exporting.workbooks.stamp import FORMAT, Stamp
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.cells.xlsx import area_of
from fnexx.importing.clues import Clues
from fnexx.importing.recognisers.layout.headings import Glossary
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.plan import Unclear
from fnexx.importing.recognisers.plans.results import results_plan
from fnexx.importing.records.collector import Collector
from fnexx.importing.records.table_reader import read_table
from fnexx.league.imports.batch import Batch

_RESULT_BOX = re.compile(r"fnexx_result(?:_(\d+))?")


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
    for name, reference in book.names.items():
        if (box := _RESULT_BOX.fullmatch(name)) and (sheet := _cut_out(book, reference)):
            number = int(box[1]) if box[1] else stamp.round
            _read_box(sheet, replace(clues, round=number), collector)
    if not batch.read:
        cause = _("This race sheet's result box is gone, or has lost its headers.")
        raise NotFound(cause, Remedy("renew-sheet"))
    lines = batch.items["results"]
    # The sheet comes with non-qualifiers already marked.
    filled = {
        line.values["round"]
        for line in lines
        if line.values.get("position") or line.values.get("status") not in (None, "dnq")
    }
    lines[:] = [line for line in lines if line.values["round"] in filled]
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


def _read_box(sheet: Sheet, clues: Clues, collector: Collector) -> None:
    around = Surroundings(sheet, Glossary(clues.mapping))
    for table in around.tables[:1]:
        with suppress(Unclear):
            read_table(table, results_plan(table, around, clues), clues.league, collector)

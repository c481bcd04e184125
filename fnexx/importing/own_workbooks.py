"""Knowing our own workbooks again, and a race sheet's result box."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from fnexx.common.errors import Invalid, NotAllowed, NotFound, Remedy
from fnexx.common.i18n import _
from fnexx.exporting.workbooks.stamp import FORMAT, Stamp
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import TableMapping
from fnexx.importing.recognisers.layout.headers import Glossary
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.plan import Unclear
from fnexx.importing.recognisers.plans.results import results_plan
from fnexx.league.imports.batch import Batch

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


def result_boxes(book: Book, stamp: Stamp, clues: Clues) -> Iterator[tuple[Sheet, TableMapping]]:
    """Each of them, cut out of its race sheet."""
    has_sprint = any(name.startswith(_SPRINT_BOX) for name in book.names)
    for name, reference in book.names.items():
        if (box := _RESULT_BOX.fullmatch(name)) and (sheet := _cut_out(book, reference)):
            around = Surroundings(sheet, Glossary(clues.mapping), "", [])
            number = int(box[1]) if box[1] else stamp.round
            for table in around.tables[:1]:
                with suppress(Unclear):
                    plan = results_plan(table, around, replace(clues, round=number))
                    if has_sprint:
                        session = "sprint" if name.startswith(_SPRINT_BOX) else "race"
                        plan.main.sources["session"] = plan.fixed(session)
                    plan.main.sources.pop("points", None)
                    yield sheet, replace(plan.mapping, literal=True, skip={})


def keep_filled_boxes(batch: Batch) -> None:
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
    from fnexx.importing.cells.xlsx import area_of  # which brings openpyxl

    area = area_of(corners)
    rows = {
        row: inside
        for row, cells in sheet.rows.items()
        if (inside := {at: cell for at, cell in cells.items() if area.holds(row, at)})
    }
    return Sheet(sheet.name, rows=rows, merges=[m for m in sheet.merges if m.meets(area)])

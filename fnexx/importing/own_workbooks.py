"""Knowing our own workbooks again, and a race sheet's result box."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from fnexx.common.cells import Area
from fnexx.common.errors import Invalid, NotAllowed, NotFound, Remedy
from fnexx.common.i18n import _
from fnexx.exporting.workbooks.stamp import FORMAT, RESULT, SPRINT_RESULT, Stamp
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import Pages, TableMapping
from fnexx.importing.race_sheet import named_area, typed_race
from fnexx.importing.recognisers.layout.headers import Glossary
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.plan import Unclear
from fnexx.importing.recognisers.plans.results import results_plan
from fnexx.league.imports.batch import Batch
from fnexx.season.results import RaceKey

_RESULT_BOX = re.compile(rf"({RESULT}|{SPRINT_RESULT})(?:_(\d{{1,9}}))?")


def stamp_of(book: Book, clues: Clues) -> Stamp | None:
    """Refuses an export that is not for importing, or not into this season."""
    if not (stamp := Stamp.read(book.names)):
        return None
    if stamp.format > FORMAT:
        raise NotAllowed(_("This workbook is from a newer version of fnexx. Upgrade to import it."))
    if stamp.kind == "counters":
        raise NotAllowed(_("Counters are for cutting out, and hold nothing to import."))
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


def race_sheet_pages(book: Book, stamp: Stamp, clues: Clues, batch: Batch) -> Pages:
    """The result boxes, still to be read. The batch takes the rest of what is typed at once."""
    batch.from_race_sheet = True
    for _name, number, sprint in _boxes(book, stamp):
        if number:
            race, suffix = RaceKey(number, sprint), "" if stamp.round else f"_{number}"
            batch.typed_races[race] = typed_race(book, race, suffix)
    return [(sheet, [box]) for sheet, box in result_boxes(book, stamp, clues)]


def result_boxes(book: Book, stamp: Stamp, clues: Clues) -> Iterator[tuple[Sheet, TableMapping]]:
    """Each of them, cut out of its race sheet."""
    has_sprint = any(sprint for _name, _number, sprint in _boxes(book, stamp))
    for name, number, sprint in _boxes(book, stamp):
        if found := named_area(book, name):
            sheet = _cut_out(*found)
            around = Surroundings(sheet, Glossary(clues.mapping), "", [])
            for table in around.tables[:1]:
                with suppress(Unclear):
                    plan = results_plan(table, around, replace(clues, round=number))
                    if has_sprint:
                        plan.main.sources["session"] = plan.fixed("sprint" if sprint else "race")
                    plan.main.sources.pop("points", None)
                    yield sheet, replace(plan.mapping, literal=True, skip={})


def keep_filled_boxes(batch: Batch) -> None:
    if not batch.read:
        cause = _("This race sheet's result box is gone, or has lost its headers.")
        raise NotFound(cause, Remedy("renew-sheet"))
    lines = batch.items["results"]
    # The sheet comes with non-qualifiers already marked.
    filled = {
        line.race
        for line in lines
        if line.values.get("position") or line.values.get("status") not in (None, "dnq")
    }
    filled |= {race for race, typed in batch.typed_races.items() if typed.reaches_the_flag}
    lines[:] = [line for line in lines if line.race in filled]
    if not lines and not batch.problems:
        raise Invalid(
            _(
                "The result box of this race sheet is empty. Fill in each driver's Position, as a"
                " number or DNF, save the workbook and import it again."
            )
        )


def _boxes(book: Book, stamp: Stamp) -> Iterator[tuple[str, int | None, bool]]:
    """Each result box's name and round, and whether it is a sprint's."""
    for name in book.names:
        if box := _RESULT_BOX.fullmatch(name):
            yield name, int(box[2]) if box[2] else stamp.round, box[1] == SPRINT_RESULT


def _cut_out(sheet: Sheet, area: Area) -> Sheet:
    rows = {
        row: inside
        for row, cells in sheet.rows.items()
        if (inside := {at: cell for at, cell in cells.items() if area.holds(row, at)})
    }
    return Sheet(sheet.name, rows=rows, merges=[m for m in sheet.merges if m.meets(area)])

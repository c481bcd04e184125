"""Why a driver has no position, where it is said in a note or a heading instead of a column."""

import re
from functools import lru_cache, partial

from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell
from fnexx.importing.recognisers.layout.headings import Heading
from fnexx.importing.recognisers.layout.tables import Table
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import Line, TablePlan, row_of
from fnexx.importing.recognisers.plans.result_shorthand import status_in
from fnexx.importing.recognisers.vocabulary import undecorated
from fnexx.league.roster.value_words import CHOICES, word_key
from fnexx.league.roster.values import as_shown, as_text, is_blank

_TRIMMINGS = re.compile(r"\s*([(（].*[)）]|[:：]|者|車|drivers|cars)$", re.IGNORECASE)


@lru_cache(maxsize=512)
def status_announced(heading: Cell | None) -> str:
    """By a line such as "Retirements (3)" or 【予選落ち】."""
    text = _TRIMMINGS.sub("", undecorated(as_text(heading)))
    return CHOICES["status"].get(word_key(text), "")


def find_statuses(table: Table, plan: TablePlan) -> None:
    if position := plan.main.headings.get("position"):
        if "status" not in plan.main.sources:
            _find_in_remarks(table, plan, position.column)
        _find_in_headings(table, plan, position.column)


def _find_in_remarks(table: Table, plan: TablePlan, position: int) -> None:
    unplaced = [row for row in table.body if is_blank(table.view.at(row, position))]

    def source(heading: Heading, line: Line) -> Located:
        raw, place = line[heading.column]
        return Located(status_in(raw) if is_blank(line[position].raw) else None, place)

    for heading in (heading for heading in table.headings if not heading.word):
        if any(status_in(table.view.at(row, heading.column)) for row in unplaced):
            plan.feed(plan.main, "status", heading, partial(source, heading))
            return


def _find_in_headings(table: Table, plan: TablePlan, position: int) -> None:
    if not (inherited := _inherited(table, plan, position)):
        return
    plan.listed_rows.update(inherited)
    own = plan.main.sources.get("status")

    def source(line: Line) -> Located:
        key = line[plan.key.column]
        said = own(line) if own else Located(None, key.place)
        if not is_blank(said.raw) or not (heading := inherited.get(row_of(key, table))):
            return said
        note = _('"{text}" also applies to the lines under it')
        plan.assumed.append(note.format(text=as_shown(heading.raw)))
        return Located(status_announced(heading.raw), heading.place)

    plan.main.sources["status"] = source


def _inherited(table: Table, plan: TablePlan, position: int) -> dict[int, Located]:
    """The rows that a status above them speaks for, as far as the next race or finisher."""
    inherited, view, lone = {}, table.view, table.lone_cells()
    places = {view.at(row, position) for row in table.body}
    if not any(map(status_announced, places.union(cell.raw for cell in lone.values()))):
        return {}
    races = {heading.column: view.at(table.row, heading.column) for heading in plan.grouping}
    said, is_heading = None, False
    for row in table.body:
        if row in lone and status_announced(lone[row].raw):
            said, is_heading = lone[row], True
            plan.heading_rows.add(row)
            continue
        race = {column: view.at(row, column) or cell for column, cell in races.items()}
        place = view.shown(row, position)
        if race != races or row in plan.heading_rows or as_text(place.raw) in ("1", "1st", "1位"):
            said, is_heading, races = None, False, race
        if not is_heading and place.raw is not None:
            # Only before the names does a word stand for a group, as a team written once does.
            said = place if position < plan.key.column and status_announced(place.raw) else None
        elif said and not status_in(place.raw):
            inherited[row] = said
    return inherited

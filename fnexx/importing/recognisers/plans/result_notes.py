"""What stands among results besides plain positions: statuses, and facts about the race."""

import re
from functools import lru_cache, reduce
from operator import or_

from fnexx.common.cells import as_shown, as_text
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell, is_number
from fnexx.importing.mapping import Source
from fnexx.importing.recognisers.plans.plan import TICK, Plan, column
from fnexx.importing.records.shorthand import is_cause, plain_status, status_in
from fnexx.importing.table import Heading, Located, Table
from fnexx.importing.vocabulary import SKIP, folded, undecorated, word_of
from fnexx.league.roster import fields
from fnexx.league.roster.values import CHOICES, fits, mostly_fit, value_in, word_key

_TRIMMINGS = re.compile(r"\s*([(（].*[)）]|[:：]|者|車|drivers|cars)$", re.IGNORECASE)
_POSITION = fields.RESULTS.field("position")
_VENUE = ("circuit", "race")
_WORDS = (*_VENUE, "date", "country", "laps", "turns", "length_km", "grid", "fastest_lap")
_FACT = re.compile(
    r"(no\.?|number|#) of .+|(total |cars )?(finishe(rs|d)|classified|starters|runners|entries)"
    r"|weather|conditions|pole( position|-? ?sitter)?|pp|(race )?winners?|safety cars?|sc"
    r"|entrants|lead changes|pit stops|notes?|remarks|comments?"
    r"|.*(台数|回数|者数)|(完走|出走|参加|リタイ[アヤ])数|完走率?"
    r"|天[候気]|路面|ポール(ポジション)?|優勝者?|セーフティー?カー|備考|メモ"
)


@lru_cache(maxsize=512)
def status_announced(heading: Cell | None) -> str:
    """By a line such as "Retirements (3)" or 【予選落ち】."""
    text = _TRIMMINGS.sub("", undecorated(as_text(heading)))
    return CHOICES["status"].get(word_key(text), "")


def find_statuses(plan: Plan) -> None:
    """A status may stand in any column, be ticked in one of its own, or head a group of lines."""
    sources = plan.main.sources
    if not (position := plan.heading_of(sources.get("position"))):
        return
    found = [sources["status"]] if "status" in sources else []
    for heading in (heading for heading in plan.unread() if heading.word not in (SKIP, "sprint")):
        if source := _statuses_under(plan, heading, position):
            # A car may be ticked both retired and disqualified.
            is_graver = source.ticks and "retired" not in source.ticks.values()
            if found and source.read and not any(map(plain_status, plan.table.sample(heading))):
                sources.setdefault("cause", source)  # of the DNF that an earlier column states
            found.insert(0 if is_graver else len(found), source)
    if inherited := _inherited(plan, position.column):
        plan.listed_rows.update(inherited)
        values = {row + 1: Located(None, cell.place) for row, cell in inherited.items()}
        values |= {row: Located(status_announced(raw), at) for row, (raw, at) in inherited.items()}
        found.append(Source(values=values))
        note = _('"{text}" also applies to the lines under it')
        plan.mapping.notes += [note.format(text=as_shown(raw)) for raw, _at in inherited.values()]
    if found:
        sources["status"] = reduce(or_, found)


def _statuses_under(plan: Plan, heading: Heading, position: Heading) -> Source | None:
    table, said = plan.table, status_in(heading.text)
    sample = table.sample(heading)
    if said == "finished" and any(value_in(TICK, cell) is True for cell in sample):
        return column(heading, "has-finished") if mostly_fit(TICK, sample) else None
    if said and plain_status(heading.text) and all(fits(TICK, c) for c in sample if is_number(c)):
        return Source(ticks={heading.column: said})
    cells = {row: table.view.at(row, heading.column) for row in table.body}
    worded = {row: cell for row, cell in cells.items() if is_cause(cell)}
    placed = [
        c for row, c in worded.items() if fits(_POSITION, table.view.at(row, position.column))
    ]
    # Beside a position, words in a column of notes may be no more than remarks.
    remarks = [cell for cell in placed if not plain_status(cell)]
    if worded and (heading.word == "time" or not (remarks or heading.word)):
        read = "any-cause"
    elif any(map(status_in, worded.values())) and not (
        heading.word or any(map(status_in, remarks))
    ):
        read = "status-or-cause"
    elif any(map(plain_status, worded.values())):
        read = "status"
    else:
        return None
    note = _('from "{heading}", only how a race ended is read')
    plan.mapping.notes.append(note.format(heading=as_shown(heading.text)))
    return column(heading, read)


def _inherited(plan: Plan, position: int) -> dict[int, Located]:
    """The rows that a status above them speaks for, as far as the next race or finisher."""
    table = plan.table
    inherited, view, lone = {}, table.view, table.lone_cells()
    places = {view.at(row, position) for row in table.body}
    if not any(map(status_announced, places.union(cell.raw for cell in lone.values()))):
        return {}
    races = {at: view.at(table.row, at) for at in plan.mapping.fill_down}
    said, is_heading = None, False
    for row in table.body:
        if row in lone and status_announced(lone[row].raw):
            said, is_heading = lone[row], True
            plan.mapping.joined.add(row)
            continue
        race = {at: view.at(row, at) or cell for at, cell in races.items()}
        place = view.shown(row, position)
        if race != races or row in plan.mapping.joined or as_text(place.raw) in ("1", "1st", "1位"):
            said, is_heading, races = None, False, race
        if not is_heading and place.raw is not None:
            # Only before the names does a word stand for a group, as a team written once does.
            said = place if position < plan.key.column and status_announced(place.raw) else None
        elif said and not status_in(place.raw):
            inherited[row] = said
    return inherited


def fact_rows(table: Table, key: Heading) -> dict[int, str]:
    """Weather, Pole and the like, among drivers or positions, with the reason for the report."""
    rows, view, team = [], table.view, table.first("team")
    for row in table.body:
        label, place = view.shown(row, key.column)
        if key.word == "position":
            is_fact = _is_fact(label) and not fits(_POSITION, label) and not status_in(label)
        else:
            # Date is also a surname, so a line with a team of its own is a driver's.
            has_team = team and view.at(row, team.column) and view.place(row, team.column) != place
            counts = status_announced(label) not in ("", "finished")
            is_fact = (counts or _is_fact(label)) and not has_team
        if is_fact:
            rows.append(row)
    return dict.fromkeys(rows, _("about the race, not a driver's result"))


def second_header(table: Table, key: Heading) -> dict[int, str]:
    """A row of circuits or dates right under a grid's rounds, beside no name."""
    row = table.row + 1
    are_results = any(status_in(c) or as_text(c).isdecimal() for c in table.cells(row).values())
    is_unnamed = row in table.body[:1] and table.view.at(row, key.column) is None
    return {row: _("a note or a heading")} if is_unnamed and not are_results else {}


def circuit_under(table: Table, key: Heading, heading: Heading) -> str:
    """Of a round, from a row of circuits between the header and the first entry."""
    view, beneath = table.view, range(table.row + 1, min(table.body, default=0))
    venues = (row for row in beneath if word_of(view.at(row, key.column) or "circuit") in _VENUE)
    cells = (view.at(row, heading.column) for row in venues)
    return next((cell for cell in cells if isinstance(cell, str) and not cell[0].isdigit()), "")


@lru_cache(maxsize=512)
def _is_fact(label: Cell | None) -> bool:
    text = folded(undecorated(as_text(label))).rstrip(": ")
    return word_of(label) in _WORDS or bool(_FACT.fullmatch(text))

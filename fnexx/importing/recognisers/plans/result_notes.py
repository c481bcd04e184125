"""What stands among results besides plain positions: statuses, facts about the race, shorthand.

Shorthand is DNF for a position, (5) for a dropped score, 1 PF, 1 (9) or +1 Lap.
"""

import re
from functools import lru_cache, partial

from fnexx.common.cells import as_shown, as_text
from fnexx.common.i18n import _
from fnexx.common.names import exact_key
from fnexx.importing.cells.cells import Cell
from fnexx.importing.recognisers.layout.headers import Heading
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import Line, TablePlan, row_of
from fnexx.importing.recognisers.vocabulary import folded, undecorated, word_of
from fnexx.league.roster import fields
from fnexx.league.roster.values import CHOICES, fits, is_blank, value_in, word_key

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
_STATUS = fields.RESULTS.field("status")
_MARKED = re.compile(
    r"\(?(?P<place>\d+|ret|dnf)\)?[†*‡]?\s*(?P<marks>pf|fp|p|fl?)?[†*‡]?"
    r"(?:\s*\(\d+\s*(?:pts?|点)?\))?"
)
_LAPS_DOWN = re.compile(r"[-+]?\s*\d+\s*(laps?|周遅れ|周)")
_CAUSE = re.compile(
    r"accident|collision|crash|spun off|spin|engine|gearbox|transmission|clutch|suspension|brakes"
    r"|electrical|hydraulics|puncture|mechanical|out of fuel|pile-up"
    r"|クラッシュ|接触|スピン|事故|故障|バースト|エンジン(ブロー)?|.*トラブル"
)
_EXPLAINED = re.compile(r"(dn[fsq]|dsq|retired|ret)\b|リタイ[アヤ]|失格")
"""A status that its cause may follow: DNF - engine."""
_NO_GRID_SLOT = ("0", "pl", "pit", "pitlane", "ピット", "ピットスタート")


@lru_cache(maxsize=512)
def status_announced(heading: Cell | None) -> str:
    """By a line such as "Retirements (3)" or 【予選落ち】."""
    text = _TRIMMINGS.sub("", undecorated(as_text(heading)))
    return CHOICES["status"].get(word_key(text), "")


def find_statuses(table: FoundTable, plan: TablePlan) -> None:
    """Why a driver has no position, where a note or a heading says it instead of a column."""
    if position := plan.main.headings.get("position"):
        if "status" not in plan.main.sources:
            _find_in_remarks(table, plan, position.column)
        _find_in_headings(table, plan, position.column)


def _find_in_remarks(table: FoundTable, plan: TablePlan, position: int) -> None:
    unplaced = [row for row in table.body if is_blank(table.view.at(row, position))]

    def source(heading: Heading, line: Line) -> Located:
        raw, place = line[heading.column]
        return Located(status_in(raw) if is_blank(line[position].raw) else None, place)

    for heading in (heading for heading in table.headings if not heading.word):
        if any(status_in(table.view.at(row, heading.column)) for row in unplaced):
            plan.feed(plan.main, "status", heading, partial(source, heading))
            return


def _find_in_headings(table: FoundTable, plan: TablePlan, position: int) -> None:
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


def _inherited(table: FoundTable, plan: TablePlan, position: int) -> dict[int, Located]:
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


def fact_rows(table: FoundTable, key: Heading) -> dict[int, str]:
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


def second_header(table: FoundTable, key: Heading) -> dict[int, str]:
    """A row of circuits or dates right under a grid's rounds, beside no name."""
    row = table.row + 1
    are_results = any(status_in(c) or as_text(c).isdecimal() for c in table.cells(row).values())
    is_unnamed = row in table.body[:1] and table.view.at(row, key.column) is None
    return {row: _("a note or a heading")} if is_unnamed and not are_results else {}


def circuit_under(table: FoundTable, key: Heading, heading: Heading) -> str:
    """Of a round, from a row of circuits between the header and the first entry."""
    view, beneath = table.view, range(table.row + 1, min(table.body, default=0))
    venues = (row for row in beneath if word_of(view.at(row, key.column) or "circuit") in _VENUE)
    cells = (view.at(row, heading.column) for row in venues)
    return next((cell for cell in cells if isinstance(cell, str) and not cell[0].isdigit()), "")


@lru_cache(maxsize=512)
def _is_fact(label: Cell | None) -> bool:
    text = folded(undecorated(as_text(label))).rstrip(": ")
    return word_of(label) in _WORDS or bool(_FACT.fullmatch(text))


def tidy_result(cells: dict[str, Located]) -> None:
    """Move each piece of shorthand to the field that it belongs to."""
    if (status := cells.get("status")) and (word := status_in(status.raw)):
        cells["status"] = Located(word, status.place)
    if position := cells.get("position"):
        _tidy_position(cells, position)
    if (grid := cells.get("grid")) and _is_no_slot(grid.raw):
        cells["grid"] = Located(None, grid.place)
        if not any(cells[name].raw for name in ("position", "status") if name in cells):
            cells["status"] = Located(status_in(grid.raw), grid.place)


def without_marks(raw: Cell | None) -> tuple[Cell | None, str]:
    """A position, and the letters that follow it: P for pole and F for the fastest lap."""
    found = _MARKED.fullmatch(folded(raw).strip()) if isinstance(raw, str) else None
    return (found["place"], found["marks"] or "") if found else (raw, "")


@lru_cache(maxsize=512)
def status_in(raw: Cell | None) -> str | None:
    if not isinstance(raw, str):
        return None
    text = folded(raw).strip()
    if _LAPS_DOWN.fullmatch(text):
        return "finished"
    explained = _EXPLAINED.match(text)
    word = explained[0] if explained else text.partition("(")[0]
    if status := value_in(_STATUS, word):
        return str(status)
    return "retired" if _CAUSE.fullmatch(text) else None


def _tidy_position(cells: dict[str, Located], position: Located) -> None:
    raw, marks = without_marks(position.raw)
    cells["position"] = Located(raw, position.place)
    if "p" in marks:
        if "grid" in cells:
            cells.setdefault("pole", Located(True, position.place))
        cells.setdefault("grid", Located(1.0, position.place))
    if "f" in marks:
        cells.setdefault("fastest_lap", Located(True, position.place))
    status = cells.get("status", Located(None, position.place))
    # "DNF | finished" contradicts itself, and is left to be refused.
    if (word := status_in(raw)) and (status.raw != "finished" or word == "finished"):
        cells["position"] = Located(None, position.place)
        cells["status"] = Located(word, position.place) if status.raw is None else status


@lru_cache(maxsize=512)
def _is_no_slot(raw: Cell | None) -> bool:
    return bool(status_in(raw)) or exact_key(as_text(raw)) in _NO_GRID_SLOT

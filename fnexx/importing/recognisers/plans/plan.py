"""A plan says how each line of a table becomes records: which cell feeds which field."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Ambiguous, Remedy
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import is_number
from fnexx.importing.recognisers.layout.headers import Heading
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.vocabulary import beside_round, round_in
from fnexx.league.roster import fields
from fnexx.league.roster.fields import DRIVERS, RESULTS, Field, Kind
from fnexx.league.roster.values import (
    CHOICES,
    SEVERAL_PEOPLE,
    is_blank,
    is_vacant,
    mostly_fit,
    word_key,
)

Line = dict[int, Located]
"""A table's row, by column, with merged cells and ditto marks filled in."""
Source = Callable[[Line], Located]
TICK = RESULTS.field("half_points")
"""Any field of yes or no would do, but this one takes an x for a tick."""
# These also stand inside one name: "Lee, Ann", or a name with its kana beneath.
_ANY_BREAK = re.compile(rf"{SEVERAL_PEOPLE.pattern}|[,，\n]")
# Smith & Sons and MP4/4 are single names.
_SEVERAL_TEAMS = re.compile(r"[,，、]|\s/\s|／")
_SHARED_BY_A_TEAM = {"name", "team", "role"}


class Unclear(Ambiguous):
    """A table that cannot be read without guessing. It is skipped, and the others are read."""


def no_column(field: str, things: str) -> Unclear:
    cause = _("no column holds the {things}.").format(things=things)
    return Unclear(cause, Remedy("map-header", field=field), field=field)


@dataclass
class Part:
    """One record from each line. A line of drivers can also describe a team and its engine."""

    kind: Kind
    sources: dict[str, Source] = field(default_factory=dict)
    listed: bool = True
    applies: Callable[[Line], bool] = lambda line: True
    lines: Callable[[Line], list[Line]] = lambda line: [line]
    """A copy of the line for each name, where one cell may list several."""
    headings: dict[str, Heading] = field(default_factory=dict)


@dataclass
class TablePlan:
    key: Heading
    """The column without which a line is no record."""
    parts: list[Part] = field(default_factory=list)
    fields: dict[int, Field] = field(default_factory=dict)
    """The columns that are read, and as what."""
    grouping: list[Heading] = field(default_factory=list)
    """Columns that may be filled only where their value changes."""
    assumed: list[str] = field(default_factory=list)
    heading_rows: set[int] = field(default_factory=set)
    """Rows that name the team or the round of the lines under them."""
    listed_rows: set[int] = field(default_factory=set)
    """Rows under a heading such as Retired, where a name alone is a record."""
    passed_over: dict[int, str] = field(default_factory=dict)
    """Rows that are no records, each with the reason for the report."""
    lists: set[int] = field(default_factory=set)
    """Columns whose cells may list several names."""
    clashes: list[tuple[Heading, Heading]] = field(default_factory=list)

    @property
    def main(self) -> Part:
        return self.parts[0]

    def add(self, kind: Kind, listed: bool = True) -> Part:
        self.parts.append(Part(kind, listed=listed))
        return self.parts[-1]

    def feed(self, part: Part, name: str, heading: Heading, source: Source | None = None) -> None:
        part.sources[name], part.headings[name] = source or column(heading), heading
        self.fields.setdefault(heading.column, part.kind.field(name))


def column(heading: Heading) -> Source:
    return lambda line: line[heading.column]


def fixed(value: Located) -> Source:
    return lambda line: value


def filled(heading: Heading) -> Callable[[Line], bool]:
    return lambda line: not is_blank(line[heading.column].raw)


def row_of(cell: Located, table: FoundTable) -> int:
    return cell.place.column if table.view.sideways else cell.place.row


def from_heading(plan: TablePlan, headings: dict[int, Located], table: FoundTable) -> Source:
    """The value of the nearest of these rows above a line."""
    plan.heading_rows.update(headings)
    rows = sorted(headings)

    def source(line: Line) -> Located:
        key = line[plan.key.column]
        above = bisect_left(rows, row_of(key, table))
        return headings[rows[above - 1]] if above else Located(None, key.place)

    return source


def changed(heading: Heading, change: Callable[[str], str | None]) -> Source:
    """A column whose text needs a change before it is read."""

    def source(line: Line) -> Located:
        cell = line[heading.column]
        return Located(change(cell.raw), cell.place) if isinstance(cell.raw, str) else cell

    return source


def role_under(table: FoundTable, heading: Heading) -> str:
    """Of those it names or ticks. Numbers under 1st, Test or Retired are counts of something."""
    role = "" if heading.word else CHOICES["role"].get(word_key(heading.text), "")
    return role if role and not any(map(is_number, table.sample(heading))) else ""


def is_seat(table: FoundTable, heading: Heading) -> bool:
    """1st, 2nd or Reserve, over the names of a team's drivers."""
    cells = table.sample(heading)
    return bool(role_under(table, heading) and cells) and not mostly_fit(TICK, cells)


def round_and_circuit(table: FoundTable, heading: Heading) -> tuple[Source, Source] | None:
    """From a column that holds both: Round 3 - Monza, 第3戦 モンツァ."""
    cells = list(map(as_text, table.sample(heading)))
    if 2 * sum(bool(round_in(cell) and beside_round(cell)) for cell in cells) <= len(cells):
        return None
    number = changed(heading, lambda text: str(round_in(text) or text))
    return number, changed(heading, beside_round)


def full_name(table: FoundTable, plan: TablePlan) -> Source | None:
    """Join a family name and a given name, in the order of their columns."""
    family, given = table.first("family_name"), table.first("given_name", "name")
    if not family or not given or plan.key not in (family, given):
        return None
    columns = sorted((family.column, given.column))
    plan.fields |= dict.fromkeys(columns, DRIVERS.field("name"))

    def source(line: Line) -> Located:
        cells = [line[column] for column in columns if line[column].raw is not None]
        odd = next((cell for cell in cells if not isinstance(cell.raw, str)), None)
        return odd or Located(" ".join(str(c.raw).strip() for c in cells), line[columns[0]].place)

    return source


def find_lists(table: FoundTable, plan: TablePlan) -> None:
    """In a table with a line for each team, or for each part that teams share."""
    if not (team := table.first("team")) or "family_name" in table.words:
        return
    drivers = [part for part in plan.parts if part.kind is fields.DRIVERS]
    for part in drivers:
        heading = part.headings["name"]
        # A rating or a number would belong to just one of the names.
        if part.sources.keys() <= _SHARED_BY_A_TEAM and _is_each_once(table, team, heading):
            is_plural = _is_plural(table, heading, is_sole=len(drivers) == 1)
            read_as_list(plan, part, heading, _ANY_BREAK if is_plural else SEVERAL_PEOPLE)
    suppliers = [h for h in table.headings if h.word in ("chassis", "engine", "tyre_maker")]
    if not drivers and len(suppliers) == 1 and _is_each_once(table, suppliers[0], team):
        for part in (part for part in plan.parts if part.kind is fields.TEAMS):
            read_as_list(plan, part, team, _SEVERAL_TEAMS)


def _is_each_once(table: FoundTable, owner: Heading, names: Heading) -> bool:
    return len(set(table.sample(owner))) >= len(table.sample(names))


def _is_plural(table: FoundTable, heading: Heading, is_sole: bool) -> bool:
    """Japanese marks no plural, and full names on both sides of a comma need none."""
    pieces = (p for cell in table.sample(heading) for p in _ANY_BREAK.split(as_text(cell)))
    implied = not heading.text.isascii() or all(" " in piece.strip() for piece in pieces)
    return heading.text.strip().lower().endswith("s") or (is_sole and implied)


def read_as_list(
    plan: TablePlan, part: Part, heading: Heading, separator: re.Pattern[str] = _ANY_BREAK
) -> None:
    def lines(line: Line) -> list[Line]:
        raw, place = line[heading.column]
        names = [name for name in separator.split(as_text(raw)) if not is_blank(name)]
        if len(names) < 2 or is_vacant(as_text(raw)):
            return [line]
        note = _('a cell under "{heading}" that lists several names gives each of them')
        plan.assumed.append(note.format(heading=as_shown(heading.text)))
        return [
            line | {heading.column: Located(name, place)} for name in names if not is_vacant(name)
        ]

    part.lines = lines
    plan.lists.add(heading.column)

"""A plan says how each line of a table becomes records: which cell feeds which field."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fnexx.league.roster.fields import Field, Kind
from fnexx.league.roster.value_words import CHOICES, word_key
from fnexx.league.roster.values import BadValue, is_blank, parse_value
from fnexx.sheets.reading.formats.cells import is_number
from fnexx.sheets.reading.layout.headings import Heading
from fnexx.sheets.reading.layout.tables import Table
from fnexx.sheets.reading.layout.view import Located

Line = dict[int, Located]
"""A table's row, by column, with merged cells and ditto marks filled in."""
Source = Callable[[Line], Located]


class Unclear(Exception):
    """A table that cannot be read without guessing. The message says what would settle it."""


@dataclass
class Part:
    """One record from each line. A line of drivers can also describe a team and its engine."""

    kind: Kind
    sources: dict[str, Source] = field(default_factory=dict)
    listed: bool = True
    applies: Callable[[Line], bool] = lambda line: True


@dataclass
class Plan:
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
    clashes: list[tuple[Heading, Heading]] = field(default_factory=list)

    @property
    def main(self) -> Part:
        return self.parts[0]

    def add(self, kind: Kind, listed: bool = True) -> Part:
        self.parts.append(Part(kind, listed=listed))
        return self.parts[-1]

    def feed(self, part: Part, name: str, heading: Heading, source: Source | None = None) -> None:
        part.sources[name] = source or column(heading)
        self.fields.setdefault(heading.column, part.kind.field(name))


def column(heading: Heading) -> Source:
    return lambda line: line[heading.column]


def fixed(value: Located) -> Source:
    return lambda line: value


def filled(heading: Heading) -> Callable[[Line], bool]:
    return lambda line: not is_blank(line[heading.column].raw)


def from_heading(plan: Plan, headings: dict[int, Located], sideways: bool) -> Source:
    """The value of the nearest of these rows above a line."""
    plan.heading_rows.update(headings)
    rows = sorted(headings)

    def source(line: Line) -> Located:
        place = line[plan.key.column].place
        above = bisect_left(rows, place.column if sideways else place.row)
        return headings[rows[above - 1]] if above else Located(None, place)

    return source


def changed(heading: Heading, change: Callable[[str], str | None]) -> Source:
    """A column whose text needs a change before it is read."""

    def source(line: Line) -> Located:
        cell = line[heading.column]
        return Located(change(cell.raw), cell.place) if isinstance(cell.raw, str) else cell

    return source


def fits(field: Field, raw: object) -> bool:
    try:
        return parse_value(field, raw) is not None
    except BadValue:
        return False


def lists_reserves(table: Table, heading: Heading) -> bool:
    """By their names, or by ticks. Numbers under Test or Retired are counts of something."""
    is_reserve = CHOICES["role"].get(word_key(heading.text)) == "reserve"
    return is_reserve and not heading.word and not any(map(is_number, table.sample(heading)))


def mostly_fit(field: Field, cells: Sequence[object]) -> bool:
    filled = [cell for cell in cells if not is_blank(cell)]
    return 2 * sum(fits(field, cell) for cell in filled) > len(filled)

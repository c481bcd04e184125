"""How a table is read, as plain data. Recognisers propose it, and a user may overrule it.

Lines and columns count from 0. In a sideways table a line is a column of the sheet.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_
from fnexx.common.values import Text
from fnexx.importing.cells.cells import Sheet
from fnexx.importing.table import Heading, Located, Table, View
from fnexx.league.imports.batch import Remark
from fnexx.league.roster.fields import RESULTS, ROSTER_KINDS, Field, Kind


def _words(name: str, title: str, *fields: str) -> Kind:
    return Kind(name, name, title, fields[:1], tuple(Field(it, it, Text()) for it in fields))


STANDINGS = _words("standings", N_("Standings"), "driver", "team", "points")
"""Never stored, but compared with ours."""
POINTS = _words("points", N_("House rules"), "position", "points", "session")
TROUBLE = _words(
    "trouble", N_("House rules"), "dice", "name", "effect", "amount", "penalty", "safety_car"
)
RULES = _words("rules", N_("House rules"), "key", "setting")
KINDS = ROSTER_KINDS | {kind.name: kind for kind in (RESULTS, STANDINGS, POINTS, TROUBLE, RULES)}


@dataclass(frozen=True)
class Source:
    """Where a field's value comes from: a `column`, `ticks` or `values`."""

    column: int | None = None
    read: str = ""
    """The piece of the cell to take: a key of `readings.READINGS`."""
    step: int = 0
    """1 or -1 for a cell on the record's other line."""
    join: int | None = None
    """The column with the rest of a name."""
    split: str = ""
    """For a cell that lists names: a key of `readings.SEPARATORS`."""
    ticks: Mapping[int, str] = field(default_factory=dict)
    """What a mark in each of these columns stands for."""
    values: Mapping[int, Located] = field(default_factory=dict)
    """Each holds from its line on."""
    otherwise: "Source | None" = None

    def __or__(self, other: "Source | None") -> "Source":
        """`other` speaks where this one is blank."""
        return replace(self, otherwise=self.otherwise | other if self.otherwise else other)

    def __iter__(self) -> Iterator["Source"]:
        yield self
        yield from self.otherwise or ()

    @property
    def columns(self) -> list[int]:
        return [at for at in (self.column, self.join, *self.ticks) if at is not None]


def fixed(value: Located) -> Source:
    return Source(values={0: value})


@dataclass
class Part:
    """One record from each line. A line of drivers can also describe a team and its engine."""

    kind: Kind
    sources: dict[str, Source] = field(default_factory=dict)
    listed: bool = True
    when: int | None = None
    """A column that must be filled, with the word that it `says` if that is set."""
    says: str = ""


@dataclass
class TableMapping:
    sheet: str
    lines: range
    columns: range
    sideways: bool = False
    header: range = range(0)
    headings: list[Heading] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    fill_down: list[int] = field(default_factory=list)
    """Columns in which a blank repeats the value before it."""
    skip: dict[int, str] = field(default_factory=dict)
    """The lines that are no records, each with the reason."""
    joined: set[int] = field(default_factory=set)
    """Lines that belong to others: a team's heading, or a driver's second line."""
    literal: bool = False
    """As in our own exports, every cell means just what it says, a blank one too."""

    # What the recognisers have to say of their proposal.
    notes: list[str] = field(default_factory=list)
    doubtful_lines: set[int] = field(default_factory=set)
    doubtful_columns: dict[int, Remark] = field(default_factory=dict)
    problems: list[Refusal] = field(default_factory=list)
    unclear: Refusal | None = None
    """Why it has no parts."""

    @property
    def fields(self) -> dict[tuple[int, int], Field]:
        """Each column and step that is read, with the first field that it feeds."""
        return {
            (column, source.step): part.kind.field(name)
            for part in reversed(self.parts)
            for name, sources in reversed(part.sources.items())
            for source in sources
            for column in source.columns
        }

    def table(self, view: View) -> Table:
        """As far as the sheet fills it."""
        lines, columns = self.lines, self.columns
        rows = view.between(lines.start, lines.stop - 1)
        filled = {row: view.within(row, columns.start, columns.stop - 1) for row in rows}
        named = {heading.column for heading in self.headings if not heading.step}
        bare = {columns[0], columns[-1]}.union(*filled.values()) - named
        headings = [*self.headings, *(Heading(column, "") for column in bare)]
        body = [row for row in rows if filled[row] and row not in self.joined]
        top = max(self.header, default=lines.start)
        return Table(view, top, sorted(headings, key=lambda it: it.column), body)


Pages = list[tuple[Sheet, list[TableMapping]]]

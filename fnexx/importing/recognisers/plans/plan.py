"""A mapping in the making, beside the table that it is for."""

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Ambiguous, Remedy
from fnexx.common.i18n import _
from fnexx.exporting.workbooks.stamp import ID_HEADING
from fnexx.importing.cells.cells import Cell, is_number
from fnexx.importing.mapping import Part, Source, TableMapping, fixed
from fnexx.importing.table import Heading, Located, Table
from fnexx.importing.vocabulary import beside_round, round_in
from fnexx.league.roster.fields import RESULTS, Field, Kind
from fnexx.league.roster.values import CHOICES, mostly_fit, word_key

TICK = RESULTS.field("half_points")
"""Any field of yes or no would do, but this one takes an x for a tick."""


class Unclear(Ambiguous):
    """A table that cannot be read without guessing. It is skipped, and the others are read."""


def no_column(field: str, things: str) -> Unclear:
    cause = _("no column holds the {things}.").format(things=things)
    return Unclear(cause, Remedy("map-header", field=field), field=field)


def outline(table: Table) -> TableMapping:
    """Where a table stands, with nothing read from it yet."""
    view, row, heads = table.view, table.row, table.headings
    lines = range(row + 1, max(table.body, default=row) + 1)
    is_tall = any(
        h.above or (h.text and view.at(row, h.column) is None) for h in heads if not h.step
    )
    header = (
        range(row - (is_tall and row - 1 in view.rows), row + 1)
        if any(h.text for h in heads)
        else range(0)
    )
    mapping = TableMapping(
        view.sheet.name, lines, range(table.left, table.right + 1), view.sideways, header, heads
    )
    mapping.literal = any(heading.text in (ID_HEADING, "name_ja") for heading in heads)
    mapping.joined = {line + heads[-1].step for line in table.second}
    mapping.lines = range(lines.start, max(lines.stop, max(mapping.joined, default=0) + 1))
    return mapping


class Plan:
    def __init__(self, table: Table, key: Heading) -> None:
        self.table, self.mapping = table, outline(table)
        self.key = key
        """The column without which a line is no record."""
        self.listed_rows: set[int] = set()
        """Rows under a heading such as Retired, where a name alone is a record."""

    @property
    def main(self) -> Part:
        return self.mapping.parts[0]

    @property
    def fields(self) -> dict[int, Field]:
        """The columns that make a record of a line. Points are only compared."""
        read = self.mapping.fields.items()
        return {at: field for (at, step), field in read if not step and field.name != "points"}

    def unread(self) -> list[Heading]:
        read = self.mapping.fields
        return [h for h in self.table.headings if (h.column, h.step) not in read]

    def add(
        self, kind: Kind, listed: bool = True, when: Heading | None = None, /, **sources: Source
    ) -> Part:
        self.mapping.parts.append(Part(kind, sources, listed, when.column if when else None))
        return self.mapping.parts[-1]

    def fixed(self, value: Cell, heading: Heading | None = None) -> Source:
        return fixed(Located(value, self.table.place(heading)))

    def from_headings(self, headings: dict[int, Located]) -> Source:
        """The value of the nearest of these rows above a line."""
        self.mapping.joined.update(headings)
        return Source(values=headings)

    def heading_of(self, source: Source | None) -> Heading | None:
        at = source and (source.column, source.step)
        return next((h for h in self.table.headings if (h.column, h.step) == at), None)

    def name(self) -> Source:
        """The key or, in the order of their columns, a family name and a given name."""
        family, given = self.table.first("family_name"), self.table.first("given_name", "name")
        if not family or not given or self.key not in (family, given):
            return column(self.key)
        return Source(min(family.column, given.column), join=max(family.column, given.column))

    def pick(self, found: list[Heading]) -> Heading | None:
        """The one of several headings for a field. One that the user named comes first."""
        found = [heading for heading in found if heading.mapped] or found
        for first, other in zip(found[:1] * len(found), found[1:], strict=False):
            cause = _('"{heading}" means the same as "{other}" at {place}. Rename one.').format(
                heading=as_shown(other.text),
                other=as_shown(first.text),
                place=self.table.place(first),
            )
            remedy = Remedy("skip-column", column=self.table.view.reference(other.column))
            self.mapping.problems.append(Ambiguous(cause, remedy, cell=self.table.place(other)))
        return found[0] if found else None

    def fill_teams_down(self, heading: Heading) -> None:
        """Among teams that are written out or merged, a blank means that there is none."""
        table, at = self.table, heading.column
        teams = [
            line.get(at) for line in map(table.cells, table.body) if len(line) > 1 or at in line
        ]
        named = [team for team in teams if team is not None]
        merges = (table.view.merge_at(row, at) for row in table.body)
        is_spelt_out = len(set(named)) < len(named) or any(m and m.top < m.bottom for m in merges)
        if not (is_spelt_out or heading.step) and (
            at < self.key.column or 3 * len(named) <= 2 * len(teams)
        ):
            self.mapping.fill_down.append(at)


def column(heading: Heading, read: str = "") -> Source:
    return Source(heading.column, read, heading.step)


def role_under(table: Table, heading: Heading) -> str:
    """Of those it names or ticks. Numbers under 1st, Test or Retired are counts of something."""
    role = "" if heading.word else CHOICES["role"].get(word_key(heading.text), "")
    return role if role and not any(map(is_number, table.sample(heading))) else ""


def is_seat(table: Table, heading: Heading) -> bool:
    """1st, 2nd or Reserve, over the names of a team's drivers."""
    cells = table.sample(heading)
    return bool(role_under(table, heading) and cells) and not mostly_fit(TICK, cells)


def round_and_circuit(table: Table, heading: Heading) -> dict[str, Source]:
    """From a column that holds both: Round 3 - Monza, 第3戦 モンツァ."""
    cells = list(map(as_text, table.sample(heading)))
    holds_both = 2 * sum(bool(round_in(cell) and beside_round(cell)) for cell in cells) > len(cells)
    return {name: column(heading, name) for name in ("round", "circuit") if holds_both}

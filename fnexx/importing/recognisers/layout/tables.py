"""Finding the tables on a sheet, wherever they stand and whichever way they run."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from fnexx.common.cells import Area, Place
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell, Sheet, too_large
from fnexx.importing.recognisers.layout.headers import (
    KIND,
    NAMING,
    Glossary,
    Heading,
    grid_header,
    headers_in,
    reference,
    round_number,
)
from fnexx.importing.recognisers.layout.view import Located, View
from fnexx.importing.recognisers.vocabulary import term_of

MOST_TABLES = 1_000
_SAMPLE_ROWS = 300
_TITLE_REACH = 4


@dataclass
class FoundTable:
    view: View
    row: int
    """The header's row, or the lower of its two."""
    headings: list[Heading]
    body: list[int] = field(default_factory=list)
    """The filled rows under it, which may include notes and totals."""
    is_grid: bool = False
    """Its cells are drivers, by position and race."""

    @property
    def left(self) -> int:
        return self.headings[0].column

    @property
    def right(self) -> int:
        return self.headings[-1].column

    @property
    def words(self) -> set[str]:
        return {heading.word for heading in self.headings} - {""}

    @property
    def area(self) -> Area:
        """On the sheet, from the header to the last row."""
        bottom = self.body[-1] if self.body else self.row
        return self.view.as_on_sheet(Area(self.row, self.left, bottom, self.right))

    def place(self, heading: Heading | None = None) -> Place:
        column = heading.column if heading else self.left
        upper = self.view.shown(self.row, column).raw is None and self.view.at(self.row - 1, column)
        return self.view.shown(self.row - bool(upper), column).place

    def reference(self, heading: Heading) -> str:
        """How a mapping names a column without its text: a letter or, sideways, a row's number."""
        return reference(self.view, heading.column)

    def first(self, *words: str) -> Heading | None:
        """The first heading with one of these words, in their order of preference."""
        return next((h for word in words for h in self.headings if h.word == word), None)

    def cells(self, row: int) -> dict[int, Cell]:
        return self.view.within(row, self.left, self.right)

    def sample(self, heading: Heading) -> list[Cell]:
        cells = (self.view.at(row, heading.column) for row in self.body[:_SAMPLE_ROWS])
        return [cell for cell in cells if cell is not None]

    def lone_cells(self) -> dict[int, Located]:
        """The rows that hold one cell and nothing else."""
        rows = {row: self.cells(row) for row in self.body}
        return {row: self.view.shown(row, *cells) for row, cells in rows.items() if len(cells) == 1}

    def titles(self) -> list[str]:
        """The lines of text just above it on the sheet, nearest first."""
        area, rows = self.area, self.view.sheet.rows
        lines = []
        for row in range(area.top - 1, area.top - 1 - _TITLE_REACH, -1):
            near = [c for at, c in rows.get(row, {}).items() if area.left - 1 <= at <= area.right]
            if len(near) > 2 and row < area.top - 1:
                break  # the table above
            if len(near) <= 2 and (words := [cell for cell in near if isinstance(cell, str)]):
                lines.append(" ".join(words))
        return lines


def find_tables(sheet: Sheet, glossary: Glossary) -> list[FoundTable]:
    """In reading order. Where two readings of the same cells compete, the fuller header wins."""
    views = (View(sheet), View(sheet, sideways=True))
    every = (table for view in views for table in _candidates(view, glossary))
    candidates = list(islice(every, MOST_TABLES + 1))
    if len(candidates) > MOST_TABLES:
        raise too_large(MOST_TABLES, _("header rows"), sheet.name)
    strong = [table for table in candidates if _weight(table) > 1]
    found: list[FoundTable] = []
    for table in sorted(strong, key=lambda table: -_weight(table)):
        header = table.view.as_on_sheet(Area(table.row, table.left, table.row, table.right))
        if not any(_rivals(other, table, header) for other in found):
            table.body = _first_block(table)
            found.append(table)
    if not found:
        # A bare list of names, or a table with only one heading that we know.
        found = [table for table in candidates if not table.view.sideways][:1]
    _extend(found)
    return sorted((table for table in found if _holds_records(table)), key=lambda t: t.area)


def _candidates(view: View, glossary: Glossary) -> Iterator[FoundTable]:
    for row in view.filled:
        if headings := grid_header(view, row, glossary):
            yield FoundTable(view, row, headings, is_grid=True)
            continue
        under_words = row - 1 in view.rows and _counts_rounds(view.rows[row])
        if under_words or any(map(glossary.knows, view.rows[row].values())):
            for headings in headers_in(view, row, glossary):
                table = FoundTable(view, row, headings)
                # Qualifying and Race on a line of their own are the titles of two tables.
                if table.words != {"grid", "race"} and not _is_line_of_labels(table):
                    yield table


def _counts_rounds(cells: dict[int, Cell]) -> bool:
    return list(cells.values())[:2] in ([1, 2], ["1", "2"], ["R1", "R2"], ["第1戦", "第2戦"])


def _weight(table: FoundTable) -> int:
    rounds = {round_number(heading.text) for heading in table.headings if not heading.word}
    known = {(h.word, h.group) for h in table.headings if h.word and h.text}
    is_grid = {1, 2} <= rounds and bool(table.words & {"driver", "name", "position"})
    return len(known) + 10 * (KIND in table.words) + 2 * (is_grid or table.is_grid)


def _is_line_of_labels(table: FoundTable) -> bool:
    """Team | Kestrel | Engine | Voltra is part of a form, with nothing beneath its labels."""
    labels, values = table.headings[::2], table.headings[1::2]
    if not values or any(h.word for h in values) or not all(h.word for h in labels):
        return False
    beneath = [table.view.at(table.row + 1, label.column) for label in labels]
    return all(cell is None or term_of(cell) for cell in beneath)


def _rivals(chosen: FoundTable, table: FoundTable, header: Area) -> bool:
    """Whether a header is really part of a table that has already been chosen."""
    if chosen.view is not table.view:
        return chosen.area.meets(header)
    beside = chosen.right < table.left or table.right < chosen.left
    return not beside and abs(chosen.row - table.row) <= 1


def _first_block(table: FoundTable) -> list[int]:
    """The rows down to the first gap, which no table laid the other way can claim."""
    return list(takewhile(table.cells, range(table.row + 1, table.row + _SAMPLE_ROWS)))


def _extend(tables: list[FoundTable]) -> None:
    """Run each table down, over any gaps, as far as the next one."""
    areas = [table.area for table in tables]
    tops: dict[tuple[View, int, int], list[int]] = defaultdict(list)
    for table in tables:
        if (span := (table.view, table.left, table.right)) not in tops:
            seen = map(table.view.as_on_sheet, areas)
            tops[span] = sorted(
                area.top - _upper_rows(other, table.view)
                for other, area in zip(tables, seen, strict=True)
                if area.left <= table.right and table.left <= area.right
            )
        following = tops[span][bisect_right(tops[span], table.row) :]
        bottom = following[0] - 1 if following else table.view.filled[-1]
        rows = table.view.between(table.row + 1, bottom)
        table.body = [row for row in rows if table.cells(row)]


def _upper_rows(table: FoundTable, view: View) -> int:
    """1 if the row above a table's header is its title or its upper header, else 0."""
    above = table.cells(table.row - 1).values()
    worded = any(map(term_of, above)) and all(map(_is_wording, above))
    return int(
        table.view is view and ((worded and not _follows_a_record(table)) or len(above) == 1)
    )


def _follows_a_record(table: FoundTable) -> bool:
    """The last line before a repeated header may hold a header's word too: Ann | DNF | Engine."""
    above, key = table.cells(table.row - 1), table.first(*NAMING)
    names = [h.column for h in table.headings if h.word == "driver"] or [key.column] if key else []
    is_named = any(column in above and not term_of(above[column]) for column in names)
    return is_named and bool(table.cells(table.row - 2)) and not term_of(above[min(above)])


def _is_wording(cell: Cell) -> bool:
    return isinstance(cell, str) and not any(map(str.isdigit, cell))


def _holds_records(table: FoundTable) -> bool:
    """An empty upright table is still one: a template's sheet that is not filled in yet."""
    return bool(table.body) or not table.view.sideways

"""A table on a sheet that is seen upright or on its side, so that one set of rules reads both."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from fnexx.common.cells import Area, Place, column_letters
from fnexx.importing.cells.cells import Cell, Rows, Sheet

# A table on its side has a row for each field, so it is never far down a long sheet.
_ROWS_TURNED = 2_000
_SAMPLE_ROWS = 300
_TITLE_REACH = 4


class Located(NamedTuple):
    """A cell's content, None if it is blank, and where its owner would look for it."""

    raw: Cell | None
    place: Place


class View:
    """Its rows are the sheet's columns if it is `sideways`. Places are always the sheet's own."""

    def __init__(self, sheet: Sheet, sideways: bool = False) -> None:
        self.sheet = sheet
        self.sideways = sideways
        self.rows = _turned(sheet.rows) if sideways else sheet.rows
        self.filled = sorted(self.rows)
        self._merges: dict[int, list[Area]] = defaultdict(list)
        for area in map(self.as_on_sheet, sheet.merges):
            for row in self.between(area.top, area.bottom):
                self._merges[row].append(area)

    def between(self, top: int, bottom: int) -> list[int]:
        """The filled rows from `top` to `bottom`."""
        return self.filled[bisect_left(self.filled, top) : bisect_right(self.filled, bottom)]

    def at(self, row: int, column: int) -> Cell | None:
        cells = self.rows.get(row)
        return cells.get(column) if cells else None

    def within(self, row: int, left: int, right: int) -> dict[int, Cell]:
        cells = self.rows.get(row, {})
        return {column: cell for column, cell in cells.items() if left <= column <= right}

    def merge_at(self, row: int, column: int) -> Area | None:
        for area in self._merges.get(row, ()):
            if area.left <= column <= area.right:
                return area
        return None

    def shown(self, row: int, column: int) -> Located:
        """What is seen at a cell: a merged area keeps its value in its first cell only."""
        if row in self._merges and (area := self.merge_at(row, column)):
            row, column = area.top, area.left
        return Located(self.at(row, column), self.place(row, column))

    def place(self, row: int, column: int) -> Place:
        if self.sideways:
            row, column = column, row
        return Place(self.sheet.name, row, column)

    def reference(self, column: int) -> str:
        """How a user names a column without its text: a letter or, sideways, a row's number."""
        return f"row{column + 1}" if self.sideways else column_letters(column)

    def as_on_sheet(self, area: Area) -> Area:
        """Turning is its own reverse, so this also brings an area of the sheet into the view."""
        return area.transposed() if self.sideways else area


def _turned(rows: Rows) -> Rows:
    columns: Rows = defaultdict(dict)
    for row in sorted(rows)[:_ROWS_TURNED]:
        for column, cell in rows[row].items():
            columns[column][row] = cell
    return dict(columns)


@dataclass(frozen=True)
class Heading:
    column: int
    text: str
    word: str = ""
    """Empty if the text is not in the vocabulary."""
    group: str = ""
    above: str = ""
    """The text over it, in a header of two rows."""
    mapped: bool = False
    step: int = 0
    """1 or -1 if it heads the records' other lines."""


@dataclass
class Table:
    view: View
    row: int
    """The header's row, or the lower of its two."""
    headings: list[Heading]
    body: list[int] = field(default_factory=list)
    """The filled rows under it, which may include notes and totals."""
    is_grid: bool = False
    """Its cells are drivers, by position and race."""
    is_told: bool = False
    """Its columns are the ones that the user named."""
    second: dict[int, dict[int, Cell]] = field(default_factory=dict)
    """The cells of each record's other line."""

    @property
    def left(self) -> int:
        return self.headings[0].column

    @property
    def right(self) -> int:
        return next(heading.column for heading in reversed(self.headings) if not heading.step)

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

    def first(self, *words: str) -> Heading | None:
        """The first heading with one of these words, in their order of preference."""
        return next((h for word in words for h in self.headings if h.word == word), None)

    def every(self, *words: str) -> list[Heading]:
        return [heading for heading in self.headings if heading.word in words]

    def cells(self, row: int) -> dict[int, Cell]:
        return self.view.within(row, self.left, self.right)

    def sample(self, heading: Heading) -> list[Cell]:
        rows = self.second if heading.step else self.view.rows
        cells = (rows.get(row, {}).get(heading.column) for row in self.body[:_SAMPLE_ROWS])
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

"""A sheet seen upright or on its side, so that one set of rules reads tables laid either way."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

from fnexx.common.cells import Area, Place
from fnexx.importing.cells.cells import Cell, Rows, Sheet

# A table on its side has a row for each field, so it is never far down a long sheet.
_ROWS_TURNED = 2_000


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
        if self.sheet.origins:
            row, column = self.sheet.origins.get((row, column), (row, column))
        return Place(self.sheet.name, row, column)

    def as_on_sheet(self, area: Area) -> Area:
        """Turning is its own reverse, so this also brings an area of the sheet into the view."""
        return area.transposed() if self.sideways else area


def _turned(rows: Rows) -> Rows:
    columns: Rows = defaultdict(dict)
    for row in sorted(rows)[:_ROWS_TURNED]:
        for column, cell in rows[row].items():
            columns[column][row] = cell
    return dict(columns)

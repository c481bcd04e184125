"""A table, for the blog services that take none."""

from itertools import accumulate

from fnexx.common.table import Column
from fnexx.exporting.blog.pictures.canvas import (
    FAINT,
    HEAD,
    INK,
    MARGIN,
    RULE,
    SHADE,
    WIDTH,
    Canvas,
)
from fnexx.exporting.blog.pictures.fonts import Fonts
from fnexx.exporting.blog.post import painted_column
from fnexx.exporting.report.championship import Listing

_ROW, _GAP, _PAINT = 48, 22, 22
_SIZE, _SMALLEST_SIZE, _HEADER_SIZE = 26, 21, 19
_QUIET = ("team", "note", "movement", "changes")


class TablePicture(Canvas):
    def __init__(self, listing: Listing, fonts: Fonts) -> None:
        self._table, self._entrants = listing.table, listing.entrants
        self._size = _SIZE
        self._painted, self._figures = painted_column(self._table), self._table.figures
        super().__init__(HEAD + _ROW * (len(self._table.rows) + 1) + 16, fonts)

    def draw(self) -> None:
        for number in range(len(self._table.rows)):
            top = HEAD + _ROW * (number + 1)
            self.box((0, top), (WIDTH, top + _ROW), "white" if number % 2 else SHADE)
        self.line([(0, HEAD + _ROW), (WIDTH, HEAD + _ROW)], RULE, 2)
        self._size = self._size_that_fits()
        widths = self._widths()
        lefts = accumulate((width + _GAP for width in widths), initial=float(MARGIN))
        for column, left, width in zip(self._table.columns, lefts, widths, strict=False):
            self._column(column, left, width)

    def _column(self, column: Column, left: float, width: float) -> None:
        is_painted = column is self._painted
        x, anchor = (left + width, "rm") if column in self._figures else (left, "lm")
        x, width = x + _PAINT * is_painted, width - _PAINT * is_painted
        self.text((x, HEAD + _ROW / 2), column.header, FAINT, _HEADER_SIZE, anchor, width)
        ink = FAINT if column.key in _QUIET and not is_painted else INK
        for number, (row, who) in enumerate(zip(self._table.rows, self._entrants, strict=True)):
            y = HEAD + _ROW * (number + 1.5)
            if is_painted:
                paint = who.livery
                self.box((left, y - 15), (left + 10, y + 15), paint.paint, paint.on_light, 2)
            self.text((x, y), column.cell(row), ink, self._size, anchor, width)

    def _size_that_fits(self) -> int:
        """One for the whole table. A cell that is too long even then shrinks by itself."""
        share = self._room() / sum(map(self._need, self._table.columns))
        return max(_SMALLEST_SIZE, min(_SIZE, int(_SIZE * share - 0.5)))

    def _room(self) -> int:
        return WIDTH - 2 * MARGIN - _GAP * (len(self._table.columns) - 1)

    def _widths(self) -> list[float]:
        """Figures take what they need, and words share the rest."""
        columns = self._table.columns
        needs = [self._need(column) for column in columns]
        words = [need * (it not in self._figures) for it, need in zip(columns, needs, strict=True)]
        spare = self._room() - sum(needs)
        return [need + spare * it / sum(words) for need, it in zip(needs, words, strict=True)]

    def _need(self, column: Column) -> float:
        cells = [self.width_of(column.cell(row), self._size) for row in self._table.rows]
        widest = max([self.width_of(column.header, _HEADER_SIZE), *cells])
        # One very long name must not squeeze the other columns.
        return min(widest + 1, WIDTH / 3) + _PAINT * (column is self._painted)

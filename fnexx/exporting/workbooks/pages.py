"""Worksheets laid out for paper: everything is measured in points, and rows grow to their text."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from openpyxl.formatting.rule import Rule
from openpyxl.styles import Font
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.exporting.workbooks import typeset
from fnexx.exporting.workbooks.binding import Binding
from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.exporting.workbooks.styles import BODY, HEADER, NOTE, TITLE, Style, solid
from fnexx.exporting.workbooks.workbook import (
    Formula,
    add_sheet,
    new_workbook,
    put,
)

Content = str | float | Formula | None

_MARGIN, _FOOT = 25.2, 36.0
# 9-point text stays above 8 points, with a little to spare for a printer's rounding.
_SMALLEST_SCALE = 0.92
# In percent. A set scale cannot give way to a printer's measurements, so it keeps more to spare.
_SET_SCALE = 90
# Widths are stored in digits of the workbook's default font. Verdana's are as wide as those of
# the font that replaces it where it is missing, so a page comes out the same size everywhere.
_DEFAULT_FONT, _DIGIT = Font(name="Verdana", size=10, family=2), 6.36
_ROW = typeset.text_height(1)
_ADVICE = NOTE.but(colour="1F4E9E")


class Paper(NamedTuple):
    """A landscape page, and the room on it before it is scaled to fit."""

    code: int
    width: float
    height: float

    @classmethod
    def sized(cls, code: int, width: float, height: float) -> "Paper":
        printable = (width - 2 * _MARGIN, height - _MARGIN - _FOOT)
        return cls(code, *(length / _SMALLEST_SCALE for length in printable))


PAPERS = {"a4": Paper.sized(9, 842, 595), "letter": Paper.sized(1, 792, 612)}


class Squeeze(NamedTuple):
    """A tab that overruns the paper by up to so many times is shrunk to one page."""

    across: float = 1
    down: float = 1


_NO_SQUEEZE = Squeeze()


class Binder:
    """A workbook of pages."""

    def __init__(self, stamp: Stamp, paper: str, squeeze: Squeeze = _NO_SQUEEZE) -> None:
        if paper not in PAPERS:
            cause = _('There is no paper "{name}". Choose a4 or letter.')
            raise Invalid(cause.format(name=paper), field="paper")
        self.workbook = new_workbook(stamp)
        self.paper, self.squeeze = PAPERS[paper], squeeze
        self.pages: list[Page] = []
        """Those that are not put away."""
        self._binding = Binding(self.workbook)
        self._applied: dict[Style, Any] = {}
        # openpyxl offers no public way to set the default font.
        private: Any = self.workbook
        private._fonts = IndexedList([_DEFAULT_FONT])
        private._named_styles["Normal"].font = _DEFAULT_FONT

    def add(self, title: str) -> "Page":
        self.pages.append(Page(self, title))
        return self.pages[-1]

    def define(self, name: str, cells: str) -> None:
        self.workbook.defined_names.add(DefinedName(name, attr_text=cells))

    def dress(self, cell: Any, style: Style) -> None:
        """Copying a style's indexes is some fifty times faster than applying it again."""
        if style in self._applied:
            cell._style = copy(self._applied[style])
        else:
            style.apply(cell)
            self._applied[style] = copy(cell._style)

    def put_away(self, *pages: "Page") -> None:
        """Free the memory of finished pages, by default all. They can still be referred to."""
        for page in pages or [*self.pages]:
            self._binding.take(page.sheet, page.formulas, page.values)
            page.formulas.clear()
            self.pages.remove(page)

    def to_bytes(self) -> bytes:
        self.put_away()
        return self._binding.to_bytes()


class Page:
    """One tab. Set its columns, write its cells, then `finish` it."""

    def __init__(self, binder: Binder, title: str) -> None:
        self.sheet = add_sheet(binder.workbook, title)
        self.paper = binder.paper
        self.formulas: dict[str, Formula] = {}
        self._binder = binder
        self._widths: dict[int, float] = {}
        self._heights: dict[int, float] = {}

    # Sizes

    def set_columns(self, widths: Iterable[float], first: int = 1) -> None:
        """A width of 0 hides the column."""
        for column, width in enumerate(widths, start=first):
            self._widths[column] = width
            dimension = self.sheet.column_dimensions[get_column_letter(column)]
            dimension.width, dimension.hidden = round((width or 40) / _DIGIT, 2), not width

    def width(self, first: int, last: int) -> float:
        return sum(self._widths[column] for column in range(first, last + 1))

    def height(self, first: int, last: int) -> float:
        return sum(self._heights.get(row, _ROW) for row in range(first, last + 1))

    def grow(self, row: int, height: float) -> None:
        self._heights[row] = max(self._heights.get(row, 0), height)

    def stretch(self, rows: range, last_row: int, most: float) -> None:
        """Share among `rows` the room that is left on a page which ends at `last_row`."""
        spare = self.paper.height - self.height(1, last_row)
        extra = max(0, min(spare / max(len(rows), 1), most - _ROW)) // 0.25 * 0.25
        for row in rows:
            self._heights[row] = self._heights.get(row, _ROW) + extra

    # Cells

    def write(
        self,
        row: int,
        column: int,
        content: Content,
        style: Style = BODY,
        across: int = 1,
        down: int = 1,
    ) -> None:
        """Text is always text: only a `Formula` is ever worked out."""
        if isinstance(content, str):
            room = self.width(column, column + across - 1)
            content = self._fitted(content, row, room, style, down)
        if isinstance(content, Formula):
            self.sheet.cell(row, column, f"={content.text}")
            self.formulas[address(row, column)] = content
        elif content is not None:
            put(self.sheet, row, column, content)
        for line in range(row, row + down):
            for place in range(column, column + across):
                self._binder.dress(self.sheet.cell(line, place), style)
        if across > 1 or down > 1:
            # Straight into the set: `merged_cells.add` searches every earlier range first.
            merged = CellRange(None, column, row, column + across - 1, row + down - 1)
            self.sheet.merged_cells.ranges.add(merged)

    def write_row(
        self, row: int, column: int, contents: Iterable[Content], style: Style | Sequence[Style]
    ) -> None:
        for index, content in enumerate(contents):
            look = style if isinstance(style, Style) else style[index]
            self.write(row, column + index, content, look)

    def header(self, row: int, column: int, labels: Iterable[Content]) -> None:
        self.write_row(row, column, labels, HEADER)
        self.grow(row, _ROW + 4)

    def title(self, text: str, columns: int, first: int = 1) -> None:
        self.write(1, first, text, TITLE, across=columns)
        self.grow(1, 24)

    def keys(self, row: int, keys: Mapping[int, str]) -> None:
        """A hidden row that tells an import what each column holds."""
        for column, key in keys.items():
            put(self.sheet, row, column, key)
        self._heights[row] = 0

    def advise(self, last_row: int, columns: int, text: str) -> None:
        """Words for the screen alone, below the last row that is printed."""
        self.write(last_row + 2, 1, text, _ADVICE, across=columns)

    def highlight(self, cells: str, condition: str, colour: str) -> None:
        """Colour the cells while `condition`, written for the first, holds. Earlier ones win."""
        look = DifferentialStyle(fill=solid(colour))
        rule = Rule("expression", formula=[condition], dxf=look, stopIfTrue=True)
        self.sheet.conditional_formatting.add(cells, rule)

    def link(self, row: int, column: int, target: "Page", cells: str = "A1") -> None:
        cell = self.sheet.cell(row, column)
        cell.hyperlink = Hyperlink(ref=cell.coordinate, location=target.ref(cells))

    def ref(self, cells: str) -> str:
        """How a formula on another page names these cells."""
        return f"{quote_sheetname(self.sheet.title)}!{cells}"

    def values(self, cells: str) -> list[Any]:
        """What these cells show, with each formula's result in its place."""
        found = (self.sheet.cell(row, column) for row, column in CellRange(cells).cells)
        return [
            self.formulas[cell.coordinate].value if cell.data_type == "f" else cell.value
            for cell in found
        ]

    def _fitted(self, text: str, row: int, width: float, style: Style, down: int) -> str:
        if style.lines:
            text = typeset.shortened(text, width, style.lines, style)
        if style.rotated:
            self.grow(row, typeset.text_width(text, style) + typeset.PADDING)
        elif down == 1 and width:
            self.grow(row, typeset.text_height(typeset.line_count(text, width, style), style))
        return typeset.phrased(text, width, style) if width and not style.rotated else text

    # Printing

    def break_before(self, row: int) -> None:
        self.sheet.row_breaks.append(Break(row - 1))

    def break_evenly(self, starts: Sequence[int], last_row: int) -> None:
        """If one page is too short, share the rows among the fewest, breaking only at `starts`.

        The rows above the first of those are repeated on each.
        """
        if not starts or self.height(1, last_row) <= self.paper.height:
            return
        body = self.height(starts[0], last_row)
        blocks = [self.height(top, end - 1) for top, end in pairwise([*starts, last_row + 1])]
        room = self.paper.height - self.height(1, starts[0] - 1)
        # A page may pass its share by almost one block.
        share = body / ceil(body / max(room - max(blocks), _ROW))
        used = 0.0
        for start, block in zip(starts, blocks, strict=True):
            if round(used - share, 2) >= 0:
                self.break_before(start)
                used = 0
            used += block

    def break_across(self, repeated: int, last_column: int) -> list[range]:
        """If one page is too narrow, share the columns among the fewest. Returns each page's."""
        if (wide := self._pages_across(repeated, last_column)) == 1:
            return []
        first = repeated + 1
        share, starts = self.width(first, last_column) / wide, [first]
        for column in range(first + 1, last_column + 1):
            if self.width(first, column - 1) >= share * len(starts):
                self.sheet.col_breaks.append(Break(column - 1))
                starts.append(column)
        return [range(*ends) for ends in pairwise([*starts, last_column + 1])]

    def fits(self, last_row: int, last_column: int) -> bool:
        """Whether it prints one page tall."""
        return self.height(1, last_row) <= self.room(last_column) + 1

    def room(self, last_column: int) -> float:
        """The height of one page. Being shrunk to the paper's width makes it more."""
        squeeze = self._binder.squeeze
        shrunk = self.width(1, last_column) / self.paper.width
        scale = max(squeeze.down, shrunk if shrunk <= squeeze.across else 1)
        return scale * self.paper.height

    def finish(self, last_row: int, last_column: int, repeat: tuple[int, int] = (0, 0)) -> None:
        """Print down to this cell, repeating so many rows and columns if one page is too small."""
        sheet, (rows, columns) = self.sheet, repeat
        for row in range(1, max(sheet.max_row, last_row) + 1):
            height, dimension = self._heights.get(row, _ROW), sheet.row_dimensions[row]
            dimension.height, dimension.hidden = min(height or _ROW, 409), not height
        sheet.sheet_view.showGridLines = False
        sheet.print_area = area(1, 1, last_row, last_column)
        if rows:
            sheet.print_title_rows = f"1:{rows}"
        wide = self._pages_across(columns, last_column)
        if columns and wide > 1:
            sheet.print_title_cols = f"A:{get_column_letter(columns)}"
        setup = sheet.page_setup
        setup.orientation, setup.paperSize = "landscape", self.paper.code
        # Excel ignores manual breaks on a tab that is fitted to pages.
        is_broken = bool(sheet.row_breaks.brk or sheet.col_breaks.brk)
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=not is_broken)
        if is_broken:
            setup.scale = self._scale(last_column, columns, wide)
            tall = self.height(1, last_row) / self.paper.height
            if not sheet.row_breaks.brk and tall <= self._binder.squeeze.across:
                setup.scale = min(setup.scale, int(_SET_SCALE / tall))
        else:
            setup.fitToWidth, setup.fitToHeight = wide, int(self.fits(last_row, last_column))
        side, foot = _MARGIN / 72, _FOOT / 72
        sheet.page_margins = PageMargins(side, side, side, foot, header=0.1, footer=0.25)
        sheet.print_options.horizontalCentered = True
        assert sheet.oddFooter is not None
        for part, text in ((sheet.oddFooter.left, "F-NeXX"), (sheet.oddFooter.right, "&P / &N")):
            part.text, part.size, part.font = text, 9, "Arial,Regular"

    def _pages_across(self, repeated: int, last_column: int) -> int:
        width, left = self._binder.squeeze.across * self.paper.width, self.width(1, repeated)
        return ceil((self.width(1, last_column) - left - 1) / (width - left))

    def _scale(self, last_column: int, repeated: int, wide: int) -> int:
        """The percentage at which the columns take so many pages across."""
        others = [self._widths[column] for column in range(repeated + 1, last_column + 1)]
        # A page ends at a whole column, so may fall short of its share by almost one.
        share = sum(others) / wide + (max(others) if wide > 1 else 0)
        width = self.width(1, repeated) + share
        return int(_SET_SCALE * min(1, (self.paper.width + 1) / width))


def address(row: int, column: int, fixed: bool = False) -> str:
    return ("${}${}" if fixed else "{}{}").format(get_column_letter(column), row)


def area(top: int, left: int, bottom: int, right: int, fixed: bool = False) -> str:
    return f"{address(top, left, fixed)}:{address(bottom, right, fixed)}"

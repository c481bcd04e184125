"""The looks of a cell, shared by the race sheet and the standings workbook."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from fnexx.exporting.workbooks.workbook import BOX, HAIRLINE

FONT = "Arial"
INK, PALE, SHADE, WHITE = "1F2933", "EEF0F3", "D2D5DA", "FFFFFF"
CREAM = "FFFCE8"
"""For the cells that are the player's to fill in."""

_STRONG = Side(style="medium", color=INK)
_BORDERS = {
    "none": Border(),
    "box": BOX,
    "strong": Border(left=_STRONG, right=_STRONG, top=_STRONG, bottom=_STRONG),
    "top": Border(left=HAIRLINE, right=HAIRLINE, top=HAIRLINE),
    "bottom": Border(left=HAIRLINE, right=HAIRLINE, bottom=HAIRLINE),
}


@dataclass(frozen=True)
class Style:
    size: float = 9
    bold: bool = False
    italic: bool = False
    underline: bool = False
    colour: str = "000000"
    fill: str | None = None
    align: Literal["left", "center", "right"] = "left"
    vertical: Literal["top", "center", "bottom"] = "center"
    rotated: bool = False
    border: str = "box"
    format: str = "General"
    lines: int | None = None
    """Text that needs more lines than this is cut short with an ellipsis."""
    phrased: bool = False
    """Japanese gets line breaks of ours, between words. Not for text that is read back."""

    def but(self, **changes: Any) -> "Style":
        return _changed(self, **changes)

    def apply(self, cell: Cell) -> None:
        cell.font = Font(
            name=FONT,
            size=self.size,
            bold=self.bold,
            italic=self.italic,
            underline="single" if self.underline else None,
            color=f"FF{self.colour}",
        )
        if self.fill:
            cell.fill = solid(self.fill)
        cell.alignment = Alignment(
            self.align, self.vertical, 90 * self.rotated, wrap_text=not self.rotated
        )
        cell.border = _BORDERS[self.border]
        cell.number_format = self.format


@cache
def _changed(style: Style, **changes: Any) -> Style:
    return replace(style, **changes)


def solid(colour: str) -> PatternFill:
    # A cell takes its colour from the foreground, a conditional format from the background.
    return PatternFill("solid", fgColor=f"FF{colour}", bgColor=f"FF{colour}")


BODY = Style()
CENTRE = BODY.but(align="center")
TOTAL = CENTRE.but(bold=True, fill=PALE)
INPUT = CENTRE.but(fill=CREAM)
HEADER = CENTRE.but(fill=PALE, phrased=True)
NOTE = BODY.but(border="none", vertical="top", phrased=True)
PROSE = BODY.but(phrased=True)
HEADING = BODY.but(bold=True, colour=WHITE, fill=INK, border="none")
TITLE = Style(size=14, bold=True, colour=INK, border="none", lines=2)

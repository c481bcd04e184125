"""Fitting a board to a terminal, on which a Japanese character is two columns wide.

Only ASCII is used for marks and rules: terminals disagree on the width of arrows and dots.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wcwidth import clip, ljust, rjust, width

_NARROWEST_NAME = 10


class Page(NamedTuple):
    columns: int = 79
    """One short of 80, at which some terminals add an empty line."""
    rows: int | None = None
    """The most cars that a board should list, if the screen is short."""
    paint: Callable[[str, str | None], str] = lambda text, colour: text
    """Puts text on a team's colour, which is #RRGGBB or None."""
    stress: Callable[[str], str] = lambda text: text


class Cells(NamedTuple):
    """One column of a board."""

    header: str
    cells: Sequence[str]
    left: bool = False
    gives_way: bool = False
    """Whether it is cut short when the line is too long. The last such column is cut first."""
    optional: bool = False
    """Whether it is left out, rather than cut so short as to be unreadable."""


def aligned(columns: Sequence[Cells], room: int) -> list[str]:
    """A line of headers and a line for each row, with a space between columns."""
    widths = [max(map(width, [column.header, *column.cells])) for column in columns]
    for number, column in reversed(list(enumerate(columns))):
        excess = sum(widths) + len(widths) - 1 - room
        if excess <= 0 or not column.gives_way:
            continue
        if column.optional and widths[number] - excess < _NARROWEST_NAME:
            return aligned([other for other in columns if other is not column], room)
        widths[number] = max(widths[number] - excess, min(widths[number], _NARROWEST_NAME))
    padded = [
        [_fitted(cell, size, column.left) for cell in (column.header, *column.cells)]
        for column, size in zip(columns, widths, strict=True)
    ]
    return [" ".join(row).rstrip() for row in zip(*padded, strict=True)]


def _fitted(cell: str, size: int, left: bool) -> str:
    if width(cell) > size:
        cell = clip(cell, 0, size - 1, fillchar="~") + "~"
    return ljust(cell, size) if left else rjust(cell, size)

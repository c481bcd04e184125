"""The lines from which the reference page is built."""

from collections.abc import Sequence
from typing import NamedTuple

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.styles import BODY, Style

PANEL = 24
"""A panel's width, in the units by which cells are sized."""


class Line(NamedTuple):
    cells: Sequence[tuple[str, int]]
    style: Style = BODY


class Section(NamedTuple):
    title: str
    lines: Sequence[Line]


def prose(message: str, **values: object) -> Line:
    return Line([(message.format(**values), PANEL)])


def table_row(*texts: str, widths: Sequence[int] = (7, 17), style: Style = BODY) -> Line:
    return Line(list(zip(texts, widths, strict=True)), style)


def band(low: int, high: int | None = None, signed: bool = False) -> str:
    def number(value: int) -> str:
        return f"{value:+}" if signed and value else str(value)

    if high is None:
        return _("{low} or more").format(low=number(low))
    return _("{low} to {high}").format(low=number(low), high=number(high))


def at_most(high: int) -> str:
    return _("{high} or less").format(high=high)


def faces(low: int, high: int) -> str:
    """A run of a die's faces. A rule that is switched off has none, shown as 0."""
    if high < low:
        return "0"
    return str(low) if low == high else f"{low}–{high}"

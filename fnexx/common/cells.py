"""A spreadsheet's cell, as a message speaks of it: where it is, and what it shows."""

import re
from typing import NamedTuple

from fnexx.common.text import harmless

ERROR_CODES = frozenset(("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"))
_RANGE = re.compile(r"([A-Z]{1,3})([1-9]\d*)(?::([A-Z]{1,3})([1-9]\d*))?")


class Place(NamedTuple):
    """A cell, counted from 0, or with no row the sheet itself."""

    sheet: str
    row: int = -1
    column: int = -1

    def __str__(self) -> str:
        sheet = as_shown(self.sheet)
        return sheet if self.row < 0 else f"{sheet}!{address(self.row, self.column)}"


class Area(NamedTuple):
    """A rectangle of cells, edges included."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def parse(cls, reference: str) -> "Area":
        """From `B2:$D$9`, or one cell. Anything else is a ValueError."""
        if not (found := _RANGE.fullmatch(reference.replace("$", "").upper())):
            raise ValueError(reference)
        left, top, right, bottom = found[1], found[2], found[3] or found[1], found[4] or found[2]
        return cls(int(top) - 1, column_at(left), int(bottom) - 1, column_at(right))

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def meets(self, other: "Area") -> bool:
        rows_meet = self.top <= other.bottom and other.top <= self.bottom
        return rows_meet and self.left <= other.right and other.left <= self.right

    def transposed(self) -> "Area":
        return Area(self.left, self.top, self.right, self.bottom)


def column_letters(column: int) -> str:
    higher, last = divmod(column, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)


def column_at(reference: str) -> int:
    """From its letters or, for a row that stands in for a column, from "row7"."""
    if reference.startswith("row"):
        return int(reference[3:]) - 1
    return sum(26**power * (ord(c) - 64) for power, c in enumerate(reversed(reference))) - 1


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def as_text(raw: object) -> str:
    """A cell as its owner sees it: spreadsheets store 7 as 7.0."""
    if isinstance(raw, bool):
        return str(raw).upper()
    return f"{raw:.15g}" if isinstance(raw, float) else str(raw)


def as_shown(raw: object, longest: int = 40) -> str:
    """A value made fit to quote in a message. A spreadsheet stores a date as its midnight."""
    text = harmless(" ".join(as_text(raw).split()).removesuffix(" 00:00:00"))
    return text if len(text) <= longest else text[: longest - 1] + "…"

"""What the games' words share: laying out a table, and reading what people type."""

import re
import unicodedata
from collections.abc import Sequence

from fnexx.common.table import Column, Row, Table

# One short of 80 columns, because some terminals add an empty line after a full one.
WIDTH = 79


def grid(columns: Sequence[Column], rows: Sequence[Row]) -> str:
    return Table(columns, rows).render("table", WIDTH)


def plain(text: str) -> str:
    """What was typed, whatever the IME and the shift key were doing."""
    return unicodedata.normalize("NFKC", text).lower()


def items(text: str) -> list[str]:
    """The parts of a list such as `A, K z`."""
    return re.findall(r"[^\s,、]+", plain(text))

"""The games' screens are laid out for a terminal of 80 columns."""

from collections.abc import Sequence

from fnexx.common.table import Column, Row, Table

# One short, because some terminals add an empty line after a full one.
WIDTH = 79


def grid(columns: Sequence[Column], rows: Sequence[Row]) -> str:
    return Table(columns, rows).render("table", WIDTH)

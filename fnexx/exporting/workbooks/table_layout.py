"""The terminal's tables, set on a page."""

from collections.abc import Sequence

from fnexx.common.table import Table
from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.styles import BODY, CENTRE
from fnexx.exporting.workbooks.typeset import column_width

_WORDS = {"driver", "team", "rival", "note", "cause", "season", "circuit", "streak"}
_WORDS |= {"latest_winner", "most_wins"}
"""The keys of the columns that hold words, which are set left and may wrap."""


def table_widths(
    tables: Sequence[Table], room: float, gap: float = 0, least: float = 30
) -> list[float]:
    """The columns of tables side by side, with a gap between; words take up the slack."""
    widths, elastic = list[float](), list[int]()
    for table in tables:
        for column in table.columns:
            if column.key in _WORDS:
                elastic.append(len(widths))
            widths.append(column_width([column.header, *map(column.cell, table.rows)], least, 200))
        widths.append(gap)
    widths.pop()
    words = sum(widths[index] for index in elastic)
    scale = max((room - sum(widths) + words) / words, 0.6)
    return [width * scale if index in elastic else width for index, width in enumerate(widths)]


def write_table(page: Page, top: int, left: int, table: Table) -> int:
    """Returns its last row."""
    page.header(top, left, [column.header for column in table.columns])
    styles = [BODY if column.key in _WORDS else CENTRE for column in table.columns]
    for line, row in enumerate(table.rows, top + 1):
        contents = [_content(column.cell(row), row.get(column.key)) for column in table.columns]
        page.write_row(line, left, contents, styles)
    return top + len(table.rows)


def _content(text: str, value: object) -> str | float | None:
    if not text:
        return None
    return value if isinstance(value, int | float) else text

"""Tables set on a page, and the records workbook, which is a tab for each of them."""

from collections.abc import Sequence

from fnexx.common.i18n import _
from fnexx.common.table import Table
from fnexx.exporting.workbooks.pages import Binder, Page, address, area
from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.exporting.workbooks.styles import BODY, CENTRE, NOTE
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.league.history import History
from fnexx.league.league import League
from fnexx.views.records import record_tables

_WORDS = {"driver", "team", "rival", "note", "cause", "season", "circuit", "streak"}
_WORDS |= {"latest_winner", "most_wins"}
"""The keys of the columns that hold words, which are set left and may wrap."""
_HEADER_ROW = 2
_TABLE_WIDTH = 720
# Room for the filter's button beside a header.
_NARROWEST_COLUMN = 72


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


def records_workbook(league: League, paper: str) -> bytes:
    with league.reading() as season:
        binder = Binder(Stamp.of("records", season), paper)
    with league.reading_all() as stored:
        tables = record_tables(History(stored))
    for table in tables:
        _fill_tab(binder.add(table.title), table)
    return binder.to_bytes()


def _fill_tab(page: Page, table: Table) -> None:
    page.set_columns(table_widths([table], _TABLE_WIDTH, least=_NARROWEST_COLUMN))
    page.title(table.title, last := len(table.columns))
    bottom = write_table(page, _HEADER_ROW, 1, table)
    if table.rows:
        page.sheet.auto_filter.ref = area(_HEADER_ROW, 1, bottom, last)
        page.stretch(range(_HEADER_ROW + 1, bottom + 1), bottom, most=18)
    else:
        page.write(bottom := bottom + 1, 1, _("Nothing to list yet."), NOTE, across=last)
    page.sheet.freeze_panes = address(_HEADER_ROW + 1, 1)
    page.finish(bottom, last, repeat=(_HEADER_ROW, 0))

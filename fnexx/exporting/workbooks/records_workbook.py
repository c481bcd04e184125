"""The league's records as a workbook, a tab a table."""

from fnexx.common.i18n import _
from fnexx.common.table import Table
from fnexx.exporting.workbooks.pages import Binder, Page, address, area
from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.exporting.workbooks.styles import NOTE
from fnexx.exporting.workbooks.table_layout import table_widths, write_table
from fnexx.league.history import History
from fnexx.views.records import record_tables

_HEADER_ROW = 2
_TABLE_WIDTH = 720
# Room for the filter's button beside a header.
_NARROWEST_COLUMN = 72


def records_workbook(history: History, stamp: Stamp, paper: str = "a4") -> bytes:
    binder = Binder(stamp, paper)
    for table in record_tables(history):
        _write(binder.add(table.title), table)
    return binder.to_bytes()


def _write(page: Page, table: Table) -> None:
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

"""What is typed on a race sheet where nothing reads it."""

from collections.abc import Container, Iterator, Sequence

from fnexx.common.cells import Area, Place, as_shown, as_text
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Fault, Sheet
from fnexx.league.imports.typed_race import Doubt

_MOST_LISTED = 8


def strays(sheet: Sheet, table: Area, boxes_from: int, known: Container[int]) -> Iterator[Doubt]:
    """Cells below the table, or from the column `boxes_from` on but in none that is `known`."""
    # The sheet's own titles and footnotes are all merged.
    printed = {(merge.top, merge.left) for merge in sheet.merges}
    found = [
        Place(sheet.name, row, column)
        for row, cells in sorted(sheet.rows.items())
        for column, cell in sorted(cells.items())
        if (row > table.bottom or column >= boxes_from)
        and not (column in known and (row <= table.bottom or column > table.right))
        and not ((row, column) in printed or isinstance(cell, Fault))
    ]
    return _told(sheet, found)


def changed_ratings(sheet: Sheet, area: Area) -> Iterator[Doubt]:
    """The first in each row that differs from the numbers kept in its hidden last column."""
    for row, cells in sorted(sheet.rows.items()):
        printed = as_text(cells.get(area.right)).split()
        columns = sorted(at for at in cells if at < area.right and isinstance(cells[at], float))
        pairs = zip(columns, printed, strict=False)
        if at := next((at for at, was in pairs if as_text(cells[at]) != was), None):
            message = _("A rating changed here is not taken: the season keeps its own.")
            yield Doubt(message, Place(sheet.name, row, at))


def _told(sheet: Sheet, places: Sequence[Place]) -> Iterator[Doubt]:
    for place in places[:_MOST_LISTED]:
        message = _('"{text}" is outside the boxes, and is not taken. Put it under Notes.')
        text = as_shown(sheet.rows[place.row][place.column], longest=30)
        yield Doubt(message.format(text=text), place)
    if rest := places[_MOST_LISTED:]:
        message = _("Further cells outside the boxes, from here on, are not taken: {count}.")
        yield Doubt(message.format(count=len(rest)), rest[0])

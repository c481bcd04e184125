"""The margin board: the line of squares, folded into rows, with the cars on the grid."""

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.grid_page import GridPage
from fnexx.exporting.workbooks.race_sheet.layout import Frame
from fnexx.exporting.workbooks.styles import BODY, CENTRE, NOTE, PALE
from fnexx.exporting.workbooks.typeset import shortened, text_height
from fnexx.exporting.workbooks.workbook import Formula

_ACROSS = 10
# Stops and trouble spread the field backward; the leader seldom gains more than five squares.
_AHEAD, _BEHIND = 8, 30
_NAME_LINES = 4
_LABEL = BODY.but(border="top", bold=True, vertical="top")
_CAR = CENTRE.but(border="bottom", vertical="top")


def write(page: Page, card: RaceCard, grid: GridPage) -> None:
    """Squares are numbered as in the log, where the last car on the grid stands on 1."""
    slots = _slots(card)
    lines = -(-(slots + _AHEAD + _BEHIND) // _ACROSS)
    page.set_columns([page.paper.width / _ACROSS] * _ACROSS)
    page.title(wording.page_title(card, _("Margin board")), _ACROSS)
    reading = _("The front is at the top left, and each row runs on into the one below it.")
    page.write(2, 1, reading, NOTE, across=_ACROSS)
    for index in range(lines * _ACROSS):
        row, column = 3 + 2 * (index // _ACROSS), 1 + index % _ACROSS
        square, slot = slots + _AHEAD - index, index - _AHEAD + 1
        if 1 <= slot <= slots:
            page.write(row, column, square, _LABEL.but(fill=PALE))
            name = _occupant(card, grid, slot, page.width(column, column))
            page.write(row + 1, column, name, _CAR.but(fill=PALE))
        else:
            page.write(row, column, square, _LABEL)
            page.write(row + 1, column, None, _CAR)
        page.grow(row + 1, text_height(_NAME_LINES))
    Frame(page, range(3, 3 + 2 * lines), _ACROSS, wording.board_notes()).finish()


def _slots(card: RaceCard) -> int:
    if card.has_grid:
        return max(car.grid or 0 for car in card.cars)
    return min(len(card.starters), card.rules.qualifying.grid_size)


def _occupant(card: RaceCard, grid: GridPage, slot: int, width: float) -> Formula | str:
    """Before qualifying, a formula that shows the car once its grid slot is typed in."""
    label = f"P{slot}"
    if not card.has_grid:
        return Formula(f'"{label} "&{grid.lookup(slot)}', f"{label} ")
    for car in card.cars:
        if car.grid == slot:
            number = "" if car.number is None else f"  #{car.number}"
            return f"{label}{number}\n{shortened(car.name, width, _NAME_LINES - 1)}"
    return label

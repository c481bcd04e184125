"""The margin board: one track that winds up the page, with the cars on the grid."""

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.grid_page import GridPage
from fnexx.exporting.workbooks.race_sheet.layout import is_weather_rolled, turn_styles
from fnexx.exporting.workbooks.styles import CENTRE, HEADER, NOTE, PALE
from fnexx.exporting.workbooks.typeset import shortened
from fnexx.exporting.workbooks.workbook import Formula
from fnexx.race.setup import Venue

ACROSS, COLUMNS_A_SQUARE = 10, 3
"""Squares in a line. A box of the turn track is one column wide."""
TURN_HEIGHT = 24
_SQUARE_HEIGHT, _LOWEST_SQUARE, _GAP = 55, 48, 4
_COLUMNS = ACROSS * COLUMNS_A_SQUARE
_LABEL_HEIGHT, _WALL_HEIGHT = 14, 9
# Stops and trouble spread the field backward; the leader seldom gains more than five squares.
_AHEAD, _BEHIND, _FEWEST_LINES = 8, 26, 7
_LABEL = CENTRE.but(border="top", bold=True, size=10)
_CAR = CENTRE.but(border="bottom", vertical="top")
_WALL = NOTE.but(fill="53627C")


def write(page: Page, card: RaceCard, grid: GridPage) -> None:
    page.set_columns([page.paper.width / _COLUMNS] * _COLUMNS)
    page.title(wording.page_title(card, _("Margin board")), _COLUMNS)
    slots = _slots(card)
    lines = max(-(-(slots + _AHEAD + _BEHIND) // ACROSS), _FEWEST_LINES)
    pole = lines * ACROSS - _AHEAD
    caption = _(
        "One track, from the bottom to the top: cars follow the arrows, and the highest square "
        "leads. Pole starts on {square}."
    )
    page.write(2, 1, caption.format(square=pole), NOTE, across=_COLUMNS)
    page.grow(2, 16)
    top = _write_turns(page, card, card.venue, 3) if card.venue else 3
    # The squares make room for a long race's further rows of turns, while counters still fit.
    lost = max(page.height(3, top - 1) - TURN_HEIGHT - _GAP, 0)
    height = max(_SQUARE_HEIGHT - lost / _FEWEST_LINES, _LOWEST_SQUARE)
    tops = range(top, top + 3 * lines, 3)
    for line, row in enumerate(tops):
        # The top line runs to the right, and each below it the other way.
        rightward = line % 2 == 0
        _write_wall(page, row, None if line == 0 else ACROSS - 1 if rightward else 0)
        for step in range(ACROSS):
            square = (lines - line) * ACROSS - step
            column = _column(ACROSS - 1 - step if rightward else step)
            label = f"{square} →" if rightward else f"← {square}"
            if step == 0:
                label = f"↑ {square}" if line else str(square)
            slot = pole - square + 1
            fill = PALE if 1 <= slot <= slots else None
            name = _occupant(page, card, grid, slot) if fill else None
            page.write(row + 1, column, label, _LABEL.but(fill=fill), across=COLUMNS_A_SQUARE)
            page.write(row + 2, column, name, _CAR.but(fill=fill), across=COLUMNS_A_SQUARE)
        page.grow(row + 1, _LABEL_HEIGHT)
        page.grow(row + 2, height - _LABEL_HEIGHT)
    _write_wall(page, tops.stop, None)
    page.grow(tops.stop + 1, _GAP)
    notes = wording.board_notes()
    for row, note in enumerate(notes, tops.stop + 2):
        page.write(row, 1, note, NOTE, across=_COLUMNS)
    end = tops.stop + 1 + len(notes)
    page.break_evenly(tops, end)
    page.finish(end, _COLUMNS, repeat=(1, 0))


def _column(place: int) -> int:
    return 1 + place * COLUMNS_A_SQUARE


def _write_turns(page: Page, card: RaceCard, venue: Venue, top: int) -> int:
    """The track for the turn's marker. Returns the next free row."""
    # Its label gives way, rather than send the last turns to a second line.
    row, first = top, 0 if _COLUMNS - 2 < venue.turns <= _COLUMNS else 2
    if first:
        page.write(top, 1, _("Turn"), HEADER, across=first)
    for turn, style in turn_styles(venue, card.rules).items():
        line, place = divmod(first + turn - 1, _COLUMNS)
        border = "strong" if is_weather_rolled(turn, card.rules) else style.border
        page.write(row := top + line, 1 + place, turn, style.but(border=border, bold=True))
        page.grow(row, TURN_HEIGHT)
    page.grow(row + 1, _GAP)
    return row + 2


def _write_wall(page: Page, row: int, opening: int | None) -> None:
    """Between two lines of the track, which meet at the square `opening` from the left."""
    for place in range(ACROSS):
        style = NOTE if place == opening else _WALL
        page.write(row, _column(place), None, style, across=COLUMNS_A_SQUARE)
    page.grow(row, _WALL_HEIGHT if opening is not None else 3)


def _slots(card: RaceCard) -> int:
    if card.has_grid:
        return max(car.grid or 0 for car in card.cars)
    return min(len(card.starters), card.rules.qualifying.grid_size)


def _occupant(page: Page, card: RaceCard, grid: GridPage, slot: int) -> Formula | str:
    """Before qualifying, a formula that shows the driver once its grid slot is typed in."""
    label = f"P{slot}"
    if not card.has_grid:
        return Formula(f'"{label} "&{grid.lookup(slot)}', f"{label} ")
    for car in card.cars:
        if car.grid == slot:
            number = "" if car.number is None else f"  #{car.number}"
            name = card.entrants[car.driver_id].short
            return f"{label}{number}\n{shortened(name, page.width(1, COLUMNS_A_SQUARE), 1)}"
    return label

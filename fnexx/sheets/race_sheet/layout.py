"""Keeping a table of cars, with its notes, on one page."""

from collections.abc import Sequence

from fnexx.sheets.pages import Page
from fnexx.sheets.race_sheet.meeting import Car
from fnexx.sheets.styles import BODY, NOTE, Style
from fnexx.sheets.typeset import column_width, line_count, text_height

_GAP = 4
_NARROWEST_NAME = 60


def name_widths(cars: Sequence[Car], room: float) -> list[float]:
    """Share `room` between the driver and the team. When it is short, the driver comes first."""
    driver = column_width((car.name for car in cars), _NARROWEST_NAME, room)
    team = column_width((car.team for car in cars), _NARROWEST_NAME, room)
    if driver + team <= room:
        return [width * room / (driver + team) for width in (driver, team)]
    driver = max(min(driver, room - min(team, 0.42 * room)), _NARROWEST_NAME)
    return [driver, max(room - driver, _NARROWEST_NAME)]


class Frame:
    """The room between a page's header, which is already written, and the notes at its foot."""

    def __init__(self, page: Page, rows: range, columns: int, notes: Sequence[str]) -> None:
        self._page, self._rows, self._columns, self._notes = page, rows, columns, notes

    def text_style(self, texts: Sequence[dict[int, str]]) -> Style:
        """Let text wrap as far as one page allows. `texts` has each row's, by column."""
        page = self._page
        width = page.width(1, self._columns)
        foot = _GAP + sum(text_height(line_count(note, width, NOTE)) for note in self._notes)
        room = page.paper.height - page.height(1, self._rows.start - 1) - foot
        wanted = [max(line_count(t, page.width(c, c)) for c, t in row.items()) for row in texts]
        for most in (3, 2, 1):
            if sum(text_height(min(lines, most)) for lines in wanted) <= room:
                return BODY.but(lines=most)
        return BODY.but(lines=3)

    def finish(self, repeated_columns: int = 0) -> None:
        page, rows = self._page, self._rows
        page.grow(rows.stop, _GAP)
        for row, note in enumerate(self._notes, rows.stop + 1):
            page.write(row, 1, note, NOTE, across=self._columns)
        end = rows.stop + len(self._notes)
        page.stretch(rows, end, most=22)
        page.finish(end, self._columns, repeat=(rows.start - 1, repeated_columns))

"""Keeping a table of cars, with its notes, on one page."""

from collections.abc import Sequence

from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.race_sheet.card import Car
from fnexx.exporting.workbooks.styles import BODY, NOTE, Style
from fnexx.exporting.workbooks.typeset import column_width, line_count, text_height

_GAP, _TALLEST_GAP = 4, 400
_NARROWEST_NAME = 60
_LINE_LIMITS = ((4, 4), (3, 2), (2, 2), (2, 1), (1, 1))
"""For the driver and for other text, most generous first."""


def widest_names(cars: Sequence[Car], most: float) -> tuple[float, float]:
    """The widths that the drivers and the teams would like."""
    drivers, teams = (car.name for car in cars), (car.team for car in cars)
    return column_width(drivers, _NARROWEST_NAME, most), column_width(teams, _NARROWEST_NAME, most)


def name_widths(cars: Sequence[Car], room: float) -> list[float]:
    """Share `room` between the driver and the team so that names wrap as little as possible."""
    driver, team = widest_names(cars, room)
    if driver + team <= room:
        return [width * room / (driver + team) for width in (driver, team)]
    room = max(room, 2 * _NARROWEST_NAME)

    def lines(width: float) -> int:
        # A driver's name matters more: it is the last to be cut short.
        return sum(3 * line_count(c.name, width) + line_count(c.team, room - width) for c in cars)

    driver = min(range(_NARROWEST_NAME, int(room) - _NARROWEST_NAME + 1, 3), key=lines)
    return [driver, room - driver]


class Frame:
    """The room between a page's header, which is already written, and the notes at its foot."""

    def __init__(self, page: Page, rows: range, columns: int, notes: Sequence[str]) -> None:
        self._page, self._rows, self._columns, self._notes = page, rows, columns, notes

    def write_words(self, texts: Sequence[dict[int, str]], style: Style = BODY) -> None:
        """Each row's text by column: the driver, then others in `style`.

        It wraps as far as one page allows.
        """
        first, others = self._most_lines(texts)
        for row, words in zip(self._rows, texts, strict=True):
            for index, (column, text) in enumerate(words.items()):
                look = style.but(lines=others) if index else BODY.but(lines=first)
                self._page.write(row, column, text or None, look)

    def _most_lines(self, texts: Sequence[dict[int, str]]) -> tuple[int, int]:
        page = self._page
        width = page.width(1, self._columns)
        # A whole row for the gap, since the team sheet may run through it.
        foot = text_height(1) + sum(
            text_height(line_count(note, width, NOTE)) for note in self._notes
        )
        room = page.paper.height - page.height(1, self._rows.start - 1) - foot
        wanted = [[line_count(t, page.width(c, c)) for c, t in row.items()] for row in texts]
        for first, others in _LINE_LIMITS:
            lines = (max(min(name, first), min(max(rest), others)) for name, *rest in wanted)
            if sum(map(text_height, lines)) <= room:
                return first, others
        return _LINE_LIMITS[0]

    def finish(self, repeated_columns: int = 0, wanted_height: float = 0) -> None:
        """If the rows come to less than `wanted_height`, the gap below them takes what it can."""
        page, rows = self._page, self._rows
        page.grow(rows.stop, _GAP)
        for row, note in enumerate(self._notes, rows.stop + 1):
            page.write(row, 1, note, NOTE, across=self._columns)
        end = rows.stop + len(self._notes)
        page.stretch(rows, end, most=22)
        lacking = wanted_height - page.height(rows.start, rows[-1])
        page.grow(rows.stop, min(lacking, page.paper.height - page.height(1, end), _TALLEST_GAP))
        page.finish(end, self._columns, repeat=(rows.start - 1, repeated_columns))

"""Keeping a table of cars, with its notes, on one page, and the looks of its turns."""

from collections.abc import Sequence
from itertools import zip_longest

from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.race_sheet.card import Car
from fnexx.exporting.workbooks.styles import CENTRE, NOTE, PROSE, SHADE, Style
from fnexx.exporting.workbooks.typeset import column_width, line_count, text_height
from fnexx.race.rules.length import pit_turns
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import Venue

_GAP = 4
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
    """The room between a page's header, which is already written, and the notes at its foot.

    `columns` takes in any hidden ones at the right, whose text LibreOffice would else put in a PDF.
    """

    def __init__(self, page: Page, rows: range, columns: int, notes: Sequence[str]) -> None:
        self._page, self._rows, self._columns, self._notes = page, rows, columns, notes

    def write_words(self, texts: Sequence[dict[int, str]], style: Style = PROSE) -> None:
        """Each row's text by column, the driver first. It wraps as far as one page allows."""
        first, others = self._most_lines(texts, style)
        for row, words in zip(self._rows, texts, strict=False):
            for index, (column, text) in enumerate(words.items()):
                look = style.but(lines=others if index else first)
                self._page.write(row, column, text or None, look)

    def _most_lines(self, texts: Sequence[dict[int, str]], style: Style) -> tuple[int, int]:
        page = self._page
        width = page.width(1, self._columns)
        foot = _GAP + sum(text_height(line_count(note, width, NOTE)) for note in self._notes)
        room = page.room(self._columns) - page.height(1, self._rows.start - 1) - foot
        wanted = [[line_count(t, page.width(c, c), style) for c, t in row.items()] for row in texts]
        for first, others in _LINE_LIMITS:
            lines = (max(min(it[0], first), min(max(it[1:], default=1), others)) for it in wanted)
            # What is never cut short has already made its row tall.
            heights = (page.height(row, row) for row in self._rows)
            if sum(map(max, zip_longest(map(text_height, lines), heights, fillvalue=0))) <= room:
                return first, others
        return _LINE_LIMITS[0]

    def finish(
        self, repeated_columns: int = 0, advice: str = "", spans: Sequence[range] = ()
    ) -> None:
        """`advice` is for the screen alone. Each of `spans`, the pages across, gets the notes."""
        page, rows = self._page, self._rows
        page.grow(rows.stop, _GAP)
        for row, note in enumerate(self._notes, rows.stop + 1):
            for span in spans or [range(1, self._columns + 1)]:
                page.write(row, span.start, note, NOTE, across=len(span))
        end = rows.stop + len(self._notes)
        page.stretch(rows, end, most=22)
        if advice:
            page.advise(end, self._columns, advice)
        page.finish(end, self._columns, repeat=(rows.start - 1, repeated_columns))


def turn_styles(venue: Venue, rules: Ruleset) -> dict[int, Style]:
    """A box for each turn, shaded while the pit lane is shut."""
    is_open, shut = pit_turns(venue, rules), CENTRE.but(fill=SHADE)
    return {turn: CENTRE if turn in is_open else shut for turn in range(1, venue.turns + 1)}


def is_weather_rolled(turn: int, rules: Ruleset) -> bool:
    """Whether it is rolled just before this turn."""
    every = rules.weather.change_every
    return turn == 1 or bool(every and (turn - 1) % every == 0)

"""Cars and markers to cut out, for the race sheet's board."""

from collections.abc import Iterator
from typing import NamedTuple

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.pages import Binder, Page
from fnexx.exporting.workbooks.race_sheet import board_page, wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.exporting.workbooks.styles import CENTRE, INK, NOTE, WHITE
from fnexx.exporting.workbooks.typeset import line_count
from fnexx.league.stored_season import StoredSeason
from fnexx.views.words import weather_name

# One more to a line than the board has squares, on a page as wide, so each is a little smaller.
_ACROSS, _WIDE = board_page.ACROSS + 1, board_page.COLUMNS_A_SQUARE
_COLUMNS = _ACROSS * _WIDE
_BADGE_HEIGHT, _NAME_HEIGHT = 24, 21
_BADGE = CENTRE.but(size=17, bold=True, border="top", lines=1)
_NAME = CENTRE.but(border="bottom", phrased=True)
_NAME_SIZES = (11, 10, 9, 8)
_FIRST_ROW = 4


class _Counter(NamedTuple):
    badge: str
    name: str
    paint: str
    ink: str


def counters_workbook(season: StoredSeason, number: int, paper: str = "a4") -> bytes:
    """For the cars that are entered in this round."""
    card, binder = RaceCard(season, number), Binder(Stamp.of("counters", season, number), paper)
    page = binder.add(_("Counters"))
    page.set_columns([page.paper.width / _COLUMNS] * _COLUMNS)
    page.title(wording.page_title(card, _("Counters")), _COLUMNS)
    advice = _(
        "Cut along the lines; thick paper handles best. On the same size of paper as the race "
        "sheet, a car fits a square of the board, and a small marker a box of its turn track."
    )
    page.write(2, 1, advice, NOTE, across=_COLUMNS)
    page.grow(3, 8)
    tops = _write_lines(page, _FIRST_ROW, list(_cars(card)))
    tops += _write_lines(page, tops[-1] + 3, list(_markers()))
    tops.append(end := tops[-1] + 3)
    for column in (1, 2):
        page.write(end, column, "▼", _BADGE.but(size=12, border="box", fill=INK, colour=WHITE))
    page.write(end, 4, _("Turn marker, and a spare"), NOTE.but(vertical="center"), across=12)
    page.grow(end, board_page.TURN_HEIGHT - 2)
    page.break_evenly(tops, end)
    page.finish(end, _COLUMNS, repeat=(_FIRST_ROW - 1, 0))
    return binder.to_bytes()


def _cars(card: RaceCard) -> Iterator[_Counter]:
    """Team-mates side by side."""
    teams = {key: place for place, key in enumerate(card.season.teams)}
    for car in sorted(card.cars, key=lambda it: (teams.get(it.team_id or 0, 0), it.number or 0)):
        entrant = card.entrants[car.driver_id]
        ink = WHITE if entrant.livery.ink == "#fff" else "000000"
        yield _Counter(entrant.badge, entrant.short, entrant.livery.paint[1:].upper(), ink)


def _markers() -> Iterator[_Counter]:
    yield _Counter("SC", _("Safety car"), "FFD500", INK)
    yield _Counter("○", weather_name("fine"), "FFE9B0", INK)
    yield _Counter("/ /", weather_name("light"), "BFDDF5", INK)
    yield _Counter("/////", weather_name("heavy"), "1F4E9E", WHITE)


def _write_lines(page: Page, top: int, counters: list[_Counter]) -> list[int]:
    """Edge to edge, so that one cut serves two. Returns the first row of each line."""
    tops, width = [], page.width(1, _WIDE)
    for index, counter in enumerate(counters):
        line, place = divmod(index, _ACROSS)
        row, column = top + 2 * line, 1 + place * _WIDE
        # The largest type that takes one line, else two lines of the smallest.
        styles = (_NAME.but(size=size) for size in _NAME_SIZES)
        fitting = (style for style in styles if line_count(counter.name, width, style) == 1)
        name = next(fitting, _NAME.but(size=_NAME_SIZES[-1], lines=2))
        badge = _BADGE.but(fill=counter.paint, colour=counter.ink)
        page.write(row, column, counter.badge, badge, across=_WIDE)
        page.write(row + 1, column, counter.name, name, across=_WIDE)
        if not place:
            tops.append(row)
            page.grow(row, _BADGE_HEIGHT)
            page.grow(row + 1, _NAME_HEIGHT)
    return tops

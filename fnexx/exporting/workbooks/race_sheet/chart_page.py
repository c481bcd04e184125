"""The chart of cars by turns, filled in as far as the race has gone."""

from collections import defaultdict
from collections.abc import Mapping

from fnexx.common.i18n import _, pgettext
from fnexx.exporting.workbooks.pages import Content, Page, address
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import Car, RaceCard
from fnexx.exporting.workbooks.race_sheet.grid_page import GridPage
from fnexx.exporting.workbooks.race_sheet.layout import Frame
from fnexx.exporting.workbooks.styles import CENTRE, HEADER, INK, SHADE, TOTAL, WHITE, Style
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.race.events import (
    DamageTaken,
    DriveThrough,
    PitStop,
    Retirement,
    StartingTyres,
    TroubleRoll,
)
from fnexx.race.rules.length import pit_turns
from fnexx.race.setup import Venue
from fnexx.race.timeline import Stint, Timeline
from fnexx.views.tyres import TyreMark

_NAME, _FIXED = 3, 4
"""The driver's column, and how many come before the first turn."""
_HEADER_ROW, _WEATHER_ROW, _SAFETY_CAR_ROW, _FIRST_ROW = 2, 3, 4, 5
_NARROWEST_TURN = 17.5
_MARKS: dict[object, dict[str, object]] = {
    PitStop: {"fill": INK, "colour": WHITE, "bold": True},
    DriveThrough: {"border": "strong"},
    TroubleRoll: {"underline": True, "bold": True},
    "lapped": {"italic": True},
}


class _Boxes:
    """What a race's completed turns put in each car's row."""

    def __init__(self, timeline: Timeline, tyres: Mapping[str, TyreMark]) -> None:
        self._timeline, self._tyres = timeline, tyres
        self._kinds: dict[tuple[int | None, int], set[object]] = defaultdict(set)
        for event in timeline.events:
            self._kinds[event.car, event.turn].add(type(event))
        for board in timeline.boards:
            for car in board.laps_down:
                self._kinds[car, board.turn].add("lapped")

    def turn(self, car: Car, turn: int, style: Style) -> tuple[Content, Style]:
        if car.index is None or turn > self._timeline.turns:
            return None, style
        kinds = self._kinds[car.index, turn]
        for kind, changes in _MARKS.items():
            if kind in kinds:
                style = style.but(**changes)
        if Retirement in kinds:
            return "×", style.but(bold=True, underline=False)
        return self._timeline.boards[turn].position(car.index), style

    def starting_value(self, car: Car) -> int | None:
        starts = self._timeline.of_kind(StartingTyres)
        return next((event.value for event in starts if event.car == car.index), None)

    def tyres(self, car: Car) -> str:
        stints = [] if car.index is None else self._timeline.stints.get(car.index, [])
        return ", ".join(map(self._stint, stints))

    def _stint(self, stint: Stint) -> str:
        letters = self._tyres[stint.compound].letters
        return (
            f"{letters}{':' * letters[-1].isdigit()}{stint.first}" if stint.first > 1 else letters
        )

    def damage(self, car: Car) -> str:
        hits = (e for e in self._timeline.of_kind(DamageTaken) if e.car == car.index)
        return ", ".join(f"{'B' if hit.body else 'M'}{hit.amount}" for hit in hits)


def write(page: Page, card: RaceCard, venue: Venue, grid: GridPage) -> None:
    timeline = Timeline(card.events)
    cars, boxes, last = card.starters, _Boxes(timeline, card.tyres), _FIXED + venue.turns + 2
    texts = [{_NAME: car.name, last - 1: boxes.tyres(car), last: boxes.damage(car)} for car in cars]
    _set_columns(page, venue.turns, texts)
    is_open = pit_turns(venue, card.rules)
    turns = {
        n: CENTRE if n in is_open else CENTRE.but(fill=SHADE) for n in range(1, venue.turns + 1)
    }
    _write_head(page, card, timeline, turns)
    rows = range(_FIRST_ROW, _FIRST_ROW + len(cars))
    frame = Frame(page, rows, last, wording.chart_notes(card))
    frame.write_words(texts, CENTRE)
    for row, car in zip(rows, cars, strict=True):
        slot = grid.slot(car) if card.sprint else grid.link(car, "grid")
        page.write_row(row, 1, [slot, car.number], CENTRE)
        # A sprint's tyres and weather are its own, so the first page's values do not hold.
        value = boxes.starting_value(car) if card.sprint else grid.link(car, "value")
        page.write(row, _FIXED, value, TOTAL)
        for turn, style in turns.items():
            page.write(row, _FIXED + turn, *boxes.turn(car, turn, style))
    page.sheet.freeze_panes = address(_FIRST_ROW, _FIXED + 1)
    frame.finish(repeated_columns=_FIXED)


def _set_columns(page: Page, turns: int, texts: list[dict[int, str]]) -> None:
    """The turns get what the words leave, and the words yield if that is too little."""
    numbers, damage = [27, 25, 33], 47
    room = page.paper.width - sum(numbers) - damage
    for_words = max(room - turns * _NARROWEST_TURN, 140)
    tyres = column_width((row[_FIXED + turns + 1] for row in texts), 70, 0.42 * for_words)
    name = column_width((row[_NAME] for row in texts), 80, min(for_words - tyres, 190))
    each = max((room - name - tyres) / turns, _NARROWEST_TURN)
    page.set_columns([*numbers[:2], name, numbers[2], *[each] * turns, tyres, damage])


def _write_head(page: Page, card: RaceCard, timeline: Timeline, turns: dict[int, Style]) -> None:
    after = _FIXED + len(turns) + 1
    page.title(wording.page_title(card, _("Turn by turn")), after + 1)
    page.header(_HEADER_ROW, 1, [_("Grid"), _("No."), _("Driver")])
    page.write(_HEADER_ROW, _FIXED, pgettext("driving value", "Value"), HEADER)
    page.write(_HEADER_ROW, after, _("Tyres"), HEADER, down=3)
    page.write(_HEADER_ROW, after + 1, _("Damage"), HEADER, down=3)
    page.write(_WEATHER_ROW, 1, _("Weather"), HEADER.but(align="right"), across=_FIXED)
    page.write(_SAFETY_CAR_ROW, 1, _("Safety car"), HEADER.but(align="right"), across=_FIXED)
    every = card.rules.weather.change_every
    for turn, style in turns.items():
        column = _FIXED + turn
        page.write(_HEADER_ROW, column, turn, TOTAL.but(fill=style.fill or TOTAL.fill))
        is_rolled = turn == 1 or (every and (turn - 1) % every == 0)
        board = timeline.boards[turn] if turn <= timeline.turns else None
        weather = wording.weather_letter(board.weather) if board else None
        page.write(
            _WEATHER_ROW, column, weather, style.but(border="strong") if is_rolled else style
        )
        page.write(_SAFETY_CAR_ROW, column, "●" if board and board.safety_car else None, style)
    for row in (_WEATHER_ROW, _SAFETY_CAR_ROW):
        page.grow(row, 15)

"""The chart of cars by turns, filled in as far as the race has gone."""

from collections.abc import Iterable, Mapping

from fnexx.common.i18n import _, pgettext
from fnexx.exporting.workbooks import stamp
from fnexx.exporting.workbooks.pages import Content, Page, address, area
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.chart_values import ValueColumns
from fnexx.exporting.workbooks.race_sheet.grid_page import GridPage
from fnexx.exporting.workbooks.race_sheet.layout import Frame, is_weather_rolled, turn_styles
from fnexx.exporting.workbooks.race_sheet.progress import RETIRED, Mark, Progress, Run
from fnexx.exporting.workbooks.race_sheet.team_sheet import TeamSheet
from fnexx.exporting.workbooks.styles import CENTRE, HEADER, INK, TOTAL, WHITE, Style
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.exporting.workbooks.workbook import TEXT
from fnexx.race.setup import Venue

_GRID, _NUMBER, _NAME = 1, 2, 3
_KEY_ROW, _HEADER_ROW, _WEATHER_ROW, _SAFETY_CAR_ROW = 2, 3, 4, 5
_NARROWEST_TURN = 16.5
_WRAPPED_ROWS = 3
"""In so many, the longest tyres and damage may take a second line to save width."""
# As text, or Excel would make a date of "3, 12".
_TYPED = CENTRE.but(format=TEXT)
_LOOKS: dict[Mark, dict[str, object]] = {
    "stop": {"fill": INK, "colour": WHITE, "bold": True},
    "drive-through": {"border": "strong"},
    "trouble": {"underline": True, "bold": True},
    "lapped": {"italic": True},
}


def write(
    page: Page, card: RaceCard, venue: Venue, grid: GridPage, team_sheet: TeamSheet | None
) -> str:
    """Returns the cells that an import reads."""
    values = ValueColumns(card, venue, grid, team_sheet, _NAME + 1)
    return _Chart(page, card, venue, values).write(grid)


class _Chart:
    def __init__(self, page: Page, card: RaceCard, venue: Venue, values: ValueColumns) -> None:
        self._page, self._card, self._venue, self._values = page, card, venue, values
        self._progress, self._turns = Progress(card), turn_styles(venue, card.rules)
        self._tyres, self._damage, self._id, self._starting_tyre = (
            values.last + venue.turns + n for n in (1, 2, 3, 4)
        )
        first = max(_SAFETY_CAR_ROW + 1, _WEATHER_ROW + len(card.makers))
        self._rows = range(first, first + len(card.starters))
        self._names = [card.entrants[car.driver_id].short for car in card.starters]
        self._labels = [pgettext("narrow column", "Grid"), _("No."), _("Driver")]
        self._damage_label = pgettext("narrow column", "Damage")

    def write(self, grid: GridPage) -> str:
        page, card, rows, values = self._page, self._card, self._rows, self._values
        self._set_columns()
        spans = page.break_across(values.last, self._damage)
        for span in spans or [range(1, self._damage + 1)]:
            page.title(wording.page_title(card, _("Turn by turn")), len(span), span.start)
        self._write_head()
        for row, car in zip(rows, card.starters, strict=True):
            page.write_row(row, _GRID, [grid.slot(car), car.number], [CENTRE, TOTAL])
            self._write_run(row, self._progress.runs[car.driver_id])
            page.write(row, self._id, car.driver_id)
        values.write(page, rows, self._starting_tyre)
        is_marked = any(run.marks for run in self._progress.runs.values())
        frame = Frame(
            page,
            rows,
            self._starting_tyre,
            [*values.notes(), *wording.chart_notes(card, self._venue, is_marked)],
        )
        frame.write_words([{_NAME: name} for name in self._names])
        page.sheet.freeze_panes = address(rows.start, values.last + 1)
        frame.finish(repeated_columns=values.last, spans=spans)
        return page.ref(area(_KEY_ROW, 1, rows[-1], self._id, fixed=True))

    def _set_columns(self) -> None:
        """Room to spare goes to the tyres, the names and the damage, then to the turns."""
        runs, count = self._progress.runs.values(), len(self._turns)
        numbers = [column_width([label], 21, 40) - 1 for label in self._labels[:_NUMBER]]
        stops = sorted((_listed(run.tyres) or "" for run in runs), key=len)
        hits = sorted((_listed(run.damage) or "" for run in runs), key=len)
        least = [
            column_width(stops[:-_WRAPPED_ROWS], 56, 129),
            column_width(self._names, 60, 88),
            column_width([self._damage_label, *hits[:-_WRAPPED_ROWS]], 30, 69),
        ]
        wanted = [
            column_width(stops, 80, 130),
            column_width(self._names, 80, 130),
            column_width([self._damage_label, *hits], 45, 70),
        ]
        spare = self._page.paper.width - sum([*numbers, *self._values.widths, *least])
        spare -= count * _NARROWEST_TURN
        share = min(max(spare, 0) / (sum(wanted) - sum(least)), 1)
        tyres, name, damage = words = [
            low + share * (high - low) for low, high in zip(least, wanted, strict=True)
        ]
        each = _NARROWEST_TURN + max(spare - sum(words) + sum(least), 0) / count
        widths = [*numbers, name, *self._values.widths, *[each] * count, tyres, damage]
        self._page.set_columns([*widths, 0, 0])

    def _write_head(self) -> None:
        page, card, values, depth = self._page, self._card, self._values, self._rows.start
        keys = {_GRID: "grid", _NAME: "driver", **values.keys}
        keys |= {values.last + turn: f"turn {turn}" for turn in self._turns}
        page.keys(_KEY_ROW, keys | {self._tyres: "tyres", self._damage: "damage", self._id: "id"})
        ids = {_WEATHER_ROW: stamp.WEATHER_ROW, _SAFETY_CAR_ROW: stamp.SAFETY_CAR_ROW}
        for row in range(_HEADER_ROW, depth):
            page.write(row, self._id, ids.get(row, stamp.HEADER_ROW))
        page.header(_HEADER_ROW, 1, [*self._labels, *(label or None for label in values.labels)])
        for column, label in ((self._tyres, _("Tyres")), (self._damage, self._damage_label)):
            page.write(_HEADER_ROW, column, label, HEADER, down=depth - _HEADER_ROW)
        values.write_lives(page, _WEATHER_ROW)
        for row, label in ((_WEATHER_ROW, _("Weather")), (_SAFETY_CAR_ROW, "SC")):
            page.write(row, values.wet, label, TOTAL.but(align="right"), across=2)
            page.grow(row, 15)
        for turn, style in self._turns.items():
            column, weather = values.last + turn, self._progress.weather.get(turn)
            page.write(_HEADER_ROW, column, turn, TOTAL.but(fill=style.fill or TOTAL.fill))
            framed = style.but(border="strong") if is_weather_rolled(turn, card.rules) else style
            page.write(_WEATHER_ROW, column, weather and wording.weather_letter(weather), framed)
            mark = "●" if turn in self._progress.safety_car else None
            page.write(_SAFETY_CAR_ROW, column, mark, style)

    def _write_run(self, row: int, run: Run) -> None:
        for turn, style in self._turns.items():
            box: Content = run.boxes.get(turn)
            look = _marked(style, run.marks, turn)
            if box == RETIRED:
                look = look.but(bold=True, underline=False)
            self._page.write(row, self._values.last + turn, box, look)
        # Never cut short, since an import reads them.
        self._page.write_row(row, self._tyres, [_listed(run.tyres), _listed(run.damage)], _TYPED)


def _marked(style: Style, marks: Mapping[int, set[Mark]], turn: int) -> Style:
    for mark in marks.get(turn, ()):
        style = style.but(**_LOOKS[mark])
    return style


def _listed(items: Iterable[str]) -> str | None:
    return ", ".join(items) or None

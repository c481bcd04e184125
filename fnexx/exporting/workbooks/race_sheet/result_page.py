"""The result box, which an import reads, and the race's incidents beside it."""

from fnexx.common.i18n import _
from fnexx.common.names import local_name
from fnexx.exporting.workbooks.pages import Content, Page, address, area
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.layout import Frame, name_widths, widest_names
from fnexx.exporting.workbooks.styles import CENTRE, HEADER, INPUT, NOTE
from fnexx.exporting.workbooks.typeset import column_width, line_count, text_height
from fnexx.exporting.workbooks.workbook import choose_from
from fnexx.league.roster import fields
from fnexx.race.events import PitStop
from fnexx.race.outcome import STATUSES
from fnexx.season.results import Placing
from fnexx.views.results import result_heading, result_notes
from fnexx.views.story import race_story
from fnexx.views.words import laps_text, status_name

_FIELDS = ("driver", "team", "grid", "position", "status", "fastest_lap")
_POSITION, _STATUS, _FASTEST_LAP, _ID, _INCIDENTS = 4, 5, 6, 7, 9
_HEADER_ROW = 2
_ROUNDING = 0.01


def write(page: Page, card: RaceCard) -> str:
    """Returns the box's cells, header included, as a defined name refers to them."""
    season, lines = card.season, _lines(card)
    status = column_width(map(status_name, STATUSES), 80, 100)
    wanted = max(sum(widest_names(card.cars, 150)), 220)
    box = [*name_widths(card.cars, wanted), 42, 44, status, 52, 0, 12]
    page.set_columns([*box, page.paper.width - sum(box)])
    page.title(wording.page_title(card, result_heading(card.sprint)), _INCIDENTS)
    page.header(_HEADER_ROW, 1, [*(_(fields.RESULTS.field(f).label) for f in _FIELDS), "id"])
    page.write(_HEADER_ROW, _INCIDENTS, _("Incidents"), HEADER)
    rows = range(_HEADER_ROW + 1, _HEADER_ROW + 1 + len(lines))
    frame = Frame(page, rows, _INCIDENTS, wording.result_notes(card))
    names = [
        {
            1: local_name(season.drivers[line.driver_id]),
            2: season.shown("teams", line.team_id) or "",
        }
        for line in lines
    ]
    frame.write_words(names)
    for row, line in zip(rows, lines, strict=True):
        _write_line(page, row, line, is_run=card.result is not None)
    _guide_typing(page, rows)
    told = _incidents(card)
    frame.finish(wanted_height=_height(page, told))
    _write_incidents(page, told, rows)
    return page.ref(area(_HEADER_ROW, 1, rows[-1], _ID, fixed=True))


def _lines(card: RaceCard) -> list[Placing]:
    if card.result:
        return list(card.result.placings)
    return [
        Placing(
            car.driver_id,
            car.entry.team_id if car.entry else None,
            position=None,
            status="finished" if car.qualified else "dnq",
            grid=car.grid,
        )
        for car in card.cars
    ]


def _write_line(page: Page, row: int, line: Placing, is_run: bool) -> None:
    status = status_name(line.status) if is_run or not line.started else None
    cells: list[Content] = [
        line.grid,
        line.position,
        status,
        _("yes") if line.fastest_lap else None,
    ]
    status_style = CENTRE
    if line.laps_down:
        # Only in the format, so that an import still reads a plain status.
        status_style = CENTRE.but(format=f'@" {laps_text(line.laps_down)}"')
    styles = [CENTRE, (CENTRE if is_run else INPUT).but(bold=True), status_style, CENTRE, CENTRE]
    page.write_row(row, 3, [*cells, line.driver_id], styles)


def _guide_typing(page: Page, rows: range) -> None:
    def column(number: int, fixed: bool = False) -> str:
        return area(rows[0], number, rows[-1], number, fixed)

    choose_from(page.sheet, column(_STATUS), [*map(status_name, STATUSES)], only=False)
    choose_from(page.sheet, column(_FASTEST_LAP), [_("yes")], only=False)
    first = address(rows[0], _POSITION)
    given_twice = f"AND(ISNUMBER({first}),COUNTIF({column(_POSITION, fixed=True)},{first})>1)"
    page.highlight(column(_POSITION), given_twice, "F8B4B4")


def _write_incidents(page: Page, told: list[str], rows: range) -> None:
    if not told:
        for row in rows:
            page.write(row, _INCIDENTS, None, NOTE.but(border="under"))
        return
    # Beside a small field, they run on into the gap below it.
    last = rows.stop if _height(page, told) > page.height(rows[0], rows[-1]) else rows[-1]
    shown = told
    while len(told) > 1 and _height(page, shown) > page.height(rows[0], last) + _ROUNDING:
        told = told[:-1]
        shown = [*told, _("The race's log has the rest.")]
    style = NOTE.but(border="box")
    page.write(rows[0], _INCIDENTS, "\n".join(shown), style, down=last - rows[0] + 1)


def _height(page: Page, incidents: list[str]) -> float:
    return text_height(line_count("\n".join(incidents), page.width(_INCIDENTS, _INCIDENTS)))


def _incidents(card: RaceCard) -> list[str]:
    told = result_notes(card.season, card.number, card.sprint) if card.result else []
    if card.race and any(event.turn for event in card.events):
        # The chart has the stops.
        events = [event for event in card.events if not isinstance(event, PitStop)]
        told += race_story(events, card.race.setup, card.season.car_names(card.race.setup))
    return told

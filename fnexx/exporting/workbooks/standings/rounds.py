"""A race's tab: its result beside its qualifying, then the positions turn by turn."""

from fnexx.common.i18n import _
from fnexx.common.table import Column, Table
from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.standings import charts
from fnexx.exporting.workbooks.standings.layout import SeasonLayout
from fnexx.exporting.workbooks.styles import BODY, CENTRE, HEADING, NOTE
from fnexx.exporting.workbooks.tables import table_widths, write_table
from fnexx.league.races.log import LoggedRace
from fnexx.race.paper import PaperRace
from fnexx.season.results import RaceKey
from fnexx.views.results import (
    qualifying_table,
    result_heading,
    result_notes,
    result_table,
    round_title,
)

Recorded = LoggedRace | PaperRace

_GAP = 14


def write(page: Page, layout: SeasonLayout, key: RaceKey, race: Recorded | None) -> None:
    season, is_run = layout.season, key in layout.season.scored
    tables = {} if key.sprint else {_("Qualifying"): _qualifying(layout, key.round, race)}
    if is_run:
        tables = {result_heading(key.sprint): result_table(season, *key)} | tables
    tables = {heading: table for heading, table in tables.items() if table.rows}
    widths = table_widths(list(tables.values()), page.paper.width, _GAP)
    page.set_columns(widths)
    page.title(round_title(season, *key), last := len(widths))
    left, bottom = 1, 3
    for heading, table in tables.items():
        page.write(2, left, heading, HEADING, across=len(table.columns))
        bottom = max(bottom, write_table(page, 3, left, table))
        left += len(table.columns) + 1
    notes = result_notes(season, *key) if is_run else []
    for row, note in enumerate(notes, bottom + 1):
        page.write(row, 1, note, NOTE, across=last)
    end = bottom + len(notes)
    page.stretch(range(4, bottom + 1), end + 1, most=17)
    if is_run and race and race.timeline.turns:
        end = _chart_positions(page, layout, key, race, end + 1, last)
    page.finish(end, last, repeat=(1, 0))


def _qualifying(layout: SeasonLayout, number: int, race: Recorded | None) -> Table:
    """An imported round may have only its grid. Teams are left to the result, once there is one."""
    if race and any(line.attempts for line in race.grid):
        table = qualifying_table(layout.season, number)
        if number not in layout.season.results:
            return table
        return Table([column for column in table.columns if column.key != "team"], table.rows)
    rows = [row for row in result_table(layout.season, number).rows if row["grid"]]
    columns = [Column("grid", _("Pos")), Column("driver", _("Driver"))]
    return Table(columns, sorted(rows, key=lambda row: row["grid"]))


def _chart_positions(
    page: Page, layout: SeasonLayout, key: RaceKey, race: Recorded, top: int, last: int
) -> int:
    """A second page for the chart, whose figures lie to the right, unprinted."""
    drivers, teams = race.ids("drivers"), race.ids("teams")
    cars = {driver: car for car, driver in enumerate(drivers)}
    places = {car: known for car in cars.values() if (known := race.timeline.places(car))}
    finishers = (cars.get(line.driver_id) for line in layout.season.scored[key].placings)
    order = [car for car in finishers if car in places]
    if not order:
        return top - 1
    steps, left = 1 + max(map(max, places.values())), last + 2
    page.set_columns([30, layout.name_width("drivers", most=1000), *[22] * steps], first=last + 1)
    page.write(2, left, _("Positions turn by turn"), HEADING, across=steps + 1)
    page.header(3, left, [_("Driver"), *range(steps)])
    for row, car in enumerate(order, start=4):
        page.write(row, left, layout.name("drivers", drivers[car]), BODY)
        page.write_row(row, left + 1, map(places[car].get, range(max(places[car]) + 1)), CENTRE)
    liveries = [layout.liveries[teams[car]] for car in order]
    titles = (_("Positions turn by turn"), _("Turn (0 is the grid)"))
    chart = charts.line_chart(page, 3, left, steps, liveries, titles)
    chart.display_blanks = "span"  # a paper chart may leave turns out
    scale = chart.y_axis.scaling
    scale.orientation, scale.min, scale.max = "maxMin", 1, max(len(order), 2)
    chart.y_axis.majorUnit = 1 + len(order) // 40
    chart.x_axis.tickLblPos, chart.x_axis.crosses = "nextTo", "max"
    page.break_before(top)
    # Two rows, since one can be only 409 points high.
    height = page.paper.height - 60
    for row in (top, top + 1):
        page.grow(row, height / 2)
    charts.place(page, chart, top, page.width(1, last) - 50, height - 8)
    return top + 1

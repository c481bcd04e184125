"""The two season grids: a row a car, a column a round."""

from collections.abc import Sequence
from itertools import groupby

from fnexx.common.i18n import _, sentences
from fnexx.exporting.workbooks import typeset
from fnexx.exporting.workbooks.pages import Page, address, area
from fnexx.exporting.workbooks.standings.layout import (
    FIRST_ROUND_COLUMN,
    FIRST_ROW,
    SeasonLayout,
    noun,
)
from fnexx.exporting.workbooks.standings.points import Ledger
from fnexx.exporting.workbooks.styles import BODY, CENTRE, HEADER, NOTE, TOTAL, Style
from fnexx.exporting.workbooks.workbook import Formula
from fnexx.season.results import Placing, RaceKey
from fnexx.season.standings import Championship, Standing, scale
from fnexx.views.results import race_heading, result_notes
from fnexx.views.standings import StandingsView
from fnexx.views.words import finish_mark, retired_mark

_WIN, _PODIUM, _SCORED, _RETIRED, _ABSENT = "FFD966", "F8E8C0", "D5EFD0", "E6D5F2", "D9D9D9"
_NARROWEST = 440


def write_drivers(page: Page, layout: SeasonLayout, ledger: Ledger) -> None:
    table = layout.tables["drivers"]
    teams = [layout.teams_of(standing) for standing in table]
    _head(page, layout, "drivers", _("Team"), typeset.column_width(teams, 60, 125))
    for row, (standing, team) in enumerate(zip(table, teams, strict=True), FIRST_ROW):
        who = (standing.position, layout.name("drivers", standing.id), team)
        page.write_row(row, 1, who, [CENTRE, BODY, BODY])
        for race, column in layout.columns.items():
            line = layout.placings.get((standing.id, race))
            style = _marked(line, race, standing)
            page.write(row, column, line and finish_mark(line), style)
        page.write(row, _total_column(layout), ledger.total("drivers", standing), TOTAL)
    rows = range(FIRST_ROW, FIRST_ROW + len(table))
    _foot(page, layout, "drivers", rows, rows.stop - 1)


def write_teams(page: Page, layout: SeasonLayout, ledger: Ledger, drivers: Page) -> None:
    table = layout.tables["teams"]
    engines = [layout.name("engines", layout.season.teams[row.id].engine_id) for row in table]
    width = typeset.column_width(engines, 60, 125) if any(engines) else 0
    _head(page, layout, "teams", _("Engine"), width)
    row, tops = FIRST_ROW, []
    for standing, engine in zip(table, engines, strict=True):
        tops.append(row)
        cars = _write_cars(page, layout, standing, row, drivers)
        name = BODY.but(lines=cars) if cars > 1 else BODY
        page.write(row, 1, standing.position, CENTRE, down=cars)
        page.write(row, 2, layout.name("teams", standing.id), name, down=cars)
        page.write(row, 3, engine or None, name, down=cars)
        page.write(row, _total_column(layout), ledger.total("teams", standing), TOTAL, down=cars)
        row += cars
    _foot(page, layout, "teams", tops, row - 1)


def _write_cars(page: Page, layout: SeasonLayout, team: Standing, top: int, drivers: Page) -> int:
    """A team's results, linked to its drivers'. Returns the rows that they take."""
    line_ups = {race: layout.line_ups.get((team.id, race), []) for race in layout.columns}
    cars = max([1, *map(len, line_ups.values())])
    for race, column in layout.columns.items():
        for row, driver in enumerate(line_ups[race], top):
            source = drivers.ref(address(layout.driver_rows[driver], column))
            line = layout.placings.get((driver, race))
            link = Formula(f'IF({source}="","",{source})', finish_mark(line) if line else "")
            page.write(row, column, link, _marked(line, race, team))
        for row in range(top + len(line_ups[race]), top + cars):
            page.write(row, column, None, CENTRE)
    return cars


def _marked(line: Placing | None, race: RaceKey, standing: Standing) -> Style:
    """The marks are only the cell's format, so that the position stays a number."""
    if line is None or race.sprint:
        return CENTRE
    pole, dropped = line.on_pole, race.round in standing.dropped
    style = CENTRE.but(bold=pole, underline=pole, italic=line.fastest_lap)
    shape = ("({})" if dropped else "{}") + ('"*"' if line.fastest_lap else "")
    if shape == "{}":
        return style
    return style.but(format=";".join(map(shape.format, ("0", "0", "0", "@"))))


def _total_column(layout: SeasonLayout) -> int:
    return FIRST_ROUND_COLUMN + len(layout.columns)


def _head(page: Page, layout: SeasonLayout, which: Championship, label: str, width: float) -> None:
    last, rounds = _total_column(layout), len(layout.columns)
    fixed = [26, layout.name_width(which), width]
    each = min(max((page.paper.width - sum(fixed) - 44) / max(rounds, 1), 26), 34)
    # A short calendar would leave no room for the title.
    fixed[1] = max(fixed[1], _NARROWEST - fixed[0] - fixed[2] - each * rounds - 44)
    page.set_columns([*fixed, *[each] * rounds, 44])
    page.title(layout.title(_("Drivers") if which == "drivers" else _("Teams")), last)
    for column, text in ((1, _("Pos")), (2, noun(which)), (3, label), (last, _("Points"))):
        page.write(2, column, text, HEADER, down=2)
    for race, column in layout.columns.items():
        name = _("Sprint") if race.sprint else layout.season.race_name(race.round)
        turned = HEADER.but(rotated=True, vertical="bottom")
        page.write(2, column, typeset.shortened(name, 115, 1), turned)
        page.write(3, column, race_heading(race), HEADER.but(bold=True))
    page.sheet.freeze_panes = address(FIRST_ROW, FIRST_ROUND_COLUMN)


def _foot(
    page: Page, layout: SeasonLayout, which: Championship, tops: Sequence[int], bottom: int
) -> None:
    """`tops` has each driver's or team's first row."""
    last = _total_column(layout)
    _colour_results(page, layout, bottom)
    page.grow(bottom + 1, 5)
    _key(page, bottom + 2, last)
    marks = _("Underlined: pole position. With *: fastest lap.")
    if any(standing.dropped for standing in layout.tables[which]):
        marks = sentences(marks, _("In brackets: a dropped score."))
    if which == "teams" and (cars := layout.season.rules.points.team_cars):
        marks = sentences(
            marks, _("Cars that score in each race: the best {count}.").format(count=cars)
        )
    notes = [sentences(marks, *StandingsView(layout.season, which).title_lines()), *_notes(layout)]
    for row, note in enumerate(notes, bottom + 3):
        page.write(row, 1, note, NOTE, across=last)
    end = bottom + 2 + len(notes)
    page.stretch(range(FIRST_ROW, bottom + 1), end, most=18)
    if not page.fits(end, last):
        page.break_evenly(tops, bottom)
    page.finish(end, last, repeat=(3, 2))


def _notes(layout: SeasonLayout) -> Sequence[str]:
    return [
        f"{layout.race_name(race)}: {'; '.join(notes)}"
        for race in layout.season.scored
        if (notes := result_notes(layout.season, *race))
    ]


def _key(page: Page, row: int, last: int) -> None:
    key = [
        (_("Win"), _WIN),
        (_("Podium"), _PODIUM),
        (_("Points finishes"), _SCORED),
        (_("Retired"), _RETIRED),
        ("DSQ DNS DNQ NC", _ABSENT),
    ]
    column = 2
    for label, colour in key:
        if column < last and not page.width(column, column):
            column += 1
        across = 1 if column < FIRST_ROUND_COLUMN else 4
        if column + across - 1 <= last:
            page.write(row, column, label, CENTRE.but(fill=colour), across=across)
        column += across


def _colour_results(page: Page, layout: SeasonLayout, bottom: int) -> None:
    """As conditions, so that the colours follow a position that the user types."""
    if bottom < FIRST_ROW:
        return
    for sprint, run in groupby(layout.columns, key=lambda race: race.sprint):
        columns = [layout.columns[race] for race in run]
        cell = address(FIRST_ROW, columns[0])
        scoring = sum(points > 0 for points in scale(layout.season.rules.points, sprint).table)
        honours = {_WIN: f"{cell}=1", _PODIUM: f"AND(ISNUMBER({cell}),{cell}<=3)"}
        conditions = ({} if sprint else honours) | {
            _SCORED: f"AND(ISNUMBER({cell}),{cell}<={scoring})",
            _RETIRED: f'{cell}="{retired_mark()}"',
            _ABSENT: f'AND(ISTEXT({cell}),{cell}<>"")',
        }
        for colour, condition in conditions.items():
            page.highlight(area(FIRST_ROW, columns[0], bottom, columns[-1]), condition, colour)

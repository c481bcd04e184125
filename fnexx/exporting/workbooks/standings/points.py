"""The Points tab, which turns the drivers' grid into points a round, and the race they make."""

from itertools import groupby, zip_longest

from fnexx.common.i18n import _
from fnexx.common.table import plain
from fnexx.exporting.workbooks.pages import Page, address, area
from fnexx.exporting.workbooks.standings import charts
from fnexx.exporting.workbooks.standings.layout import CHAMPIONSHIPS, SeasonLayout, noun
from fnexx.exporting.workbooks.styles import BODY, CENTRE, HEADER, HEADING, NOTE, TOTAL
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.exporting.workbooks.workbook import Formula
from fnexx.season.results import RaceKey
from fnexx.season.standings import Championship, Standing, scale, season_parts, tidy
from fnexx.views.results import race_heading

_SCORE = CENTRE.but(format="General;-General;")
_FACTOR_ROW, _SCALE_ROW, _FIRST_COLUMN = 4, 5, 2
_CHART_LINES = 10
_CHART_ROW, _CHART_HEIGHT = 2, 400


class Ledger:
    """Knows where everyone's points are, so that other tabs can add them up."""

    def __init__(self, page: Page, layout: SeasonLayout) -> None:
        self._page, self._layout = page, layout
        self._system = layout.season.rules.points
        # Sprints come last, so that the scores that can be dropped stand side by side.
        races = sorted(layout.columns, key=lambda race: race.sprint)
        self._columns = {race: column for column, race in enumerate(races, _FIRST_COLUMN)}
        self._deducted_column = _FIRST_COLUMN + len(self._columns)
        self._total_column = self._deducted_column + 1 + layout.has_awards
        self._scale_column = self._total_column + 2
        self._scales = [self._system.table]
        if any(race.sprint for race in races):
            self._scales.append(self._system.sprint)
        self._tops = {"drivers": _FACTOR_ROW + 1}
        self._tops["teams"] = self._tops["drivers"] + len(layout.tables["drivers"]) + 1
        self._rows = {
            (which, standing.id): row
            for which in CHAMPIONSHIPS
            for row, standing in enumerate(layout.tables[which], self._tops[which] + 1)
        }

    def total(self, which: Championship, standing: Standing, after: int | None = None) -> Formula:
        """Someone's points in all or, given their standing as it was then, after a round."""
        row = self._rows[which, standing.id]
        races = [race for race in self._columns if after is None or race.round <= after]
        if not races:
            return Formula("0", 0)
        terms = []
        for best, rounds in season_parts(self._system, which):
            part = [race for race in races if race.round in rounds and not race.sprint]
            races = [race for race in races if race not in part]
            terms += [self._sum(row, part, best)] if part else []
        terms += [self._sum(row, [*run]) for _kind, run in groupby(races, lambda r: r.sprint)]
        text = "+".join(terms)
        if after is None:
            text += f"-{self._page.ref(address(row, self._deducted_column))}"
            if self._layout.has_awards:
                text += f"+{self._page.ref(address(row, self._deducted_column + 1))}"
        elif by_hand := tidy(standing.awarded - standing.deducted):
            text += f"{by_hand:+}"
        return Formula(text, standing.points)

    def _sum(self, row: int, races: list[RaceKey], best: int = 0) -> str:
        first, last = self._columns[races[0]], self._columns[races[-1]]
        scores = self._page.ref(area(row, first, row, last, fixed=True))
        return _largest(scores, best) if 0 < best < len(races) else f"SUM({scores})"

    def write(self, grid: Page) -> None:
        page, layout, last = self._page, self._layout, self._scale_column + len(self._scales)
        standings = [row for which in CHAMPIONSHIPS for row in layout.tables[which]]
        scores = (f"({plain(score)})" for row in standings for score in row.scores.values())
        score = column_width(scores, 25, 60)
        name = max(layout.name_width("drivers"), layout.name_width("teams"), 100)
        sums = [_("Deducted"), *[_("Awarded")] * layout.has_awards, _("Points")]
        widths = [*[52] * len(sums[1:]), 46, 12, 46, *[46, 58][: len(self._scales)]]
        page.set_columns([name, *[score] * len(self._columns), *widths])
        page.title(layout.title(_("Points")), last)
        note = _("Worked out from the positions on the {sheet} tab and the points table here.")
        page.write(2, 1, note.format(sheet=grid.sheet.title), NOTE, across=last)
        page.header(3, 1, [_("Round"), *map(race_heading, self._columns), *sums])
        factors = [layout.season.factor(*race) for race in self._columns]
        page.write_row(_FACTOR_ROW, 1, [_("Points factor"), *factors, *[None] * len(sums)], CENTRE)
        self._write_scale()
        for which in CHAMPIONSHIPS:
            page.write(self._tops[which], 1, noun(which), HEADING, across=self._total_column)
            for standing in layout.tables[which]:
                self._write_line(which, standing, grid)
        bottom = max(
            [self._tops["teams"], *self._rows.values(), _SCALE_ROW + max(map(len, self._scales))]
        )
        # Drivers who run on to a second page leave room there for the teams.
        drivers_end = self._tops["teams"] - 1
        if page.height(1, drivers_end) <= page.paper.height and not page.fits(bottom, last):
            page.break_before(self._tops["teams"])
        page.sheet.freeze_panes = address(_FACTOR_ROW, _FIRST_COLUMN)
        page.finish(bottom, last, repeat=(3, 1))

    def _write_scale(self) -> None:
        labels = [_("Pos"), _("Points"), _("Sprint")][: 1 + len(self._scales)]
        self._page.write_row(_SCALE_ROW, self._scale_column, labels, HEADER)
        for position, points in enumerate(zip_longest(*self._scales), start=1):
            self._page.write_row(
                _SCALE_ROW + position, self._scale_column, [position, *points], CENTRE
            )

    def _write_line(self, which: Championship, standing: Standing, grid: Page) -> None:
        page, row = self._page, self._rows[which, standing.id]
        page.write(row, 1, self._layout.name(which, standing.id), BODY)
        for race, column in self._columns.items():
            if which == "drivers":
                text = self._driver_score(standing.id, race, grid)
            else:
                text = self._team_score(standing.id, race)
            is_dropped = race.round in standing.dropped and not race.sprint
            score = Formula(text, standing.scores_in(race.sprint).get(race.round, 0))
            page.write(row, column, score, _SCORE.but(format="(General)") if is_dropped else _SCORE)
        page.write(row, self._deducted_column, standing.deducted, _SCORE)
        if self._layout.has_awards:
            page.write(row, self._deducted_column + 1, standing.awarded, _SCORE)
        page.write(row, self._total_column, self.total(which, standing), TOTAL)

    def _driver_score(self, driver: int, race: RaceKey, grid: Page) -> str:
        layout, system, left = self._layout, scale(self._system, race.sprint), self._scale_column
        top, bottom = _SCALE_ROW + 1, _SCALE_ROW + len(system.table)
        columns = (left, left + 1 + race.sprint)
        places, points = (area(top, c, bottom, c, fixed=True) for c in columns)
        position = grid.ref(address(layout.driver_rows[driver], layout.columns[race]))
        terms = [f"SUMIF({places},{position},{points})"]
        line = layout.placings.get((driver, race))
        if line and line.fastest_lap and system.fastest_lap:
            terms.append(f"IF({terms[0]}>0,{plain(system.fastest_lap)},0)")
        if line and line.on_pole and system.pole:
            terms.append(f'IF({position}="DSQ",0,{plain(system.pole)})')
        earned = terms[0] if len(terms) == 1 else f"({'+'.join(terms)})"
        return f"{earned}*{address(_FACTOR_ROW, self._columns[race], fixed=True)}"

    def _team_score(self, team: int, race: RaceKey) -> str:
        drivers, best = self._layout.line_ups.get((team, race), []), self._system.team_cars
        cars = [address(self._rows["drivers", driver], self._columns[race]) for driver in drivers]
        if not 0 < best < len(cars):
            return "+".join(cars) or "0"
        if best == 1:
            return f"MAX({','.join(cars)})"
        # The cars' rows are not next to each other, so CHOOSE gathers them.
        return _largest(f"CHOOSE({_counting_to(len(cars))},{','.join(cars)})", best)


def _largest(scores: str, count: int) -> str:
    return f"SUMPRODUCT(LARGE({scores},{_counting_to(count)}))"


def _counting_to(count: int) -> str:
    return "{" + ",".join(str(number + 1) for number in range(count)) + "}"


def write_race(page: Page, layout: SeasonLayout, ledger: Ledger) -> None:
    played = layout.season.played
    name = max(map(layout.name_width, CHAMPIONSHIPS))
    steps = len(played) + 1
    each = max(34, (page.paper.width - name) / steps)
    page.set_columns([name, *[each] * steps])
    page.title(layout.title(_("Points race")), steps + 1)
    row = _CHART_ROW
    if played:
        for which in CHAMPIONSHIPS:
            if layout.tables[which]:
                row = _write_chart(page, layout, ledger, which, row)
    else:
        page.write(row, 1, _("The charts begin with the first result."), NOTE, across=steps + 1)
        row += 1
    page.finish(row - 1, steps + 1, repeat=(1, 1))


def _write_chart(
    page: Page, layout: SeasonLayout, ledger: Ledger, which: Championship, top: int
) -> int:
    """A page with the leaders' chart above their totals. Returns the next free row."""
    season, leaders = layout.season, layout.tables[which][:_CHART_LINES]
    if top > _CHART_ROW:
        page.break_before(top)
    page.header(top + 1, 1, [noun(which), 0, *season.played])
    for row, standing in enumerate(leaders, top + 2):
        page.write_row(row, 1, [layout.name(which, standing.id), 0], [BODY, CENTRE])
    for column, number in enumerate(season.played, start=3):
        then = {standing.id: standing for standing in season.standings(which, after=number)}
        for row, standing in enumerate(leaders, top + 2):
            total = ledger.total(which, then.get(standing.id, Standing(standing.id)), number)
            page.write(row, column, total, CENTRE)
    bottom = top + 1 + len(leaders)
    room = page.paper.height - page.height(1, 1) - page.height(top + 1, bottom) - 20
    page.grow(top, height := min(max(room, 200), _CHART_HEIGHT))
    liveries = [layout.liveries[row.team_id if which == "drivers" else row.id] for row in leaders]
    titles = (_("Drivers") if which == "drivers" else _("Teams"), _("Round"))
    chart = charts.line_chart(page, top + 1, 1, len(season.played) + 1, liveries, titles)
    charts.place(page, chart, top, page.paper.width - 50, height - 8)
    return bottom + 1

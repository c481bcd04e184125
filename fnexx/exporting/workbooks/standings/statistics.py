"""The Statistics tab, over the Grands Prix that count for the championship."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict

from fnexx.common.i18n import _
from fnexx.common.table import Column, Table
from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.standings.layout import CHAMPIONSHIPS, SeasonLayout, noun
from fnexx.exporting.workbooks.styles import CENTRE, HEADER, HEADING, NOTE
from fnexx.exporting.workbooks.tables import write_table
from fnexx.league.races.log import LoggedRace
from fnexx.race.paper import PaperRace
from fnexx.season.records import PastSeason, careers, team_mate_duels
from fnexx.season.results import RaceKey
from fnexx.season.standings import Championship
from fnexx.views.words import cause_name

TurnsLed = dict[Championship, Counter[int | None]]

# Pairs grow with the square of a team's size: one team of 200 cars has 19,900.
_MOST_DUELS = 100
_FIGURES, _FIGURE_WIDTH = 8, 56
_RIGHT = _FIGURES + 3
"""The first column of the tables on the right."""


def turns_led(race: LoggedRace | PaperRace) -> TurnsLed | None:
    if (by_car := race.timeline.turns_led()) is None:
        return None
    return {
        which: Counter(map(race.ids(which).__getitem__, by_car.elements()))
        for which in CHAMPIONSHIPS
    }


def write(page: Page, layout: SeasonLayout, led: Mapping[RaceKey, TurnsLed]) -> None:
    season = layout.season
    counting = [result for result in season.results.values() if result.factor]
    past = PastSeason(season.name, season.rules.points, counting, {}, finished=False)
    name = (page.paper.width - _FIGURE_WIDTH * _FIGURES - 14 - 66) / 2
    page.set_columns([name, *[_FIGURE_WIDTH] * _FIGURES, 14, name, 66])
    page.title(layout.title(_("Statistics")), last := _RIGHT + 1)
    if not counting:
        page.write(2, 1, _("The statistics begin with the first result."), NOTE, across=last)
        page.finish(2, last)
        return
    drivers, teams = (_tallies(layout, past, which, led) for which in CHAMPIONSHIPS)
    bottom = max(_section(page, 2, 1, drivers), _section(page, 2, _RIGHT, _causes(past)))
    if any(RaceKey(result.round) not in led for result in counting):
        note = _("Imported rounds add turns led only if they name the leader of every turn.")
        page.write(bottom := bottom + 1, 1, note, NOTE, across=last)
    page.stretch(range(4, bottom + 1), bottom + 2, most=16)
    page.break_before(second_page := bottom + 1)
    duels = _section(page, second_page, 1, teams) + 2
    bottom = _write_duels(page, layout, past, duels)
    if page.height(1, 1) + page.height(second_page, bottom) > page.paper.height:
        page.break_before(duels)
    page.finish(bottom, last, repeat=(1, 0))


def _section(page: Page, top: int, left: int, table: Table) -> int:
    page.write(top, left, table.title, HEADING, across=len(table.columns))
    return write_table(page, top + 1, left, table)


def _tallies(
    layout: SeasonLayout, past: PastSeason, which: Championship, led_in: Mapping[RaceKey, TurnsLed]
) -> Table:
    led = Counter[int | None]()
    for result in past.rounds:
        if race := led_in.get(RaceKey(result.round)):
            led += race[which]
    tallies = {career.id: career for career in careers([past], which)}
    who = which.removesuffix("s")
    rows = [
        asdict(tallies[row.id])
        | {who: layout.name(which, row.id), "best": min(row.finishes, default=None)}
        | {"led": led[row.id]}
        for row in layout.tables[which]
        if row.id in tallies
    ]
    figures = {
        "starts": _("Starts"),
        "wins": _("Wins"),
        "podiums": _("Podiums"),
        "poles": _("Poles"),
        "fastest_laps": _("Fastest laps"),
        "led": _("Turns led"),
        "best": _("Best finish"),
        "retirements": _("Retired"),
    }
    columns = [Column(who, noun(which)), *(Column(*figure) for figure in figures.items())]
    shown = [{name: value or None for name, value in row.items()} for row in rows]
    return Table(columns, shown, _("Drivers") if which == "drivers" else _("Teams"))


def _causes(past: PastSeason) -> Table:
    lines = (line for result in past.rounds for line in result.placings)
    causes = Counter(line.cause for line in lines if line.status == "retired")
    rows = [
        {"cause": cause_name(cause) if cause else _("not recorded"), "cars": count}
        for cause, count in causes.most_common()
    ]
    columns = [Column("cause", _("Cause")), Column("cars", _("Cars"))]
    return Table(columns, rows, _("Retirements by cause"))


def _write_duels(page: Page, layout: SeasonLayout, past: PastSeason, top: int) -> int:
    """Each pair as a scoreboard, with the better placed in the championship on the left."""
    rank = layout.driver_rows
    page.write(top, 1, _("Team-mate duels"), HEADING, across=_FIGURES + 1)
    row = top + 1
    page.write(row, 1, _("Driver"), HEADER)
    for column, across, label in (
        (2, 2, _("On the grid")),
        (4, 2, _("In races")),
        (6, 1, _("Races")),
        (7, 3, _("Team-mate")),
    ):
        page.write(row, column, label, HEADER, across=across)
    duels = sorted(team_mate_duels([past]), key=lambda duel: sorted(rank[d] for d in duel.drivers))
    for row, duel in enumerate(duels[:_MOST_DUELS], top + 2):
        step = 1 if rank[duel.drivers[0]] < rank[duel.drivers[1]] else -1
        first, second = (layout.name("drivers", driver) for driver in duel.drivers[::step])
        page.write(row, 1, first)
        page.write_row(row, 2, [*duel.grid[::step], *duel.race[::step], duel.races], CENTRE)
        page.write(row, 7, second, across=3)
    if len(duels) > _MOST_DUELS:
        note = _("The league's head-to-head records compare any pair that is not listed.")
        page.write(row := row + 1, 1, note, NOTE, across=_FIGURES + 1)
    return row

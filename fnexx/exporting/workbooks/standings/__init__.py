"""The season's standings as a workbook, or as CSV.

The finishing positions in the drivers' grid are the workbook's only input. Points, totals, the
teams' grid and the points race are formulas over them.
"""

from fnexx.common.i18n import _
from fnexx.common.table import Column, Row, Table
from fnexx.exporting.workbooks.pages import Binder, Squeeze
from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.exporting.workbooks.standings import grids, points, rounds, statistics
from fnexx.exporting.workbooks.standings.layout import CHAMPIONSHIPS, FIRST_ROW, SeasonLayout
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import RaceKey
from fnexx.season.standings import Championship, Standing, tidy

# A season grid is better a little small than split: down to 7.5 points to keep its rows together,
# and to 6.6 to keep a driver's rounds on one line.
_SQUEEZE = Squeeze(across=1.25, down=1.1)


def standings_workbook(season: StoredSeason, paper: str = "a4") -> bytes:
    binder, layout = Binder(Stamp.of("standings", season), paper, _SQUEEZE), SeasonLayout(season)
    titles = (_("Drivers"), _("Teams"), _("Points race"), _("Statistics"), _("Points"))
    drivers, teams, points_race, figures, workings = map(binder.add, titles)
    ledger = points.Ledger(workings, layout)
    ledger.write(drivers)
    grids.write_drivers(drivers, layout, ledger)
    grids.write_teams(teams, layout, ledger, drivers)
    points.write_race(points_race, layout, ledger)
    turns_led: dict[RaceKey, statistics.TurnsLed] = {}
    for key, column in layout.columns.items():
        # One race at a time, since a long season's logs and tabs would fill the memory together.
        race = season.recorded(*key)
        if race and (led := statistics.turns_led(race)):
            turns_led[key] = led
        if key in season.scored or (race and race.grid and not key.sprint):
            rounds.write(page := binder.add(layout.race_name(key)), layout, key, race)
            for grid in (drivers, teams):
                grid.link(FIRST_ROW - 1, column, page)
            binder.put_away(page)
    statistics.write(figures, layout, turns_led)
    return binder.to_bytes()


def standings_csv(season: StoredSeason) -> bytes:
    """Both championships in one table. Without a byte order mark, Excel misreads UTF-8."""
    layout = SeasonLayout(season)
    rows = [_csv_row(layout, which, row) for which in CHAMPIONSHIPS for row in layout.tables[which]]
    keys = ("championship", "position", "driver", "team", "points")
    text = Table([Column(key, key) for key in keys], rows).render("csv")
    return f"{text}\n".encode("utf-8-sig")


def _csv_row(layout: SeasonLayout, which: Championship, standing: Standing) -> Row:
    is_driver = which == "drivers"
    row = {
        "championship": which,
        "position": standing.position,
        "driver": layout.name(which, standing.id) if is_driver else None,
        "team": layout.name("teams", standing.team_id if is_driver else standing.id),
        "points": standing.points,
        "wins": standing.finishes[1],
        "dropped": tidy(sum(standing.scores[number] for number in standing.dropped)),
        "deducted": tidy(standing.deducted),
    } | {f"round_{number}": standing.scores.get(number) for number in layout.season.calendar}
    row |= {f"sprint_{n}": standing.sprints.get(n) for n, sprint in layout.columns if sprint}
    return row | ({"awarded": tidy(standing.awarded)} if layout.has_awards else {})

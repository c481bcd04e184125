"""The season's standings as a workbook.

The finishing positions in the drivers' grid are its only input. Points, totals, the teams' grid and
the points race are formulas over them.
"""

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.pages import Binder, Squeeze
from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.exporting.workbooks.standings import grids, points, points_race, rounds, statistics
from fnexx.exporting.workbooks.standings.csv_file import standings_csv
from fnexx.exporting.workbooks.standings.layout import FIRST_ROW, SeasonLayout
from fnexx.league.stored_season import StoredSeason

__all__ = ["standings_csv", "standings_workbook"]

# A season grid is better a little small than split: down to 7.5 points to keep its rows together,
# and to 6.6 to keep a driver's rounds on one line.
_SQUEEZE = Squeeze(across=1.25, down=1.1)


def standings_workbook(season: StoredSeason, paper: str = "a4") -> bytes:
    binder, layout = Binder(Stamp.of("standings", season), paper, _SQUEEZE), SeasonLayout(season)
    titles = (_("Drivers"), _("Teams"), _("Points race"), _("Statistics"), _("Points"))
    drivers, teams, race, figures, workings = map(binder.add, titles)
    ledger = points.Ledger(workings, layout)
    ledger.write(drivers)
    grids.write_drivers(drivers, layout, ledger)
    grids.write_teams(teams, layout, ledger, drivers)
    points_race.write(race, layout, ledger)
    statistics.write(figures, layout)
    for number in season.calendar:
        if number in season.results or number in layout.races:
            rounds.write(page := binder.add(layout.round_name(number)), layout, number)
            for grid in (drivers, teams):
                grid.link(FIRST_ROW - 1, layout.columns[number], page)
    return binder.to_bytes()

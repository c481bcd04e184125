"""What the tabs of the workbook share: who is in which row, and which round in which column."""

from collections import defaultdict
from functools import cached_property

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import RaceKey
from fnexx.season.standings import Championship, Standing
from fnexx.views.cast import team_liveries

CHAMPIONSHIPS: tuple[Championship, ...] = ("drivers", "teams")
FIRST_ROW, FIRST_ROUND_COLUMN = 4, 4
"""Where the results begin in both grids."""


class SeasonLayout:
    def __init__(self, season: StoredSeason) -> None:
        self.season = season
        self.liveries = team_liveries(season)
        self.tables = {which: season.standings(which) for which in CHAMPIONSHIPS}
        self.columns = {race: at for at, race in enumerate(season.races, FIRST_ROUND_COLUMN)}
        self.has_awards = any(row.awarded for table in self.tables.values() for row in table)
        self.driver_rows = {s.id: row for row, s in enumerate(self.tables["drivers"], FIRST_ROW)}
        self.placings = {
            (line.driver_id, race): line
            for race, result in season.scored.items()
            for line in result.placings
        }

    @cached_property
    def line_ups(self) -> dict[tuple[int | None, RaceKey], list[int]]:
        """A team's drivers in a race, best placed first. Races to come get today's."""
        found = defaultdict(list)
        for (driver, race), line in self.placings.items():
            found[line.team_id, race].append(driver)
        for race in self.columns.keys() - self.season.scored.keys():
            for entered in self.season.race_drivers if self.season.remaining else ():
                found[entered.team_id, race].append(entered.id)
        return dict(found)

    def name(self, kind: str, row_id: int | None) -> str:
        return self.season.shown(kind, row_id) or ""

    def name_width(self, which: Championship, most: float = 150) -> float:
        return column_width((self.name(which, row.id) for row in self.tables[which]), 70, most)

    def teams_of(self, driver: Standing) -> str:
        lines = filter(None, (self.placings.get((driver.id, race)) for race in self.columns))
        teams = dict.fromkeys([*(line.team_id for line in lines), driver.team_id])
        return " / ".join(self.name("teams", team) for team in teams if team is not None)

    def race_name(self, race: RaceKey) -> str:
        return _("R{round} {circuit}").format(
            round=race.round, circuit=self.season.race_name(*race)
        )

    def title(self, subject: str) -> str:
        latest, calendar = next(reversed(self.season.scored), None), self.season.calendar
        if not latest:
            title = _("{season}: {subject}, before the first round")
        elif latest.sprint:
            title = _("{season}: {subject}, after the sprint of round {round} of {rounds}")
        else:
            title = _("{season}: {subject}, after round {round} of {rounds}")
        return title.format(
            season=self.season.name,
            subject=subject,
            round=latest and latest.round,
            rounds=max(calendar, default=0),
        )


def noun(which: Championship) -> str:
    return _("Driver") if which == "drivers" else _("Team")

"""What the tabs of the workbook share: who is in which row, and which round in which column."""

from collections import defaultdict
from functools import cached_property

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.league.races.log import LoggedRace
from fnexx.league.stored_season import StoredSeason
from fnexx.race.timeline import Timeline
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
        self.columns = {n: column for column, n in enumerate(season.calendar, FIRST_ROUND_COLUMN)}
        self.driver_rows = {s.id: row for row, s in enumerate(self.tables["drivers"], FIRST_ROW)}
        self.placings = {
            (line.driver_id, number): line
            for number, result in season.results.items()
            for line in result.placings
        }

    @cached_property
    def races(self) -> dict[int, LoggedRace]:
        """The rounds that have a log with a grid."""
        logs = {number: self.season.race(number) for number in self.season.phases}
        return {number: race for number, race in logs.items() if race and race.grid}

    @cached_property
    def timelines(self) -> dict[int, Timeline]:
        return {number: Timeline(race.events) for number, race in self.races.items()}

    @cached_property
    def line_ups(self) -> dict[tuple[int | None, int], list[int]]:
        """A team's drivers in a round, best placed first. Rounds to come get today's."""
        found = defaultdict(list)
        for (driver, number), line in self.placings.items():
            found[line.team_id, number].append(driver)
        for number in self.season.remaining:
            for entered in self.season.race_drivers:
                found[entered.team_id, number].append(entered.id)
        return dict(found)

    def name(self, kind: str, row_id: int | None) -> str:
        return self.season.shown(kind, row_id) or ""

    def name_width(self, which: Championship, most: float = 150) -> float:
        return column_width((self.name(which, row.id) for row in self.tables[which]), 70, most)

    def teams_of(self, driver: Standing) -> str:
        lines = (self.placings[driver.id, number] for number in driver.scores)
        teams = dict.fromkeys([*(line.team_id for line in lines), driver.team_id])
        return " / ".join(self.name("teams", team) for team in teams if team is not None)

    def round_name(self, number: int) -> str:
        circuit = self.season.circuit_name(number)
        return _("R{round} {circuit}").format(round=number, circuit=circuit)

    def title(self, subject: str) -> str:
        played, calendar = self.season.played, self.season.calendar
        if not played:
            title = _("{season}: {subject}, before the first round")
        else:
            title = _("{season}: {subject}, after round {round} of {rounds}")
        return title.format(
            season=self.season.name,
            subject=subject,
            round=max(played, default=0),
            rounds=max(calendar, default=0),
        )


def noun(which: Championship) -> str:
    return _("Driver") if which == "drivers" else _("Team")

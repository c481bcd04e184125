"""The public Python API. Every other module is private, and may change in any release.

Tables come back as lists of dictionaries, with the keys of the matching command's JSON.
"""

import operator
import os
from pathlib import Path
from typing import Any

from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.common.table import Table
from fnexx.league import seasons
from fnexx.league.league import DEFAULT_PATH, League
from fnexx.league.races import racing
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.rulesets import read_rules
from fnexx.season.standings import Championship
from fnexx.views.results import result_table
from fnexx.views.roster import roster_table
from fnexx.views.seasons import seasons_table
from fnexx.views.standings import StandingsView

__all__ = ["LeagueFile", "Refusal", "open_league"]

Rows = list[dict[str, Any]]


def open_league(
    path: str | os.PathLike[str] = DEFAULT_PATH, *, season: str | None = None, create: bool = False
) -> "LeagueFile":
    """Open a league to work on `season`, by default whichever is current at each call."""
    # Absolute, so that a later change of directory cannot lead to another league.
    return LeagueFile(League(Path(path).expanduser().absolute(), _name(season), create))


class LeagueFile:
    """Made by `open_league`. It holds no lock between calls, so there is nothing to close."""

    def __init__(self, league: League) -> None:
        self._league = league

    def seasons(self) -> Rows:
        with self._league.reading_all() as stored:
            return _rows(seasons_table(stored))

    def roster(self, kind: str = "drivers") -> Rows:
        """Drivers, teams, chassis, engines, tyres, circuits or the calendar."""
        if kind not in ROSTER_KINDS:
            raise _unknown(kind, list(ROSTER_KINDS))
        with self._league.reading() as season:
            return _rows(roster_table(season, ROSTER_KINDS[kind]))

    def standings(
        self, championship: Championship = "drivers", *, after: int | None = None
    ) -> Rows:
        if championship not in ("drivers", "teams"):
            raise _unknown(championship, ["drivers", "teams"])
        with self._league.reading() as season:
            return _rows(StandingsView(season, championship, after).table())

    def results(self, round: int) -> Rows:
        with self._league.reading() as season:
            return _rows(result_table(season, round))

    def new_season(
        self,
        name: str,
        *,
        seed: int | None = None,
        source: str | None = None,
        rules: str | os.PathLike[str] | None = None,
    ) -> None:
        """Start a season from the sample league or from `source`, and make it current."""
        ruleset = read_rules(Path(rules)) if rules else None
        seed = None if seed is None else operator.index(seed)  # SQLite takes NumPy's for bytes
        seasons.start(self._league, seasons.NewSeason(name, seed, _name(source), rules=ruleset))

    def race(self) -> Rows:
        """Run the next race, and return its result."""
        return self.results(racing.race(self._league).round)

    def run_season(self, *, until: int | None = None) -> None:
        with self._league.reading() as season:
            name, rounds = season.name, racing.rounds_to_run(season, until)
        for _meeting in racing.run_rounds(self._league, name, rounds):
            pass

    def undo(self) -> str:
        """Returns what was taken back."""
        return self._league.undo().describe()

    def redo(self) -> str:
        return self._league.redo().describe()


def _name(season: object) -> str | None:
    """Seasons are called after years, which a script is apt to give as numbers."""
    return None if season is None else str(season)


def _rows(table: Table) -> Rows:
    return [dict(row) for row in table.rows]


def _unknown(kind: str, known: list[str]) -> Refusal:
    message = _('There is no kind called "{name}". The kinds are: {names}.')
    return Refusal(message.format(name=kind, names=", ".join(known)))

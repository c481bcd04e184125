"""The author's team sheet: a team's ratings, and the driving values that they add up to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fnexx.common.errors import Refusal
from fnexx.common.names import local_name
from fnexx.common.table import Table
from fnexx.league.races.entries import driving_value, turns_in_force
from fnexx.league.races.log import ID_FIELDS
from fnexx.league.roster import fields
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import WEATHERS, Weather
from fnexx.store import tables
from fnexx.views.roster import value_table
from fnexx.views.roster_grid import Grid, grid

_LEFT_OUT = ("name_ja", "team", "nationality", "maker")


class DriverValue(NamedTuple):
    driver: tables.Driver
    terms: Table | None
    """Its last row is the sum. None while there are gaps."""
    gaps: Sequence[Refusal] = ()


class TeamSheet:
    """A choice that the season does not offer gives way to the usual one."""

    def __init__(
        self, season: StoredSeason, team_id: int, circuit_id: int | None, tyre: str, weather: str
    ) -> None:
        self._season = season
        self.team: Any = season.get("teams", team_id)
        self.circuit = season.circuits.get(circuit_id or 0) or self._next_circuit()
        self.tyres = season.tyres_of(self.team.tyre_maker_id)
        compounds = [it.compound for it in self.tyres]
        self.compound = tyre if tyre in compounds else next(iter(compounds), None)
        self.weather: Weather = next((it for it in WEATHERS if it == weather), "fine")
        members = (driver for driver in season.drivers.values() if driver.team_id == team_id)
        self.drivers = sorted(members, key=lambda driver: driver.role != "race")

    @property
    def turns(self) -> int | None:
        return turns_in_force(self._season, self.circuit) if self.circuit else None

    def grids(self) -> dict[str, Grid]:
        season = self._season
        rows: dict[str, Sequence[Any]] = {
            fields.DRIVERS.name: self.drivers,
            fields.CHASSIS.name: [season.chassis.get(self.team.chassis_id)],
            fields.ENGINES.name: [season.engines.get(self.team.engine_id)],
            fields.TYRES.name: self.tyres,
            fields.TEAMS.name: [self.team],
        }
        return {
            kind: grid(season, fields.ROSTER_KINDS[kind], filter(None, own), _LEFT_OUT)
            for kind, own in rows.items()
        }

    def sharing(self, kind: str) -> list[str]:
        """The other teams that a change to this team's part would reach."""
        column = ID_FIELDS[kind]
        part = getattr(self.team, column)
        others = (team for team in self._season.teams.values() if team is not self.team)
        return [local_name(team) for team in others if part and getattr(team, column) == part]

    def values(self) -> list[DriverValue]:
        if self.circuit is None:
            return []
        return [self._value(driver, self.circuit.id) for driver in self.drivers]

    def _value(self, driver: tables.Driver, circuit_id: int) -> DriverValue:
        season, weather = self._season, self.weather
        try:
            car, venue, compound, terms = driving_value(
                season, driver.id, circuit_id, self.compound, weather
            )
        except Refusal as refusal:
            return DriverValue(driver, None, refusal.problems or [refusal])
        return DriverValue(driver, value_table(season, car, venue, compound, weather, terms))

    def _next_circuit(self) -> tables.Circuit | None:
        season = self._season
        held = season.calendar.get(season.next_round or 0)
        first = next(iter(season.circuits.values()), None)
        return season.circuits.get(held.circuit_id or 0, first) if held else first

"""Everything that a report says about one round, played, imported or still under way."""

from functools import cached_property
from itertools import groupby

from fnexx.common.i18n import _, sentences
from fnexx.common.table import plain
from fnexx.exporting.report.championship import ChampionshipReport, Listing, championships
from fnexx.exporting.report.charts import Chart, position_chart, stint_chart
from fnexx.league.stored_season import StoredSeason
from fnexx.race.events import ChequeredFlag, PitStop, WeatherRoll
from fnexx.race.timeline import Timeline
from fnexx.season.results import RoundResult
from fnexx.views.cast import Cast, Entrant
from fnexx.views.results import grid_table, result_notes, result_table
from fnexx.views.story import turn_stories
from fnexx.views.words import country_name, speed_name, weather_name


class RoundReport:
    def __init__(self, season: StoredSeason, cast: Cast, number: int) -> None:
        if number not in season.begun:
            season.result(number)  # refuses, naming the next round
        self.season, self.cast, self.number = season, cast, number
        self.circuit = season.circuit_name(number)
        self.result = season.results.get(number)
        self.race = season.race(number)
        self.timeline = Timeline(self.race.events if self.race else [])
        self.entries = self.race.setup.entries if self.race else ()
        placings = self.result.placings if self.result else ()
        self.drivers = cast.drivers(
            [(line.driver_id, line.team_id) for line in placings]
            + [(entry.driver_id, entry.team_id) for entry in self.entries]
        )
        self.cars = [self.drivers[entry.driver_id] for entry in self.entries]

    @property
    def distance(self) -> int:
        """In turns; 0 for an imported round."""
        return self.race.setup.venue.turns if self.race else 0

    @property
    def winner(self) -> Entrant | None:
        winner = self.result.winner if self.result else None
        return None if winner is None else self.drivers[winner]

    @property
    def headline(self) -> str:
        facts = {"circuit": self.circuit, "driver": self.winner and self.winner.name}
        if not self.result:
            return _("The weekend at {circuit} is under way").format(**facts)
        if not self.winner:
            # An imported result may merely be missing its first lines.
            return _("No winner at {circuit}").format(**facts) if self.race else self.circuit
        if self.result.winner != RoundResult(0, self.season.classifications[self.number]).winner:
            return _("{driver} is awarded the win at {circuit}").format(**facts)
        grid = next(line.grid for line in self.result.placings if line.position == 1)
        if grid == 1:
            return _("{driver} wins from pole at {circuit}").format(**facts)
        if grid and grid > 3:
            return _("{driver} wins from P{grid} at {circuit}").format(**facts, grid=grid)
        return _("{driver} wins at {circuit}").format(**facts)

    def facts(self) -> dict[str, str]:
        """The circuit as it was on the day, where a log remembers that."""
        circuit = self.season.circuits.get(self.season.round(self.number).circuit_id or 0)
        venue = self.race.setup.venue if self.race else circuit
        if circuit is None or venue is None:
            return {}
        speed = venue.speed and speed_name(venue.speed)
        street = _("{speed}, street circuit").format(speed=speed) if speed and venue.street else ""
        facts = {
            _("Country"): country_name(circuit.country),
            _("Length"): venue.length_km and f"{plain(venue.length_km)} km",
            _("Laps"): venue.laps,
            _("Turns"): self.distance,
            _("Speed class"): street or speed,
            _("Weather"): self._weather(),
        }
        return {label: plain(value) for label, value in facts.items() if value}

    def grid(self) -> Listing | None:
        if not self.race or not self.race.grid:
            return None
        entrants = [self.cars[line.car] for line in self.race.grid]
        return Listing(grid_table(self.season, self.race), entrants)

    def classification(self) -> Listing | None:
        if not self.result:
            return None
        entrants = [self.drivers[line.driver_id] for line in self.result.placings]
        return Listing(result_table(self.season, self.number), entrants)

    def notes(self) -> list[str]:
        return result_notes(self.season, self.number) if self.result else []

    def charts(self) -> dict[str, Chart]:
        if not self.timeline.turns:
            return {}
        race = self.timeline, self.cars, self.distance
        return {"positions": position_chart(*race), "tyres": stint_chart(*race)}

    def incidents(self) -> dict[int, str]:
        """By turn. Pit stops are left to the chart of stints."""
        stories = self.commentary(without=(PitStop, WeatherRoll, ChequeredFlag))
        return {turn: sentences(*lines) for turn, lines in stories.items() if turn and lines}

    def commentary(self, without: tuple[type, ...] = ()) -> dict[int, list[str]]:
        if not self.race:
            return {}
        events = [event for event in self.timeline.events if not isinstance(event, without)]
        return turn_stories(events, self.race.setup, [car.short for car in self.cars])

    @cached_property
    def championships(self) -> list[ChampionshipReport]:
        """The drivers' and, if there are any, the teams', as this round left them."""
        return championships(self.season, self.cast, self.number) if self.result else []

    def _weather(self) -> str:
        spells = groupby(board.weather for board in self.timeline.boards[1:])
        return " → ".join(weather_name(weather) for weather, _turns in spells)

"""Everything that a report says about one race, played, imported or still under way."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby

from fnexx.common.i18n import _, sentences
from fnexx.common.table import plain
from fnexx.exporting.report.championship import ChampionshipReport, Listing, championships
from fnexx.exporting.report.charts import Chart, race_charts
from fnexx.league.races.log import LoggedRace
from fnexx.league.stored_season import StoredSeason
from fnexx.race.events import ChequeredFlag, PitStop, WeatherRoll
from fnexx.race.paper import PaperRace
from fnexx.race.setup import Entry
from fnexx.race.timeline import Timeline
from fnexx.season.results import Placing, RaceKey, RoundResult
from fnexx.views.cast import Cast, Entrant
from fnexx.views.paper_log import paper_incidents
from fnexx.views.results import qualifying_table, result_notes, result_table
from fnexx.views.story import turn_stories
from fnexx.views.tyres import TyreMark, season_marks, tyre_marks
from fnexx.views.words import country_name, speed_name, weather_name


def round_reports(season: StoredSeason, cast: Cast, number: int) -> list["RoundReport"]:
    """Those of a round's races that have begun, the sprint first."""
    begun = [race for race in season.races_begun if race.round == number] or [RaceKey(number)]
    return [RoundReport(season, cast, *race) for race in begun]


class RoundReport:
    def __init__(self, season: StoredSeason, cast: Cast, number: int, sprint: bool = False) -> None:
        if number not in season.begun:
            season.result(number)  # refuses, naming the next round
        self.season, self.cast, self.number, self.sprint = season, cast, number, sprint
        self.key, self.held = RaceKey(number, sprint), season.round(number)
        self.circuit, self.name = season.circuit_name(number), season.race_name(number, sprint)
        self.anchor = f"round-{number}{'-sprint' * sprint}"
        self.result = season.scored.get(self.key)
        placings = self.result.placings if self.result else ()
        self._placed = [(line.driver_id, line.team_id) for line in placings]

    # A calendar names every race's winner, for which no log need be read.

    @cached_property
    def race(self) -> LoggedRace | None:
        return self.season.race(*self.key)

    @cached_property
    def paper(self) -> PaperRace | None:
        return None if self.race else self.season.paper(*self.key)

    @property
    def recorded(self) -> LoggedRace | PaperRace | None:
        """None for a bare result."""
        return self.race or self.paper

    @cached_property
    def timeline(self) -> Timeline:
        return self.recorded.timeline if self.recorded else Timeline([])

    @cached_property
    def entries(self) -> Sequence[Entry]:
        return self.race.setup.entries if self.race else ()

    @cached_property
    def drivers(self) -> dict[int, Entrant]:
        entered = [(entry.driver_id, entry.team_id) for entry in self.entries]
        return self.cast.drivers(self._placed + entered)

    @cached_property
    def tyres(self) -> dict[str, TyreMark]:
        if not self.paper:
            return tyre_marks(self.entries)
        return season_marks(
            self.season, (it for car in self.paper.cars for it in car.tyres.values())
        )

    @cached_property
    def cars(self) -> list[Entrant]:
        ids = self.recorded.ids("drivers") if self.recorded else ()
        return [self.drivers[driver_id] for driver_id in ids if driver_id]

    @property
    def distance(self) -> int:
        """In turns; 0 for a bare result."""
        return self.recorded.distance if self.recorded else 0

    @cached_property
    def winner(self) -> Entrant | None:
        winner = self.result.winner if self.result else None
        return None if winner is None else self.cast.drivers(self._placed)[winner]

    @property
    def headline(self) -> str:
        if not (self.held.name or self.sprint):
            return self._headlines()[0].format(circuit=self.circuit, **self._winner_facts())
        return self._headlines()[1].format(race=self.name, **self._winner_facts())

    def _winner_facts(self) -> dict[str, object]:
        line = self._winning_line()
        return {"driver": self.winner and self.winner.name, "grid": line and line.grid}

    def _winning_line(self) -> Placing | None:
        placings = self.result.placings if self.result else ()
        return next((line for line in placings if line.position == 1), None)

    def _headlines(self) -> tuple[str, str]:
        """For a race known by its circuit, and for one that has a name."""
        if not self.result:
            return _("The weekend at {circuit} is under way"), _("{race}: under way")
        if not (line := self._winning_line()):
            if not self.race:  # an imported result may merely be missing its first lines
                return "{circuit}", "{race}"
            return _("No winner at {circuit}"), _("{race}: no winner")
        if line.driver_id != RoundResult(0, self.season.flagged[self.key]).winner:
            return _("{driver} is awarded the win at {circuit}"), _(
                "{race}: {driver} is awarded the win"
            )
        if line.grid == 1 and line.on_pole:
            return _("{driver} wins from pole at {circuit}"), _("{race}: {driver} wins from pole")
        if line.grid and line.grid > 3:
            return _("{driver} wins from P{grid} at {circuit}"), _(
                "{race}: {driver} wins from P{grid}"
            )
        return _("{driver} wins at {circuit}"), _("{race}: {driver} wins")

    def facts(self) -> dict[str, str]:
        """The circuit as it was on the day, where a log remembers that."""
        circuit = self.season.circuits.get(self.season.round(self.number).circuit_id or 0)
        venue = self.race.setup.venue if self.race else circuit
        if circuit is None or venue is None:
            return {_("Date"): self.held.date} if self.held.date else {}
        speed = venue.speed and speed_name(venue.speed)
        street = _("{speed}, street circuit").format(speed=speed) if speed and venue.street else ""
        facts = {
            _("Date"): self.held.date,
            _("Circuit"): self.held.name and self.circuit,
            _("Country"): country_name(circuit.country),
            _("Length"): venue.length_km and f"{plain(venue.length_km)} km",
            _("Laps"): None if self.sprint else venue.laps,
            _("Turns"): self.distance,
            _("Speed class"): street or speed,
            _("Weather"): self._weather(),
        }
        return {label: plain(value) for label, value in facts.items() if value}

    def grid(self) -> Listing | None:
        if self.sprint or not self.recorded or not self.recorded.grid:
            return None
        entrants = [self.cars[line.car] for line in self.recorded.grid]
        return Listing(qualifying_table(self.season, self.number), entrants)

    def classification(self) -> Listing | None:
        if not self.result:
            return None
        entrants = [self.drivers[line.driver_id] for line in self.result.placings]
        return Listing(result_table(self.season, *self.key), entrants)

    def notes(self) -> list[str]:
        return result_notes(self.season, *self.key) if self.result else []

    def charts(self) -> dict[str, Chart]:
        return race_charts(self.timeline, self.cars, self.distance, self.tyres, self._ranks())

    def _ranks(self) -> Mapping[int, int]:
        """The last board's places, or the result's where paper leaves a finisher off that board."""
        places = self.timeline.boards[-1].places if self.timeline.boards else {}
        lines = self.paper.classification if self.paper else ()
        classified = {line.car: line.position for line in lines if line.position}
        return classified if classified.keys() - places.keys() else places

    def incidents(self) -> dict[int, str]:
        """By turn. Pit stops are left to the chart of stints. Other notes come under 0."""
        if self.paper:
            return paper_incidents(self.paper, [car.short for car in self.cars])
        stories = self.commentary(without=(PitStop, WeatherRoll, ChequeredFlag))
        return {turn: sentences(*lines) for turn, lines in stories.items() if turn and lines}

    def commentary(self, without: tuple[type, ...] = ()) -> dict[int, list[str]]:
        if not self.race:
            return {}
        events = [event for event in self.timeline.events if not isinstance(event, without)]
        return turn_stories(events, self.race.setup, [car.short for car in self.cars])

    @cached_property
    def championships(self) -> list[ChampionshipReport]:
        """The drivers' and, if there are any, the teams', as this round has left them."""
        ends_it = self.result and not (self.sprint and self.number in self.season.played)
        return championships(self.season, self.cast, self.number) if ends_it else []

    def _weather(self) -> str:
        spells = groupby(board.weather for board in self.timeline.boards[1:])
        told = " → ".join(weather_name(weather) for weather, _turns in spells if weather)
        first = next((board.turn for board in self.timeline.boards[1:] if board.weather), 1)
        if first == 1:
            return told
        return _("{weather} (recorded from turn {turn})").format(weather=told, turn=first)

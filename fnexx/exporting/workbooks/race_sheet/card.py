"""A round as the race sheet sees it, whether still to come, under way, run or imported."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from fnexx.common.names import local_name
from fnexx.league.races import entries
from fnexx.league.roster import fields
from fnexx.league.stored_season import StoredSeason
from fnexx.race.events import PRE_QUALIFYING, Attempt, Event, RulingMade, StartingTyres, WeatherRoll
from fnexx.race.outcome import Qualifier
from fnexx.race.paper import PaperRace
from fnexx.race.rules.sprint import sprint_venue
from fnexx.race.setup import Compound, Entry, Tyre, Venue, Weather
from fnexx.season.results import Placing, RaceKey
from fnexx.views.cast import Cast, Entrant
from fnexx.views.results import round_title
from fnexx.views.tyres import season_marks, tyre_marks


class Start(NamedTuple):
    """The set that a car started on."""

    compound: Compound
    age: int | None
    """None where only the rules can tell."""


@dataclass(eq=False)
class Car:
    driver_id: int
    name: str
    team_id: int | None
    team: str
    number: int | None
    entry: Entry | None
    """None for an imported driver whose ratings are not known."""
    index: int | None = None
    """How the round's events or paper record refer to it."""
    grid: int | None = None
    qualified: bool = True
    attempts: dict[int, int | None] = field(default_factory=dict)
    """By their numbers. None is a failed one."""
    pre_qualifies: bool = False
    compound: Compound = ""
    """What it qualified on or, until then, its maker's first."""
    start: Start | None = None


class RaceCard:
    """`cars` are in grid order once there is a grid, and until then in running order."""

    def __init__(self, season: StoredSeason, number: int, sprint: bool = False) -> None:
        self.season, self.number, self.sprint = season, number, sprint
        self.title = round_title(season, number, sprint)
        self.result = season.scored.get(RaceKey(number, sprint))
        self.race = season.race(number, sprint)
        self.paper = season.paper(number, sprint)
        self.events: list[Event] = self.race.events if self.race else []
        self.qualifying_weather: Weather | None = None
        self.venue: Venue | None
        if self.result and not self.race:
            self.rules, self.venue = season.rules, self._venue_if_known()
            self.cars = [self._imported(line) for line in self.result.placings]
            if self.paper:
                self._read_paper(self.paper)
        else:
            setup = entries.race_setup(season, number, sprint)
            self.rules, self.venue = setup.rules, setup.venue
            self.cars = [self._car(e.driver_id, e.team_id, e) for e in setup.entries]
            for index, car in enumerate(self.cars):
                car.index, car.pre_qualifies = index, index in setup.pre_qualifiers
            self._read_log(self.race.grid if self.race else setup.grid)
        self.tyres = tyre_marks(self.entries)
        if self.paper:
            # It may have run on compounds that no car has today.
            used = [it for car in self.paper.cars for it in car.tyres.values()]
            self.tyres = season_marks(season, [*self.tyres, *used])
        self.knockout = (
            self.paper.knockout if self.paper else self.rules.qualifying.format == "knockout"
        )
        self.has_grid = any(car.grid for car in self.cars)
        if self.has_grid:
            self.cars.sort(key=lambda car: (not car.qualified, car.grid is None, car.grid))

    @property
    def starters(self) -> list[Car]:
        """Until qualifying is over, every car may be one."""
        return [car for car in self.cars if car.qualified]

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """Each driver's surname and colours, by id."""
        return Cast(self.season).drivers((car.driver_id, car.team_id) for car in self.cars)

    @cached_property
    def makers(self) -> dict[int, Mapping[Compound, Tyre]]:
        """Each tyre maker's compounds, by id."""
        return dict(sorted({e.tyre_maker_id: e.tyres for e in self.entries}.items()))

    @property
    def entries(self) -> list[Entry]:
        return [car.entry for car in self.cars if car.entry]

    def _read_log(self, grid: Sequence[Qualifier]) -> None:
        for event in self.events:
            if isinstance(event, Attempt):
                car = self.cars[event.car]
                car.compound = event.compound
                car.attempts[event.attempt] = None if event.failed else event.total
            elif isinstance(event, StartingTyres):
                self.cars[event.car].start = Start(event.compound, event.age)
            elif isinstance(event, WeatherRoll | RulingMade) and event.turn == 0:
                self.qualifying_weather = event.weather or self.qualifying_weather
        if grid:
            for line in grid:
                car = self.cars[line.car]
                car.grid, car.qualified = line.position, line.position is not None
            self.cars = [self.cars[line.car] for line in grid]

    def _read_paper(self, paper: PaperRace) -> None:
        weather = paper.facts.weather
        self.qualifying_weather = weather.get(0)
        is_changed = len({weather[turn] for turn in (0, 1) if turn in weather}) > 1
        if self.venue and paper.distance:
            self.venue = replace(self.venue, turns=paper.distance)
        cars = {car.driver_id: car for car in self.cars}
        for index, (driver, facts) in enumerate(zip(paper.ids("drivers"), paper.cars, strict=True)):
            car = cars[driver or 0]
            car.index, car.attempts = index, facts.attempts
            car.pre_qualifies = PRE_QUALIFYING in facts.attempts
            if car.entry and (compound := facts.tyres.get(1, "")) in car.entry.tyres:
                car.start = Start(compound, 0 if is_changed or self.sprint else None)
                car.compound = car.compound if is_changed else compound

    def _imported(self, line: Placing) -> Car:
        """Today's ratings stand in, if the driver still has that seat."""
        driver = self.season.drivers[line.driver_id]
        is_rated = driver.team_id == line.team_id and not entries.driver_gaps(self.season, [driver])
        entry = entries.entry(self.season, driver) if is_rated and self.venue else None
        car = self._car(line.driver_id, line.team_id, entry)
        car.grid, car.qualified = line.grid, line.status != "dnq"
        return car

    def _car(self, driver_id: int, team_id: int | None, entry: Entry | None) -> Car:
        driver, team = self.season.drivers[driver_id], self.season.shown("teams", team_id)
        compound = next(iter(entry.tyres)) if entry else ""
        return Car(
            driver_id,
            local_name(driver),
            team_id,
            team or "",
            driver.number,
            entry,
            compound=compound,
        )

    def _venue_if_known(self) -> Venue | None:
        circuit = self.season.circuits.get(self.season.round(self.number).circuit_id or 0)
        if circuit is None or entries.row_gaps(fields.CIRCUITS, circuit):
            return None
        venue = entries.round_venue(self.season, self.number)
        return sprint_venue(venue, self.season.rules) if self.sprint else venue

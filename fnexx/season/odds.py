"""The chances of the next race and of the title, found by playing them out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from fnexx.common.intervals import Estimate
from fnexx.race.autopilot.simulation import Simulator
from fnexx.race.outcome import Qualifier
from fnexx.race.rules.qualifying import pre_qualifiers
from fnexx.race.rules.sprint import line_up
from fnexx.race.rules.turns import classification
from fnexx.race.ruleset.keys import Points
from fnexx.race.state import Race
from fnexx.season.results import Placing, RoundResult, as_placings, running_order
from fnexx.season.sampling import Dice, Figures, Sample, race_effort
from fnexx.season.standings import Championship, Standing, points_for, standings, team_haul
from fnexx.season.title import TitleFight

PODIUM = 3


@dataclass(frozen=True)
class Fixture:
    """A race that is still to be finished."""

    round: int
    start: Race
    """Before its first roll, or at the start of the turn that it has reached."""
    factor: float = 1
    answered: Sequence[object] = ()
    """What has been answered since, where the odds are to follow a turn that is in play."""
    grand_prix: "Fixture | None" = None
    """For a sprint that has no grid yet, the race whose qualifying will set it."""

    @property
    def sprint(self) -> bool:
        return self.start.setup.sprint

    @cached_property
    def _simulator(self) -> Simulator:
        return Simulator(self.start.setup)

    @property
    def effort(self) -> int:
        return race_effort(self.start.setup, self.start.turn)

    def play(
        self, random: Random, played: Mapping[int, Sequence[Placing]], teams: Sequence[int] = ()
    ) -> list[Placing]:
        """`played` has the rounds so far, real or simulated, whose grids set the running order.

        `teams` is their order after those rounds, where that decides who pre-qualifies.
        """
        start, setup = self.start, self.start.setup
        if self.grand_prix:
            start = self._on_grid_of(played.get(self.round) or self.grand_prix.play(random, played))
        elif played and start.phase == "qualifying":
            drivers = [entry.driver_id for entry in setup.entries]
            order = running_order(drivers, setup.rules.qualifying, self.round, played)
            start = replace(start, running_order=order)
        if teams:
            start = replace(start, pre_qualifiers=pre_qualifiers(setup, teams))
        return as_placings(
            setup, classification(self._simulator.play(random, start, self.answered))
        )

    def _on_grid_of(self, placings: Sequence[Placing]) -> Race:
        start = self.start.copy()
        cars = {entry.driver_id: car for car, entry in enumerate(start.setup.entries)}
        starters = sorted(placings, key=lambda line: (line.grid is None, line.grid))
        line_up(start, [Qualifier(cars[line.driver_id], line.grid, (), None) for line in starters])
        return start


class RaceChances(NamedTuple):
    """A team has won, or is on the podium or in the points, if any of its cars is."""

    id: int
    win: Estimate
    podium: Estimate
    scoring: Estimate
    points: Estimate


@dataclass(frozen=True)
class RaceOdds:
    championship: Championship
    fixture: Fixture
    system: Points
    """This race's own."""

    @property
    def effort(self) -> int:
        return sum(race.effort for race in (self.fixture, self.fixture.grand_prix) if race)

    @cached_property
    def _ids(self) -> dict[int, int]:
        """Who is credited with each driver's result."""
        for_drivers, entries = self.championship == "drivers", self.fixture.start.setup.entries
        return {e.driver_id: e.driver_id if for_drivers else e.team_id for e in entries}

    @cached_property
    def _nothing(self) -> Figures:
        return {(key, what): 0 for key in self._ids.values() for what in RaceChances._fields[1:]}

    def trial(self, run: int, dice: Dice) -> Figures:
        figures, hauls = self._nothing.copy(), defaultdict(list)
        for placing in self.fixture.play(dice(), {}):
            key = self._ids[placing.driver_id]
            if placing.position == 1:
                figures[key, "win"] = 1
            if placing.position and placing.position <= PODIUM:
                figures[key, "podium"] = 1
            if points := points_for(placing, self.system):  # in the points, whatever the factor
                hauls[key].append(points)
        for key, cars in hauls.items():
            figures[key, "scoring"] = 1
            figures[key, "points"] = team_haul(cars, self.system) * self.fixture.factor
        return figures

    def chances(self, found: Sample) -> list[RaceChances]:
        """The favourite first. Those who are already out have no interval."""
        start = self.fixture.start
        cars = start.cars if start.phase == "qualifying" else start.order
        racing = {self._ids[start.setup.entries[car.index].driver_id] for car in cars}
        rows = []
        for key in dict.fromkeys(self._ids.values()):
            shares = [found.share((key, what)) for what in ("win", "podium", "scoring")]
            win, podium, scoring = shares if key in racing else map(_certain, shares)
            rows.append(RaceChances(key, win, podium, scoring, found.mean((key, "points"))))
        return sorted(rows, key=lambda r: (-r.win.value, -r.podium.value, -r.scoring.value))


class TitleChances(NamedTuple):
    standing: Standing
    """As it is now."""
    title: Estimate
    points: Estimate
    """At the end of the season."""


@dataclass(frozen=True)
class TitleOdds:
    championship: Championship
    fight: TitleFight
    results: Sequence[RoundResult]
    fixtures: Sequence[Fixture]
    """Round by round, a sprint after the race that sets its grid. None once the season is over."""

    @property
    def effort(self) -> int:
        scoring = sum(len(result.placings) for result in self.results)
        return scoring + sum(fixture.effort for fixture in self.fixtures)

    def trial(self, run: int, dice: Dice) -> Figures:
        random, rounds = dice(), list(self.results)
        played = {result.round: result.placings for result in rounds if not result.sprint}
        for fixture in self.fixtures:
            teams = []
            if fixture.start.setup.pre_qualifiers and fixture is not self.fixtures[0]:
                teams = [row.id for row in standings("teams", rounds, self.fight.system, ())]
            placings = fixture.play(random, played, teams)
            played.setdefault(fixture.round, placings)
            rounds.append(RoundResult(fixture.round, placings, fixture.factor, (), fixture.sprint))
        entrants = (row.id for row in self.fight.table)
        final = standings(self.championship, rounds, self.fight.system, entrants)
        champions = sum(row.position == 1 for row in final)
        figures: Figures = {(row.id, "points"): row.points for row in final}
        figures.update(((row.id, "title"), (row.position == 1) / champions) for row in final)
        return figures

    def chances(self, found: Sample) -> list[TitleChances]:
        """The favourite first. What arithmetic has already settled has no interval."""
        contenders = {row.id for row in self.fight.contenders()}
        is_open = not self.fight.champions()
        rows = []
        for row in self.fight.table:
            title = found.share((row.id, "title"))
            if not (is_open and row.id in contenders):
                title = _certain(title)
            rows.append(TitleChances(row, title, found.mean((row.id, "points"))))
        return sorted(rows, key=lambda r: (-r.title.value, -r.points.value))


def _certain(chance: Estimate) -> Estimate:
    return Estimate(chance.value, chance.value, chance.value)

"""The races that are still to be finished, and the stretches of them that can be played apart."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from fnexx.race.autopilot.simulation import Simulator, essentials
from fnexx.race.outcome import Qualifier
from fnexx.race.rules.qualifying import pre_qualifiers
from fnexx.race.rules.sprint import line_up
from fnexx.race.rules.turns import classification
from fnexx.race.setup import RaceSetup
from fnexx.race.state import Race
from fnexx.season.results import Placing, RoundResult, as_placings, running_order
from fnexx.season.sampling import dice_of, race_effort
from fnexx.season.standings import standings

Grids = dict[int, Sequence[Placing]]
"""By round."""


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

    def qualify(self, random: Random) -> list[Placing]:
        return on_the_grid(self.start.setup, self._simulator.qualify(random, self.start).grid)

    @property
    def record_size(self) -> int:
        return len(self.start.cars) + 2

    def record(self, placings: Sequence[Placing]) -> bytes:
        """All that scores: each car's position, then the cars with pole and the fastest lap.

        Cars count from 1, in the order of the entries. 0 is no position, and no car.
        """
        by_driver = {placing.driver_id: placing for placing in placings}
        cars = [by_driver[entry.driver_id] for entry in self.start.setup.entries]
        pole = next((n for n, car in enumerate(cars, 1) if car.on_pole), 0)
        fastest = next((n for n, car in enumerate(cars, 1) if car.fastest_lap), 0)
        return bytes([*(car.position or 0 for car in cars), pole, fastest])

    def _on_grid_of(self, placings: Sequence[Placing]) -> Race:
        start = self.start.copy()
        cars = {entry.driver_id: car for car, entry in enumerate(start.setup.entries)}
        starters = sorted(placings, key=lambda line: (line.grid is None, line.grid))
        line_up(start, [Qualifier(cars[line.driver_id], line.grid, (), None) for line in starters])
        return start


def on_the_grid(setup: RaceSetup, grid: Iterable[Qualifier]) -> list[Placing]:
    """A round that has only qualified, which is enough to set a running order."""
    cars = ((setup.entries[line.car], line.position) for line in grid)
    return [Placing(car.driver_id, car.team_id, None, "dns", slot) for car, slot in cars]


@dataclass(frozen=True)
class Stretch:
    """Races that must be played together: a round or, with pre-qualifying, all that are left."""

    name: str
    """Of its dice. It is not the round's number, which a change elsewhere in the calendar moves."""
    fixtures: Sequence[Fixture]
    """Round by round, a sprint after the race that sets its grid."""
    ordered_by: "Stretch | None" = None
    """The round, yet to qualify, whose grid will set the running order."""
    results: Sequence[RoundResult] = ()
    """The season so far, where the standings decide who pre-qualifies."""

    @property
    def effort(self) -> int:
        return sum(fixture.effort for fixture in self.fixtures)

    @property
    def record_size(self) -> int:
        return sum(fixture.record_size for fixture in self.fixtures)

    def fingerprint(self) -> bytes:
        """Stretches that share it have the same records, for every seed and run."""
        facts: list[object] = [self.name, *(essentials(it.start) for it in self.fixtures)]
        if source := self.ordered_by:
            facts += [source.name, essentials(source.fixtures[0].start)]
        if self.fixtures[0].round != self.fixtures[-1].round:  # which is scored as it goes
            system = self.fixtures[-1].start.setup.rules.points
            facts += [system, self.results, [(it.round, it.factor) for it in self.fixtures]]
        return hashlib.sha256(repr(facts).encode()).digest()

    def play(self, seed: int, run: int, grids: Grids) -> list[RoundResult]:
        """`grids` keeps those that this run has drawn, since one may order many rounds."""
        random, rounds = dice_of(seed, f"{run}/{self.name}"), list(self.results)
        played = {result.round: result.placings for result in rounds if not result.sprint}
        if source := self.ordered_by:
            first = source.fixtures[0]
            if first.round not in grids:
                grids[first.round] = first.qualify(dice_of(seed, f"{run}/{source.name}"))
            played[first.round] = grids[first.round]
        for fixture in self.fixtures:
            setup, teams = fixture.start.setup, []
            if setup.pre_qualifiers and fixture is not self.fixtures[0]:
                teams = [row.id for row in standings("teams", rounds, setup.rules.points)]
            placings = fixture.play(random, played, teams)
            played.setdefault(fixture.round, placings)
            rounds.append(RoundResult(fixture.round, placings, fixture.factor, (), fixture.sprint))
        return rounds[len(self.results) :]


def play_stretches(
    stretches: Sequence[Stretch], seed: int, known: Sequence[int], runs: range
) -> list[bytearray]:
    """Each stretch's records of these runs, but for the first so many, which are `known`."""
    records = [bytearray() for _stretch in stretches]
    for run in runs:
        grids: Grids = {}
        for stretch, first, record in zip(stretches, known, records, strict=True):
            if run >= first:
                results = stretch.play(seed, run, grids)
                for fixture, result in zip(stretch.fixtures, results, strict=True):
                    record += fixture.record(result.placings)
    return records

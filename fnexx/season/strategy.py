"""Racing one car's tyre plans against each other, each on the same dice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from math import comb
from typing import NamedTuple, Self

from fnexx.common.intervals import Estimate
from fnexx.race.autopilot.plans import PlannedDriver, Planner, TyrePlan
from fnexx.race.autopilot.simulation import Simulator
from fnexx.race.chances import likeliest_weather
from fnexx.race.rules.turns import classification
from fnexx.race.ruleset.keys import Points
from fnexx.race.state import Race
from fnexx.season.fixtures import Fixture
from fnexx.season.odds import PODIUM
from fnexx.season.results import as_placings
from fnexx.season.sampling import Dice, Figures, Sample
from fnexx.season.standings import points_for


class RankedPlan(NamedTuple):
    plan: TyrePlan
    points: Estimate
    against_best: Estimate
    is_within_noise: bool
    """Of the best plan."""
    win: Estimate
    podium: Estimate
    position: Estimate | None
    """When the car finishes, if it ever did."""


@dataclass(frozen=True)
class Strategy:
    fixture: Fixture
    system: Points
    car: int
    plans: Sequence[TyrePlan]
    team_mates: Mapping[int, TyrePlan]
    """By car. Each takes its best plan first, and `plans` leave the crew free for it."""

    @classmethod
    def for_car(cls, fixture: Fixture, system: Points, index: int) -> Self:
        race, setup, car = fixture.start, fixture.start.setup, fixture.start.cars[index]
        is_known = race.phase == "racing"
        weather = race.weather if is_known else likeliest_weather(setup.rules, setup.venue.rain)
        mates: dict[int, TyrePlan] = {}

        def busy() -> set[int]:
            calls = Counter(stop.turn for plan in mates.values() for stop in plan.stops)
            return {turn for turn in calls if calls[turn] >= setup.rules.pits.cars_per_team}

        for mate in race.cars if race.phase == "qualifying" else race.order:
            if mate.team == car.team and mate is not car:
                mates[mate.index] = Planner(race, mate, weather, busy()).best()
        return cls(fixture, system, index, Planner(race, car, weather, busy()).plausible(), mates)

    @property
    def effort(self) -> int:
        return len(self.plans) * self.fixture.effort

    @cached_property
    def _simulators(self) -> list[Simulator]:
        race = self.fixture.start

        def keeping_to(plans: Mapping[int, TyrePlan]) -> dict[int, PlannedDriver]:
            return {car: PlannedDriver(race, race.cars[car], plan) for car, plan in plans.items()}

        mates = keeping_to(self.team_mates)
        return [Simulator(race.setup, mates | keeping_to({self.car: plan})) for plan in self.plans]

    def trial(self, run: int, dice: Dice) -> Figures:
        figures: Figures = {}
        for number, simulator in enumerate(self._simulators):
            outcome = self._outcome(simulator.play(dice(), self.fixture.start))
            figures.update(((number, what), value) for what, value in outcome.items())
        for one, other in permutations(range(len(self.plans)), 2):
            figures[one, "against", other] = figures[one, "points"] - figures[other, "points"]
        return figures

    def ranked(self, found: Sample) -> list[RankedPlan]:
        """By expected points and then, for a car that seldom scores, by its usual finish."""

        def position(plan: int) -> Estimate | None:
            return found.mean((plan, "position")) if (plan, "position") in found else None

        def merit(plan: int) -> tuple[float, float]:
            usual = position(plan)
            return found.mean((plan, "points")).value, -usual.value if usual else -float("inf")

        best, *others = sorted(range(len(self.plans)), key=merit, reverse=True)
        pairs = comb(len(self.plans), 2)  # luck picks the best, so any two might have been compared
        return [
            RankedPlan(
                self.plans[plan],
                found.mean((plan, "points")),
                Estimate(0, 0, 0) if plan == best else found.mean((plan, "against", best)),
                plan == best or not found.exceeds_noise((plan, "against", best), pairs),
                found.share((plan, "win")),
                found.share((plan, "podium")),
                position(plan),
            )
            for plan in (best, *others)
        ]

    def _outcome(self, race: Race) -> dict[str, float]:
        (placing,) = as_placings(race.setup, (f for f in classification(race) if f.car == self.car))
        # A race outside the championship still has a best plan.
        points = points_for(placing, self.system, self.fixture.factor or 1)
        if (position := placing.position) is None:
            return {"points": points, "win": 0, "podium": 0}
        return {
            "points": points,
            "win": position == 1,
            "podium": position <= PODIUM,
            "position": position,
        }

"""Whole tyre plans: listing the plausible ones, and a driver that keeps to one."""

from collections.abc import Container, Iterator
from operator import itemgetter
from typing import NamedTuple

from fnexx.race.autopilot.driver import AutoDriver
from fnexx.race.autopilot.stints import Stints
from fnexx.race.rules.driving_value import suited_to
from fnexx.race.setup import Compound, Weather
from fnexx.race.state import Car, Race

_FEWEST_KINDS, _MOST_KINDS = 2, 5
_MOST_COMPOUNDS = 5
"""The plans to rank grow with its cube."""
_SLACK = 20
"""How far below the best a plan may score, by `Stints`, and still be worth racing."""
_SHIFT = 3
"""The turns by which the likeliest first stop is also tried earlier and later."""


class Stop(NamedTuple):
    turn: int
    compound: Compound


class TyrePlan(NamedTuple):
    weather: Weather
    """What it supposes."""
    start: Compound
    """The tyres to start on or, in mid-race, those on the car."""
    stops: tuple[Stop, ...] = ()

    @property
    def compounds(self) -> tuple[Compound, ...]:
        return self.start, *(stop.compound for stop in self.stops)


Scored = tuple[int, tuple[Stop, ...]]


class Planner:
    """One car's plans from `race` on, with no stop on a turn when its crew is `busy`."""

    def __init__(self, race: Race, car: Car, weather: Weather, busy: Container[int] = ()) -> None:
        setup, judge = race.setup, AutoDriver(race.setup)
        self._race, self._car, self._weather = race, car, weather
        self._turn, self._end = max(race.turn, 1), setup.venue.turns + 1
        self._cost, self._cheap_cost = judge.stop_cost(False), judge.stop_cost(True)
        busy = () if car.burst else busy  # a burst tyre is served first
        self._stints = Stints(setup, setup.entries[car.index].tyres, weather, self._cost, busy)
        grip = self._stints.grip
        enough = min(grip[compound] for compound in suited_to(race.tyres(car), weather))
        self._choices = self._shortlist([it for it in grip if grip[it] >= enough])

    def best(self) -> TyrePlan:
        return next(iter(self._ranked(free_stops=1)))

    def plausible(self) -> list[TyrePlan]:
        """The best timing of each promising run of compounds, and other timings of the first."""
        ranked = self._ranked(free_stops=2)
        enough = max(ranked.values()) - _SLACK
        kinds: dict[object, TyrePlan] = {}
        for plan, score in ranked.items():
            if score >= enough or len(kinds) < _FEWEST_KINDS:
                is_cheap = bool(plan.stops) and self._is_cheap(plan.stops[0].turn)
                kinds.setdefault((plan.compounds, is_cheap), plan)
        plans = list(kinds.values())[:_MOST_KINDS]
        if first := next((plan for plan in plans if plan.stops), None):
            turn = first.stops[0].turn
            alike = [plan for plan in ranked if plan.compounds == first.compounds]
            plans += [plan for plan in alike if plan.stops[0].turn <= turn - _SHIFT][:1]
            plans += [plan for plan in alike if plan.stops[0].turn >= turn + _SHIFT][:1]
        return list(dict.fromkeys(plans))

    def _shortlist(self, compounds: list[Compound]) -> list[Compound]:
        """The best for each length of stint come first, then the best to the flag."""
        stints, turn = self._stints, self._turn
        wanted = [it for _score, it in stints.new_set.values()]
        by_promise = sorted(
            compounds, key=lambda it: (it not in wanted, -stints.plan(turn, turn + 1, it, 0).score)
        )
        return [it for it in compounds if it in by_promise[:_MOST_COMPOUNDS]]

    def _ranked(self, free_stops: int) -> dict[TyrePlan, int]:
        """With their scores, best first."""
        car, turn = self._car, self._turn
        scored = [
            (TyrePlan(self._weather, compound, stops), score)
            for compound, age in self._starting_sets()
            for score, stops in self._ways(turn, turn, compound, age, car.body_damage, free_stops)
        ]
        if car.burst and (openings := self._stints.stop_turns(turn, turn, car.compound, car.age)):
            scored = [it for it in scored if it[0].stops and it[0].stops[0].turn == min(openings)]
        return dict(sorted(scored, key=itemgetter(1), reverse=True))

    def _starting_sets(self) -> list[tuple[Compound, int]]:
        race, car, wear = self._race, self._car, self._race.setup.rules.tyres.qualifying_wear
        if race.turn > 1:
            return [(car.compound, car.age)]
        if race.phase == "qualifying":
            return [(compound, wear) for compound in self._choices]
        if car.index in race.on_used_tyres and race.qualifying_weather == self._weather:
            return [(car.compound, wear)]
        return [(compound, 0) for compound in self._choices]

    def _ways(
        self, turn: int, earliest: int, compound: Compound, age: int, damage: int, free_stops: int
    ) -> Iterator[Scored]:
        """Every way to make the next `free_stops` stops, or fewer, and the best way after them."""
        stints = self._stints
        if not free_stops:
            plan = stints.plan(turn, earliest, compound, age, damage)
            yield plan.score, tuple(self._best_stops(plan.stop))
            return
        yield stints.score(self._end - turn, compound, age, damage), ()
        for stop in stints.stop_turns(turn, earliest, compound, age):
            cost = self._cheap_cost if self._is_cheap(stop) else self._cost
            so_far = stints.score(stop - turn, compound, age, damage) - cost
            for fitted in self._choices:
                for score, later in self._ways(stop, stop + 1, fitted, 0, 0, free_stops - 1):
                    yield so_far + score, (Stop(stop, fitted), *later)

    def _best_stops(self, turn: int | None) -> Iterator[Stop]:
        while turn is not None:
            _score, compound = self._stints.new_set[turn]
            yield Stop(turn, compound)
            turn = self._stints.plan(turn, turn + 1, compound, 0).stop

    def _is_cheap(self, stop: int) -> bool:
        return stop < self._turn + self._race.safety_car


class PlannedDriver(AutoDriver):
    """Keeps one car to a plan that was made in `race`, and drives automatically once that fails.

    A burst, body damage or other weather ends it, as does a new safety car worth stopping for.
    """

    def __init__(self, race: Race, car: Car, plan: TyrePlan) -> None:
        super().__init__(race.setup)
        self._plan, self._compounds = plan, plan.compounds
        self._stops_before, self._safety_cars_before = car.stops, race.safety_cars
        self._known_harm = car.stops, car.body_damage, car.burst

    def qualifying_tyres(self, race: Race, car: Car, kept_for_race: bool) -> Compound:
        if kept_for_race and race.weather == self._plan.weather:
            return self._plan.start
        return super().qualifying_tyres(race, car, kept_for_race)

    def starting_tyres(self, race: Race, car: Car) -> Compound:
        if race.weather == self._plan.weather:
            return self._plan.start
        return super().starting_tyres(race, car)

    def pit(self, race: Race, car: Car) -> Compound | int:
        made = car.stops - self._stops_before
        if not self._is_on_plan(race, car, made):
            return super().pit(race, car)
        is_new_safety_car = race.safety_car and race.safety_cars > self._safety_cars_before
        if is_new_safety_car and isinstance(choice := super().pit(race, car), str):
            return choice
        if made == len(self._plan.stops):
            return self._setup.venue.turns + 1
        turn, compound = self._plan.stops[made]
        return compound if turn <= race.turn else turn

    def _is_on_plan(self, race: Race, car: Car, made: int) -> bool:
        plan, harm = self._plan, (car.stops, car.body_damage, car.burst)
        if race.weather != plan.weather or (any(harm[1:]) and harm != self._known_harm):
            return False
        if made > len(plan.stops) or car.compound != self._compounds[made]:
            return False
        return not made or 0 <= car.fitted_on - plan.stops[made - 1].turn <= self._step

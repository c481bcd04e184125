"""Playing races at speed: the same rules, automatic answers, and no events."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import floor
from random import Random
from typing import NamedTuple

from fnexx.race.asks import ATTACK, BATTLE, GO_ON, PIT, Steps
from fnexx.race.autopilot.driver import AutoDriver
from fnexx.race.rules.turns import next_turn, whole_turn
from fnexx.race.setup import RaceSetup
from fnexx.race.state import Race


class Tally(NamedTuple):
    retirements: Counter[str]
    """By cause."""
    safety_cars: int
    pile_ups: int
    overtakes: int
    stops: int


class Simulator:
    """Plays one set-up again and again. Keep it: its drivers remember what they have worked out.

    `drivers` gives some cars, by index, another driver than the automatic one.
    """

    def __init__(self, setup: RaceSetup, drivers: Mapping[int, AutoDriver] | None = None) -> None:
        self._setup, automatic = setup, AutoDriver(setup)
        self._drivers = [(drivers or {}).get(car, automatic) for car in range(len(setup.entries))]

    @cached_property
    def _new(self) -> Race:
        return Race.new(self._setup)

    def play(
        self,
        random: Random,
        start: Race | None = None,
        answered: Sequence[object] = (),
        watch: Callable[[Race], None] | None = None,
    ) -> Race:
        """Play a whole weekend, or on from a turn's start and the answers given since.

        `start` is left as it is. Read the finished race's `order`, or pass it to
        `turns.classification` or `tally`. `watch` sees the grid and the end of each whole turn.
        """
        race = (start or self._new).copy()
        if answered:
            self._answer(race, _rest_of_turn(race, answered), random)
        while race.phase != "finished":
            for part in next_turn(race):
                self._answer(race, part, random)
            if watch:
                watch(race)
        return race

    def qualify(self, random: Random, start: Race) -> Race:
        """Only as far as the grid, which is the one that `play` gives on the same dice."""
        race = start.copy()
        for part in next_turn(race):
            self._answer(race, part, random)
        return race

    def _answer(self, race: Race, part: Steps[None], random: Random) -> None:
        """`dice.roll` and the commonest cases of `AutoDriver.choose` are spelt out, for speed."""
        send, draw, drivers = part.send, random.random, self._drivers
        answer: object = None
        try:
            while True:
                purpose, car, other, detail = send(answer)
                if purpose.dice:
                    answer = purpose.rolls[floor(draw() * purpose.ways)]
                elif car is None:
                    answer = GO_ON
                elif other is not None and purpose is ATTACK:
                    answer = drivers[car.index].attack(race, car, other, detail)
                elif other is not None and purpose is BATTLE:
                    answer = drivers[car.index].battle(race, car, other, detail)
                elif purpose is PIT:
                    answer = drivers[car.index].pit(race, car)
                else:
                    answer = drivers[car.index].choose(race, (purpose, car, other, detail))
        except StopIteration:
            return


def essentials(start: Race) -> object:
    """All that automatic play from here depends on, besides the dice.

    Ratings count only through the driving values at this venue, and points only where a measured
    driver asks which places earn them.
    """
    setup = start.setup
    rules = vars(setup.rules) | {"points": None, "offseason": None}
    if setup.rules.automatic.style == "measured":
        rules["points"] = len(setup.rules.points.table)
    cars = [(it.driver_id, it.team_id, it.tyre_maker_id, it.tyres) for it in setup.entries]
    return vars(setup) | {"rules": rules, "entries": cars}, start.fresh_values, start.to_mapping()


def _rest_of_turn(race: Race, answered: Sequence[object]) -> Steps[None]:
    steps = whole_turn(race)
    with suppress(StopIteration):
        ask = next(steps)
        for answer in answered:
            ask = steps.send(answer)
        while True:
            ask = steps.send((yield ask))


def tally(race: Race) -> Tally:
    causes = Counter(car.cause for car in race.cars if car.cause is not None)
    stops = sum(car.stops for car in race.cars)
    return Tally(causes, race.safety_cars, race.pile_ups, race.overtakes, stops)

"""A race that was played on paper: what was written down, and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Protocol

from fnexx.race.events import PRE_QUALIFYING, Retirement
from fnexx.race.outcome import Finish, Qualifier
from fnexx.race.setup import Compound, Weather
from fnexx.race.timeline import Snapshot, Stint, Stop, Timeline


class Note(NamedTuple):
    """The player's own words."""

    text: str
    turn: int | None = None


@dataclass
class CarFacts:
    """What a sheet says of one car, beyond its line of the result. Any of it may be missing."""

    attempts: dict[int, int | None] = field(default_factory=dict)
    """Qualifying totals by the attempt's number. None is a failed one."""
    positions: dict[int, int] = field(default_factory=dict)
    """After each turn."""
    stops: list[int] = field(default_factory=list)
    tyres: dict[int, Compound] = field(default_factory=dict)
    """By the turn on which they were fitted. The starting set's is 1."""
    damage: str = ""
    """As it was typed."""


@dataclass
class RaceFacts:
    """What a sheet says of the race as a whole."""

    distance: int = 0
    """The turns on its chart, filled in or not."""
    knockout: bool = False
    weather: dict[int, Weather] = field(default_factory=dict)
    """From each of these turns on. Turn 0's is for qualifying alone."""
    safety_car: list[int] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


@dataclass
class PaperRace:
    """A car is its index in each of these lists, which follow the result as the flag fell.

    Its `grid`, `distance`, `timeline` and `ids` are those of a logged race too.
    """

    facts: RaceFacts
    cars: Sequence[CarFacts]
    classification: Sequence[Finish]
    entered: Mapping[str, Sequence[int | None]]
    """The ids of the `drivers`, and of their `teams`."""

    @property
    def distance(self) -> int:
        return self.facts.distance

    @property
    def knockout(self) -> bool:
        return self.facts.knockout

    def ids(self, kind: str) -> Sequence[int | None]:
        return self.entered[kind]

    def qualified(self, line: Qualifier) -> bool:
        """Its slot may not have been written down."""
        return self.classification[line.car].status != "dnq"

    @cached_property
    def grid(self) -> list[Qualifier]:
        """The cars with a slot, then any others with totals or that did not qualify."""
        lines = [
            self._qualifier(line)
            for line in self.classification
            if line.grid or line.status == "dnq" or self.cars[line.car].attempts
        ]
        if not any(line.position or line.attempts for line in lines):
            return []
        return sorted(lines, key=self._grid_order)

    @cached_property
    def out_of_order(self) -> list[tuple[Qualifier, Qualifier]]:
        """Neighbours on the grid of whom the second has the better total, as after a penalty."""
        timed = [it for it in self.grid if it.attempts and (it.position or not self.qualified(it))]
        return [
            (ahead, behind)
            for ahead, behind in pairwise(timed)
            if not self.knockout or len(ahead.attempts) == len(behind.attempts)
            if behind.best is not None and (ahead.best is None or behind.best > ahead.best)
        ]

    @cached_property
    def timeline(self) -> Timeline:
        return _PaperTimeline(self)

    def _qualifier(self, line: Finish) -> Qualifier:
        attempts = sorted(self.cars[line.car].attempts.items())
        totals = [total for number, total in attempts if number != PRE_QUALIFYING]
        deciding = (totals[-1:] if self.knockout else totals) or [it for _number, it in attempts]
        best = max((total for total in deciding if total is not None), default=None)
        return Qualifier(line.car, line.grid, tuple(totals), best)

    def _grid_order(self, line: Qualifier) -> tuple[object, ...]:
        reached = len(line.attempts) if self.knockout else bool(line.attempts)
        return line.position is None, line.position, -reached, line.best is None, -(line.best or 0)


class _Classified(Protocol):
    @property
    def position(self) -> int | None: ...
    @property
    def status(self) -> str: ...


def is_order_at_flag(result: Iterable[_Classified]) -> bool:
    """Whether its positions are the last turn's: nobody is struck out, or placed but retired."""
    return not any(it.status == "dsq" or (it.status == "retired" and it.position) for it in result)


class _PaperTimeline(Timeline):
    """A board for every turn, with as many places on it as were written down."""

    is_logged = False

    def __init__(self, race: PaperRace) -> None:
        super().__init__([])
        self._race = race
        self._starters = [it for it in race.classification if it.status not in ("dns", "dnq")]
        lines = sorted(self._starters, key=lambda line: (line.retired_on or 0, -line.car))
        self.retirements = {
            line.car: Retirement(line.retired_on, line.car, line.cause or "", self._last_seen(line))
            for line in lines
            if line.retired_on
        }
        self.stops = sorted(
            Stop(turn, car, facts.tyres.get(turn))
            for car, facts in enumerate(race.cars)
            for turn in facts.stops
        )
        is_charted = self.retirements or race.facts.safety_car or any(race.facts.weather)
        if is_charted or any(car.positions or car.stops or car.tyres for car in race.cars):
            self.boards = [self._board(turn) for turn in range(race.distance + 1)]
        elif any(line.grid for line in self._starters):
            self.boards = [self._board(0)]
        self.stints = {it.car: own for it in self._starters if (own := self._stints_of(it))}

    @property
    def is_finished(self) -> bool:
        return True

    def order(self, turn: int = -1) -> list[int]:
        """Cars whose places are not known follow the others, in the order of the result."""
        board, cars = self.boards[turn], [line.car for line in self._starters]
        out = [car for car, event in self.retirements.items() if event.turn <= board.turn]
        unplaced = [car for car in cars if car not in board.places and car not in out]
        if unplaced and board.turn and board.turn == self.turns:
            return cars
        return [*board.places, *unplaced, *reversed(out)]

    def _last_seen(self, line: Finish) -> int:
        """Its place as it began the turn of its retirement, or 0."""
        known = {0: line.grid or 0} | self._race.cars[line.car].positions
        return known.get((line.retired_on or 0) - 1, 0)

    def _board(self, turn: int) -> Snapshot:
        facts, cars, is_last = self._race.facts, self._race.cars, turn == self._race.distance
        places = {it.car: cars[it.car].positions.get(turn) for it in self._starters}
        if not turn:
            places = {line.car: line.grid for line in self._starters}
        elif is_last and is_order_at_flag(self._starters):
            places |= {it.car: it.position for it in self._starters if it.status == "finished"}
        known = sorted((place, car) for car, place in places.items() if place)
        since = [first for first in facts.weather if first == turn or 0 < first <= turn]
        return Snapshot(
            turn,
            squares={},
            weather=facts.weather[max(since)] if since else None,
            safety_car=turn in facts.safety_car,
            laps_down={it.car: it.laps_down for it in self._starters if is_last and it.laps_down},
            places={car: place for place, car in known},
        )

    def _stints_of(self, line: Finish) -> list[Stint]:
        car = self._race.cars[line.car]
        if not (car.stops or car.tyres):
            return []
        firsts = sorted({1, *car.stops, *car.tyres})
        end = line.retired_on or self.turns
        if line.status == "retired" and not line.retired_on:  # it went at least this far
            end = max([*firsts, *car.positions])
        lasts = [*(first - 1 for first in firsts[1:]), end]
        return [
            Stint(car.tyres.get(first, ""), first, last)
            for first, last in zip(firsts, lasts, strict=True)
        ]

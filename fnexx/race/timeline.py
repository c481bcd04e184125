"""A race's events as the board after each turn and each car's stints, for charts and reports."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from fnexx.race.events import (
    ChequeredFlag,
    Event,
    GridSet,
    Pairs,
    PileUp,
    PitStop,
    RaceEvent,
    Retirement,
    RulingMade,
    StartingTyres,
    TurnEnd,
    WeatherRoll,
)
from fnexx.race.setup import Compound, Weather

Kind = TypeVar("Kind", bound=RaceEvent)


class Snapshot(NamedTuple):
    """Where a turn left the running cars. Turn 0 is the grid."""

    turn: int
    squares: dict[int, int]
    """By car, from front to back. Paper keeps none."""
    weather: Weather | None
    """What the turn was run in, before any change at its end. Paper may not say."""
    safety_car: bool
    laps_down: dict[int, int]
    places: dict[int, int]
    """By car, from front to back. Paper may have any of them missing."""

    @property
    def order(self) -> list[int]:
        return list(self.places)

    @property
    def leader(self) -> int | None:
        return next((car for car, place in self.places.items() if place == 1), None)

    def position(self, car: int) -> int | None:
        return self.places.get(car)


class Stop(NamedTuple):
    turn: int
    car: int
    compound: Compound | None
    """None where paper does not say."""


class Stint(NamedTuple):
    """The turns on one set of tyres. A stop comes at the start of its turn."""

    compound: Compound
    """Empty where paper does not say."""
    first: int
    last: int

    @property
    def turns(self) -> int:
        return self.last - self.first + 1


class Timeline:
    """The completed turns of a race. One that was left half-way is not part of it yet."""

    is_logged = True
    """If not, it is from paper: it has no events and no squares, and may have gaps."""

    def __init__(self, events: Sequence[Event]) -> None:
        ends = [
            n
            for n, event in enumerate(events)
            if isinstance(event, GridSet | TurnEnd | ChequeredFlag)
        ]
        self.events = events[: max(ends, default=-1) + 1]
        self._by_kind = defaultdict[type, list[Any]](list)
        for event in self.events:
            self._by_kind[type(event)].append(event)
        self.boards = _boards(self.events)
        """Indexed by turn. Empty until qualifying is over."""
        self.retirements = {e.car: e for e in self.of_kind(Retirement)}
        """By car, in the order in which they went out."""
        self.stops = [Stop(e.turn, e.car, e.compound) for e in self.of_kind(PitStop)]
        self.stints = self._stints()
        """By car. Empty until the first turn is over."""

    @property
    def turns(self) -> int:
        return max(0, len(self.boards) - 1)

    @property
    def is_finished(self) -> bool:
        return bool(self.events) and self.events[-1].kind == "flag"

    def of_kind(self, kind: type[Kind]) -> Sequence[Kind]:
        return self._by_kind[kind]

    def positions(self, car: int) -> list[int]:
        """On the grid, then after each turn that the car completed."""
        return [position for board in self.boards if (position := board.position(car))]

    def places(self, car: int) -> dict[int, int]:
        """By turn, from the grid on, wherever the car is known to have been running."""
        return {board.turn: board.places[car] for board in self.boards if car in board.places}

    def is_whole(self, turn: int) -> bool:
        """Whether every car that was running after a turn has its place."""
        out = sum(event.turn <= turn for event in self.retirements.values())
        return len(self.boards[turn].places) + out == len(self.order(turn))

    def turns_led(self) -> Counter[int] | None:
        """By car. None unless the leader of every turn is known."""
        boards = self.boards[1:]
        if not boards or any(it.leader is None and not self.is_whole(it.turn) for it in boards):
            return None
        return Counter(board.leader for board in boards if board.leader is not None)

    def order(self, turn: int = -1) -> list[int]:
        """Every starter after a turn: the running cars, then the retired, the latest first."""
        board = self.boards[turn]
        out = [car for car, event in self.retirements.items() if event.turn <= board.turn]
        # A pile-up's cars go out together, and keep their order.
        together = {car: e.cars for e in self.of_kind(PileUp) for car in e.cars}
        groups = dict.fromkeys(tuple(together.get(car, [car])) for car in reversed(out))
        return [*board.places, *(car for group in groups for car in group)]

    def _stints(self) -> dict[int, list[Stint]]:
        stints: dict[int, list[Stint]] = {}
        for event in self.events:
            if not isinstance(event, StartingTyres | PitStop | RulingMade):
                continue
            if event.car is not None and event.compound:
                own, out = stints.setdefault(event.car, []), self.retirements.get(event.car)
                if own and (before := own.pop()).first < event.turn:
                    own.append(before._replace(last=event.turn - 1))
                own.append(Stint(event.compound, event.turn, out.turn if out else self.turns))
        return stints


def _boards(events: Sequence[Event]) -> list[Snapshot]:
    boards = []
    weather: Weather = "fine"
    for event in events:
        match event:
            case WeatherRoll() | RulingMade():
                weather = event.weather or weather
            case GridSet(squares=squares):
                boards.append(Snapshot(0, dict(squares), weather, False, {}, _places(squares)))
            case TurnEnd(turn=turn, squares=squares, safety_car=behind, laps_down=laps):
                places = _places(squares)
                boards.append(Snapshot(turn, dict(squares), weather, behind, dict(laps), places))
                weather = event.weather
    return boards


def _places(squares: Pairs) -> dict[int, int]:
    return {car: place for place, (car, _square) in enumerate(squares, start=1)}

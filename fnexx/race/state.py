"""Everything about a race that outlives a turn, as plain data that can be copied and stored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, Concatenate, Literal, ParamSpec, Self

from fnexx.race.events import Event
from fnexx.race.outcome import Qualifier
from fnexx.race.rules.driving_value import value_terms
from fnexx.race.setup import WEATHERS, Compound, RaceSetup, Tyre, Weather

Phase = Literal["qualifying", "grid", "racing", "finished"]

Fields = ParamSpec("Fields")

OFF_TRACK = -1


@dataclass(slots=True, eq=False)
class Car:
    index: int
    """Into `RaceSetup.entries`."""
    team: int
    place: int = OFF_TRACK
    """Its index in `Race.order`: 0 leads."""
    square: int = 0
    """Higher is ahead."""
    value: int = 0
    """The driving value, kept up to date by `Race.revalue`."""
    compound: Compound = ""
    age: int = 0
    """Turns that this set has done."""
    life: int = 0
    fade: int = 0
    fitted_on: int = 0
    burst: bool = False
    body_damage: int = 0
    mechanical_damage: int = 0
    penalties: int = 0
    stops: int = 0
    pit_call: Compound | None = None
    """The tyres that it has asked for, while this turn's stops are being decided."""
    stay_out_until: int = 0
    """It is not asked about a stop before this turn. Only simulations make use of that."""
    in_pit_lane_on: int = 0
    laps_down: int = 0
    retired_on: int | None = None
    cause: str | None = None

    @property
    def running(self) -> bool:
        return self.place != OFF_TRACK

    @property
    def damage(self) -> int:
        return self.body_damage + self.mechanical_damage

    @property
    def life_left(self) -> int:
        return self.life - self.age

    def roll(self, dice: tuple[int, ...]) -> tuple[int, list[int], int]:
        """The value, dice and total of an event."""
        return self.value, list(dice), self.value + sum(dice)


_CAR_FIELDS = tuple(column.name for column in fields(Car))
_car_values = attrgetter(*_CAR_FIELDS)


@dataclass(slots=True, eq=False)
class Race:
    setup: RaceSetup
    fresh_values: tuple[dict[Weather, dict[Compound, int]], ...]
    """Each car's driving value on new tyres, worked out once."""
    cars: list[Car]
    """Every entry, by index."""
    order: list[Car] = field(default_factory=list)
    """The running cars, front to back."""
    events: list[Event] | None = None
    """None when nothing is recorded."""
    phase: Phase = "qualifying"
    turn: int = 0
    """The turn in play or, between turns, the next one."""
    weather: Weather = "fine"
    qualifying_weather: Weather = "fine"
    running_order: Sequence[int] = ()
    """For qualifying, if not the entries' own. Only simulations set it, so it is not stored."""
    pre_qualifiers: Sequence[int] = ()
    """Likewise, if not the set-up's."""
    grid: list[Qualifier] = field(default_factory=list)
    on_used_tyres: list[int] = field(default_factory=list)
    """The cars that must start on their qualifying tyres, unless the weather changes."""
    safety_car: int = 0
    """The turns for which it is still to stay out."""
    restart: bool = False
    retired: list[int] = field(default_factory=list)
    """Worst placed first."""
    fastest_car: int | None = None
    fastest_total: int = -1_000_000
    lapped: dict[tuple[int, int], int] = field(default_factory=dict)
    """The most laps that one car has put on another."""
    overtakes: int = 0
    safety_cars: int = 0
    pile_ups: int = 0

    @classmethod
    def new(cls, setup: RaceSetup) -> Self:
        """The weekend before its first roll."""
        values = tuple(
            {
                weather: {
                    tyre: sum(value_terms(entry, setup.venue, setup.rules, tyre, weather).values())
                    for tyre in entry.tyres
                }
                for weather in WEATHERS
            }
            for entry in setup.entries
        )
        cars = [
            Car(n, e.team_id, compound=next(iter(e.tyres))) for n, e in enumerate(setup.entries)
        ]
        return cls(setup, values, cars)

    def copy(self) -> Self:
        """An independent copy that records no events."""
        cars = [Car(*_car_values(car)) for car in self.cars]
        return replace(
            self,
            cars=cars,
            order=[cars[car.index] for car in self.order],
            events=None,
            grid=self.grid[:],
            on_used_tyres=self.on_used_tyres[:],
            retired=self.retired[:],
            lapped=self.lapped.copy(),
        )

    def to_mapping(self) -> dict[str, Any]:
        """The state as JSON-safe data, without its set-up or events."""
        return {name: getattr(self, name) for name in _SCALARS} | {
            "cars": [dict(zip(_CAR_FIELDS, _car_values(car), strict=True)) for car in self.cars],
            "grid": [[q.car, q.position, list(q.attempts), q.best] for q in self.grid],
            "on_used_tyres": self.on_used_tyres[:],
            "retired": self.retired[:],
            "lapped": [[*pair, laps] for pair, laps in self.lapped.items()],
        }

    @classmethod
    def from_mapping(cls, setup: RaceSetup, stored: Mapping[str, Any]) -> Self:
        """Fields that another version lacked take their defaults; those it added are dropped."""
        cars = [Car(**{k: car[k] for k in _CAR_FIELDS if k in car}) for car in stored["cars"]]
        return replace(
            cls.new(setup),
            cars=cars,
            order=sorted((car for car in cars if car.running), key=attrgetter("place")),
            grid=[Qualifier(n, slot, tuple(runs), best) for n, slot, runs, best in stored["grid"]],
            on_used_tyres=list(stored["on_used_tyres"]),
            retired=list(stored["retired"]),
            lapped={(car, other): laps for car, other, laps in stored["lapped"]},
            **{name: stored[name] for name in _SCALARS if name in stored},
        )

    def note(
        self,
        kind: Callable[Concatenate[int, Any, Fields], Event],
        car: Car | None,
        /,
        *args: Fields.args,
        **fields: Fields.kwargs,
    ) -> None:
        """Record an event. Busy paths test `events is not None` first, to skip its arguments."""
        if self.events is not None:
            self.events.append(kind(self.turn, car.index if car else None, *args, **fields))

    def squares(self) -> list[list[int]]:
        return [[car.index, car.square] for car in self.order]

    def margin(self, car: Car) -> int | None:
        """The empty squares between a running car and the one ahead; None for the leader."""
        return self.order[car.place - 1].square - car.square - 1 if car.place > 0 else None

    def tyres(self, car: Car) -> Mapping[Compound, Tyre]:
        return self.setup.entries[car.index].tyres

    def fit(self, car: Car, compound: Compound, age: int = 0) -> None:
        _grip, car.life, car.fade, _weather = self.setup.entries[car.index].tyres[compound]
        car.compound, car.age, car.fitted_on, car.burst = compound, age, self.turn, False
        self.revalue(car)

    def revalue(self, car: Car) -> None:
        """Call after any change of tyres, damage or weather."""
        value = self.fresh_values[car.index][self.weather][car.compound]
        if car.age >= car.life:
            value -= car.fade * (car.age + 1 - car.life)
        car.value = value - car.body_damage - car.mechanical_damage
        car.stay_out_until = 0


_SCALARS = (
    "phase",
    "turn",
    "weather",
    "qualifying_weather",
    "safety_car",
    "restart",
    "fastest_car",
    "fastest_total",
    "overtakes",
    "safety_cars",
    "pile_ups",
)

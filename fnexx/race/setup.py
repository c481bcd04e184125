"""Everything that a race needs to know, frozen at its first roll."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

if TYPE_CHECKING:
    from fnexx.race.outcome import Qualifier
    from fnexx.race.ruleset import Ruleset

Speed = Literal["high", "medium", "low"]
Compound = str
"""One of the usual four, or a name in the user's own words."""
Weather = Literal["fine", "light", "heavy"]

SPEEDS: tuple[Speed, ...] = get_args(Speed)
WEATHERS: tuple[Weather, ...] = get_args(Weather)
USUAL_COMPOUNDS: dict[Compound, Weather] = {
    "soft": "fine",
    "hard": "fine",
    "intermediate": "light",
    "wet": "heavy",
}
"""Each with the weather that it is made for, unless its maker says otherwise."""


class Ratings(NamedTuple):
    high: int
    medium: int
    low: int

    def at(self, speed: Speed) -> int:
        return self[SPEEDS.index(speed)]


class Tyre(NamedTuple):
    grip: int
    life: int
    fade: int
    weather: Weather = "fine"
    """What it is made for."""


@dataclass(frozen=True)
class Entry:
    """A car. The engine knows it by its index in `RaceSetup.entries`."""

    driver_id: int
    team_id: int
    chassis_id: int
    engine_id: int
    tyre_maker_id: int
    driver: Ratings
    street: int
    wet: int
    chassis: Ratings
    engine: Ratings
    tyres: Mapping[Compound, Tyre]
    """Its maker's, of which at least one is for fine weather."""


@dataclass(frozen=True)
class Venue:
    circuit_id: int
    length_km: float
    laps: int
    speed: Speed
    street: bool
    rain: int
    turns: int
    """The turn count in force: the round's or the circuit's own, else the formula's."""


@dataclass(frozen=True)
class RaceSetup:
    rules: Ruleset
    venue: Venue
    entries: tuple[Entry, ...]
    """In qualifying's running order."""
    sprint: bool = False
    grid: tuple[Qualifier, ...] = ()
    """A sprint's, which has no qualifying of its own."""
    pre_qualifiers: tuple[int, ...] = ()
    """The cars that must pre-qualify."""

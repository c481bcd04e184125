"""What a race records, a class a kind. Cars are indexes, and an event comes before its effects.

Kinds, field names and their order are stored, and so are released. A field with a default is
stored only where it is set. `dice` is empty where a fixed amount needed no roll.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Literal, dataclass_transform

from fnexx.race.setup import Compound, Weather

RulingAction = Literal[
    "note", "weather", "safety-car", "safety-car-in",
    "move", "penalise", "retire", "tyres", "life", "body-damage", "mechanical-damage",  # for a car
]  # fmt: skip
Pairs = list[Any]
"""Each a [car, number] list, as JSON gives it back."""

PRE_QUALIFYING: Final = 0
"""As the number of an attempt, or of a part."""

_BY_KIND: dict[str, Any] = {}


@dataclass_transform()
class _Recorded:
    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str = "") -> None:
        dataclass(cls)
        cls.kind, _BY_KIND[kind] = kind, cls

    @property
    def data(self) -> dict[str, Any]:
        """As stored: every field but the turn and the car."""
        kind, (_turn, _car, *fields) = type(self), vars(self).items()
        return {key: it for key, it in fields if it is not None or not hasattr(kind, key)}


class RaceEvent(_Recorded):
    turn: int
    """Qualifying is turn 0."""
    car: int | None


class CarEvent(RaceEvent):
    car: int


class Roll(CarEvent):
    value: int
    dice: list[int]
    total: int


class Contest(Roll):
    """The reply's fields are None if the other car did not roll."""

    other: int
    margin: int
    result: "ContestResult"
    other_value: int | None = None
    other_dice: list[int] | None = None
    other_total: int | None = None
    squares: int | None = None


ContestResult = Literal[
    "trouble", "flying-lap", "wait", "close", "duel", "leader-trouble",  # a challenge
    "pass", "escape", "accident",  # a battle
    "lose", "no-change",
]  # fmt: skip


class Setback(CarEvent):
    squares: int
    places: int


class Check(CarEvent):
    dice: list[int]
    needs: int
    result: bool


# The weekend


class WeatherRoll(RaceEvent, kind="weather"):
    """On turn 0 for qualifying, and on turn 1 for the race."""

    dice: list[int]
    rain: int
    weather: Weather


class WeatherCheck(RaceEvent, kind="weather_check"):
    dice: list[int]
    rain: int | None
    """None if it was raining."""
    was: Weather
    weather: Weather


class Attempt(Roll, kind="attempt"):
    attempt: int
    """Its number, or the part of a knockout."""
    compound: Compound
    failed: bool


class KnockedOut(RaceEvent, kind="knocked_out"):
    part: int
    cars: list[int]


class GridSet(RaceEvent, kind="grid"):
    squares: Pairs
    """From front to back."""
    best: list[int | None]
    not_qualified: list[int]


class StartingTyres(CarEvent, kind="starting_tyres"):
    compound: Compound
    age: int
    value: int


class TurnEnd(RaceEvent, kind="turn_end"):
    squares: Pairs
    """As on the grid. The last turn's are the finishing order."""
    weather: Weather
    """After any change."""
    safety_car: bool
    """Whether the turn ran behind it."""
    laps_down: Pairs


class RulingMade(RaceEvent, kind="ruling"):
    action: RulingAction
    squares: int
    weather: Weather | None
    reason: str
    compound: Compound | None = None
    amount: int | None = None


class FastestLap(CarEvent, kind="fastest_lap"):
    total: int


class ChequeredFlag(RaceEvent, kind="flag"):
    """The car is the winner, if anybody finished."""

    finishers: int


# On the track


class StartRoll(Roll, kind="start"):
    """At a restart too."""

    result: Literal["trouble", "flying-lap", "move"]
    earned: int | None = None
    squares: int | None = None


class LeaderRoll(Roll, kind="leader_roll"):
    result: Literal["trouble", "flying-lap", "move"]
    squares: int | None = None


class Hold(CarEvent, kind="hold"):
    other: int
    margin: int


class ChallengeRoll(Contest, kind="challenge"):
    pass


class BattleRoll(Contest, kind="battle"):
    pass


class DuelRoll(CarEvent, kind="duel"):
    other: int
    dice: list[int]
    other_dice: list[int]
    result: ContestResult | Literal["tie"]


class FlyingLap(CarEvent, kind="flying_lap"):
    squares: int


class Overtake(CarEvent, kind="overtake"):
    """One for each car that is passed on the track."""

    other: int
    position: int


class TeamOrder(CarEvent, kind="team_order"):
    """The car is let past its team-mate, which is no overtake."""

    other: int
    position: int


class LappingRoll(CarEvent, kind="lapping"):
    other: int
    dice: list[int]
    result: Literal["clear", "accident", "held"]
    squares: int | None = None
    places: int | None = None


# Trouble


class Blame(CarEvent, kind="blame"):
    """The car is the one blamed."""

    other: int
    dice: list[int]
    attacker: bool


class TroubleRoll(CarEvent, kind="trouble"):
    dice: list[int]
    row: str
    cause: str
    effect: str
    other: int | None
    """The other car in an accident."""


class PileUp(CarEvent, kind="pile_up"):
    dice: list[int]
    squares: int
    """Its reach."""
    cars: list[int]


class DamageTaken(CarEvent, kind="damage"):
    dice: list[int]
    amount: int
    body: bool
    damage: int
    """In all."""
    value: int


class Drop(CarEvent, kind="drop"):
    dice: list[int]
    squares: int
    places: int


class TyreWear(CarEvent, kind="tyre_wear"):
    dice: list[int]
    amount: int
    age: int
    value: int


class Burst(CarEvent, kind="burst"):
    places: int


class BurstCheck(CarEvent, kind="burst_check"):
    dice: list[int]
    result: bool
    """Whether it retires."""


class PenaltyCheck(Check, kind="penalty_check"):
    pass


class SafetyCarCheck(Check, kind="safety_car_check"):
    pass


class PenaltyGiven(CarEvent, kind="penalty"):
    owed: int


class Retirement(CarEvent, kind="retirement"):
    cause: str
    position: int


class SafetyCarCalled(RaceEvent, kind="safety_car"):
    """It is out from the next pit phase."""

    dice: list[int]
    turns: int


class SafetyCarTurn(RaceEvent, kind="safety_car_turn"):
    left: int


# The pits


class PitQueue(CarEvent, kind="pit_queue"):
    other: int
    """The team-mate who is served."""


class PitStop(CarEvent, kind="pit_stop"):
    dice: list[int]
    crew: int
    """The squares that the crew's die adds."""
    safety_car: bool
    squares: int
    places: int
    compound: Compound
    repaired: int
    value: int


class DriveThrough(Setback, kind="drive_through"):
    pass


class UnservedPenalty(Setback, kind="unserved_penalty"):
    pass


Routine = (
    Attempt | StartingTyres | StartRoll | Hold | ChallengeRoll | BattleRoll | DuelRoll | FlyingLap
    | LappingRoll | PenaltyCheck | SafetyCarCheck | PitQueue | FastestLap | LeaderRoll
)  # fmt: skip
"""Of interest only to those who follow its car."""
Aftermath = Blame | PileUp | DamageTaken | Drop | TyreWear | Burst | DriveThrough
Formality = KnockedOut | SafetyCarTurn | ChequeredFlag
Incident = TroubleRoll | Retirement | SafetyCarCalled | PenaltyGiven
Event = (
    Routine | Aftermath | Formality | Incident | WeatherRoll | WeatherCheck | GridSet | TurnEnd
    | RulingMade | Overtake | PitStop | BurstCheck | UnservedPenalty | TeamOrder
)  # fmt: skip
"""Whatever tells events matches on this to the end, so mypy lists each place that lacks one."""

CAR_LISTS = ("cars", "not_qualified")
"""The fields that hold a list of cars."""


def to_list(event: Event) -> list[Any]:
    return [event.turn, event.kind, event.car, event.data]


def from_list(stored: Sequence[Any]) -> Event:
    turn, kind, car, data = stored
    event: Event = _BY_KIND[kind](turn, car, **data)
    return event


def involves(event: Event, car: int) -> bool:
    if car in (event.car, getattr(event, "other", None)):
        return True
    return any(car in getattr(event, key, ()) for key in CAR_LISTS)


def is_incident(event: Event) -> bool:
    """Whether a player who is skipping ahead would want to stop for this."""
    if isinstance(event, WeatherCheck):
        return event.weather != event.was
    return isinstance(event, Incident)

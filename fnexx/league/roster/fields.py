"""The kinds of record in a season, and their fields: one list for commands, imports and exports."""

from collections.abc import Mapping
from dataclasses import dataclass

from fnexx.common import limits
from fnexx.common.dates import Day
from fnexx.common.i18n import N_, _
from fnexx.common.names import exact_key
from fnexx.common.values import Choice, Colour, Flag, Number, Phrase, Text, ValueKind, Whole
from fnexx.race.outcome import STATUSES
from fnexx.race.setup import SPEEDS, WEATHERS

_LONGEST_COMPOUND = 30

Value = str | int | float | bool | None
Record = Mapping[str, Value]
"""Field names and checked values. A field that is absent is left alone; None clears one."""


class CompoundName(Phrase):
    """It is typed at the prompts of a race, where digits are dice and "stay" is no stop."""

    def parse(self, given: object) -> str | None:
        name = super().parse(given) or ""
        is_clear = any(map(str.isalpha, name)) and exact_key(name) != "stay"
        return name if is_clear and len(name) <= _LONGEST_COMPOUND else None

    def expected(self) -> str:
        message = _('a name of up to {length} characters, with a letter in it, other than "stay"')
        return message.format(length=_LONGEST_COMPOUND)


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    """A header, in English until passed to `_`."""
    holds: ValueKind[Value]
    default: Value = None
    """What a new record starts with, and what None resets the field to."""
    needed: bool = False
    """No race can start while this is empty."""
    refers_to: str = ""
    """The kind whose name this field holds."""

    @property
    def is_name(self) -> bool:
        return bool(self.refers_to) or self.name in ("name", "name_ja")

    @property
    def is_figure(self) -> bool:
        """Whether a word that strays into it would show."""
        return isinstance(self.holds, Number | Choice | Flag)

    @property
    def choices(self) -> tuple[str, ...]:
        return self.holds.words if isinstance(self.holds, Choice) else ()


@dataclass(frozen=True)
class Kind:
    name: str
    noun: str
    title: str
    key: tuple[str, ...]
    """The fields that tell one record from another."""
    fields: tuple[Field, ...]

    def field(self, name: str) -> Field:
        return next(field for field in self.fields if field.name == name)


def _rating(name: str, label: str) -> Field:
    return Field(name, label, Whole(-limits.RATING, limits.RATING), needed=True)


def _bonus(name: str, label: str) -> Field:
    return Field(name, label, Whole(-limits.RATING, limits.RATING), default=0)


def _reference(name: str, label: str, kind: str) -> Field:
    return Field(name, label, Text(), needed=True, refers_to=kind)


def _named(name: str, noun: str, title: str, label: str, *fields: Field) -> Kind:
    name_ja = Field("name_ja", N_("Japanese name"), Text())
    return Kind(name, noun, title, ("name",), (Field("name", label, Text()), *fields, name_ja))


_SPEED_RATINGS = (
    _rating("high", N_("High")),
    _rating("medium", N_("Medium")),
    _rating("low", N_("Low")),
)
_ROUND = Field("round", N_("Round"), Whole(1, limits.ROUNDS))
_TURNS = Field("turns", N_("Turns"), Whole(1, limits.LAPS // 4))
_CIRCUIT = _reference("circuit", N_("Circuit"), "circuits")
_TEAM = _reference("team", N_("Team"), "teams")

DRIVERS = _named(
    "drivers",
    N_("driver"),
    N_("Drivers"),
    N_("Driver"),
    _TEAM,
    Field("number", N_("No."), Whole(0, 999)),
    Field("nationality", N_("Nationality"), Text()),
    Field("role", N_("Role"), Choice("race", "reserve"), default="race"),
    *_SPEED_RATINGS,
    _bonus("street", N_("Street")),
    _bonus("wet", N_("Wet")),
    Field("age", N_("Age"), Whole(1, limits.AGE)),
    Field("contract", N_("Contract"), Whole(0, limits.CONTRACT)),
)
TEAMS = _named(
    "teams",
    N_("team"),
    N_("Teams"),
    N_("Team"),
    _reference("chassis", N_("Chassis"), "chassis"),
    _reference("engine", N_("Engine"), "engines"),
    _reference("tyre_maker", N_("Tyre maker"), "tyre_makers"),
    Field("colour", N_("Colour"), Colour()),
    Field("balance", N_("Balance"), Whole(-limits.MONEY, limits.MONEY)),
)
CHASSIS = _named("chassis", N_("chassis"), N_("Chassis"), N_("Chassis"), *_SPEED_RATINGS)
ENGINES = _named("engines", N_("engine"), N_("Engines"), N_("Engine"), *_SPEED_RATINGS)
TYRE_MAKERS = _named("tyre_makers", N_("tyre maker"), N_("Tyre makers"), N_("Tyre maker"))
TYRES = Kind(
    "tyres",
    N_("tyre"),
    N_("Tyres"),
    ("maker", "compound"),
    (
        _reference("maker", N_("Maker"), "tyre_makers"),
        Field("compound", N_("Compound"), CompoundName()),
        _rating("grip", N_("Grip")),
        Field("life", N_("Life"), Whole(1, limits.RATING), needed=True),
        Field("fade", N_("Fade"), Whole(0, limits.RATING), default=1),
        Field("weather", N_("Weather"), Choice(*WEATHERS)),  # by default as its name suggests
    ),
)
CIRCUITS = _named(
    "circuits",
    N_("circuit"),
    N_("Circuits"),
    N_("Circuit"),
    Field("country", N_("Country"), Text()),
    Field("length_km", N_("Length (km)"), Number(0.1, 100), needed=True),
    Field("laps", N_("Laps"), Whole(1, limits.LAPS), needed=True),
    Field("speed", N_("Speed"), Choice(*SPEEDS), needed=True),
    Field("street", N_("Street"), Flag(), default=False),
    Field("rain", N_("Rain"), Whole(0, 3), default=0),
    _TURNS,
)
CALENDAR = Kind(
    "calendar",
    N_("round"),
    N_("Calendar"),
    ("round",),
    (
        _ROUND,
        _CIRCUIT,
        # 0.5 is half points, 2 double, and 0 a race outside the championship.
        Field("points_factor", N_("Points factor"), Number(0, 10), default=1.0),
        Field("name", N_("Grand Prix"), Text()),
        Field("date", N_("Date"), Day()),
        Field("sprint", N_("Sprint"), Flag(), default=False),
        _TURNS,
    ),
)
RESULTS = Kind(
    "results",
    N_("result"),
    N_("Results"),
    ("round", "driver"),
    (
        _ROUND,
        _CIRCUIT,
        _reference("driver", N_("Driver"), "drivers"),
        _TEAM,
        Field("position", N_("Position"), Whole(1, limits.ENTRIES)),
        Field("status", N_("Status"), Choice(*STATUSES)),
        Field("grid", N_("Grid"), Whole(1, limits.ENTRIES)),
        Field("fastest_lap", N_("Fastest lap"), Flag(), default=False),
        Field("half_points", N_("Half points"), Flag(), default=False),
        Field("session", N_("Session"), Choice("race", "sprint")),
        Field("pole", N_("Pole"), Flag()),
        Field("cause", N_("Cause"), Text()),
        # Never stored, but compared with what the rules give.
        Field("points", N_("Points"), Number(-100_000, 100_000)),
    ),
)

ROSTER_KINDS = {
    kind.name: kind
    for kind in (CHASSIS, ENGINES, TYRE_MAKERS, TYRES, TEAMS, DRIVERS, CIRCUITS, CALENDAR)
}
"""In an order where each kind comes after those that it refers to."""

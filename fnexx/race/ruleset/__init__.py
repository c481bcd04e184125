"""A complete, validated set of rules. Any ruleset that can be built can be raced."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any, Self

from fnexx.common.cells import as_shown
from fnexx.common.errors import Invalid, NotFound, Remedy
from fnexx.common.i18n import _, sentences
from fnexx.common.values import Value, ValueKind, as_typed
from fnexx.race.ruleset import keys
from fnexx.race.ruleset.keys import TroubleRow
from fnexx.race.ruleset.parts import NO_PARTS

TROUBLE_ROWS = tuple(f"{low}-{high}" for low in range(1, 7) for high in range(low, 7))

# Pairs of keys whose first must stay below the second, or else may also equal it.
_BELOW = (
    ("weather.drier_up_to", "weather.wetter_from"),
    ("pits.slow_up_to", "pits.quick_from"),
    *((f"offseason.{it}_down_up_to", f"offseason.{it}_up_from") for it in ("maker", "driver")),
    *(
        (f"offseason.{it}_lowest", f"offseason.{it}_highest")
        for it in ("chassis", "engine", "driver")
    ),
)
_NOT_ABOVE = (
    ("weather.light_from", "weather.heavy_from"),
    ("start.good_from", "start.great_from"),
    ("challenge.close_from", "challenge.surge_from"),
)
_RISING = ("length.up_to_laps", *(f"offseason.{it}_up_to" for it in ("prize", "age", "rookie")))


@dataclass(frozen=True)
class Ruleset:
    points: keys.Points
    weather: keys.WeatherRules
    tyres: keys.Tyres
    qualifying: keys.Qualifying
    length: keys.Length
    checks: keys.Checks
    start: keys.Start
    challenge: keys.Challenge
    battle: keys.Battle
    damage: keys.Damage
    pits: keys.Pits
    penalties: keys.Penalties
    safety_car: keys.SafetyCar
    lapping: keys.Lapping
    automatic: keys.Automatic
    offseason: keys.OffSeason
    trouble: tuple[TroubleRow, ...]
    """In the order of TROUBLE_ROWS."""

    @classmethod
    def from_mapping(cls, mapping: Mapping[str, Any]) -> Self:
        """Validate a whole ruleset, given as nested tables or by dotted keys."""
        values = {key: settings()[key].read(given, key) for key, given in dotted(mapping).items()}
        if missing := [key for key in settings() if key not in values]:
            message = _("The rules lack {key}. Give it a value.")
            raise Invalid(message.format(key=missing[0]), field=missing[0])
        _cross_check(values)
        built = {
            path: kind(*(values[f"{path}.{field}"] for field in kind._fields))
            for path, kind in _section_types().items()
        }
        trouble = tuple(built.pop(f"trouble.{row}") for row in TROUBLE_ROWS)
        return cls(**built, trouble=trouble)

    def to_mapping(self) -> dict[str, Any]:
        nested: dict[str, Any] = {}
        for key, value in self.flat().items():
            *path, field = key.split(".")
            table = nested
            for part in path:
                table = table.setdefault(part, {})
            table[field] = list(value) if isinstance(value, tuple) else value
        return nested

    def flat(self) -> dict[str, Value]:
        tables = [getattr(self, path) for path in _section_types() if "." not in path]
        values = (value for table in (*tables, *self.trouble) for value in table)
        return dict(zip(settings(), values, strict=True))

    def with_value(self, key: str, typed: object) -> Self:
        return self.with_values({key: typed})

    def with_values(self, changes: Mapping[str, object]) -> Self:
        """A copy with these dotted keys changed, validated once after all of them."""
        return self.from_mapping(self.flat() | {find_key(k): v for k, v in changes.items()})

    def changes_to(self, other: Self) -> dict[str, tuple[Value, Value]]:
        """Each key that differs, with its value here and there."""
        old, new = self.flat(), other.flat()
        return {key: (old[key], new[key]) for key in new if old[key] != new[key]}

    def trouble_row(self, row: str) -> TroubleRow:
        return self.trouble[TROUBLE_ROWS.index(row)]


@cache
def settings() -> dict[str, ValueKind[Value]]:
    """Every dotted key, in the order of the rules, with the kind of value that it takes."""
    return {
        f"{path}.{field}": hint.__metadata__[0]
        for path, kind in _section_types().items()
        for field, hint in kind.__annotations__.items()
    }


def find_key(typed: str) -> str:
    """The dotted key that was meant, whatever its case or width."""
    if typed in settings():
        return typed
    from fnexx.common.names import exact_key, nearest

    def letters(key: str) -> str:
        return exact_key(key).replace("_", "").replace("-", "")

    for key in settings():
        if letters(key) == letters(typed):
            return key
    same_field = (key for key in settings() if letters(key).endswith(f".{letters(typed)}"))
    cause = _('There is no rule called "{key}".').format(key=as_shown(typed))
    if guess := next(same_field, None) or nearest(typed, settings()):
        question = _('Did you mean "{name}"?').format(name=guess)
        raise NotFound(sentences(cause, question), candidates=[guess])
    raise NotFound(cause, Remedy("show-rules"))


def dotted(mapping: Mapping[str, Any]) -> dict[str, Any]:
    """Nested tables as one table of known, dotted keys."""
    return {find_key(key): value for key, value in _leaves(mapping, "")}


def _leaves(mapping: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in mapping.items():
        key = f"{prefix}{name}"
        if isinstance(value, dict) and key not in settings() and key.count(".") < 3:
            yield from _leaves(value, f"{key}.")
        else:
            yield key, value


@cache
def _section_types() -> dict[str, Any]:
    types = {name: kind for name, kind in Ruleset.__annotations__.items() if name != "trouble"}
    return types | {f"trouble.{row}": TroubleRow for row in TROUBLE_ROWS}


def _cross_check(values: Mapping[str, Any]) -> None:
    def refuse(message: str, key: str, other: str = "", remedy: Remedy | None = None) -> Invalid:
        first, second = (f"{k} ({as_shown(as_typed(values[k]))})" for k in (key, other or key))
        return Invalid(message.format(key=first, other=second), remedy, field=key)

    for key, other in _BELOW:
        if values[key] >= values[other]:
            raise refuse(_("{key} must be less than {other}."), key, other)
    for key, other in _NOT_ABOVE:
        if values[key] > values[other]:
            raise refuse(_("{key} must not be more than {other}."), key, other)
    if 0 < values["qualifying.pre_qualifying"] < values["qualifying.grid_size"]:
        message = _("{key} must be 0, or enough cars to fill {other}.")
        raise refuse(message, "qualifying.pre_qualifying", "qualifying.grid_size")
    trouble = "checks.trouble_double"
    for key in ("checks.flying_lap_double", "battle.escape_double"):
        if values[key] and values[key] == values[trouble]:
            raise refuse(_("{key} must differ from {other}."), key, trouble)
    for key in ("points.table", "points.sprint"):
        if any(a < b for a, b in pairwise(values[key])):
            raise refuse(_("{key} must not give a lower place more points."), key)
    if values["points.best_results"] and values["points.best_of"] != NO_PARTS:
        message = _("{key} and {other} both drop scores. Set the first to none or the second to 0.")
        raise refuse(message, "points.best_of", "points.best_results")
    if any(a <= b for a, b in pairwise(values["qualifying.knockout_cuts"])):
        raise refuse(_("{key} must run from large to small."), "qualifying.knockout_cuts")
    for key in _RISING:
        if any(a >= b for a, b in pairwise(values[key])):
            raise refuse(_("{key} must run from small to large."), key)
    if len(values["length.divisors"]) != len(values["length.up_to_laps"]) + 1:
        message = _("{key} must have one number more than {other}.")
        raise refuse(message, "length.divisors", "length.up_to_laps", Remedy("load-rules"))

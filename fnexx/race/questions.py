"""Questions and answers as the world outside the engine sees them."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self

from fnexx.common.errors import Invalid
from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.race import asks
from fnexx.race.asks import Ask
from fnexx.race.rules.referee import Ruling, checked_ruling
from fnexx.race.state import Race

Source = Literal["auto", "accepted", "player"]


class Question(NamedTuple):
    """A roll or a choice that the race is waiting for.

    Rolls (`dice` > 0), by purpose, with what `context` holds besides `value` (the car's
    driving value) and `other_value`:

    - weather, rain_starts (rain), rain_changes, safety_car_stay: nobody's roll.
    - attempt (attempt), start, leader, trouble, burst, crew.
    - challenge (margin), lapping, blame: `car` is the attacker and `other` the car it attacks.
    - reply, defence, duel (against: the total to beat, None for a duel's first roll).
    - accident: `car` was blamed. amount (effect); penalty and safety_car (needs).

    Choices, with their `options`:

    - qualifying_tyres (kept_for_race), starting_tyres: one of its maker's compounds.
    - attack (margin): "hold", "challenge" or, at margin 0, "battle" to commit before rolling
      and, behind a team-mate where team orders are allowed, "swap".
    - battle (total): "battle" or "wait".
    - pit: "stay" (not with a burst tyre) or a compound.
    - first_in: which of these team-mates, by index, the crew serves.
    - retire: "retire" or "continue".
    - referee: "go-on". Asked before each turn.

    Any question also takes a `Ruling`, and is then asked again if it still stands.
    """

    turn: int
    purpose: str
    car: int | None
    other: int | None
    dice: int
    options: tuple[str | int, ...]
    context: dict[str, Any]


class Answer(NamedTuple):
    turn: int
    purpose: str
    car: int | None
    value: Any
    """A tuple of dice, one of the options, or a Ruling."""
    source: Source
    """ "accepted" is an automatic answer that the player was shown the question for."""

    @property
    def by_player(self) -> bool:
        return self.source != "auto"

    @property
    def is_ruling(self) -> bool:
        return isinstance(self.value, Ruling)

    @property
    def is_roll(self) -> bool:
        return type(self.value) is tuple

    @property
    def is_worth_keeping(self) -> bool:
        """Whether the player would miss it: their own dice, choice or ruling."""
        return self.source == "player" and self.value != asks.GO_ON

    def to_list(self) -> list[Any]:
        turn, purpose, car, value, source = self
        if isinstance(value, tuple):
            value = _stored(value) if isinstance(value, Ruling) else list(value)
        return [turn, purpose, car, value, source]

    @classmethod
    def from_list(cls, stored: Sequence[Any]) -> Self:
        turn, purpose, car, value, source = stored
        if isinstance(value, dict):
            value = Ruling(**{key: value[key] for key in Ruling._fields if key in value})
        elif isinstance(value, list):
            value = tuple(value)
        return cls(turn, purpose, car, value, source)


def question(race: Race, ask: Ask) -> Question:
    purpose, car, other, detail = ask
    context = {purpose.detail: detail} if purpose.detail else {}
    if car:
        context["value"] = car.value
    if other:
        context["other_value"] = other.value
    return Question(
        race.turn,
        purpose.name,
        car.index if car else None,
        other.index if other else None,
        purpose.dice,
        () if purpose.dice else _options(race, ask),
        context,
    )


def checked_answer(race: Race, ask: Ask, value: object) -> object:
    """The answer in the form that the rules expect, or a refusal: a bad one would kill them."""
    purpose = ask[0]
    if isinstance(value, Ruling):
        return checked_ruling(race, ask, value)
    if purpose.dice:
        return checked_dice(value, purpose.dice)
    options = _options(race, ask)
    if type(value) in (str, int) and value in options:
        return value
    raise Invalid(_("Choose one of: {options}.").format(options=comma_list([*map(str, options)])))


def checked_dice(value: object, count: int) -> tuple[int, ...]:
    dice = tuple(value) if isinstance(value, list | tuple) else (value,)
    if len(dice) == count and all(type(die) is int and 1 <= die <= 6 for die in dice):
        return dice
    message = ngettext(
        "Give {count} die, from 1 to 6.", "Give {count} dice, each from 1 to 6.", count
    )
    raise Invalid(message.format(count=count))


def _options(race: Race, ask: Ask) -> tuple[str | int, ...]:
    purpose, car, other, detail = ask
    match purpose:
        case asks.ATTACK if detail:
            return ("hold", "challenge")
        case asks.ATTACK:
            may_swap = (
                race.setup.rules.challenge.team_orders and car and other and car.team == other.team
            )
            return ("hold", "challenge", "battle", *(["swap"] if may_swap else []))
        case asks.BATTLE:
            return ("battle", "wait")
        case asks.PIT if car and not car.burst:
            return ("stay", *race.tyres(car))
        case asks.FIRST_IN:
            return tuple(detail)
        case asks.RETIRE:
            return ("retire", "continue")
        case asks.REFEREE:
            return (asks.GO_ON,)
        case _:
            return tuple(race.tyres(car)) if car else ()


def _stored(ruling: Ruling) -> dict[str, Any]:
    fields = ruling._asdict().items()
    return {key: it for key, it in fields if it is not None or key not in ("compound", "amount")}

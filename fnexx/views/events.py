"""Events as words, with each roll's arithmetic, so that a player can check the referee."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from fnexx.common.i18n import _, comma_list, sentences
from fnexx.race.events import (
    CAR_LISTS,
    DamageTaken,
    Drop,
    Event,
    GridSet,
    PileUp,
    PitStop,
    RulingMade,
    TurnEnd,
    TyreWear,
    involves,
)
from fnexx.race.rules.referee import Ruling
from fnexx.race.setup import RaceSetup
from fnexx.views.event_sentences import sentence_for
from fnexx.views.words import (
    cause_name,
    compound_name,
    places_text,
    squares_text,
    turns_text,
    weather_name,
)

_CARS_SHOWN = 3
_WORDS: dict[str, Callable[[Any], str]] = {
    "weather": weather_name,
    "was": weather_name,
    "compound": compound_name,
    "cause": cause_name,
    "places": places_text,
    "earned": squares_text,
    "turns": turns_text,
}


def describe(event: Event, setup: RaceSetup, names: Sequence[str]) -> str:
    """One event in words. `names` has each car's driver."""
    loss = _stop_arithmetic(event, setup) if isinstance(event, PitStop) else ""
    return _in_words(event, names, loss)


def ruling_words(ruling: Ruling, names: Sequence[str]) -> str:
    """As the log has it once it is made."""
    return _in_words(RulingMade(turn=0, **ruling._asdict()), names)


def _in_words(event: Event, names: Sequence[str], loss: str = "") -> str:
    data = event.data
    fields = _with_names(event, names) | _arithmetic(data)
    fields |= {key: word(data[key]) for key, word in _WORDS.items() if data.get(key) is not None}
    fields |= {key: comma_list(fields[key]) for key in CAR_LISTS if key in data}
    if isinstance(event, GridSet | TurnEnd):
        front = [f"{names[car]} {square}" for car, square in event.squares[:_CARS_SHOWN]]
        fields |= {"front": comma_list(front), "running": len(event.squares)}
        fields["leader"] = next(iter(fields["squares"]), "")
    elif "squares" in data:
        fields["squares"] = squares_text(abs(data["squares"]))
    return sentences(sentence_for(event).format(**fields, loss=loss), _remark(event))


def log_rows(
    events: Iterable[Event],
    setup: RaceSetup,
    names: Sequence[str],
    teams: Sequence[str],
    car: int | None = None,
) -> list[dict[str, Any]]:
    """The rows of a log: all of them, or those that involve one car."""
    rows = []
    for event in events:
        if car is None or involves(event, car):
            row = {"turn": event.turn, "kind": event.kind, "text": describe(event, setup, names)}
            if event.car is not None:
                row |= {"driver": names[event.car], "team": teams[event.car]}
            rows.append(row | _with_names(event, names))
    return rows


def _with_names(event: Event, names: Sequence[str]) -> dict[str, Any]:
    data = event.data
    if event.car is not None:
        data["driver"] = names[event.car]
    if data.get("other") is not None:
        data["other"] = names[data["other"]]
    for key in CAR_LISTS:
        if key in data:
            data[key] = [names[car] for car in data[key]]
    for key in ("squares", "laps_down"):
        if isinstance(event, GridSet | TurnEnd) and key in data:
            data[key] = {names[car]: number for car, number in data[key]}
    return data


def _arithmetic(data: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if dice := data.get("dice"):
        fields |= {"dice": dice_text(dice), "die": dice[0], "faces": "-".join(map(str, dice))}
        fields["sum"] = sum(dice) + (data.get("rain") or 0)
        if "total" in data:
            fields["roll"] = f"{data['value']} + {dice_text(dice)} = {data['total']}"
    if reply := data.get("other_dice"):
        fields |= {"other_dice": dice_text(reply), "other_die": reply[0]}
        if "other_total" in data:
            fields["reply"] = f"{data['other_value']} + {dice_text(reply)} = {data['other_total']}"
            fields["lead"] = f"{data['total'] - data['other_total']:+d}"
    return fields


def dice_text(dice: Sequence[int]) -> str:
    """Square brackets tell dice from every other number."""
    return f"[{'+'.join(map(str, dice))}]"


def _stop_arithmetic(stop: PitStop, setup: RaceSetup) -> str:
    rules, crew = setup.rules.pits, stop.crew
    loss = f"{rules.loss} {'-' if crew < 0 else '+'} {abs(crew)}"
    return f"({loss}) / {rules.safety_car_divisor}" if stop.safety_car else loss


def _remark(event: Event) -> str:
    match event:
        case PileUp() | DamageTaken() | Drop() | TyreWear() if event.dice:
            amount = event.squares if isinstance(event, PileUp | Drop) else event.amount
            plus = f" {amount - sum(event.dice):+}" if amount != sum(event.dice) else ""
            message = _("The dice were {dice}.") if event.dice[1:] else _("The die was {dice}.")
            return message.format(dice=dice_text(event.dice) + plus)
        case PitStop() if event.repaired:
            return _("Body damage {amount} is repaired.").format(amount=event.repaired)
        case RulingMade() if event.reason and event.action != "note":
            return _("Reason: {reason}").format(reason=event.reason)
    return ""

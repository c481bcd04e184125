"""Events as words, with each roll's arithmetic, so that a player can check the referee."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from fnexx.i18n import _, comma_list
from fnexx.race.events import CAR_LISTS, involves
from fnexx.race.outcome import Event
from fnexx.race.setup import RaceSetup
from fnexx.text.event_messages import BY_KIND, BY_OUTCOME
from fnexx.text.race_words import (
    cause_name,
    compound_name,
    places_text,
    sentences,
    speed_name,
    squares_text,
    status_name,
    turns_text,
    weather_name,
)

__all__ = [
    "cause_name",
    "compound_name",
    "describe",
    "log_rows",
    "speed_name",
    "status_name",
    "weather_name",
]

_WITH_ORDER = ("grid", "turn_end")
_WITH_ROLLED_AMOUNT = ("pile_up", "damage", "drop", "tyre_wear")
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
    data = event.data
    message = BY_OUTCOME.get((event.kind, _outcome(event))) or BY_KIND[event.kind]
    fields = _with_names(event, names) | _arithmetic(data)
    fields |= {key: word(data[key]) for key, word in _WORDS.items() if data.get(key) is not None}
    fields |= {key: comma_list(fields[key]) for key in CAR_LISTS if key in data}
    if event.kind in _WITH_ORDER:
        front = [f"{names[car]} {square}" for car, square in data["squares"][:_CARS_SHOWN]]
        fields |= {"front": comma_list(front), "running": len(data["squares"])}
        fields["leader"] = next(iter(fields["squares"]), "")
    elif "squares" in data:
        fields["squares"] = squares_text(abs(data["squares"]))
    if event.kind == "pit_stop":
        fields["loss"] = _stop_arithmetic(data, setup)
    return sentences(_(message).format(**fields), _remark(event))


def log_rows(
    events: Iterable[Event],
    setup: RaceSetup,
    names: Sequence[str],
    teams: Sequence[str],
    car: int | None = None,
) -> list[dict[str, Any]]:
    """The rows of `fnexx log`: all of them, or those that involve one car."""
    rows = []
    for event in events:
        if car is None or involves(event, car):
            row = {"turn": event.turn, "kind": event.kind, "text": describe(event, setup, names)}
            if event.car is not None:
                row |= {"driver": names[event.car], "team": teams[event.car]}
            rows.append(row | _with_names(event, names))
    return rows


def _with_names(event: Event, names: Sequence[str]) -> dict[str, Any]:
    data = dict(event.data)
    if event.car is not None:
        data["driver"] = names[event.car]
    if data.get("other") is not None:
        data["other"] = names[data["other"]]
    for key in CAR_LISTS:
        if key in data:
            data[key] = [names[car] for car in data[key]]
    for key in ("squares", "laps_down"):
        if event.kind in _WITH_ORDER and key in data:
            data[key] = {names[car]: number for car, number in data[key]}
    return data


def _outcome(event: Event) -> object:
    """What picks the event's sentence, besides its kind."""
    match event.kind, event.data:
        case "weather_check", {"was": was}:
            return "fine" if was == "fine" else "raining"
        case ("grid" | "turn_end", {"squares": []}) | ("flag", {"finishers": 0}):
            return "empty"
        case "grid", {"not_qualified": cars} if cars:
            return "cut"
        case "attempt", {"failed": True}:
            return "failed"
        case "starting_tyres", {"age": age} if age:
            return "used"
        case "start", {"earned": 0}:
            return "stay"
        case "start", {"earned": earned, "squares": squares} if squares < earned:
            return "blocked"
        case "battle", data if "other_dice" not in data:
            return "own-accident"
        case "damage", {"body": True}:
            return "body"
        case "ruling", {"action": action, "squares": squares}:
            return "move-back" if squares < 0 else action
    return event.data.get("result")


def _arithmetic(data: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if dice := data.get("dice"):
        fields |= {"dice": _dice(dice), "die": dice[0], "faces": "-".join(map(str, dice))}
        fields["sum"] = sum(dice) + (data.get("rain") or 0)
        if "total" in data:
            fields["roll"] = f"{data['value']} + {_dice(dice)} = {data['total']}"
    if reply := data.get("other_dice"):
        fields |= {"other_dice": _dice(reply), "other_die": reply[0]}
        if "other_total" in data:
            fields["reply"] = f"{data['other_value']} + {_dice(reply)} = {data['other_total']}"
            fields["lead"] = f"{data['total'] - data['other_total']:+d}"
    return fields


def _dice(dice: Sequence[int]) -> str:
    """Square brackets tell dice from every other number."""
    return f"[{'+'.join(map(str, dice))}]"


def _stop_arithmetic(data: dict[str, Any], setup: RaceSetup) -> str:
    rules, crew = setup.rules.pits, data["crew"]
    loss = f"{rules.loss} {'-' if crew < 0 else '+'} {abs(crew)}"
    return f"({loss}) / {rules.safety_car_divisor}" if data["safety_car"] else loss


def _remark(event: Event) -> str:
    data = event.data
    if event.kind in _WITH_ROLLED_AMOUNT and data["dice"]:
        return _("The die was {dice}.").format(dice=_dice(data["dice"]))
    if data.get("repaired"):
        return _("Body damage {amount} is repaired.").format(amount=data["repaired"])
    if data.get("reason"):
        return _("Reason: {reason}").format(reason=data["reason"])
    return ""

"""Events as words, with each roll's arithmetic, so that a player can check the referee."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from fnexx.common.i18n import N_, _, comma_list, sentences
from fnexx.race.events import CAR_LISTS, involves
from fnexx.race.outcome import Event
from fnexx.race.setup import RaceSetup
from fnexx.views.words import (
    cause_name,
    compound_name,
    places_text,
    speed_name,
    squares_text,
    status_name,
    turns_text,
    weather_name,
)

BY_KIND = {
    "weather": N_("Weather: {dice} + rain rating {rain} = {sum}, {weather}."),
    "knocked_out": N_("Out after part {part}: {cars}."),
    "grid": N_("The grid is set, with {leader} on pole."),
    "attempt": N_("{driver}, attempt {attempt} on {compound} tyres: {roll}."),
    "starting_tyres": N_("{driver} starts on new {compound} tyres: driving value {value}."),
    "hold": N_("{driver} holds behind {other} at margin {margin}."),
    "flying_lap": N_("{driver} moves up {squares}."),
    "overtake": N_("{driver} passes {other} for P{position}."),
    "blame": N_("Blame: {dice}, so {driver} caused the accident with {other}."),
    "trouble": N_("Trouble for {driver}: {faces} is row {row}, {cause}."),
    "pile_up": N_("The pile-up takes every car within {squares}: {cars}."),
    "damage": N_(
        "{driver} takes mechanical damage {amount}, {damage} in all: driving value {value}."
    ),
    "drop": N_("{driver} drops {squares} and loses {places}."),
    "tyre_wear": N_("{driver}'s tyres age by {amount} to {age}: driving value {value}."),
    "burst": N_("{driver} goes to the back and needs new tyres."),
    "penalty": N_("{driver} is given a drive-through penalty ({owed} to serve)."),
    "retirement": N_("{driver} retires from P{position}: {cause}."),
    "safety_car": N_("The safety car comes out: {dice}, so it stays for {turns}."),
    "safety_car_turn": N_("The field closes up behind the safety car."),
    "pit_queue": N_("{driver} must wait: the crew is working on {other}."),
    "pit_stop": N_(
        "{driver} stops for {compound} tyres: crew {dice}, {loss} = {squares}, "
        "losing {places}. Driving value {value}."
    ),
    "drive_through": N_("{driver} serves a drive-through: drops {squares} and loses {places}."),
    "unserved_penalty": N_(
        "{driver} still owes a penalty at the flag: drops {squares} and loses {places}."
    ),
    "turn_end": N_("End of the turn: {front}. Cars running: {running}."),
    "fastest_lap": N_("Fastest lap: {driver}, with a total of {total}."),
    "flag": N_("Chequered flag: {driver} wins."),
}

# Where the words depend on how the event turned out.
BY_OUTCOME: dict[tuple[str, object], str] = {
    ("weather_check", "fine"): N_("Weather check: {dice} + rain rating {rain} = {sum}, {weather}."),
    ("weather_check", "raining"): N_("Weather check in {was}: {dice}, {weather}."),
    ("grid", "cut"): N_("The grid is set, with {leader} on pole. Not qualified: {not_qualified}."),
    ("grid", "empty"): N_("No car is running."),
    ("attempt", "failed"): N_("{driver}, attempt {attempt}: {faces}, a failed attempt. No time."),
    ("starting_tyres", "used"): N_(
        "{driver} starts on used {compound} tyres (age {age}): driving value {value}."
    ),
    ("start", "trouble"): N_("{driver} at the start: {roll}. Double {die}: trouble."),
    ("start", "flying-lap"): N_("{driver} at the start: {roll}. Double {die}: a flying lap."),
    ("start", "stay"): N_("{driver} at the start: {roll}. Stays."),
    ("start", "move"): N_("{driver} at the start: {roll}. Moves up {squares}."),
    ("start", "blocked"): N_(
        "{driver} at the start: {roll}. Earns {earned}, but is blocked and moves {squares}."
    ),
    ("challenge", "trouble"): N_("{driver} challenges {other}: {roll}. Double {die}: trouble."),
    ("challenge", "flying-lap"): N_(
        "{driver} challenges {other}: {roll}. Double {die}: a flying lap."
    ),
    ("challenge", "wait"): N_("{driver} looks at {other} from margin 0: {roll}. Waits."),
    ("challenge", "close"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
        "Closes {squares}."
    ),
    ("challenge", "lose"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
        "The margin grows by {squares}."
    ),
    ("challenge", "no-change"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. No change."
    ),
    ("challenge", "duel"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
        "They are side by side: a duel."
    ),
    ("challenge", "leader-trouble"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}. "
        "Double {other_die}: trouble for the leader."
    ),
    ("battle", "pass"): N_("{driver} battles {other}: {roll} against {reply}, {lead}. Overtakes."),
    ("battle", "no-change"): N_(
        "{driver} battles {other}: {roll} against {reply}, {lead}. No change."
    ),
    ("battle", "lose"): N_(
        "{driver} battles {other}: {roll} against {reply}, {lead}. The margin grows by {squares}."
    ),
    ("battle", "escape"): N_(
        "{driver} battles {other}: {roll} against {reply}. "
        "Double {other_die}: the margin grows by {squares}."
    ),
    ("battle", "accident"): N_(
        "{driver} battles {other}: {roll} against {reply}. Double {other_die}: an accident."
    ),
    ("battle", "own-accident"): N_("{driver} battles {other}: {roll}. Double {die}: an accident."),
    ("duel", "pass"): N_("{driver} duels {other}: {dice} against {other_dice}. Overtakes."),
    ("duel", "no-change"): N_("{driver} duels {other}: {dice} against {other_dice}. Stays behind."),
    ("duel", "tie"): N_("{driver} duels {other}: {dice} against {other_dice}. A tie: roll again."),
    ("duel", "accident"): N_("{driver} duels {other}: {dice} against {other_dice}. An accident."),
    ("damage", "body"): N_(
        "{driver} takes body damage {amount}, {damage} in all: driving value {value}."
    ),
    ("burst_check", True): N_("{driver} limps on a burst tyre: {dice}. The car gives up."),
    ("burst_check", False): N_("{driver} limps on a burst tyre: {dice}. The car keeps going."),
    ("penalty_check", True): N_("Penalty for {driver} on {needs} or more: {dice}. Yes."),
    ("penalty_check", False): N_("Penalty for {driver} on {needs} or more: {dice}. No."),
    ("safety_car_check", True): N_("Safety car on {needs} or more: {dice}. Yes."),
    ("safety_car_check", False): N_("Safety car on {needs} or more: {dice}. No."),
    ("lapping", "clear"): N_("{driver} laps {other}: {dice} = {sum}. A clean pass."),
    ("lapping", "held"): N_("{driver} laps {other}: {dice} = {sum}. Held up: drops {squares}."),
    ("lapping", "accident"): N_("{driver} laps {other}: {dice} = {sum}. An accident."),
    ("ruling", "weather"): N_("The referee sets the weather: {weather}."),
    ("ruling", "safety-car"): N_("The referee calls the safety car."),
    ("ruling", "move"): N_("The referee moves {driver} up {squares}."),
    ("ruling", "move-back"): N_("The referee moves {driver} back {squares}."),
    ("ruling", "penalise"): N_("The referee penalises {driver}."),
    ("ruling", "retire"): N_("The referee takes {driver} out of the race."),
    ("turn_end", "empty"): N_("No car is running."),
    ("flag", "empty"): N_("The race ends with no car running. Nobody scores."),
}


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

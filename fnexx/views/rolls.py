"""A turn's events with the rolls behind each, and single answers in words. Cars are indexes."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from fnexx.common.i18n import _, pgettext
from fnexx.race.dice import Dice
from fnexx.race.events import Event, RulingMade
from fnexx.race.questions import Answer, Question
from fnexx.race.weekend import Weekend
from fnexx.views.events import dice_text, ruling_words
from fnexx.views.words import compound_name


class LoggedRoll(NamedTuple):
    number: int
    """In `Weekend.answers`, which is how a correction names it."""
    car: int | None
    dice: Dice
    by_player: bool
    """Whether the player gave these dice, as opposed to having them rolled."""
    purpose: str


class LogEntry(NamedTuple):
    event: Event | None
    """None for rolls whose outcome is still open."""
    rolls: list[LoggedRoll]


def entries(weekend: Weekend, turn: int) -> list[LogEntry]:
    """Qualifying is turn 0. A roll that a ruling has made pointless is listed with that ruling.

    A turn that was played under another version, and cannot be replayed, has events only.
    """
    coming, unclaimed = deque(_rolls(weekend, turn)), list[LoggedRoll]()
    found: list[LogEntry] = []
    interrupted: dict[LoggedRoll, LogEntry] = {}
    latest = None
    for index in _span(weekend.events, turn):
        while coming and weekend.events_before(coming[0].number) <= index:
            unclaimed.append(latest := coming.popleft())
        event = weekend.events[index]
        count = sum(bool(getattr(event, field, None)) for field in ("dice", "other_dice"))
        found.append(LogEntry(event, unclaimed[-count:] if count else []))
        del unclaimed[len(unclaimed) - len(found[-1].rolls) :]
        if isinstance(event, RulingMade) and latest and latest in unclaimed:
            interrupted[latest] = found[-1]

    unclaimed += coming
    is_open = unclaimed and turn == weekend.turn and _follows_a_roll(weekend.question)
    open_rolls = [unclaimed.pop()] if is_open else []
    for roll in unclaimed:
        interrupted[roll].rolls.append(roll)
    return [*found, LogEntry(None, open_rolls)] if open_rolls else found


def roll_name(purpose: str) -> str:
    return {
        "weather": pgettext("roll", "weather"),
        "rain_starts": pgettext("roll", "weather check"),
        "rain_changes": pgettext("roll", "weather check"),
        "attempt": pgettext("roll", "qualifying attempt"),
        "start": pgettext("roll", "start"),
        "leader": pgettext("roll", "leader's roll"),
        "challenge": pgettext("roll", "challenge"),
        "reply": pgettext("roll", "reply"),
        "defence": pgettext("roll", "defence"),
        "duel": pgettext("roll", "duel"),
        "lapping": pgettext("roll", "lapping"),
        "blame": pgettext("roll", "blame"),
        "trouble": pgettext("roll", "trouble"),
        "accident": pgettext("roll", "accident"),
        "amount": pgettext("roll", "how bad"),
        "penalty": pgettext("roll", "penalty check"),
        "safety_car": pgettext("roll", "safety car check"),
        "safety_car_stay": pgettext("roll", "safety car's stay"),
        "burst": pgettext("roll", "burst tyre"),
        "crew": pgettext("roll", "pit crew"),
    }[purpose]


def is_compound(purpose: str, option: str | int) -> bool:
    return purpose in ("qualifying_tyres", "starting_tyres", "pit") and option != "stay"


def option_name(purpose: str, option: str | int, names: Sequence[str]) -> str:
    if purpose == "first_in":
        return names[int(option)]
    if is_compound(purpose, option):
        return compound_name(str(option))
    return {
        "hold": pgettext("choice", "hold"),
        "challenge": pgettext("choice", "challenge"),
        "battle": pgettext("choice", "battle"),
        "swap": pgettext("choice", "swap"),
        "wait": pgettext("choice", "wait"),
        "stay": pgettext("choice", "stay out"),
        "retire": pgettext("choice", "retire"),
        "continue": pgettext("choice", "continue"),
        "go-on": pgettext("choice", "go on"),
    }[str(option)]


def answer_words(answer: Answer, names: Sequence[str]) -> str:
    """As in "Turn 3, Senna: challenge [3+5]"."""
    turn, purpose, car, value, _source = answer
    when = _("Turn {turn}").format(turn=turn) if turn else _("Qualifying")
    if answer.is_ruling:
        what, car = ruling_words(value, names), None
    elif answer.is_roll:
        what = roll_words(purpose, value)
    elif purpose == "first_in":
        what, car = _("first into the pits"), value
    elif purpose == "pit" and value != "stay":
        what = _("stop for {compound} tyres").format(compound=compound_name(value))
    else:
        what = option_name(purpose, value, names)
    if car is None:
        return _("{when}: {what}").format(when=when, what=what)
    return _("{when}, {driver}: {what}").format(when=when, driver=names[car], what=what)


def roll_words(purpose: str, dice: Dice) -> str:
    return f"{roll_name(purpose)} {dice_text(dice)}"


def _rolls(weekend: Weekend, turn: int) -> list[LoggedRoll]:
    return [
        LoggedRoll(number, answer.car, answer.value, answer.source == "player", answer.purpose)
        for number in _span(weekend.answers, turn)
        if (answer := weekend.answers[number]).is_roll and number >= weekend.earliest_answer
    ]


def _span(timed: Sequence[Event] | Sequence[Answer], turn: int) -> range:
    key = attrgetter("turn")
    return range(bisect_left(timed, turn, key=key), bisect_right(timed, turn, key=key))


def _follows_a_roll(question: Question | None) -> bool:
    """Whether the question is the second half of a contest."""
    if question is None:
        return False
    return question.purpose == "battle" or question.context.get("against") is not None

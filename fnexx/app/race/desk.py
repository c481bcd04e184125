"""The desk beside the board: the question with its cars and keys, and the latest rolls."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from fnexx.common.i18n import comma_list
from fnexx.league.hand_play.play import HandPlay
from fnexx.race import events
from fnexx.race.questions import Question
from fnexx.race.weekend import Weekend
from fnexx.views.events import describe
from fnexx.views.rolls import LogEntry, LoggedRoll, entries, option_name, roll_name

_LINES_SHOWN = 14
_PASSIVE = ("hold", "wait", "stay", "continue")
_FREE_KEYS = "789"
"""1 to 6 are dice, and 0 does nothing bold."""
_ADDS_VALUE = ("attempt", "start", "attack", "challenge", "battle", "reply", "defence")
_GAINS = ("pass", "close", "flying-lap", "duel")


class Side(NamedTuple):
    """One car of the question."""

    car: int
    value: int | None
    """None where the dice stand alone."""
    dice: Sequence[int] = ()
    """Those that it has already rolled."""
    rolls: bool = False
    """Whether the next dice are its."""


class Choice(NamedTuple):
    option: str | int
    label: str
    key: str


class Line(NamedTuple):
    text: str
    rolls: list[LoggedRoll]
    tone: str


def sides(weekend: Weekend, question: Question) -> list[Side]:
    """The attacker first."""
    if question.car is None:
        return []

    def side(car: int, dice: Sequence[int] = (), rolls: bool = False) -> Side:
        value = weekend.live.cars[car].value if question.purpose in _ADDS_VALUE else None
        return Side(car, value, dice, rolls)

    if question.other is None:
        return [side(question.car, rolls=question.dice > 0)]
    last = next((answer.value for answer in reversed(weekend.answers) if answer.is_roll), ())
    if question.purpose == "battle":
        return [side(question.car, last), side(question.other, rolls=True)]
    if question.context.get("against") is not None:
        return [side(question.other, last), side(question.car, rolls=True)]
    return [side(question.car, rolls=True), side(question.other)]


def choices(question: Question, names: Sequence[str]) -> list[Choice]:
    keys = iter(_FREE_KEYS)
    return [
        Choice(
            it, option_name(question.purpose, it, names), "0" if it in _PASSIVE else next(keys, "")
        )
        for it in question.options
    ]


def latest(play: HandPlay, names: Sequence[str]) -> tuple[list[Line], list[Line]]:
    """The player's own last outcome with what came of it, and then the rest, newest first."""
    weekend = play.weekend
    turns = range(max(0, weekend.turn - 1), weekend.turn + 1)
    told = [it for turn in turns for it in entries(weekend, turn) if _is_told(play, it)]
    resolved = [n for n, it in enumerate(told) if it.event and it.rolls]
    own = [n for n, it in enumerate(told) if _is_own(play, it)]
    is_watching = play.asked is None and play.question and play.question.purpose != "referee"
    start = max(resolved if is_watching else own, default=len(told))
    outcome = told[start : start + 1]
    outcome += takewhile(_is_aftermath, told[start + 1 :])
    rest = (told[:start] + told[start + len(outcome) :])[-_LINES_SHOWN:]
    return [*lines(weekend, outcome, names)], [*lines(weekend, rest[::-1], names)]


def lines(weekend: Weekend, told: Sequence[LogEntry], names: Sequence[str]) -> Iterator[Line]:
    for event, rolls in told:
        if event:
            yield Line(describe(event, weekend.setup, names), rolls, _tone(event))
        else:
            who = [names[roll.car] for roll in rolls if roll.car is not None]
            yield Line(comma_list([*who, roll_name(rolls[0].purpose)]), rolls, "open")


def _is_told(play: HandPlay, entry: LogEntry) -> bool:
    if isinstance(entry.event, events.Hold | events.StartingTyres):
        return entry.event.car in play.wall.managed
    return True


def _is_own(play: HandPlay, entry: LogEntry) -> bool:
    event = entry.event
    if event is None or isinstance(event, events.RulingMade):
        return event is not None
    is_move = bool(entry.rolls) or isinstance(event, events.Hold)
    return any(roll.by_player for roll in entry.rolls) or (
        is_move and event.car in play.wall.managed
    )


def _is_aftermath(entry: LogEntry) -> bool:
    kinds = events.Overtake | events.FlyingLap | events.Aftermath | events.Incident
    return isinstance(entry.event, kinds)


def _tone(event: events.Event) -> str:
    if events.is_incident(event) or isinstance(event, events.Aftermath):
        return "incident"
    if isinstance(event, events.RulingMade):
        return "ruling"
    is_gain = isinstance(event, events.Overtake) or getattr(event, "result", None) in _GAINS
    return "gain" if is_gain else "routine"

"""The desk beside the board: the question with its cars and keys, and the latest rolls."""

from collections.abc import Sequence
from typing import NamedTuple

from fnexx.common.i18n import comma_list, sentences
from fnexx.league.hand_play.play import HandPlay
from fnexx.race import events
from fnexx.race.questions import Question
from fnexx.race.weekend import Weekend
from fnexx.views.events import describe
from fnexx.views.rolls import LogEntry, LoggedRoll, entries, is_compound, option_name, roll_name

_EPISODES_SHOWN = 12
_PASSIVE = ("hold", "wait", "stay", "continue")
_FREE_KEYS = "789"
"""1 to 6 are dice, and 0 does nothing bold."""
_ADDS_VALUE = ("attempt", "start", "leader", "attack", "challenge", "battle", "reply", "defence")
_AFTERMATH = (
    events.Overtake | events.FlyingLap | events.DuelRoll | events.Incident | events.PenaltyCheck
    | events.SafetyCarCheck | events.Blame | events.PileUp | events.DamageTaken | events.Drop
    | events.TyreWear | events.Burst
)  # fmt: skip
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
    is_tyre: bool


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
    found = []
    for it in question.options:
        is_tyre = is_compound(question.purpose, it)
        key = "0" if it in _PASSIVE and not is_tyre else next(keys, "")
        found.append(Choice(it, option_name(question.purpose, it, names), key, is_tyre))
    return sorted(found, key=lambda choice: choice.key != "0")  # so that it is always on the left


def latest(play: HandPlay, names: Sequence[str]) -> tuple[list[Line], list[Line]]:
    """The player's last outcome with any incident since, and then the rest, newest first."""
    weekend = play.weekend
    turns = range(max(0, weekend.turn - 1), weekend.turn + 1)
    told = _episodes([it for turn in turns for it in entries(weekend, turn) if _is_told(play, it)])
    is_watching = play.asked is None and play.question and play.question.purpose != "referee"
    own = [n for n, it in enumerate(told) if is_watching or _is_own(play, it)]
    since = range(own[-1] + 1 if own else 0, len(told))
    incidents = [
        n for n in since if any(it.event and events.is_incident(it.event) for it in told[n])
    ]
    pinned = own[-1:] + incidents[-1:]
    outcome = [entry for n in pinned for entry in told[n]]
    others = [episode for n, episode in enumerate(told) if n not in pinned]
    rest = [entry for episode in others[::-1][:_EPISODES_SHOWN] for entry in episode]
    return lines(weekend, outcome, names), lines(weekend, rest, names)


def episode_of(weekend: Weekend, number: int) -> list[LogEntry]:
    """The check to which a roll belongs, with all that came of it."""
    for episode in _episodes(entries(weekend, weekend.answers[number].turn)):
        if any(roll.number == number for entry in episode for roll in entry.rolls):
            return episode
    return []


def lines(weekend: Weekend, told: Sequence[LogEntry], names: Sequence[str]) -> list[Line]:
    """What follows from a roll without another is on the roll's line."""
    found: list[Line] = []
    for entry in told:
        event, rolls = entry
        if event is None:
            who = [names[roll.car] for roll in rolls if roll.car is not None]
            found.append(Line(comma_list([*who, roll_name(rolls[0].purpose)]), rolls, "open"))
        elif found and not rolls and _is_aftermath(entry):
            text = sentences(found[-1].text, describe(event, weekend.setup, names))
            found[-1] = Line(text, found[-1].rolls, _tone(event))
        else:
            found.append(Line(describe(event, weekend.setup, names), rolls, _tone(event)))
    return found


def _episodes(told: Sequence[LogEntry]) -> list[list[LogEntry]]:
    """Each check with all that came of it, which reads forwards even in a list that does not."""
    episodes: list[list[LogEntry]] = []
    for entry in told:
        if episodes and _is_aftermath(entry):
            episodes[-1].append(entry)
        else:
            episodes.append([entry])
    return episodes


def _is_told(play: HandPlay, entry: LogEntry) -> bool:
    if isinstance(entry.event, events.Hold | events.StartingTyres):
        return entry.event.car in play.wall.managed
    return True


def _is_own(play: HandPlay, episode: list[LogEntry]) -> bool:
    event, rolls = episode[0]
    if event is None or isinstance(event, events.RulingMade):
        return event is not None
    is_move = bool(rolls) or isinstance(event, events.Hold | events.TeamOrder)
    answers = [play.weekend.answers[roll.number] for entry in episode for roll in entry.rolls]
    return any(answer.by_player for answer in answers) or (
        is_move and event.car in play.wall.managed
    )


def _is_aftermath(entry: LogEntry) -> bool:
    return isinstance(entry.event, _AFTERMATH)


def _tone(event: events.Event) -> str:
    if events.is_incident(event) or isinstance(event, events.Aftermath):
        return "incident"
    if isinstance(event, events.RulingMade | events.TeamOrder):
        return "ruling"
    is_gain = isinstance(event, events.Overtake) or getattr(event, "result", None) in _GAINS
    return "gain" if is_gain else "routine"

"""A line of digits, which may hold several rolls: `35 24`, `3524`, or `0` to decline."""

from collections import deque
from typing import NamedTuple

from fnexx.cli.play import typed
from fnexx.league.hand_play.play import HandPlay
from fnexx.race.dice import Dice

_ZERO_MEANS = {"attack": "hold", "battle": "wait", "pit": "stay"}


class Reading(NamedTuple):
    acts: list[Dice | str]
    """A roll or a choice for each question in turn."""
    unused: str


def reading(line: str, play: HandPlay) -> Reading | None:
    """What the digits would answer, as far as they fit. None if the line is not such a line."""
    groups, trial = deque(typed.digit_groups(line)), play.trial()
    acts: list[Dice | str] = []
    while groups and (act := _take(groups, trial)):
        acts.append(act)
        give(trial, act)
    # One roll with a die too many is a slip, and there is no telling which die is wrong.
    is_slip = len(acts) == 1 and 0 < len("".join(groups)) < trial.dice_wanted
    return Reading(acts, " ".join(groups)) if acts and not is_slip else None


def give(play: HandPlay, act: Dice | str) -> None:
    if isinstance(act, str):
        play.answer(act)
    else:
        play.roll(act)


def _take(groups: deque[str], play: HandPlay) -> Dice | str | None:
    """A roll may lie within a group of digits or join whole groups, but never splits the next."""
    if (question := play.asked) is None:
        return None
    if groups[0][0] == "0":
        declined = _ZERO_MEANS.get(question.purpose)
        if declined not in question.options:
            return None
        _remove(groups, 1)
        return declined
    count = play.dice_wanted
    digits = groups[0][:count]
    for group in list(groups)[1:]:
        digits += group if len(digits) < count else ""
    if dice := count and typed.dice(digits, count):
        _remove(groups, count)
    return dice or None


def _remove(groups: deque[str], digits: int) -> None:
    for _digit in range(digits):
        if rest := groups.popleft()[1:]:
            groups.appendleft(rest)

"""Reading what the player types: dice, a choice, or the verb of a command."""

import re
import unicodedata

from fnexx.cli.play.vocabulary import meaning
from fnexx.common import names
from fnexx.common.errors import Refusal
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.roster.values import CHOICES, word_key
from fnexx.race.dice import Dice
from fnexx.race.questions import Question

_DICE_SEPARATORS = re.compile(r"[\s,、・+/ー-]")
# A Japanese verb needs no space before a number.
_COMMAND = re.compile(r"\s*([^\x00-\x7f\s\d：]+(?=\d)|[^\s:：]*)(.*)", re.DOTALL)
_UNTIL_IN_JAPANESE = re.compile(r"(ターン)? ?[0-9]+ ?(ターン目?)?まで")
_YES_AND_NO = {
    "attack": ("challenge", "hold"),
    "battle": ("battle", "wait"),
    "retire": ("retire", "continue"),
    "pit": (None, "stay"),
}


class Unrecognised(Exception):
    """The line is neither an answer nor a command."""


def plain(text: str) -> str:
    """Lower case and half width, without the invisible characters that pasting brings."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(letter for letter in folded if unicodedata.category(letter) != "Cf").strip()


def dice(line: str, count: int) -> Dice | None:
    """`35`, `3 5` or `3,5`. So `11` and `12` are two dice each, and never totals."""
    digits = "".join(digit_groups(line))
    return tuple(map(int, digits)) if re.fullmatch(f"[1-6]{{{count}}}", digits) else None


def digit_groups(line: str) -> list[str]:
    """The runs of digits in a line that holds nothing else."""
    groups = _DICE_SEPARATORS.split(plain(line))
    is_digits = groups[0] and re.fullmatch("[0-9]+", "".join(groups))
    return [*filter(None, groups)] if is_digits else []


def answer(line: str, question: Question, line_up: LineUp) -> object | None:
    """The dice or the option that a line means, or None if it is no answer to this question."""
    if question.dice:
        return dice(line, question.dice)
    if question.purpose == "first_in":
        return _team_mate(line, question, line_up)
    key, options = meaning(line), [str(option) for option in question.options]
    if spelt_out := [option for option in options if word_key(option) == word_key(line)]:
        return spelt_out[0]
    yes, no = _YES_AND_NO.get(question.purpose, (None, None))
    meant = {"yes": yes, "no": no}.get(key)
    if question.purpose in ("attack", "battle") and key in ("hold", "wait"):
        meant = no  # either declines
    found = [
        option
        for option in options
        if option in (meant, CHOICES["compound"].get(key))
        or (key and meaning(option).startswith(key))
    ]
    return found[0] if len(found) == 1 else None


def command(line: str) -> tuple[str, str]:
    """A line's verb, in plain English, and the rest as it was typed."""
    if _UNTIL_IN_JAPANESE.fullmatch(plain(line)):
        return "until", line
    _nothing, verb, rest, _end = _COMMAND.split(line, maxsplit=1)
    verb, rest = meaning(verb), rest.strip()
    if verb == "safety" and word_key(rest).startswith("car"):
        return "safetycar", rest[len("car") :].strip()
    return verb, rest


def _team_mate(line: str, question: Question, line_up: LineUp) -> int | None:
    try:
        meant = [car for car in line_up.find_driver(line) if car in question.options]
    except Refusal:
        cars = map(int, question.options)
        meant = names.matches(line, cars, lambda car: [line_up.full_names[car]])
    return meant[0] if len(meant) == 1 else None

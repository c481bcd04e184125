"""Reading what the player types: dice, a choice, or the verb of a command."""

import re
import unicodedata

from fnexx.common import names
from fnexx.common.errors import Refusal
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.roster.values import CHOICES, word_key
from fnexx.race.dice import Dice
from fnexx.race.questions import Question

_DICE_SEPARATORS = re.compile(r"[\s,、・+/ー-]")
_ANSWERS = {
    "hold": "キープ 維持",
    "challenge": "チャレンジ 仕掛ける",
    "battle": "バトル",
    "wait": "様子見",
    "stay": "stayout ステイ ステイアウト",
    "retire": "リタイヤ リタイア",
    "continue": "続行",
}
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
    digits = _DICE_SEPARATORS.sub("", plain(line))
    is_roll = re.fullmatch(f"[1-6]{{{count}}}", digits) and plain(line)[0].isdigit()
    return tuple(map(int, digits)) if is_roll else None


def answer(line: str, question: Question, line_up: LineUp) -> object | None:
    """The dice or the option that a line means, or None if it is no answer to this question."""
    if question.dice:
        return dice(line, question.dice)
    if question.purpose == "first_in":
        return _team_mate(line, question, line_up)
    key, options = word_key(line), [str(option) for option in question.options]
    yes, no = _YES_AND_NO.get(question.purpose, (None, None))
    meant = {"y": yes, "yes": yes, "はい": yes, "n": no, "no": no, "いいえ": no}.get(key)
    found = [
        option
        for option in options
        if option in (meant, CHOICES["compound"].get(key))
        or key in _ANSWERS.get(option, "").split()
        or (key and option.startswith(key))
    ]
    return found[0] if len(found) == 1 else None


def command(line: str) -> tuple[str, str]:
    """A line's verb, in plain form, and the rest as it was typed."""
    verb, *rest = line.split(maxsplit=1)
    if word_key(verb) == "safety" and rest and word_key(rest[0]).startswith("car"):
        verb, rest = "safety-car", [rest[0][len("car") :]]
    return word_key(verb).rstrip(":"), "".join(rest).strip()


def _team_mate(line: str, question: Question, line_up: LineUp) -> int | None:
    try:
        meant = [car for car in line_up.find_driver(line) if car in question.options]
    except Refusal:
        cars = map(int, question.options)
        meant = names.matches(line, cars, lambda car: [line_up.full_names[car]])
    return meant[0] if len(meant) == 1 else None

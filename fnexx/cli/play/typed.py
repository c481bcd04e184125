"""Reading what the player types: dice, choices, and the words of an order."""

import re
import unicodedata
from typing import NamedTuple, cast, get_args

from fnexx import names
from fnexx.errors import Refusal
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.hand_play.orders import Kind
from fnexx.league.value_words import CHOICES, word_key
from fnexx.race.dice import Dice
from fnexx.race.questions import Question
from fnexx.race.setup import Compound

_DICE_SEPARATORS = re.compile(r"[\s,、・+/ー-]")
_TURN = re.compile(r"(?:t|turn)?([0-9]{1,6})(?:ターン目?)?")
_FILLERS = {
    "on",
    "at",
    "for",
    "to",
    "until",
    "till",
    "turn",
    "out",
    "tyres",
    "tires",
    "the",
    "flag",
}
_AS_WELL = {"again", "also", "too"}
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


class OrderWords(NamedTuple):
    """What follows an order's verb, as in `Chapman again on turn 14 for hards`."""

    name: str = ""
    turn: int | None = None
    compound: Compound | None = None
    as_well: bool = False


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


def cancellation(text: str, line_up: LineUp) -> tuple[tuple[str, ...], OrderWords]:
    """The kinds of order to cancel, and whose, as in `stop Chapman on 14`."""
    words, kinds = text.split(), get_args(Kind)
    if not line_up.is_whole_name(text):
        named = [word for word in words if word_key(word).removesuffix("s") in kinds]
        kinds = tuple(word_key(word).removesuffix("s") for word in named) or kinds
        words = [word for word in words if word not in named]
    return kinds, order_words(" ".join(words), line_up)


def order_words(text: str, line_up: LineUp) -> OrderWords:
    """Read from the end, so that whatever is left is the name."""
    words, found = text.split(), OrderWords()
    while words and not line_up.is_whole_name(" ".join(words)):
        key = word_key(words[-1])
        if found.turn is None and (turn := turn_number(key)) is not None:
            found = found._replace(turn=turn)
        elif found.compound is None and key in CHOICES["compound"]:
            found = found._replace(compound=cast(Compound, CHOICES["compound"][key]))
        elif key in _AS_WELL:
            found = found._replace(as_well=True)
        elif key not in _FILLERS:
            break
        words.pop()
    return found._replace(name=" ".join(words))


def turn_number(text: str) -> int | None:
    found = _TURN.fullmatch(names.exact_key(text))
    return int(found[1]) if found else None


def _team_mate(line: str, question: Question, line_up: LineUp) -> int | None:
    try:
        meant = [car for car in line_up.find(line) if car in question.options]
    except Refusal:
        cars = map(int, question.options)
        meant = names.matches(line, cars, lambda car: [line_up.full_names[car]])
    return meant[0] if len(meant) == 1 else None

"""Reading the referee's commands. A reason may follow a colon or `because`."""

import re
from collections.abc import Callable
from functools import partial
from typing import cast

from fnexx.cli.play.order_words import last_compound
from fnexx.cli.play.typed import plain
from fnexx.cli.play.vocabulary import meaning
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.roster.values import CHOICES, word_key
from fnexx.race.events import RulingAction
from fnexx.race.rules.referee import Ruling
from fnexx.race.setup import Weather

_REASON = re.compile(r"[:：]|\bbecause\b", re.IGNORECASE)
_MOVE = re.compile(
    r"(?P<name>.+?) +(?:up|forward|前へ?|\+|(?P<back>back|down|後ろへ?|[-−ー]))? *"
    r"(?P<by>[0-9]+)(?:マス)?"
)
_AMOUNT = re.compile(r"(?P<name>.+?) +(?:to +)?(?P<minus>[-−ー])?(?P<amount>[0-9]+)")
_BROUGHT_IN = ("in", "off", "release", "quit", "undo")
"""The last three as meanings of 解除, 終了 and 戻す."""


def read_ruling(verb: str, text: str, line_up: LineUp) -> Ruling:
    if verb == "note":
        return Ruling("note", reason=text.lstrip(":："))
    words, *reason = _REASON.split(text, maxsplit=1)
    ruling = _READERS[verb](" ".join(words.split()), line_up)
    return ruling._replace(reason="".join(reason).strip() or ruling.reason)


def _weather(words: str, line_up: LineUp) -> Ruling:
    return Ruling("weather", weather=cast(Weather, CHOICES["weather"].get(word_key(words))))


def _safety_car(words: str, line_up: LineUp) -> Ruling:
    if meaning(words) in _BROUGHT_IN:
        return Ruling("safety-car-in")
    return Ruling("safety-car", reason=words)


def _move(words: str, line_up: LineUp) -> Ruling:
    if not (move := _MOVE.fullmatch(plain(words))):
        raise Refusal(_("Say who moves and how far, as in `move NAME +2` or `move NAME -3`."))
    squares = -int(move["by"]) if move["back"] else int(move["by"])
    return _on_car("move", move["name"], line_up)._replace(squares=squares)


def _tyres(words: str, line_up: LineUp) -> Ruling:
    name, compound = last_compound(words.split(), line_up)
    if not compound:
        raise Refusal(_("Say whose tyres and which, as in `tyres NAME soft`."))
    return _on_car("tyres", " ".join(name), line_up)._replace(compound=compound)


def _amount(action: RulingAction, words: str, line_up: LineUp) -> Ruling:
    if not (found := _AMOUNT.fullmatch(plain(words))):
        raise Refusal(_("Give a driver and the new number, as in `life NAME 5` or `body NAME 0`."))
    amount = -int(found["amount"]) if found["minus"] else int(found["amount"])
    return _on_car(action, found["name"], line_up)._replace(amount=amount)


def _on_car(action: RulingAction, name: str, line_up: LineUp) -> Ruling:
    cars = line_up.find_driver(name) if name else []
    if len(cars) != 1:
        raise Refusal(_("Name one driver straight after the command."))
    return Ruling(action, cars[0])


_READERS: dict[str, Callable[[str, LineUp], Ruling]] = {
    "weather": _weather,
    "safetycar": _safety_car,
    "move": _move,
    "penalise": partial(_on_car, "penalise"),
    "tyres": _tyres,
    "life": partial(_amount, "life"),
    "body": partial(_amount, "body-damage"),
    "mechanical": partial(_amount, "mechanical-damage"),
    "retire": partial(_on_car, "retire"),
}
VERBS = (*_READERS, "note")

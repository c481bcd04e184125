"""Reading the referee's commands. A reason may follow a colon or `because`."""

import re
from collections.abc import Callable
from functools import partial
from typing import cast

from fnexx.cli.play.typed import plain
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.roster.values import CHOICES, word_key
from fnexx.race.events import RulingAction
from fnexx.race.rules.referee import Ruling
from fnexx.race.setup import Weather

_REASON = re.compile(r"[:：]|\bbecause\b", re.IGNORECASE)
_MOVE = re.compile(r"(?P<name>.+?) +(?:up|forward|\+|(?P<back>back|down|[-−ー]))? *(?P<by>[0-9]+)")


def read_ruling(verb: str, text: str, line_up: LineUp) -> Ruling:
    words, *reason = _REASON.split(text, maxsplit=1)
    ruling = READERS[verb](words.strip(), line_up)
    return ruling._replace(reason="".join(reason).strip() or ruling.reason)


def _weather(words: str, line_up: LineUp) -> Ruling:
    return Ruling("weather", weather=cast(Weather, CHOICES["weather"].get(word_key(words))))


def _safety_car(words: str, line_up: LineUp) -> Ruling:
    return Ruling("safety-car", reason=words)


def _move(words: str, line_up: LineUp) -> Ruling:
    if not (move := _MOVE.fullmatch(plain(words))):
        raise Refusal(_("Say who moves and how far, as in `move NAME +2` or `move NAME -3`."))
    squares = -int(move["by"]) if move["back"] else int(move["by"])
    return _on_car("move", move["name"], line_up)._replace(squares=squares)


def _on_car(action: RulingAction, name: str, line_up: LineUp) -> Ruling:
    cars = line_up.find_driver(name) if name else []
    if len(cars) != 1:
        raise Refusal(_("Name one driver straight after the command."))
    return Ruling(action, cars[0])


READERS: dict[str, Callable[[str, LineUp], Ruling]] = {
    "weather": _weather,
    "safetycar": _safety_car,
    "move": _move,
    "penalise": partial(_on_car, "penalise"),
    "penalize": partial(_on_car, "penalise"),
    "retire": partial(_on_car, "retire"),
}

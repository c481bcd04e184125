"""The ways in which a mapping may take a piece of a cell, or several names from one."""

import re
from collections.abc import Callable
from functools import partial

from fnexx.importing.records.shorthand import is_cause, plain_status, status_in
from fnexx.importing.vocabulary import (
    TYRE_FIGURES,
    beside_round,
    names_sprint,
    round_in,
    without_sprint,
)
from fnexx.league.roster.fields import RESULTS
from fnexx.league.roster.values import FLAGS, SEVERAL_PEOPLE, value_in, word_key

STREET = re.compile(r"[\s,、・/(（]*(street|市街地)[)）]?[\s,、・/]*", re.IGNORECASE)
_MAKER_AND_COMPOUND = re.compile(r"(.+?)[\s・･/(（-]+([^\s・･/(（)）-]+)[)）]?")


def halves(text: str) -> tuple[str, str]:
    """As the game's author writes a tyre: ヨコスカ・SOFT."""
    found = _MAKER_AND_COMPOUND.fullmatch(text.strip())
    return (found[1], found[2]) if found else (text, "")


def _figure(index: int, text: str) -> str | None:
    figures = re.split("[/／]", text, maxsplit=len(TYRE_FIGURES) - 1)
    return figures[index] if index < len(figures) else None


def _unless_finished(text: str) -> str | None:
    return {"yes": None, "no": "retired"}.get(FLAGS.get(word_key(text), ""), text)


def _in_unit(unit: str, text: str) -> str:
    return f"{text} {unit}" if text.strip()[-1:].isdigit() else text


READINGS: dict[str, Callable[[str], str | bool | None]] = {
    "round": lambda text: str(round_in(text) or without_sprint(text)),
    "circuit": beside_round,
    "session": lambda text: "sprint" if names_sprint(text) else None,
    "without-sprint": without_sprint,
    "status": lambda text: text if plain_status(text) else None,
    "status-or-cause": lambda text: text if status_in(text) not in (None, "finished") else None,
    "any-cause": lambda text: text if is_cause(text) else None,
    "has-finished": _unless_finished,
    "is-first": lambda text: value_in(RESULTS.field("grid"), text) == 1,
    "speed": lambda text: STREET.sub("", text),
    "street": lambda text: bool(STREET.search(text)),
    "maker": lambda text: halves(text)[0],
    "compound": lambda text: halves(text)[1],
    **{figure: partial(_figure, index) for index, figure in enumerate(TYRE_FIGURES)},
    **{unit: partial(_in_unit, unit) for unit in ("m", "mi", "miles")},
}
COUNTED = ("in-order", "round-of-circuit")
"""Two more, which give a round: by counting the lines, and by the calendar."""

SEPARATORS = {
    "people": SEVERAL_PEOPLE,
    # These also stand inside one name: "Lee, Ann", or a name with its kana beneath.
    "any": re.compile(rf"{SEVERAL_PEOPLE.pattern}|[,，\n]"),
    # Smith & Sons and MP4/4 are single names.
    "teams": re.compile(r"[,，、]|\s/\s|／"),
}

"""Reading what follows a command's verb: a name, a turn and a compound, in a player's words."""

import re
from typing import NamedTuple, get_args

from fnexx.cli.play.vocabulary import meaning
from fnexx.common import names
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.hand_play.orders import Kind
from fnexx.league.roster.values import compound_among
from fnexx.race.setup import USUAL_COMPOUNDS, Compound

_TURN = re.compile(r"(?:t|turn|ターン)?([0-9]{1,6})(?:ターン目?)?(?:まで|に|で)?")
_FILLERS = {
    *("on", "at", "for", "to", "until", "till", "out"),
    *("turn", "tyres", "the", "flag", "finish"),
}


class OrderWords(NamedTuple):
    """What follows an order's verb, as in `Chapman again on turn 14 for hards`."""

    name: str = ""
    turn: int | None = None
    compound: Compound | None = None
    as_well: bool = False


def cancellation(text: str, line_up: LineUp) -> tuple[tuple[str, ...], OrderWords]:
    """The kinds of order to cancel, and whose, as in `stop Chapman on 14`."""
    words, kinds = text.split(), get_args(Kind)
    if not line_up.is_whole_name(text):
        named = [word for word in words if meaning(word).removesuffix("s") in kinds]
        kinds = tuple(meaning(word).removesuffix("s") for word in named) or kinds
        words = [word for word in words if word not in named]
    return kinds, order_words(" ".join(words), line_up)


def order_words(text: str, line_up: LineUp) -> OrderWords:
    """Read from the end, so that whatever is left is the name."""
    words, found = text.split(), OrderWords()
    while words and not line_up.is_whole_name(" ".join(words)):
        key, (before, compound) = meaning(words[-1]), last_compound(words, line_up)
        if compound and found.compound is None:
            words, found = before, found._replace(compound=compound)
            continue
        if found.turn is None and (turn := turn_number(key)) is not None:
            found = found._replace(turn=turn)
        elif key == "again":
            found = found._replace(as_well=True)
        elif key not in _FILLERS:
            break
        words.pop()
    return found._replace(name=" ".join(words))


def last_compound(words: list[str], line_up: LineUp) -> tuple[list[str], Compound | None]:
    """The words before the compound that they end in, if they do. Its name may be several."""
    for start in range(len(words)):
        if compound := compound_among(
            " ".join(words[start:]), [*line_up.compounds, *USUAL_COMPOUNDS]
        ):
            return words[:start], compound
    return words, None


def turn_number(text: str) -> int | None:
    found = _TURN.fullmatch(names.exact_key(text))
    return int(found[1]) if found else None

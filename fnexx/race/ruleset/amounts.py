"""A trouble's amount: a number, or dice such as 2D or 1D+2."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from fnexx.common.i18n import _
from fnexx.common.values import ValueKind, Whole

_MOST_DICE = 5
_FIXED = Whole(0, 99)
_ROLL = re.compile(r"(\d?)D6?([-+]\d{1,2})?", re.ASCII)


class Throw(NamedTuple):
    dice: int
    plus: int

    def __str__(self) -> str:
        return f"{self.dice}D{self.plus:+}" if self.plus else f"{self.dice}D"


@lru_cache(maxsize=64)
def throw_for(amount: int | str) -> Throw:
    """A fixed amount is a throw of no dice."""
    found = _ROLL.fullmatch(str(amount))
    return Throw(int(found[1] or 1), int(found[2] or 0)) if found else Throw(0, int(amount))


class Amounts(ValueKind[int | str]):
    def parse(self, given: object) -> int | str | None:
        text = unicodedata.normalize("NFKC", str(given)).upper().strip("\"' ")
        text = re.sub(r" *[-−ー] *", "-", re.sub(r" *\+ *", "+", text))
        if not _ROLL.fullmatch(text):
            return _FIXED.parse(given)
        dice, plus = throw = throw_for(text)
        return str(throw) if 1 <= dice <= _MOST_DICE and dice + plus >= 0 else None

    def expected(self) -> str:
        message = _("{number}, or up to {most} dice that cannot come below 0, as in 2D or 1D+2")
        return message.format(number=_FIXED.expected(), most=_MOST_DICE)

"""The kinds of value that a rule, a record's field or a game's setting can hold."""

import re
import unicodedata
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from fnexx.common import limits
from fnexx.common.cells import as_shown
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _, comma_list
from fnexx.common.text import UNPRINTABLE, without_directions

Value = bool | int | float | str | tuple[float, ...]
T = TypeVar("T", covariant=True)

_DASHES = str.maketrans("−–—‐ー", "-----")
_YES = ("true", "yes", "y", "on", "1", "はい", "あり", "オン")
_NO = ("false", "no", "n", "off", "0", "いいえ", "なし", "オフ")


class BadValue(Invalid):
    """`expected` is a noun phrase, and `label` the field's name for people, if it has one."""

    def __init__(self, field: str, given: object, expected: str, label: str = "") -> None:
        cause = _('{field} cannot be "{value}": expected {expected}.').format(
            field=label or field, value=as_shown(as_typed(given)), expected=expected
        )
        super().__init__(cause, field=field)


class ValueKind(ABC, Generic[T]):
    @abstractmethod
    def parse(self, given: object) -> T | None:
        """The value that `given` means, typed or stored. None if it means none."""

    @abstractmethod
    def expected(self) -> str:
        """What may be given, in words."""

    def read(self, given: object, field: str) -> T:
        if (value := self.parse(given)) is None:
            raise BadValue(field, given, self.expected())
        return value


class Number(ValueKind[float]):
    def __init__(self, low: float, high: float) -> None:
        self.low, self.high = low, high

    def parse(self, given: object) -> float | None:
        try:
            number = float(_tidy(given)) if isinstance(given, str) else given
        except ValueError:
            return None
        if isinstance(number, bool) or not isinstance(number, int | float):
            return None
        if not self.low <= number <= self.high:
            return None
        return int(number) if number == int(number) else float(number)

    def expected(self) -> str:
        return _("a number from {low} to {high}").format(low=self.low, high=self.high)


class Whole(Number):
    def parse(self, given: object) -> int | None:
        return number if isinstance(number := super().parse(given), int) else None

    def read(self, given: object, field: str) -> int:
        return int(super().read(given, field))

    def expected(self) -> str:
        return _("a whole number from {low} to {high}").format(low=self.low, high=self.high)


class Flag(ValueKind[bool]):
    def parse(self, given: object) -> bool | None:
        word = _tidy(str(given))
        return word in _YES if word in _YES + _NO else None

    def expected(self) -> str:
        return _("yes or no (true or false)")


class Choice(ValueKind[str | float]):
    """One of a few words or, if `otherwise` is given, a number."""

    def __init__(self, *words: str, otherwise: Number | None = None) -> None:
        self.words, self.otherwise = words, otherwise

    def parse(self, given: object) -> str | float | None:
        typed = "-".join(_tidy(given).replace("_", " ").split()) if isinstance(given, str) else ""
        number = self.otherwise.parse(given) if self.otherwise else None
        return next((word for word in self.words if word.casefold() == typed), number)

    def expected(self) -> str:
        numbers = [self.otherwise.expected()] if self.otherwise else []
        return _("one of {choices}").format(choices=comma_list([*self.words, *numbers]))


class Text(ValueKind[str]):
    """Kept as it is spaced: a Japanese name has a wide space in the middle."""

    def parse(self, given: object) -> str | None:
        text = without_directions(given) if isinstance(given, str) else ""
        return None if len(text) > limits.NAME_LENGTH or UNPRINTABLE.search(text) else text or None

    def expected(self) -> str:
        return _("text of 1 to {length} printable characters").format(length=limits.NAME_LENGTH)


class Phrase(Text):
    """Words that are set into sentences, and so are spaced singly."""

    def parse(self, given: object) -> str | None:
        phrase = " ".join(without_directions(given).split()) if isinstance(given, str) else ""
        return super().parse(phrase) if phrase.isprintable() else None


class Colour(ValueKind[str]):
    def parse(self, given: object) -> str | None:
        found = re.fullmatch(r"#?([0-9A-F]{6})|#([0-9A-F]{3})", str(given).upper())
        return "#" + (found[1] or "".join(digit * 2 for digit in found[2])) if found else None

    def expected(self) -> str:
        return _("a colour such as #D40000 or red")


class Series(ValueKind[tuple[float, ...]]):
    def __init__(self, each: Number, example: str, may_be_empty: bool = False) -> None:
        self.each, self.example, self.fewest = each, example, int(not may_be_empty)

    def parse(self, given: object) -> tuple[float, ...] | None:
        if isinstance(given, str):
            # A dash between digits separates; anywhere else it is a minus sign.
            listed = re.sub(r"(?<=\d)\s*-\s*(?=\d)", ",", _tidy(given).strip("[]() "))
            given = [item for item in re.split(r"[,;、・/\s]+", listed) if item]
        items = given if isinstance(given, list | tuple) else [given]
        numbers = tuple(n for n in map(self.each.parse, items) if n is not None)
        return numbers if self.fewest <= len(numbers) == len(items) <= limits.ENTRIES else None

    def expected(self) -> str:
        return _("a list such as {example} (at most {most} items, each {item})").format(
            example=self.example, most=limits.ENTRIES, item=self.each.expected()
        )


def as_typed(value: object) -> str:
    """A value as one would type it."""
    if isinstance(value, list | tuple):
        return ",".join(map(as_typed, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES)
    return plain.strip().strip("\"'").casefold()

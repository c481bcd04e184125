"""The kinds of value that a ruleset holds, each able to read a stored or a typed value."""

import re
import unicodedata
from abc import ABC, abstractmethod

from fnexx.common import limits
from fnexx.common.i18n import _, comma_list

Value = bool | int | float | str | tuple[float, ...]

_DASHES = str.maketrans("−–—‐ー", "-----")
_YES = ("true", "yes", "y", "on", "1", "はい", "あり", "オン")
_NO = ("false", "no", "n", "off", "0", "いいえ", "なし", "オフ")


class Setting(ABC):
    @abstractmethod
    def read(self, given: object) -> Value:
        """The value that `given` means. Raises ValueError if it means none."""

    @abstractmethod
    def expected(self) -> str:
        """What may be given, in words."""


class Number(Setting):
    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def read(self, given: object) -> float:
        if isinstance(given, str):
            given = float(_tidy(given))
        if isinstance(given, bool) or not isinstance(given, int | float):
            raise ValueError(given)
        if not self.low <= given <= self.high:
            raise ValueError(given)
        return int(given) if given == int(given) else float(given)

    def expected(self) -> str:
        return _("a number from {low} to {high}").format(low=self.low, high=self.high)


class Whole(Number):
    def read(self, given: object) -> int:
        number = super().read(given)
        if not isinstance(number, int):
            raise ValueError(given)
        return number

    def expected(self) -> str:
        return _("a whole number from {low} to {high}").format(low=self.low, high=self.high)


class Flag(Setting):
    def read(self, given: object) -> bool:
        word = _tidy(str(given))
        if word not in _YES + _NO:
            raise ValueError(given)
        return word in _YES

    def expected(self) -> str:
        return _("true or false")


class Word(Setting):
    """One of a few words or, if `otherwise` is given, a number."""

    def __init__(self, *words: str, otherwise: Number | None = None) -> None:
        self.words = {word.casefold(): word for word in words}
        self.otherwise = otherwise

    def read(self, given: object) -> str | float:
        if isinstance(given, str):
            typed = "-".join(_tidy(given).replace("_", " ").split())
            if typed in self.words:
                return self.words[typed]
        if self.otherwise is None:
            raise ValueError(given)
        return self.otherwise.read(given)

    def expected(self) -> str:
        choices = [f'"{word}"' for word in self.words.values()]
        if self.otherwise:
            choices.append(self.otherwise.expected())
        return _("one of: {choices}").format(choices=comma_list(choices))


class Name(Setting):
    def read(self, given: object) -> str:
        name = " ".join(given.split()) if isinstance(given, str) else ""
        if not 0 < len(name) <= limits.NAME_LENGTH or not name.isprintable():
            raise ValueError(given)
        return name

    def expected(self) -> str:
        return _("a name of 1 to {length} characters").format(length=limits.NAME_LENGTH)


class Series(Setting):
    def __init__(self, each: Number, example: str, may_be_empty: bool = False) -> None:
        self.each, self.example, self.fewest = each, example, int(not may_be_empty)

    def read(self, given: object) -> tuple[float, ...]:
        if isinstance(given, str):
            # A dash between digits separates; anywhere else it is a minus sign.
            listed = re.sub(r"(?<=\d)\s*-\s*(?=\d)", ",", _tidy(given).strip("[]() "))
            given = [item for item in re.split(r"[,;、・/\s]+", listed) if item]
        items = given if isinstance(given, list | tuple) else [given]
        if not self.fewest <= len(items) <= limits.ENTRIES:
            raise ValueError(given)
        return tuple(self.each.read(item) for item in items)

    def expected(self) -> str:
        return _("a list such as {example} (at most {most} items, each {item})").format(
            example=self.example, most=limits.ENTRIES, item=self.each.expected()
        )


def as_typed(value: object) -> str:
    """A value as one would type it after `rules set`."""
    if isinstance(value, list | tuple):
        return ",".join(map(as_typed, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES)
    return plain.strip().strip("\"'").casefold()

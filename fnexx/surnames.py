"""Drivers' names made short, for boards, charts and commentary."""

import re
from collections import Counter
from collections.abc import Sequence

_LATIN_NAME = re.compile(r"[-'’. A-Za-zÀ-ɏ]+")
_KATAKANA_NAME = re.compile(r"(?:[ァ-ヺーA-ZＡ-Ｚ]+[・ \u3000])+([ァ-ヺー＝]{3,})")
_KANJI_NAME = re.compile(r"([\u3400-\u9fff][^\s・]*)\s+\D+")
_SUFFIXES = ("Jr", "Jr.", "Sr", "Sr.", "Junior", "II", "III")


def short_names(names: Sequence[str]) -> list[str]:
    """Each driver's surname, unless someone else could be meant by it."""
    surnames = [_surname(name) for name in names]
    uses = Counter([*surnames, *names])
    return [s if uses[s] == 1 else name for s, name in zip(surnames, names, strict=True)]


def _surname(name: str) -> str:
    """The whole name where it is not plain which part is the surname."""
    if japanese := _KATAKANA_NAME.fullmatch(name) or _KANJI_NAME.fullmatch(name):
        return japanese[1]
    words = name.split()
    if not _LATIN_NAME.fullmatch(name) or len(words[-1]) < 3 or words[-1] in _SUFFIXES:
        return name
    first = len(words) - 1
    while first > 1 and words[first - 1].islower():  # de Cesaris, van der Garde
        first -= 1
    return " ".join(words[first:])

"""Dropped scores by part of the season, as in 7/8,7/8."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from fnexx.common import limits
from fnexx.common.i18n import _
from fnexx.common.values import ValueKind

NO_PARTS = "none"
_PART = re.compile(r"(\d{1,3}) ?/ ?(\d{1,3})", re.ASCII)


class Part(NamedTuple):
    best: int
    rounds: range


@lru_cache(maxsize=16)
def parts_in(text: str) -> tuple[Part, ...]:
    parts: list[Part] = []
    for best, length in _PART.findall(text):
        first = parts[-1].rounds.stop if parts else 1
        parts.append(Part(int(best), range(first, first + int(length))))
    return tuple(parts)


class Parts(ValueKind[str]):
    def parse(self, given: object) -> str | None:
        listed = ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        text = " ".join(unicodedata.normalize("NFKC", listed).casefold().strip("\"' ").split())
        if text in ("", "0", NO_PARTS, "なし"):
            return NO_PARTS
        parts = parts_in(text)
        if not parts or _PART.sub("", text).strip(" ,;、+"):
            return None
        if not all(1 <= best <= len(rounds) <= limits.ROUNDS for best, rounds in parts):
            return None
        return ",".join(f"{best}/{len(rounds)}" for best, rounds in parts)

    def expected(self) -> str:
        return _(
            "none, or parts such as 7/8,6/7 (the best 7 of 8 rounds, then 6 of 7), "
            "where no part counts more results than it has rounds"
        )

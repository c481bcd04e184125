"""Reading the tables for a league that rates on another scale than theirs."""

from collections.abc import Sequence
from typing import NamedTuple

from fnexx.race.ruleset.keys import OffSeason
from fnexx.season.winter.paddock import RATED_PARTS, Paddock

# A few stars or no-hopers outside the tables' range do not make it another scale.
_MOST_OUTSIDE = 0.25


class Span(NamedTuple):
    lowest: int
    highest: int

    @property
    def width(self) -> int:
        return max(self.highest - self.lowest, 1)

    def suits(self, ratings: Sequence[int]) -> bool:
        outside = sum(not self.lowest <= rating <= self.highest for rating in ratings)
        return outside <= _MOST_OUTSIDE * len(ratings)


class Scale(NamedTuple):
    own: Span
    tables: Span

    @property
    def point(self) -> int:
        """What the tables' "up 1" is worth."""
        return max(round(self.own.width / self.tables.width), 1)

    def for_tables(self, rating: int) -> int:
        return _carried(rating, self.own, self.tables)

    def for_league(self, rating: int) -> int:
        return _carried(rating, self.tables, self.own)

    def move(self, rating: int, direction: int) -> int:
        """It stops at the range's end, and a rating that lies outside is not pulled in."""
        room = self.own.highest - rating if direction > 0 else rating - self.own.lowest
        return direction * max(min(self.point, room), 0)


def fit_scales(paddock: Paddock, rules: OffSeason) -> dict[str, Scale]:
    """The paddock keeps a league's own range, which would shrink if taken afresh each winter."""
    ratings = {"driver": [it.rating for it in paddock.drivers.values() if it.has_seat]}
    ratings |= {part: [it.rating for it in paddock.makers_of(part)] for part in RATED_PARTS}
    scales = {}
    for kind, found in ratings.items():
        tables = Span(getattr(rules, f"{kind}_lowest"), getattr(rules, f"{kind}_highest"))
        spans = (Span(*paddock.ranges.pop(kind, tables)), tables)
        own = next((span for span in spans if span.suits(found)), None) or _span_of(found)
        if own != tables:
            paddock.ranges[kind] = list(own)
        scales[kind] = Scale(own, tables)
    return scales


def _span_of(ratings: Sequence[int]) -> Span:
    lowest, highest = min(ratings), max(ratings)
    return Span(lowest - 1, highest + 1) if lowest == highest else Span(lowest, highest)


def _carried(rating: int, source: Span, target: Span) -> int:
    return target.lowest + round((rating - source.lowest) * target.width / source.width)

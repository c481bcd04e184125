"""Majorities, then pairs, then singles."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fnexx.games.traders.deck import Deck, Good, Majority

FEWEST_FOR_MAJORITY = 2
KEPT_BY_THREE = 16
"""With three players, each keeps this many cards and the rest go to the dummy."""

Place = Literal["first", "tied", "second"]


class Line(NamedTuple):
    """One player's score for one good."""

    cards: int
    points: int
    place: Place | None = None


def place(majority: Majority, count: int, rivals: Sequence[int]) -> Place | None:
    if count < FEWEST_FOR_MAJORITY:
        return None
    ahead = sum(rival > count for rival in rivals)
    if ahead == 0:
        return "tied" if count in rivals else "first"
    # With two ahead, either they tie for first and there is no second, or this is third.
    return "second" if majority.pays_second and ahead == 1 else None


def prize(majority: Majority, won: Place) -> int:
    full = won == "first" or (won == "tied" and majority.pays_second)
    return majority.first if full else majority.other


def without_majority(good: Good, count: int) -> int:
    if good.pair is None:
        return count * good.single
    return count // 2 * good.pair + count % 2 * good.single


def score_good(good: Good, count: int, rivals: Sequence[int]) -> Line:
    if good.majority and (won := place(good.majority, count, rivals)):
        return Line(count, prize(good.majority, won), won)
    return Line(count, without_majority(good, count))


def breakdown(deck: Deck, hands: Sequence[list[int]], dummy: list[int]) -> list[list[Line]]:
    """Each hand's line for each good. The dummy competes and scores nothing."""
    return [
        [
            score_good(good, hand.count(card), [other.count(card) for other in others])
            for card, good in enumerate(deck)
        ]
        for seat, hand in enumerate(hands)
        for others in [[*hands[:seat], *hands[seat + 1 :], dummy]]
    ]


def total(lines: Sequence[Line]) -> int:
    return sum(line.points for line in lines)


def winners(scores: Sequence[int], ties_go_to: Sequence[int]) -> list[int]:
    """The top scorers or, if any of them is in `ties_go_to`, the one who stands first there."""
    top = [seat for seat, score in enumerate(scores) if score == max(scores)]
    return [seat for seat in ties_go_to if seat in top][:1] or top

"""Scoring a game that was played with real cards."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.games.game import Standing, items
from fnexx.games.traders import words
from fnexx.games.traders.deck import Deck, all_cards
from fnexx.games.traders.rules import common, scoring
from fnexx.games.traders.rules.scoring import KEPT_BY_THREE, Line

PLAYERS = range(3, 7)


class Tally(NamedTuple):
    names: list[str]
    breakdown: list[list[Line]]
    dummy: list[int]
    standings: list[Standing]


def tally(deck: Deck, typed: Sequence[str], dummy: str | None, ties_to: str) -> Tally:
    if len(typed) not in PLAYERS:
        cause = _("Give 3 to 6 hands, not {count}. Put each hand in quotes.")
        raise Invalid(cause.format(count=len(typed)))
    names, hands = named_hands(deck, typed)
    dummys = _left_over(deck, hands) if dummy is None else words.read_hand(dummy, deck)
    _check_copies(deck, [*hands, dummys])
    breakdown = scoring.breakdown(deck, hands, dummys)
    standings = common.standings(deck, breakdown, _seats(ties_to, len(hands)))
    return Tally(names, breakdown, dummys, standings)


def named_hands(deck: Deck, typed: Sequence[str]) -> tuple[list[str], list[list[int]]]:
    """Each of `typed` is one player's cards, after `NAME=` if they are to have a name."""
    names, hands = [], []
    for number, text in enumerate(typed, 1):
        *name, cards = re.split("[=＝]", text, maxsplit=1)
        names.append("".join(name).strip() or f"#{number}")
        hands.append(words.read_hand(cards, deck))
    _check_copies(deck, hands)
    return names, hands


def _check_copies(deck: Deck, hands: list[list[int]]) -> None:
    for card, count in Counter(card for hand in hands for card in hand).items():
        if count > deck[card].cards:
            cause = _("The hands hold {count} of {good}, but the deck has only {most}.")
            raise Invalid(cause.format(count=count, good=deck[card].label, most=deck[card].cards))


def _left_over(deck: Deck, hands: list[list[int]]) -> list[int]:
    """After a three-player game, the dummy holds every card that the players do not."""
    if list(map(len, hands)) != [KEPT_BY_THREE] * 3:
        return []
    return common.without(all_cards(deck), [card for hand in hands for card in hand])


def _seats(typed: str, players: int) -> list[int]:
    words = items(typed)
    if not set(words) <= {str(number) for number in range(1, players + 1)}:
        cause = _("Ties go to hands by their numbers, from 1 to {most}.")
        raise Invalid(cause.format(most=players), field="ties_to")
    return [int(word) - 1 for word in words]

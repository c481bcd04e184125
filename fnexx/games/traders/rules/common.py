"""What the four variants share: hands, secrets, the three-player dummy and the result."""

import copy
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.games.game import Luck, Standing, State
from fnexx.games.traders.deck import CARDS, Deck, all_cards, listed
from fnexx.games.traders.rules import scoring
from fnexx.games.traders.rules.scoring import KEPT_BY_THREE, Line

HIDDEN = -1
"""A face-down card, in a seat's view."""

Cards = tuple[int, ...]


class Verb(StrEnum):
    TAKE = "take"
    OFFER = "offer"
    PILE = "pile"
    DRAW = "draw"
    FRONT = "front"
    DISCARD = "discard"


class Move(NamedTuple):
    """A move as it is typed: `verb [number] [cards] [give cards]`. Numbers start at 1."""

    verb: Verb
    number: int | None = None
    cards: Cards = ()
    give: Cards = ()


class Act(StrEnum):
    DREW = "drew"
    TOOK = "took"
    GAVE = "gave"
    OFFERED = "offered"
    TOOK_OFFER = "took offer"
    VISITED = "visited"
    LEFT = "left"
    DISCARDED = "discarded"
    LAST_ROUND = "last round"


class Event(NamedTuple):
    act: Act
    seat: int
    cards: Cards = ()
    number: int = 0
    secret: bool = False
    """Only `seat` sees which cards they are."""


def face_down(cards: Sequence[int]) -> list[int]:
    return [HIDDEN] * len(cards)


def without(cards: Iterable[int], removed: Iterable[int]) -> list[int]:
    """`cards` in their order, less one card for each of `removed` that is there."""
    left = list(cards)
    for card in removed:
        if card in left:
            left.remove(card)
    return left


class Traders(State[Move, Event]):
    has_secrets = True

    def __init__(self, deck: Deck, players: int, luck: Luck, hand_size: int = 3) -> None:
        super().__init__(players)
        self.deck = deck
        self.stock = luck.shuffled(all_cards(deck))
        self.hands = [self.deal(hand_size) for _seat in range(players)]
        self.shown: list[list[int]] = [[] for _seat in range(players)]
        """The part of each hand that everybody saw it take."""
        self.market: list[int] = []
        self.dummy: list[int] = []
        self.discarding = False
        self.sealed: dict[int, Cards] = {}
        """Cards chosen face down. They stay in their hands until all are revealed together."""

    @abstractmethod
    def _verbs(self) -> tuple[Verb, ...]: ...

    @abstractmethod
    def _play(self, move: Move, luck: Luck) -> None: ...

    def _forced(self) -> Move | None:
        return None

    def ties_go_to(self) -> list[int]:
        return []

    def final_size(self, seat: int) -> int:
        """The cards that a seat ends with, before any go to the dummy."""
        return CARDS // self.players

    @property
    def hand(self) -> list[int]:
        return self.hands[self.seat]

    @property
    def surplus(self) -> int:
        """How many cards the seat to move must give the dummy."""
        return len(self.hand) - KEPT_BY_THREE

    def verbs(self) -> tuple[Verb, ...]:
        """The kinds of move open now. The first may be left untyped."""
        return (Verb.DISCARD,) if self.discarding else self._verbs()

    def takes_number(self, verb: Verb) -> bool:
        """Whether a number after `verb` is a seat, a pile or a place, and not a count of cards."""
        return False

    def forced(self) -> Move | None:
        return None if self.discarding else self._forced()

    def apply(self, move: Move, luck: Luck) -> None:
        if move.verb not in self.verbs():
            cause = _("That move is not open now. Choose from: {names}.")
            raise NotAllowed(cause.format(names=comma_list(self.verbs())))
        if self.discarding:
            self._discard(move)
        else:
            self._play(move, luck)

    def seen_by(self, seat: int) -> Self:
        view = copy.copy(self)
        view.events = []
        view.stock = face_down(self.stock)
        view.hands = [
            sorted(hand) if owner == seat else shown + face_down(hand[len(shown) :])
            for owner, (hand, shown) in enumerate(zip(self.hands, self.shown, strict=True))
        ]
        view.sealed = {owner: cards for owner, cards in self.sealed.items() if owner == seat}
        return view

    def breakdown(self) -> list[list[Line]]:
        return scoring.breakdown(self.deck, self.hands, self.dummy)

    def standings(self) -> list[Standing]:
        return standings(self.deck, self.breakdown(), self.ties_go_to())

    def deal(self, count: int) -> list[int]:
        """Cards off the stock, as far as it goes."""
        dealt, self.stock = self.stock[:count], self.stock[count:]
        return dealt

    def _gain(self, act: Act, cards: Sequence[int], number: int = 0, secret: bool = False) -> None:
        self.hand.extend(cards)
        if not secret:
            self.shown[self.seat].extend(cards)
        self.events.append(Event(act, self.seat, tuple(cards), number, secret))

    def _lose(self, act: Act, seat: int, cards: Cards, secret: bool = False) -> None:
        self.hands[seat] = without(self.hands[seat], cards)
        if not secret:
            self.shown[seat] = without(self.shown[seat], cards)
        if cards:
            self.events.append(Event(act, seat, cards, secret=secret))

    def _require(self, cards: Cards, place: Sequence[int], complaint: str) -> None:
        if lacking := Counter(cards) - Counter(place):
            wanted = [card for card in cards if card in lacking]
            raise NotAllowed(complaint.format(cards=listed(self.deck, wanted)))

    def _require_held(self, cards: Cards, just_taken: Sequence[int] = ()) -> None:
        self._require(cards, [*self.hand, *just_taken], _("You do not hold {cards}."))

    def _require_in_market(self, cards: Cards) -> None:
        self._require(cards, self.market, _("The market does not have {cards}."))

    def _finish(self) -> None:
        self.discarding = self.players == 3
        self.over = not self.discarding
        self.seat = 0

    def _discard(self, move: Move) -> None:
        require_count(move, self.surplus)
        self._require_held(move.cards)
        self.sealed[self.seat] = move.cards
        self.seat = (self.seat + 1) % self.players
        if len(self.sealed) == self.players:
            for seat, cards in self.sealed.items():
                self._lose(Act.DISCARDED, seat, cards)
                self.dummy += cards
            self.dummy += self.market
            self.market, self.sealed, self.over = [], {}, True


def require_count(move: Move, count: int) -> None:
    """For a move that is so many cards and nothing else."""
    if len(move.cards) != count or move.give or move.number is not None:
        message = ngettext(
            "Name exactly {count} card, and nothing else.",
            "Name exactly {count} cards, and nothing else.",
            count,
        )
        raise NotAllowed(message.format(count=count))


def standings(deck: Deck, breakdown: list[list[Line]], ties_go_to: Sequence[int]) -> list[Standing]:
    won = scoring.winners([scoring.total(lines) for lines in breakdown], ties_go_to)
    return [
        Standing(
            score=scoring.total(lines),
            winner=seat in won,
            details={"cards": sum(line.cards for line in lines), "points": points},
            features=points,
        )
        for seat, lines in enumerate(breakdown)
        for points in [{good.name: line.points for good, line in zip(deck, lines, strict=True)}]
    ]

"""Warehouses: pay some cards, look through a face-down pile and take one more than you paid."""

from typing import NamedTuple, Self

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _
from fnexx.games.game import Luck
from fnexx.games.traders.deck import Deck
from fnexx.games.traders.rules.common import (
    Act,
    Cards,
    Event,
    Move,
    Traders,
    Verb,
    face_down,
    require_count,
    without,
)

PILES = 7


class Memory(NamedTuple):
    """A pile as a seat last left it, and how many cards others have taken from it since."""

    cards: Cards
    taken_since: int = 0


class Warehouses(Traders):
    def __init__(self, deck: Deck, players: int, luck: Luck) -> None:
        super().__init__(deck, players, luck)
        self.piles = [self.stock[pile::PILES] for pile in range(PILES)]
        self.stock = []
        self.order = luck.shuffled(range(players))
        """Who holds order tile 1, 2, 3..."""
        self.seat = self.order[0]
        self.open_pile: int | None = None
        self.paid: list[int] = []
        self.memories: list[dict[int, Memory]] = [{} for _seat in range(players)]

    def seen_by(self, seat: int) -> Self:
        view = super().seen_by(seat)
        looking = self.open_pile if seat == self.seat else None
        # Sorting stands in for the shuffle: either way, a pile's order tells nothing.
        view.piles = [
            sorted(cards) if pile == looking else face_down(cards)
            for pile, cards in enumerate(self.piles)
        ]
        view.paid = self.paid if seat == self.seat else face_down(self.paid)
        view.memories = [mine if owner == seat else {} for owner, mine in enumerate(self.memories)]
        return view

    def takes_number(self, verb: Verb) -> bool:
        return verb == Verb.PILE

    def _verbs(self) -> tuple[Verb, ...]:
        return (Verb.PILE,) if self.open_pile is None else (Verb.TAKE,)

    def _forced(self) -> Move | None:
        if self.open_pile is not None and len(self.piles[self.open_pile]) == len(self.paid) + 1:
            return Move(Verb.TAKE, cards=tuple(self.piles[self.open_pile]))
        return None

    def _play(self, move: Move, luck: Luck) -> None:
        if self.open_pile is None:
            self._pay(move)
        else:
            self._take(move, self.open_pile)

    def _pay(self, move: Move) -> None:
        if move.number is None or not 1 <= move.number <= PILES or move.cards:
            raise NotAllowed(
                _("Choose a pile from 1 to 7 and any cards to pay, for example: pile 3 give J")
            )
        self._require_held(move.give)
        if (size := len(self.piles[move.number - 1])) <= len(move.give):
            cause = _("Pile {number} holds {size}, and you would have to take {count}.")
            raise NotAllowed(cause.format(number=move.number, size=size, count=len(move.give) + 1))
        self.open_pile, self.paid = move.number - 1, list(move.give)
        self.events.append(Event(Act.VISITED, self.seat, number=move.number))
        self._lose(Act.GAVE, self.seat, move.give, secret=True)

    def _take(self, move: Move, pile: int) -> None:
        require_count(move, len(self.paid) + 1)
        self._require(move.cards, self.piles[pile], _("The pile does not have {cards}."))
        self._gain(Act.TOOK, move.cards, secret=True)
        self.piles[pile] = without(self.piles[pile], move.cards) + self.paid
        for memory in self.memories:
            if pile in memory:
                memory[pile] = Memory(
                    memory[pile].cards, memory[pile].taken_since + len(move.cards)
                )
        self.memories[self.seat][pile] = Memory(tuple(sorted(self.piles[pile])))
        self.open_pile, self.paid = None, []
        self._next_turn()

    def _next_turn(self) -> None:
        self.turns += 1
        if self.turns % self.players == 0:
            self.order = [(holder + 1) % self.players for holder in self.order]
        self.seat = self.order[self.turns % self.players]
        if not any(self.piles):
            self._finish()

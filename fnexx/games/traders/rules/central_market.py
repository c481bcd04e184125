"""Central Market: draw a card, then take some from the market and put back one fewer."""

from math import ceil
from typing import Self

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _
from fnexx.games.game import Luck
from fnexx.games.traders.deck import Deck
from fnexx.games.traders.rules.common import Act, Event, Move, Traders, Verb, face_down, without

MARKET = 4
_CARDS_A_TURN = 2


class CentralMarket(Traders):
    def __init__(self, deck: Deck, players: int, luck: Luck) -> None:
        super().__init__(deck, players, luck)
        self.market = self.deal(MARKET)
        self.aside = self.deal(2 * players)
        # A turn always uses one card for the draw and one for the refill, so the end is known:
        # the turn in which the deck runs out, and then one more each.
        self.all_turns = ceil(len(self.stock) / _CARDS_A_TURN) + players
        self._start_turn()

    def final_size(self, seat: int) -> int:
        return 3 + _CARDS_A_TURN * len(range(seat, self.all_turns, self.players))

    def seen_by(self, seat: int) -> Self:
        view = super().seen_by(seat)
        view.aside = face_down(self.aside)
        return view

    def _verbs(self) -> tuple[Verb, ...]:
        return (Verb.TAKE,)

    def _play(self, move: Move, luck: Luck) -> None:
        if not move.cards:
            raise NotAllowed(
                _("Take at least one card and give one fewer, for example: take A B give J")
            )
        self._require_in_market(move.cards)
        if len(move.give) != len(move.cards) - 1:
            message = _(
                "For {count} from the market, give {fewer} from your hand. Example: take A B give J"
            )
            raise NotAllowed(message.format(count=len(move.cards), fewer=len(move.cards) - 1))
        self._require_held(move.give, move.cards)
        self._gain(Act.TOOK, move.cards)
        self._lose(Act.GAVE, self.seat, move.give)
        self.market = [*without(self.market, move.cards), *move.give]
        self.market += self._draw()
        self.turns += 1
        if self.turns == self.all_turns:
            self._finish()
        else:
            self.seat = (self.seat + 1) % self.players
            self._start_turn()

    def _start_turn(self) -> None:
        self._gain(Act.DREW, self._draw(), secret=True)

    def _draw(self) -> list[int]:
        drawn = self.deal(1)
        if self.aside and not self.stock:
            self.stock, self.aside = self.aside, []
            self.events.append(Event(Act.LAST_ROUND, self.seat))
        return drawn

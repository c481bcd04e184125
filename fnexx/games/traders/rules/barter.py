"""Barter: offer a card face down, and take your turn when somebody takes it."""

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _, comma_list
from fnexx.games.game import Luck
from fnexx.games.traders.deck import Deck
from fnexx.games.traders.rules.common import Act, Move, Traders, Verb, require_count, without


class Barter(Traders):
    def __init__(self, deck: Deck, players: int, luck: Luck) -> None:
        super().__init__(deck, players, luck, hand_size=5)
        self.priority = 0
        self.offers: dict[int, int] = {}
        """The revealed offers not yet taken, by their owners."""
        self._start_round()

    @property
    def opening(self) -> bool:
        """The start player is about to take an offer, and gets no market card."""
        return len(self.offers) == self.players - 1

    def ties_go_to(self) -> list[int]:
        return [self.priority]

    def takes_number(self, verb: Verb) -> bool:
        return verb == Verb.TAKE

    def _verbs(self) -> tuple[Verb, ...]:
        return (Verb.OFFER,) if self.offering else (Verb.TAKE,)

    def _forced(self) -> Move | None:
        if self.offering or self.offers:
            return None
        return Move(Verb.TAKE, cards=tuple(self.market))

    def _play(self, move: Move, luck: Luck) -> None:
        if self.offering:
            self._offer(move)
        elif self.offers:
            self._take_offer(move)
        else:
            self._take_last(move)

    def _start_round(self) -> None:
        self.market = self.deal(self.players)
        self.offering = True
        self.seat = (self.priority + 1) % self.players

    def _offer(self, move: Move) -> None:
        require_count(move, 1)
        self._require_held(move.cards)
        self.sealed[self.seat] = move.cards
        self.seat = (self.seat + 1) % self.players
        if self.seat == self.priority:
            for seat, cards in self.sealed.items():
                self._lose(Act.OFFERED, seat, cards)
                self.offers[seat] = cards[0]
            self.sealed, self.offering = {}, False

    def _take_offer(self, move: Move) -> None:
        owner = self._owner(move)
        if self.opening and (move.cards or move.give):
            raise NotAllowed(_("The start player takes only an offer. Type its seat's number."))
        if not self.opening and (len(move.cards) != 1 or move.give):
            raise NotAllowed(_("Take one seat's offer and one market card, for example: take 2 A"))
        self._require_in_market(move.cards)
        if self.opening:
            self.priority = owner
        self._gain(Act.TOOK_OFFER, [self.offers.pop(owner)], owner)
        if move.cards:
            self._gain(Act.TOOK, move.cards)
            self.market = without(self.market, move.cards)
        self.turns += 1
        self.seat = owner

    def _owner(self, move: Move) -> int:
        if move.number is None and len(self.offers) == 1:
            return next(iter(self.offers))
        if move.number is None or move.number - 1 not in self.offers:
            cause = _("Say whose offer you take, by the seat's number: {numbers}.")
            raise NotAllowed(
                cause.format(numbers=comma_list([str(seat + 1) for seat in sorted(self.offers)]))
            )
        return move.number - 1

    def _take_last(self, move: Move) -> None:
        require_count(move, len(self.market))
        self._require_in_market(move.cards)
        self._gain(Act.TOOK, self.market)
        self.market = []
        self.turns += 1
        if self.stock:
            self._start_round()
        else:
            self._finish()

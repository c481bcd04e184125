"""Port City: draw, take one card from the row, or take several from its front."""

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _
from fnexx.games.game import Luck
from fnexx.games.traders.deck import Deck
from fnexx.games.traders.rules.common import Act, Event, Move, Traders, Verb, require_count

ROW = 5


class PortCity(Traders):
    """The row is `market`, front first."""

    def __init__(self, deck: Deck, players: int, luck: Luck) -> None:
        super().__init__(deck, players, luck)
        self.market = self.deal(ROW)
        self.departed: list[int] = []

    @property
    def room(self) -> int:
        """How many more cards the seat to move may hold."""
        return self.final_size(self.seat) - len(self.hand)

    def ties_go_to(self) -> list[int]:
        return self.departed[::-1]

    def takes_number(self, verb: Verb) -> bool:
        return verb != Verb.DISCARD

    def _verbs(self) -> tuple[Verb, ...]:
        return (Verb.TAKE, Verb.FRONT, Verb.DRAW)

    def _forced(self) -> Move | None:
        # Whatever the last player does, they end with every card left.
        return Move(Verb.TAKE, 1) if len(self.departed) == self.players - 1 else None

    def _play(self, move: Move, luck: Luck) -> None:
        {Verb.DRAW: self._draw, Verb.TAKE: self._take, Verb.FRONT: self._front}[move.verb](move)
        self.market += self.deal(ROW - len(self.market))
        self.turns += 1
        if not self.room:
            self.departed.append(self.seat)
            self.events.append(Event(Act.LEFT, self.seat, number=len(self.departed)))
        if len(self.departed) == self.players:
            self._finish()
            return
        self.seat = (self.seat + 1) % self.players
        while self.seat in self.departed:
            self.seat = (self.seat + 1) % self.players

    def _draw(self, move: Move) -> None:
        if not self.stock:
            raise NotAllowed(_("The deck is empty. Take from the row."))
        if move != Move(Verb.DRAW):
            raise NotAllowed(_("Type draw by itself: it takes one card from the deck."))
        self._gain(Act.DREW, self.deal(1), secret=True)

    def _take(self, move: Move) -> None:
        if move.number is None:
            require_count(move, 1)
            self._require_in_market(move.cards)
        elif not 1 <= move.number <= len(self.market) or move.cards or move.give:
            cause = _("Take one card, by its name or by its place from 1 to {most}.")
            raise NotAllowed(cause.format(most=len(self.market)))
        place = move.number - 1 if move.number else self.market.index(move.cards[0])
        self._gain(Act.TOOK, [self.market.pop(place)])

    def _front(self, move: Move) -> None:
        count = move.number or 0
        if not 2 <= count <= len(self.market) or move.cards:
            cause = _("Say how many to take: 2 or more of the row's {most}. Example: front 2")
            raise NotAllowed(cause.format(most=len(self.market)))
        gained = count - len(move.give)
        if gained not in (1, 2):
            cause = _("For {count} cards you must give {fewest} or {most}.")
            raise NotAllowed(cause.format(count=count, fewest=count - 2, most=count - 1))
        if gained > self.room:
            cause = _("That would pass the hand limit of {limit}. Give one more card.")
            raise NotAllowed(cause.format(limit=self.final_size(self.seat)))
        self._require_held(move.give, self.market[:count])
        self._gain(Act.TOOK, self.market[:count])
        self._lose(Act.GAVE, self.seat, move.give)
        self.market = [*self.market[count:], *move.give]

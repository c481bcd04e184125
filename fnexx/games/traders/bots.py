"""Bots for Sea Traders. `greedy` and `strong` choose alike, by different appraisals of a hand."""

from collections.abc import Iterator
from typing import NamedTuple

from fnexx.games.game import Luck
from fnexx.games.traders.appraisal import Appraisal, Forecast, as_it_stands
from fnexx.games.traders.deck import all_cards
from fnexx.games.traders.rules.barter import Barter
from fnexx.games.traders.rules.central_market import CentralMarket
from fnexx.games.traders.rules.common import Move, Traders, Verb, without
from fnexx.games.traders.rules.port_city import PortCity
from fnexx.games.traders.rules.warehouses import Memory, Warehouses

_MOST_PAID = 5
_GUESSES_A_PILE = 6


class _Mind(NamedTuple):
    appraisal: Appraisal
    room_worth: float = 0.0
    """What a free place in a limited hand is expected to bring later."""
    remembers: bool = False


def greedy(view: Traders, luck: Luck) -> Move:
    return _choose(view, _Mind(as_it_stands(view, luck)), luck)


def strong(view: Traders, luck: Luck) -> Move:
    forecast = Forecast(view)
    return _choose(view, _Mind(forecast.appraisal(luck), forecast.pick_worth, remembers=True), luck)


def _choose(view: Traders, mind: _Mind, luck: Luck) -> Move:
    appraisal = mind.appraisal
    match view:
        case Traders(discarding=True):
            return Move(Verb.DISCARD, cards=appraisal.best_to_lose(view.hand, view.surplus))
        case CentralMarket():
            left = appraisal.best_to_lose(view.hand + view.market, len(view.market) - 1)
            taken, given = without(view.market, left), without(left, view.market)
            return Move(Verb.TAKE, cards=tuple(taken), give=tuple(given))
        case Barter(offering=True):
            return Move(Verb.OFFER, cards=appraisal.best_to_lose(view.hand, 1))
        case Barter():
            hands = {move: view.hand + cards for move, cards in _barter_takes(view)}
            return luck.best(hands, lambda move: appraisal.worth(hands[move]))
        case Warehouses(open_pile=int(pile)):
            cards = appraisal.best_to_add(view.hand, view.piles[pile], len(view.paid) + 1)
            return Move(Verb.TAKE, cards=cards)
        case Warehouses():
            options = dict(_warehouse_visits(view, mind, luck))
        case PortCity():
            options = dict(_port_moves(view, mind))
    return luck.best(options, options.__getitem__)


def at_random(view: Traders, luck: Luck) -> Move:
    def some(cards: list[int], count: int) -> tuple[int, ...]:
        return tuple(luck.sample(cards, count))

    match view:
        case Traders(discarding=True):
            moves = [Move(Verb.DISCARD, cards=some(view.hand, view.surplus))]
        case CentralMarket():
            count = luck.roll(len(view.market))
            moves = [Move(Verb.TAKE, None, some(view.market, count), some(view.hand, count - 1))]
        case Barter(offering=True):
            moves = [Move(Verb.OFFER, cards=some(view.hand, 1))]
        case Barter():
            moves = [move for move, _cards in _barter_takes(view)]
        case Warehouses(open_pile=int(pile)):
            moves = [Move(Verb.TAKE, cards=some(view.piles[pile], len(view.paid) + 1))]
        case Warehouses():
            moves = [
                Move(Verb.PILE, number, give=some(view.hand, count))
                for number, cards in enumerate(view.piles, 1)
                for count in range(min(len(cards), len(view.hand) + 1))
            ]
        case PortCity():
            moves = [Move(Verb.TAKE, place + 1) for place in range(len(view.market))]
            moves += [Move(Verb.DRAW)] if view.stock else []
            moves += [
                Move(Verb.FRONT, count, give=some(view.hand + view.market[:count], given))
                for count, given in _port_fronts(view)
            ]
    return luck.choice(moves)


def _unseen(view: Traders) -> list[int]:
    return without(all_cards(view.deck), [*view.market, *(c for hand in view.hands for c in hand)])


def _barter_takes(view: Barter) -> Iterator[tuple[Move, list[int]]]:
    """Each way to take an offer, with the cards that it brings."""
    extras = [()] if view.opening else [(card,) for card in sorted(set(view.market))]
    for owner, offer in view.offers.items():
        for cards in extras:
            yield Move(Verb.TAKE, owner + 1, cards), [offer, *cards]


def _port_fronts(view: PortCity) -> list[tuple[int, int]]:
    """How many cards may be taken from the front, with how many are then given."""
    counts = range(2, len(view.market) + 1)
    return [(count, count - kept) for count in counts for kept in (1, 2) if kept <= view.room]


def _port_moves(view: PortCity, mind: _Mind) -> Iterator[tuple[Move, float]]:
    def worth(hand: list[int]) -> float:
        return mind.appraisal.worth(hand) - mind.room_worth * len(hand)

    for place, card in enumerate(view.market, 1):
        yield Move(Verb.TAKE, place), worth([*view.hand, card])
    if view.stock:
        unseen = _unseen(view)
        draws = (unseen.count(card) * worth([*view.hand, card]) for card in sorted(set(unseen)))
        yield Move(Verb.DRAW), sum(draws) / len(unseen)
    for count, given in _port_fronts(view):
        hand = view.hand + view.market[:count]
        give = mind.appraisal.best_to_lose(hand, given)
        yield Move(Verb.FRONT, count, give=give), worth(without(hand, give))


def _warehouse_visits(view: Warehouses, mind: _Mind, luck: Luck) -> Iterator[tuple[Move, float]]:
    """Each pile and payment, with the mean worth that results over guesses at the pile."""
    memories = view.memories[view.seat] if mind.remembers else {}
    remembered = [card for memory in memories.values() for card in memory.cards]
    unseen = _unseen(view)
    # The same strangers stand in for every pile, so that luck does not decide between piles.
    likely = without(unseen, remembered)
    strangers = [
        luck.shuffled(likely) + luck.shuffled(without(unseen, likely))
        for _guess in range(_GUESSES_A_PILE)
    ]
    guesses = [
        [(_survivors(view, memories.get(pile), luck) + cards)[: len(hidden)] for cards in strangers]
        for pile, hidden in enumerate(view.piles)
    ]
    for count in range(min(_MOST_PAID, len(view.hand)) + 1):
        give = mind.appraisal.best_to_lose(view.hand, count)
        hand = without(view.hand, give)
        kept = mind.appraisal.worth(hand)
        for number, piles in enumerate(guesses, 1):
            if len(piles[0]) > count:
                gain = sum(sum(mind.appraisal.gains(hand, pile)[: count + 1]) for pile in piles)
                yield Move(Verb.PILE, number, give=give), kept + gain / len(piles)


def _survivors(view: Warehouses, memory: Memory | None, luck: Luck) -> list[int]:
    """A guess at the remembered cards that rivals have left. They tend to take the dearest."""
    if memory is None:
        return []
    by_appeal = sorted(memory.cards, key=lambda card: -view.deck[card].single * luck.fraction())
    return by_appeal[memory.taken_since :]

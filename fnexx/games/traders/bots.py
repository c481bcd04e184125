"""Bots for Sea Traders. `greedy` and `strong` choose alike, by different appraisals of a hand.

Goods score apart, so a hand's worth is a sum over goods.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from fnexx.games.game import Luck
from fnexx.games.traders.deck import CARDS, Good, all_cards
from fnexx.games.traders.rules import scoring
from fnexx.games.traders.rules.barter import Barter
from fnexx.games.traders.rules.central_market import CentralMarket
from fnexx.games.traders.rules.common import Cards, Move, Traders, Verb, without
from fnexx.games.traders.rules.port_city import PortCity
from fnexx.games.traders.rules.scoring import FEWEST_FOR_MAJORITY, KEPT_BY_THREE
from fnexx.games.traders.rules.warehouses import Memory, Warehouses

_TIE_BREAK = 1e-4
_MOST_PAID = 5
_GUESSES_A_PILE = 6


class Appraisal:
    """The worth of holding 0, 1, 2... cards of each good."""

    def __init__(self, tables: Iterable[Sequence[float]], luck: Luck) -> None:
        self.tables = [
            [worth + count * nudge for count, worth in enumerate(table)]
            for table in tables
            for nudge in [luck.fraction() * _TIE_BREAK]
        ]

    def worth(self, hand: Sequence[int]) -> float:
        return sum(table[hand.count(card)] for card, table in enumerate(self.tables))

    def best_to_add(self, hand: Sequence[int], pool: Sequence[int], count: int) -> Cards:
        return self._best_change(hand, pool, count, +1)

    def best_to_lose(self, hand: Sequence[int], count: int) -> Cards:
        return self._best_change(hand, hand, count, -1)

    def gains(self, hand: Sequence[int], pool: Iterable[int]) -> list[float]:
        """What each card of `pool` would add, best first. Quicker than `best_to_add`, and close."""
        held: dict[int, int] = {}
        gains = []
        for card in pool:
            table = self.tables[card]
            count = held[card] = held.get(card, hand.count(card)) + 1
            gains.append(table[count] - table[count - 1] if count < len(table) else 0.0)
        return sorted(gains, reverse=True)

    def _best_change(self, hand: Sequence[int], pool: Sequence[int], size: int, sign: int) -> Cards:
        """A knapsack over the goods: the best choice of each size so far, and its gain."""
        best: dict[int, tuple[float, Cards]] = {0: (0.0, ())}
        for card, available in sorted(Counter(pool).items()):
            table, held = self.tables[card], hand.count(card)
            for chosen, (gain, cards) in list(best.items()):
                for more in range(1, min(available, size - chosen) + 1):
                    option = gain + table[held + sign * more] - table[held], cards + (card,) * more
                    best[chosen + more] = max(option, best.get(chosen + more, option))
        return best[size][1]


def as_it_stands(view: Traders, luck: Luck) -> Appraisal:
    """The score if the game ended now, against the cards that rivals were seen to take."""
    rivals = [shown for seat, shown in enumerate(view.shown) if seat != view.seat]
    tables = (
        _scores(good, tuple(sorted(shown.count(card) for shown in rivals)))
        for card, good in enumerate(view.deck)
    )
    return Appraisal(tables, luck)


@lru_cache(maxsize=4096)
def _scores(good: Good, rivals: tuple[int, ...]) -> list[int]:
    return [scoring.score_good(good, count, rivals).points for count in range(good.cards + 1)]


class Forecast:
    """The score to be expected at the end, once the cards still at large have found owners."""

    LOYALTY = 0.6
    """How much likelier a rival is to get a card, for each of its kind that they have shown."""
    REACH = 1.5
    """How many times its fair share of a good a seat can get by going after it."""
    PICK = 1.0
    """What a later pick is worth, against the average single card."""

    def __init__(self, view: Traders) -> None:
        self.view = view
        self.picks_left = 0 if view.discarding else view.final_size(view.seat) - len(view.hand)
        self.pick_worth = self.PICK * sum(good.single * good.cards for good in view.deck) / CARDS
        self.rivals = [
            (shown, max(0, min(view.final_size(seat), KEPT_BY_THREE) - len(shown)))
            for seat, shown in enumerate(view.shown)
            if seat != view.seat
        ]
        """The cards that each was seen to take, and how many unknown ones they will end with."""
        if view.players == 3:
            self.rivals.append(([], CARDS - 3 * KEPT_BY_THREE))

    def appraisal(self, luck: Luck) -> Appraisal:
        return Appraisal(map(self._table, range(len(self.view.deck))), luck)

    def _table(self, card: int) -> list[float]:
        """For each count held now: the best of the counts that it may still grow to."""
        good = self.view.deck[card]
        at_large = good.cards - sum(shown.count(card) for shown, _unknown in self.rivals)
        final = [self._final_score(card, count, at_large - count) for count in range(at_large + 1)]
        unknown = self.picks_left + sum(unknown for _shown, unknown in self.rivals)
        reach = min(0.9, self.REACH * self.picks_left / max(1, unknown))
        table = []
        for held in range(at_large + 1):
            best, expected = final[held], 0.0
            for more, chance in enumerate(_binomial(at_large - held, round(reach, 2))):
                if more <= self.picks_left:
                    best = max(best, final[held + more] - more * self.pick_worth)
                expected += chance * best
            table.append(expected)
        return table

    def _final_score(self, card: int, count: int, others: int) -> float:
        """The mean score for ending with `count` cards, when `others` are still to be placed."""
        good = self.view.deck[card]
        plain = scoring.without_majority(good, count)
        if not good.majority or count < FEWEST_FOR_MAJORITY:
            return plain
        held = [shown.count(card) for shown, _unknown in self.rivals]
        pulls = [unknown * (1 + self.LOYALTY * shown.count(card)) for shown, unknown in self.rivals]
        behind, not_ahead = [], []
        for known, pull in zip(held, pulls, strict=True):
            chances = _binomial(others, round(pull / (sum(pulls) + 1), 2))
            behind.append(sum(chances[: max(0, count - known)]))
            not_ahead.append(sum(chances[: max(0, count - known + 1)]))
        places: dict[scoring.Place, float] = {"first": prod(behind)}
        places["tied"] = prod(not_ahead) - places["first"]
        if good.majority.pays_second:
            places["second"] = sum(
                (1 - p) * prod(not_ahead[:i] + not_ahead[i + 1 :]) for i, p in enumerate(not_ahead)
            )
        return plain + sum(
            chance * (scoring.prize(good.majority, won) - plain) for won, chance in places.items()
        )


@lru_cache(maxsize=4096)
def _binomial(trials: int, chance: float) -> list[float]:
    return [comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)]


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

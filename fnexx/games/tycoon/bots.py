"""Bots for Dwevo Profit TYCOON, and their forecasts of what a purchase will bring."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import mul

from fnexx.games.dwevo import BAG, Die, Rolled
from fnexx.games.game import Luck
from fnexx.games.tycoon import rules
from fnexx.games.tycoon.rules import Purchase, Skill, Skills, Tycoon, TycoonSettings

_THRIFT = 1e-6
_BOOSTS = frozenset({Skill.MONEY1, Skill.BP1, Skill.MONEY2, Skill.MONEY3})
_EXTRAS = sorted(_BOOSTS | {Skill.SALE, Skill.BAG})
_ALL_FACES = tuple(face for die in BAG for face in die.faces)
_NEGLIGIBLE = 0.001

Spread = dict[int, tuple[float, float]]
"""For each sum of G: its chance, and that chance times the mean BP that come with it."""


def at_random(view: Tycoon, luck: Luck) -> Purchase:
    purchase = luck.choice(_purchases(view))
    if purchase.pick:
        return purchase._replace(pick=luck.choice(rules.in_bag(purchase.copy)))
    return purchase


def greedy(view: Tycoon, luck: Luck) -> Purchase:
    """The most G to be expected from this turn. It pays for no skill that adds nothing."""

    def gain(purchase: Purchase) -> float:
        waste = _THRIFT * rules.bp_cost(view.settings, purchase)
        return _expected_gain(view.settings, purchase) - waste

    return luck.best(_purchases(view), gain)


def strong(view: Tycoon, luck: Luck) -> Purchase:
    """The purchase that leads soonest to the target, counting what its BP will buy later."""
    settings, purse = view.settings, view.purse
    prospects = _outlook(settings)
    choices = list(_skill_choices(settings, purse.bp, view.showing))
    largest = list(_largest_purchases(settings, purse.money, choices))
    # Near the target, a picked or copied die on its own can be a certain win.
    smallest = [purchase._replace(dice=purchase.fewest_dice) for purchase in largest]
    return max(
        largest + [p for p in smallest if rules.price(settings, p) <= purse.money],
        key=lambda purchase: prospects.worth(purchase, purse.money, purse.bp),
    )


def _purchases(view: Tycoon) -> list[Purchase]:
    return [
        choice._replace(dice=dice)
        for choice in _skill_choices(view.settings, view.purse.bp, view.showing)
        for dice in rules.affordable(view.settings, choice, view.purse.money)
    ]


@cache
def _skill_sets(settings: TycoonSettings) -> list[tuple[Skills, int]]:
    """Every allowed set of boosts and offers, with its cost."""
    sets = (frozenset(s) for size in range(len(_EXTRAS) + 1) for s in combinations(_EXTRAS, size))
    return [(extras, sum(map(settings.cost, extras))) for extras in sets if not rules.clash(extras)]


def _skill_choices(
    settings: TycoonSettings, bp: int, showing: Sequence[Rolled] = ()
) -> Iterator[Purchase]:
    """The ways to spend up to `bp`, with the best die to pick and one copy of each face."""
    copies = [None, *{rolled.face: rolled for rolled in showing}.values()]
    for extras, cost in _skill_sets(settings):
        for copy in copies if cost <= bp else ():
            for pick in (None, _best_die(settings, extras, copy)):
                choice = Purchase(1, extras, pick, copy)
                if rules.bp_cost(settings, choice) <= bp:
                    yield choice


def _largest_purchases(
    settings: TycoonSettings, money: int, choices: Sequence[Purchase]
) -> Iterator[Purchase]:
    """As many dice as each choice affords: on average a die repays its price, and brings BP."""
    for choice in choices:
        if counts := rules.affordable(settings, choice, money):
            yield choice._replace(dice=counts[-1])


def _expected_gain(settings: TycoonSettings, purchase: Purchase) -> float:
    """The mean G won, less the price."""
    known = [purchase.pick] if purchase.pick else []
    gain = sum(_mean_money(settings, purchase.extras, die.faces) for die in known)
    if purchase.copy:
        known.append(purchase.copy.die)
        gain += rules.income(settings, purchase.extras, purchase.copy.face)[0]
    bag = _mean_money(settings, purchase.extras, _ALL_FACES) * len(BAG)
    bag -= sum(_mean_money(settings, purchase.extras, die.faces) for die in known)
    return gain + purchase.drawn * bag / (len(BAG) - len(known)) - rules.price(settings, purchase)


@cache
def _mean_money(settings: TycoonSettings, extras: Skills, faces: tuple[int, ...]) -> float:
    return sum(rules.income(settings, extras, face)[0] for face in faces) / len(faces)


@cache
def _best_die(settings: TycoonSettings, extras: Skills, copy: Rolled | None) -> Die:
    def worth(die: Die) -> tuple[float, int]:
        bp = sum(rules.income(settings, extras, face)[1] for face in die.faces)
        return _mean_money(settings, extras, die.faces), bp

    return max(rules.in_bag(copy), key=worth)


@lru_cache(maxsize=4096)
def _spread(
    settings: TycoonSettings, boosts: Skills, drawn: int, known: tuple[tuple[int, ...], ...]
) -> Spread:
    """Treats the drawn dice as independent, which is close: every die has the same mean."""
    if not drawn and not known:
        return {0: (1.0, 0.0)}
    if known:
        faces, rest = known[0], _spread(settings, boosts, drawn, known[1:])
    else:
        faces, rest = _ALL_FACES, _spread(settings, boosts, drawn - 1, ())
    spread: Spread = defaultdict(lambda: (0.0, 0.0))
    for face in sorted(set(faces)):
        share = faces.count(face) / len(faces)
        money, bp = rules.income(settings, boosts, face)
        for total, (chance, weighted_bp) in rest.items():
            old = spread[total + money]
            spread[total + money] = (
                old[0] + share * chance,
                old[1] + share * (weighted_bp + chance * bp),
            )
    return dict(spread)


def _outcomes(settings: TycoonSettings, purchase: Purchase) -> list[tuple[float, int, float]]:
    """Each likely result: its chance, the change in G and the mean change in BP."""
    known = [purchase.pick.faces] if purchase.pick else []
    known += [(purchase.copy.face,)] if purchase.copy else []
    spread = _spread(settings, purchase.extras & _BOOSTS, purchase.drawn, tuple(known))
    price, cost = rules.price(settings, purchase), rules.bp_cost(settings, purchase)
    likely = {money: odds for money, odds in spread.items() if odds[0] > _NEGLIGIBLE}
    whole = sum(chance for chance, _bp in likely.values())
    return [(p / whole, money - price, bp / p - cost) for money, (p, bp) in likely.items()]


class _Outlook:
    """The worth of every purse under best play: 1 for a win, less for each turn still needed.

    Found by value iteration for a player on their own, so without Copy and paste.
    """

    PATIENCE = 0.88
    """A win that comes a turn later is worth this much: a rival may get there first."""
    MOST_BP = 22
    FURTHEST_TARGET = 45
    SWEEPS = 12

    def __init__(self, settings: TycoonSettings) -> None:
        self.settings = settings
        self.target = min(settings.target, self.FURTHEST_TARGET)
        purses = (self.target + 1) * (self.MOST_BP + 1)
        self.values = [0.0] * purses + [1.0]
        options = [self._options(money) for money in range(self.target + 1)]
        for _sweep in range(self.SWEEPS):
            for index in reversed(range(purses)):
                money, bp = divmod(index, self.MOST_BP + 1)
                self.values[index] = self.PATIENCE * max(
                    sum(map(mul, chances, map(self.values.__getitem__, results)))
                    for chances, results in options[money][bp]
                )

    def worth(self, purchase: Purchase, money: int, bp: int) -> float:
        # Beyond the price of the whole bag, a distant target is planned for a stretch at a time.
        money -= min(max(0, money - len(BAG)), self.settings.target - self.target)
        total = 0.0
        for chance, gain, more_bp in _outcomes(self.settings, purchase):
            whole, part = divmod(max(0.0, bp + more_bp), 1)
            low, high = (self.values[self._index(money + gain, int(whole) + up)] for up in (0, 1))
            total += chance * (low + part * (high - low))
        return total

    def _index(self, money: int, bp: int) -> int:
        return -1 if money > self.target else money * (self.MOST_BP + 1) + min(bp, self.MOST_BP)

    def _options(self, money: int) -> list[list[tuple[list[float], list[int]]]]:
        """For each number of BP, the purchases in reach: their chances and where each leads."""
        settings = self.settings
        bailout = 0 if money else settings.cost(Skill.BAILOUT)
        money = max(money, 1)
        options: list[list[tuple[list[float], list[int]]]] = [[] for _bp in range(self.MOST_BP + 1)]
        for purchase in _largest_purchases(
            settings, money, [*_skill_choices(settings, self.MOST_BP)]
        ):
            results = [(p, money + g, round(bp)) for p, g, bp in _outcomes(settings, purchase)]
            chances = [chance for chance, _money, _bp in results]
            cost = rules.bp_cost(settings, purchase)
            for before, in_reach in enumerate(options):
                if (bp := max(0, before - bailout)) >= cost:
                    in_reach.append((chances, [self._index(g, bp + b) for _p, g, b in results]))
        return options


@lru_cache(maxsize=4)
def _outlook(settings: TycoonSettings) -> _Outlook:
    return _Outlook(settings)

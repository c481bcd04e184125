"""Dwevo Profit TYCOON: buy dice, roll them for money, and spend the blanks on skills."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _
from fnexx.common.values import Whole
from fnexx.games import dwevo
from fnexx.games.dwevo import BAG, Die, Rolled
from fnexx.games.game import Luck, Standing, State
from fnexx.games.settings import Document


class Skill(StrEnum):
    BAILOUT = "bailout"
    PICK = "pick"
    MONEY1 = "money1"
    BP1 = "bp1"
    MONEY2 = "money2"
    COPY = "copy"
    SALE = "sale"
    BAG = "bag"
    MONEY3 = "money3"


_ORDER = {skill: index for index, skill in enumerate(Skill)}


class Offer(NamedTuple):
    """So many dice for a price, up to `bundles` times in a turn."""

    dice: int
    price: int
    bundles: int


class Bonuses(NamedTuple):
    money1: int
    bp1: int
    money2: int
    money3: int


class TycoonSettings(NamedTuple):
    target: int
    starting_money: int
    costs: tuple[int, ...]
    """In the order of `Skill`. Not a dict, so that the bots can cache by the settings."""
    bonuses: Bonuses
    sale: Offer
    bag: Offer

    def cost(self, skill: Skill) -> int:
        return self.costs[_ORDER[skill]]


def read(document: Document) -> TycoonSettings:
    def number(section: str, key: str, low: int, high: int) -> int:
        return Whole(low, high).read(document[section][key], f"{section}.{key}")

    starting_money = Whole(1, 500).read(document["starting_money"], "starting_money")
    return TycoonSettings(
        target=Whole(starting_money, 500).read(document["target"], "target"),
        starting_money=starting_money,
        costs=tuple(number("costs", skill, 0, 999) for skill in Skill),
        bonuses=Bonuses(*(number("bonuses", key, 0, 20) for key in Bonuses._fields)),
        sale=Offer(*(number("sale", key, 1, 29) for key in Offer._fields)),
        bag=Offer(*(number("bag", key, 1, 29) for key in Offer._fields)),
    )


HIGH_FACE = 3
Skills = frozenset[Skill]


class Purchase(NamedTuple):
    """A whole turn. `dice` includes the picked die and the copied one."""

    dice: int
    extras: Skills = frozenset()
    """The boosts and offers: the skills that name no die."""
    pick: Die | None = None
    copy: Rolled | None = None

    @property
    def skills(self) -> list[Skill]:
        named = {Skill.PICK: self.pick, Skill.COPY: self.copy}
        return [skill for skill in Skill if skill in self.extras or named.get(skill)]

    @property
    def fewest_dice(self) -> int:
        return max(1, bool(self.pick) + bool(self.copy))

    @property
    def drawn(self) -> int:
        """How many dice come out of the bag at random."""
        return self.dice - bool(self.pick) - bool(self.copy)


@dataclass
class Purse:
    money: int
    bp: int = 0
    used: Counter[Skill] = field(default_factory=Counter)


class BailedOut(NamedTuple):
    seat: int
    bp: int


class Bought(NamedTuple):
    seat: int
    purchase: Purchase
    price: int
    results: tuple[Rolled, ...]
    income: tuple[int, int]
    balance: tuple[int, int]


def copy_cost(settings: TycoonSettings, face: int) -> int:
    return settings.cost(Skill.COPY) + (face if face >= HIGH_FACE else 0)


def bp_cost(settings: TycoonSettings, purchase: Purchase) -> int:
    return (
        sum(map(settings.cost, purchase.extras))
        + (settings.cost(Skill.PICK) if purchase.pick else 0)
        + (copy_cost(settings, purchase.copy.face) if purchase.copy else 0)
    )


def price(settings: TycoonSettings, purchase: Purchase) -> int:
    """The cheapest way to pay. Only full bundles are discounted, and a copied die is in none."""
    copied = bool(purchase.copy)
    return copied + _prices(settings, purchase.extras)[purchase.dice - copied]


@cache
def _prices(settings: TycoonSettings, extras: Skills) -> list[int]:
    """The price of 0, 1, 2... dice from the bag."""
    prices = list(range(len(BAG) + 1))
    for skill, offer in ((Skill.SALE, settings.sale), (Skill.BAG, settings.bag)):
        for _bundle in range(offer.bundles if skill in extras else 0):
            for dice in range(len(BAG), offer.dice - 1, -1):
                prices[dice] = min(prices[dice], prices[dice - offer.dice] + offer.price)
    return prices


def affordable(settings: TycoonSettings, purchase: Purchase, money: int) -> list[int]:
    """Each number of dice that `money` buys with this purchase's skills."""
    copied = bool(purchase.copy)
    prices = _prices(settings, purchase.extras)
    most = 1 if Skill.MONEY3 in purchase.extras else len(BAG)
    counts = range(purchase.fewest_dice, most + 1)
    return [dice for dice in counts if copied + prices[dice - copied] <= money]


def income(settings: TycoonSettings, extras: Skills, face: int) -> tuple[int, int]:
    """The G and BP that one face brings."""
    bonus = settings.bonuses
    if face == 0:
        return 0, 1
    if face == 1:
        return 1 + bonus.money1 * (Skill.MONEY1 in extras), bonus.bp1 * (Skill.BP1 in extras)
    if face == 2:
        return 2 + bonus.money2 * (Skill.MONEY2 in extras), 0
    return face + face * bonus.money3 * (Skill.MONEY3 in extras), 0


def clash(extras: Skills) -> bool:
    return Skill.MONEY3 in extras and (Skill.SALE in extras or Skill.BAG in extras)


class Tycoon(State[Purchase, BailedOut | Bought]):
    def __init__(self, settings: TycoonSettings, players: int, luck: Luck) -> None:
        super().__init__(players)
        self.settings = settings
        self.purses = [Purse(settings.starting_money) for _seat in range(players)]
        self.showing: tuple[Rolled, ...] = ()
        """The previous player's dice, which may be copied."""

    @property
    def purse(self) -> Purse:
        return self.purses[self.seat]

    def apply(self, move: Purchase, luck: Luck) -> None:
        self._check_dice(move)
        self._check_means(move)
        purse, paid = self.purse, price(self.settings, move)
        self.showing = _roll(move, luck)
        incomes = [income(self.settings, move.extras, rolled.face) for rolled in self.showing]
        money, bp = map(sum, zip(*incomes, strict=True))
        purse.money += money - paid
        purse.bp += bp - bp_cost(self.settings, move)
        purse.used.update(move.skills)
        self.events.append(
            Bought(self.seat, move, paid, self.showing, (money, bp), (purse.money, purse.bp))
        )
        self.turns += 1
        self.over = purse.money > self.settings.target
        if not self.over:
            self.seat = (self.seat + 1) % self.players
            if self.purse.money == 0:
                self._bail_out()

    def standings(self) -> list[Standing]:
        return [
            Standing(
                score=purse.money,
                winner=purse.money > self.settings.target,
                details={"bp": purse.bp},
                features={skill.value: purse.used[skill] for skill in Skill},
            )
            for purse in self.purses
        ]

    def _bail_out(self) -> None:
        cost = min(self.purse.bp, self.settings.cost(Skill.BAILOUT))
        self.purse.bp -= cost
        self.purse.money = 1
        self.purse.used[Skill.BAILOUT] += 1
        self.events.append(BailedOut(self.seat, cost))

    def _check_dice(self, move: Purchase) -> None:
        if not 1 <= move.dice <= len(BAG):
            raise NotAllowed(_("Buy from 1 to {most} dice.").format(most=len(BAG)))
        if clash(move.extras):
            raise NotAllowed(_("Money boost 3+ cannot be used with Sale or Lucky bag."))
        if Skill.MONEY3 in move.extras and move.dice > 1:
            raise NotAllowed(_("Money boost 3+ allows only one die, and a copied die counts."))
        if move.dice < move.fewest_dice:
            raise NotAllowed(_("A picked die and a copied die are two dice: buy at least 2."))
        if move.copy and move.copy not in self.showing:
            raise NotAllowed(_("Only a die of the previous player's turn can be copied."))
        if move.pick and move.pick not in in_bag(move.copy):
            cause = _("Die {name} is not in the bag. Pick another.")
            raise NotAllowed(cause.format(name=move.pick.name))

    def _check_means(self, move: Purchase) -> None:
        if (cost := bp_cost(self.settings, move)) > self.purse.bp:
            cause = _("Those skills cost {cost} BP, and you have {bp}.")
            raise NotAllowed(cause.format(cost=cost, bp=self.purse.bp))
        if (cost := price(self.settings, move)) > self.purse.money:
            cause = _("Those dice cost {cost} G, and you have {money}.")
            raise NotAllowed(cause.format(cost=cost, money=self.purse.money))


def in_bag(copied: Rolled | None) -> list[Die]:
    return [die for die in BAG if not copied or die != copied.die]


def _roll(purchase: Purchase, luck: Luck) -> tuple[Rolled, ...]:
    picked = [purchase.pick] if purchase.pick else []
    copied = [purchase.copy] if purchase.copy else []
    drawn = dwevo.draw(purchase.drawn, luck, held=picked + [rolled.die for rolled in copied])
    return tuple(sorted([die.roll(luck) for die in picked + drawn] + copied))

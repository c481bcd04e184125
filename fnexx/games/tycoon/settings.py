"""The skills, and the numbers that the author calls provisional."""

from enum import StrEnum
from typing import NamedTuple

from fnexx.common.values import Whole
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

"""Bots for Dwevo Profit TYCOON."""

from fnexx.games.luck import Luck
from fnexx.games.tycoon import forecast, rules
from fnexx.games.tycoon.rules import Purchase, Tycoon

_THRIFT = 1e-6


def at_random(view: Tycoon, luck: Luck) -> Purchase:
    purchase = luck.choice(_purchases(view))
    if purchase.pick:
        return purchase._replace(pick=luck.choice(rules.in_bag(purchase.copy)))
    return purchase


def greedy(view: Tycoon, luck: Luck) -> Purchase:
    """The most G to be expected from this turn. It pays for no skill that adds nothing."""

    def gain(purchase: Purchase) -> float:
        waste = _THRIFT * rules.bp_cost(view.settings, purchase)
        return forecast.expected_gain(view.settings, purchase) - waste

    return luck.best(_purchases(view), gain)


def strong(view: Tycoon, luck: Luck) -> Purchase:
    """The purchase that leads soonest to the target, counting what its BP will buy later."""
    settings, purse = view.settings, view.purse
    outlook = forecast.outlook(settings)
    choices = list(forecast.skill_choices(settings, purse.bp, view.showing))
    largest = list(forecast.largest_purchases(settings, purse.money, choices))
    # Near the target, a picked or copied die on its own can be a certain win.
    smallest = [purchase._replace(dice=purchase.fewest_dice) for purchase in largest]
    return max(
        largest + [p for p in smallest if rules.price(settings, p) <= purse.money],
        key=lambda purchase: outlook.worth(purchase, purse.money, purse.bp),
    )


def _purchases(view: Tycoon) -> list[Purchase]:
    return [
        choice._replace(dice=dice)
        for choice in forecast.skill_choices(view.settings, view.purse.bp, view.showing)
        for dice in rules.affordable(view.settings, choice, view.purse.money)
    ]

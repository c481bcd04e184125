"""Automatic dice. A roll uses one draw of `Random.random()`, which Python keeps stable."""

from functools import cache
from itertools import product
from random import Random

Dice = tuple[int, ...]


@cache
def every_roll(count: int) -> tuple[Dice, ...]:
    """All the equally likely ways in which this many dice can fall."""
    return tuple(product(range(1, 7), repeat=count))


def roll(random: Random, count: int) -> Dice:
    rolls = every_roll(count)
    return rolls[int(random.random() * len(rolls))]


def stream(seed: int, round: int, turn: int, rerolls: int, sprint: bool = False) -> Random:
    """One turn's dice, which nothing done in another turn can shift."""
    return Random(f"{seed}/{round}/{turn}/{rerolls}" + "/sprint" * sprint)

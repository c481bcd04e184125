"""Seeded chance, built on `Random.random()`: the one sequence that Python keeps stable."""

from collections.abc import Callable, Iterable, Sequence
from random import Random, SystemRandom
from typing import TypeVar

T = TypeVar("T")


def fresh_seed() -> int:
    return SystemRandom().randrange(1_000_000)


class Luck:
    def __init__(self, *seed: object) -> None:
        self.fraction = Random("/".join(map(str, seed))).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, things: Iterable[T], count: int) -> list[T]:
        left = list(things)
        return [left.pop(self.below(len(left))) for _draw in range(count)]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return self.sample(things, len(things))

    def best(self, options: Iterable[T], value: Callable[[T], float]) -> T:
        """The option of highest value, with ties left to chance."""
        valued = [(round(value(option), 9), option) for option in options]
        top = max(worth for worth, _option in valued)
        return self.choice([option for worth, option in valued if worth == top])

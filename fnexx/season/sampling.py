"""Repeating a trial and keeping only its sums, so that more runs take no more memory."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from random import Random
from typing import Protocol

from fnexx.common import intervals
from fnexx.common.intervals import Estimate
from fnexx.race.setup import RaceSetup

Figures = dict[Hashable, float]
Dice = Callable[[], Random]
"""A run's dice. Each call starts them afresh, so that alternatives meet the same luck."""

# What setting up, qualifying and classifying a car cost, in turns.
_OVERHEAD_TURNS = 5
_FEWEST_TO_JUDGE = 30


class Study(Protocol):
    """A question that is answered by simulation. It is sent to other processes, so it pickles."""

    @property
    def effort(self) -> int:
        """The work of one run, counted as by `race_effort`."""

    def trial(self, run: int, dice: Dice) -> Figures:
        """What one run measured. A figure that it leaves out is averaged over the other runs."""


def race_effort(setup: RaceSetup, turn: int = 0) -> int:
    """Cars times the turns left: a measure of work that is the same on every machine."""
    return len(setup.entries) * (setup.venue.turns - turn + _OVERHEAD_TURNS)


class Sample:
    """Each figure's count, sum and sum of squares."""

    def __init__(self) -> None:
        self._sums: dict[Hashable, tuple[int, float, float]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._sums

    def add(self, figures: Mapping[Hashable, float], runs: int = 1) -> None:
        for key, value in figures.items():
            self.grow(key, runs, runs * value, runs * value * value)

    def merge(self, other: "Sample") -> None:
        for key, sums in other._sums.items():
            self.grow(key, *sums)

    def copy(self) -> "Sample":
        same = Sample()
        same.merge(self)
        return same

    def count(self, key: Hashable) -> int:
        return self._sums[key][0]

    def mean(self, key: Hashable) -> Estimate:
        count, total, squares = self._sums[key]
        return intervals.mean(total, squares, count)

    def share(self, key: Hashable) -> Estimate:
        count, total, _squares = self._sums[key]
        return intervals.share(total, count)

    def exceeds_noise(self, key: Hashable, among: int) -> bool:
        """Whether a mean of differences is clear of zero, as one of so many comparisons."""
        difference, count = self.mean(key), self.count(key)
        if count < _FEWEST_TO_JUDGE:
            return False
        return abs(difference.value) > intervals.joint_margin(difference, count, among)

    def grow(self, key: Hashable, count: int, total: float, squares: float) -> None:
        before = self._sums.get(key, (0, 0, 0))
        self._sums[key] = before[0] + count, before[1] + total, before[2] + squares


def dice_of(seed: int, name: str) -> Random:
    # No season's stream has a name that starts with a letter, whatever its seed.
    return Random(f"forecast/{seed}/{name}")


def sample(study: Study, seed: int, runs: range) -> Sample:
    """A run's dice depend only on the seed and its number, so runs can be shared out freely."""
    found = Sample()
    for run in runs:
        found.add(study.trial(run, partial(dice_of, seed, str(run))))
    return found

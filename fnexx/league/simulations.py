"""A simulation under way: its runs shared among the cores, and what they have found so far."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from functools import partial
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

from fnexx.common.parallel import map_chunks
from fnexx.season.fixtures import play_stretches
from fnexx.season.odds import TitleOdds
from fnexx.season.sampling import Sample, Study, dice_of, sample

Part = TypeVar("Part")
Inquiry = Study | TitleOdds

MOST_KEPT_RUNS = 10_000
_MOST_KEPT_BYTES = 30_000_000
_POOL_SCORES, _FEWEST_POOLED = 120_000, 32
"""Runs are recombined in pools of about so many scores, which bounds the memory. Larger pools
would be no sharper."""


class Runs(NamedTuple):
    total: int
    seed: int
    jobs: int | None


class KeptRounds:
    """The records of simulated rounds, by seed and by all that they depend on.

    So nothing has to be told of a change: what it outdates is no longer asked for, and is
    forgotten when room is needed.
    """

    def __init__(self) -> None:
        self._lock, self._bytes = Lock(), 0
        self._records: dict[tuple[int, bytes], bytearray] = {}

    def get(self, key: tuple[int, bytes]) -> bytearray:
        with self._lock:
            if key in self._records:
                self._records[key] = self._records.pop(key)  # the last to be forgotten
            return self._records.get(key, bytearray()).copy()

    def extend(self, key: tuple[int, bytes], offset: int, records: bytearray) -> None:
        """Only where they follow on: another forecast may have got there first."""
        with self._lock:
            if offset == len(self._records.get(key, b"")):
                self._records.setdefault(key, bytearray()).extend(records)
                self._bytes += len(records)
            while self._bytes > _MOST_KEPT_BYTES:
                self._bytes -= len(self._records.pop(next(iter(self._records))))


class Simulation(ABC, Generic[Part]):
    """Only `take` changes it, so the work can be broken off and begun again."""

    def __init__(self, study: Inquiry, runs: Runs) -> None:
        self.runs, self.done = runs, 0
        self._pickled = pickle.dumps(study)
        """Each spell of work has a fresh copy, which it can send on without a last one's caches."""

    def instalments(self, effort: int, fewest: int = 1) -> Generator[tuple[int, Part], None, None]:
        """The runs not yet done, about so much effort at a time: how many, and what they found."""
        work, effort_of_one = self._work(pickle.loads(self._pickled))
        size, left = max(effort // effort_of_one, fewest), self.runs.total - self.done
        yield from map_chunks(partial(_instalment, work, self.done), left, size, self.runs.jobs)

    @abstractmethod
    def take(self, count: int, part: Part) -> None:
        """The next instalment."""

    @abstractmethod
    def found(self) -> Sample: ...

    @abstractmethod
    def _work(self, study: Any) -> tuple[Callable[[range], Part], int]:
        """What plays some runs, and the effort of one."""


def _instalment(work: Callable[[range], Part], done: int, runs: range) -> tuple[int, Part]:
    return len(runs), work(range(done + runs.start, done + runs.stop))


class Summed(Simulation[Sample]):
    def __init__(self, study: Study, runs: Runs) -> None:
        super().__init__(study, runs)
        self._sums = Sample()

    def take(self, count: int, part: Sample) -> None:
        self._sums.merge(part)
        self.done += count

    def found(self) -> Sample:
        return self._sums.copy()

    def _work(self, study: Study) -> tuple[Callable[[range], Sample], int]:
        return partial(sample, study, self.runs.seed), study.effort


class Recombined(Simulation[list[bytearray]]):
    """The figures are the same whatever was kept, and however the runs arrive."""

    def __init__(self, odds: TitleOdds, runs: Runs, kept: KeptRounds | None = None) -> None:
        super().__init__(odds, runs)
        self._odds, self._kept = odds, kept
        self._sizes = [stretch.record_size for stretch in odds.stretches]
        self._keys = [(runs.seed, it.fingerprint()) for it in odds.stretches] if kept else []
        self._waiting = [bytearray() for _stretch in odds.stretches]
        """Each stretch's records after those of the full pools, of which only sums are left."""
        self._pooled, self._sums = 0, Sample()
        scores = len(odds.fixtures) * len(odds.fight.table)
        self._pool_size = max(_POOL_SCORES // max(scores, 1), _FEWEST_POOLED)
        self._latest: tuple[int, Sample] = 0, Sample()
        if kept:
            self._waiting = [kept.get(key) for key in self._keys]
            self._advance(min(*self._known(), runs.total) if odds.stretches else 0)

    def take(self, count: int, part: list[bytearray]) -> None:
        if self._kept:
            for key, size, known, records in zip(
                self._keys, self._sizes, self._known(), part, strict=True
            ):
                if known < MOST_KEPT_RUNS:
                    self._kept.extend(key, known * size, records)
        for waiting, records in zip(self._waiting, part, strict=True):
            waiting += records
        self._advance(count)

    def found(self) -> Sample:
        if self._latest[0] != self.done:
            self._latest = self.done, self._sums.copy()
            if rest := self.done - self._pooled:
                self._latest[1].merge(self._recombine(rest))
        return self._latest[1]

    def _work(self, study: TitleOdds) -> tuple[Callable[[range], list[bytearray]], int]:
        known = self._known()
        wanting = (it for it, runs in zip(study.stretches, known, strict=True) if runs == self.done)
        work = partial(play_stretches, study.stretches, self.runs.seed, known)
        return work, sum(stretch.effort for stretch in wanting) or 1

    def _known(self) -> list[int]:
        """How many runs each stretch has."""
        pairs = zip(self._waiting, self._sizes, strict=True)
        return [self._pooled + len(records) // size for records, size in pairs]

    def _advance(self, count: int) -> None:
        self.done += count
        while self.done - self._pooled >= self._pool_size:
            self._sums.merge(self._recombine(self._pool_size))
            for records, size in zip(self._waiting, self._sizes, strict=True):
                del records[: self._pool_size * size]
            self._pooled += self._pool_size

    def _recombine(self, runs: int) -> Sample:
        from fnexx.season.recombination import Pool  # NumPy is slow to load

        records = [it[: runs * size] for it, size in zip(self._waiting, self._sizes, strict=True)]
        dice = dice_of(self.runs.seed, f"pool/{self._pooled}")
        return Pool(self._odds, records, runs).figures(dice)


def simulation_of(study: Inquiry, runs: Runs, kept: KeptRounds | None = None) -> Simulation[Any]:
    return Recombined(study, runs, kept) if isinstance(study, TitleOdds) else Summed(study, runs)

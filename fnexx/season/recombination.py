"""Many seasons from a few simulated ones, by taking each round from a different run.

It scores whole arrays of seasons as `standings` scores one. Points are held in millionths, as
`tidy` rounds them, so that a tie is exactly a tie.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from fnexx.race.ruleset.keys import Points
from fnexx.season.fixtures import Fixture
from fnexx.season.odds import TitleOdds
from fnexx.season.results import Placing
from fnexx.season.sampling import Sample
from fnexx.season.standings import points_for, scale, season_parts

Integers = NDArray[np.int64]
Reals = NDArray[np.float64]

MILLIONTHS = 1_000_000
_SHUFFLES = 128
"""Seasons made for each run. More would take under 1% off a favourite's variance."""
_NOBODY = -1


class Pool:
    """Some runs of the rest of a season. Arrays go by race, then by run, then by row of the table.

    A season is made by picking a run for each stretch. `picks` go by stretch, then by season.
    """

    def __init__(self, odds: TitleOdds, records: Sequence[bytes | bytearray], runs: int) -> None:
        self._odds, self._runs, table = odds, runs, odds.fight.table
        self._columns = {row.id: column for column, row in enumerate(table)}
        self._stretch_of = np.array(
            [n for n, stretch in enumerate(odds.stretches) for _race in stretch.fixtures], int
        )
        self._races = np.arange(len(odds.fixtures))[:, None]
        self._points_now = _millionths([row.points for row in table])
        self._parts = list(self._scores_at_risk())

        lowest = max([len(table), *(len(it.start.cars) for it in odds.fixtures)])
        lowest = max([lowest, *(position for row in table for position in row.finishes)])
        self._finishes_now = np.array(
            [[row.finishes[position] for row in table] for position in range(lowest + 1)]
        )
        self._hauls = np.zeros((len(odds.fixtures), runs, len(table)), np.int64)
        self._finishers = np.full((len(odds.fixtures), runs, lowest + 1), _NOBODY, np.int16)
        """Who is credited with each position, where that counts back."""
        for race, (fixture, record) in enumerate(self._by_race(records)):
            self._score(race, fixture, record)

    def points(self, picks: Integers) -> Integers:
        """At the end of each season."""
        hauls = self._hauls[self._races, picks[self._stretch_of]]
        points: Integers = self._points_now + hauls.sum(axis=0)
        return points - self._dropped(hauls, *np.indices(points.shape))

    def titles(self, picks: Integers) -> Reals:
        """Each row's share of each season's title."""
        picks = picks[self._stretch_of]
        hauls = self._hauls[self._races, picks]
        points = self._points_now + hauls.sum(axis=0)
        if self._parts:  # dropping is slow, so it spares those who are beaten even without it
            firsts = np.arange(len(points)), points.argmax(axis=1)
            to_beat = points[firsts] - self._dropped(hauls, *firsts)
            close = (points >= to_beat[:, None]).nonzero()
            points[close] -= self._dropped(hauls, *close)
        leading = self._counted_back(_highest(points), picks)
        return np.array(leading / leading.sum(axis=1, keepdims=True))

    def figures(self, random: Random) -> Sample:
        """What `TitleOdds.chances` reads, weighted by the runs, so that pools can be merged."""
        as_played = np.tile(np.arange(self._runs), (len(self._odds.stretches), 1))
        points = self.points(as_played) / MILLIONTHS
        chances, variances = self._chances(as_played, random)
        found = Sample()
        found.add({"open rounds": self._open_rounds()}, self._runs)
        for key, column in self._columns.items():
            title = {"title": chances[column], "variance": variances[column]}
            found.add({(key, what): float(value) for what, value in title.items()}, self._runs)
            totals = points[:, column]
            found.grow((key, "points"), self._runs, float(totals.sum()), float((totals**2).sum()))
        return found

    def _chances(self, as_played: Integers, random: Random) -> tuple[Reals, Reals]:
        """Each row's chance, and the variance of that estimate times the runs.

        The error comes from which races happened to be simulated, however often they are reused.
        So the variance is a sum over the stretches: of how much the chance differs between the
        seasons that contain one of its runs and those that contain another (Hájek's projection).
        """
        stretches, runs = as_played.shape
        shuffles = _SHUFFLES if stretches > 1 and runs > 1 else 1
        won = np.zeros(len(self._columns))
        won_with = np.zeros((stretches, runs, len(self._columns)))
        for _shuffle in range(shuffles):
            # Runs are in no order, so shifting mixes them, and uses each exactly once.
            shifts = np.array([random.randrange(runs) for _stretch in range(stretches)], int)
            picks = (as_played + shifts[:, None]) % runs
            shares = self.titles(picks)
            won += shares.sum(axis=0)
            seasons, champions = shares.nonzero()
            each_stretch = np.arange(stretches)[:, None]
            won_with[each_stretch, picks[:, seasons], champions] += shares[seasons, champions]
        chances = won / (shuffles * runs)
        plain = chances * (1 - chances)
        if shuffles == 1:
            return chances, plain
        # Every stretch's term includes the luck of the shuffles, which should count only once.
        spread = (won_with / shuffles).var(axis=1, ddof=1).sum(axis=0)
        return chances, spread - (stretches - 1) * plain / shuffles

    def _open_rounds(self) -> float:
        """How many stretches like the most uncertain would make as much difference as they all."""
        spreads = np.bincount(self._stretch_of, self._hauls.var(axis=1).sum(axis=1))
        return float(spreads.sum() / spreads.max()) if spreads.any() else 1

    def _dropped(self, hauls: Integers, seasons: Integers, rows: Integers) -> Integers:
        """The points that each of these rows loses in the season beside it."""
        dropped, ahead = np.zeros(rows.shape, np.int64), hauls[:, seasons, rows]
        for races, counted in self._parts:
            scores = np.sort(np.concatenate([counted[:, rows], ahead[races]]), axis=0)
            dropped += scores[: len(races)].sum(axis=0)
        return dropped

    def _counted_back(self, leading: NDArray[np.bool_], picks: Integers) -> NDArray[np.bool_]:
        for position in range(1, len(self._finishes_now)):
            (tied,) = (leading.sum(axis=1) > 1).nonzero()
            if not tied.size:
                break
            finishers = self._finishers[self._races, picks[:, tied], position]
            ahead = (finishers[..., None] == np.arange(len(self._columns))).sum(axis=0)
            finishes = self._finishes_now[position] + ahead
            leading[tied] = _highest(np.where(leading[tied], finishes, -1))
        return leading

    def _scores_at_risk(self) -> Iterator[tuple[list[int], Integers]]:
        """For each part that drops scores: its races to come, and as many of its lowest that count.

        Every new score then pushes out one of the lot, if only a 0 that stood for a free place.
        """
        fight, fixtures = self._odds.fight, list(enumerate(self._odds.fixtures))
        for best, rounds in season_parts(fight.system, fight.championship):
            if races := [race for race, it in fixtures if it.round in rounds and not it.sprint]:
                scores = [[row.scores.get(number, 0) for row in fight.table] for number in rounds]
                free = np.zeros((best, len(fight.table)), np.int64)
                counted = np.sort(np.concatenate([free, _millionths(scores)]), axis=0)[-best:]
                yield races, counted[: len(races)]

    def _by_race(self, records: Sequence[bytes | bytearray]) -> Iterator[tuple[Fixture, Integers]]:
        for stretch, record in zip(self._odds.stretches, records, strict=True):
            runs = np.frombuffer(record, np.uint8).reshape(self._runs, -1).astype(np.int64)
            ends = np.cumsum([fixture.record_size for fixture in stretch.fixtures])
            yield from zip(stretch.fixtures, np.split(runs, ends[:-1], axis=1), strict=True)

    def _score(self, race: int, fixture: Fixture, record: Integers) -> None:
        system, for_drivers = self._odds.fight.system, self._odds.championship == "drivers"
        entries = fixture.start.setup.entries
        owners = [self._columns[it.driver_id if for_drivers else it.team_id] for it in entries]
        positions, numbers = record[:, :-2], np.arange(1, len(entries) + 1)
        pole, fastest = ((record[:, [bonus]] == numbers).astype(int) for bonus in (-2, -1))
        worth = _worth(scale(system, fixture.sprint), fixture.factor, len(entries))
        points = worth[positions, pole, fastest]
        cars_of = defaultdict(list)
        for car, column in enumerate(owners):
            cars_of[column].append(car)
        for column, cars in cars_of.items():
            best = np.sort(points[:, cars], axis=1)[:, -system.team_cars :]
            self._hauls[race, :, column] = best.sum(axis=1)
        if fixture.factor and not fixture.sprint:
            self._finishers[race, np.arange(self._runs)[:, None], positions] = owners


@lru_cache(maxsize=16)
def _worth(system: Points, factor: float, cars: int) -> Integers:
    """A car's points by position (0 for none), then by pole, then by fastest lap."""
    placings = (
        Placing(0, None, position or None, "finished", fastest_lap=fastest, pole=pole)
        for position in range(cars + 1)
        for pole in (False, True)
        for fastest in (False, True)
    )
    return _millionths([points_for(it, system, factor) for it in placings]).reshape(-1, 2, 2)


def _millionths(points: Sequence[float] | Sequence[Sequence[float]]) -> Integers:
    return np.array(np.rint(np.multiply(points, MILLIONTHS)), np.int64)


def _highest(values: Integers) -> NDArray[np.bool_]:
    """In each season. Deductions can leave everyone below 0."""
    highest = values.max(axis=1, keepdims=True, initial=np.iinfo(np.int64).min)
    return np.array(values == highest, bool)

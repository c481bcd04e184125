"""Who can still win a championship, and what would settle it at the next round.

Any car may retire from any race, so a contender's best case is to win everything that is left
while nobody else scores. Rulings still to come cannot be foreseen.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from fnexx.race.ruleset.keys import Points
from fnexx.season.results import Placing
from fnexx.season.standings import Merit, Standing, count_back, counted_points, points_for, tidy


class Ahead(NamedTuple):
    """A round still to be run."""

    round: int
    factor: float
    pole: int | None = None
    """Who holds pole, once qualifying is over."""
    running: Mapping[int, int] | None = None
    """How many cars each still has in the race, once it has begun."""


class Terms(NamedTuple):
    """The title is settled if the leader finishes so high, and no rival beats its limit."""

    position: int | None
    """None: the leader is already out of the race."""
    limits: dict[int, int | None]
    """The best position that each rival may take. None: the rival must not be classified."""


@dataclass(frozen=True)
class TitleFight:
    table: Sequence[Standing]
    ahead: Sequence[Ahead]
    system: Points
    best_results: int
    cars: Mapping[int, int] = field(default_factory=dict)
    """How many cars each team runs. A driver has one."""

    def contenders(self) -> list[Standing]:
        """Those who can finish first, alone or level on count-back."""
        if not self.table:
            return []
        to_beat = max(self._worst_case(row) for row in self.table)
        return [row for row in self.table if self._best_case(row, self.ahead) >= to_beat]

    def champions(self) -> list[Standing]:
        """Empty while the title is open. It is shared only when no round that counts is left."""
        contenders = self.contenders()
        is_over = not any(round_.factor for round_ in self.ahead)
        return contenders if len(contenders) == 1 or is_over else []

    def leaders(self) -> list[Standing]:
        return [row for row in self.table if row.position == 1]

    def terms(self, leader: Standing, field_size: int) -> Terms | None:
        """For drivers: the lowest finish that is enough whatever the rivals do, else what a win
        needs of them, else None. The leader is assumed to lose any bonus to each rival."""
        enough = None
        for place in self._open_places(leader, field_size):
            limits = self._limits(leader, place, field_size)
            if limits != {}:
                return enough or (None if limits is None else Terms(place, limits))
            enough = Terms(place, {})
        return enough

    def margins(self, leader: Standing) -> dict[int, float] | None:
        """For teams: the leader is champion if, at the next round, it outscores each rival by
        more than this (which may be negative). None if it cannot."""
        needed = {
            rival.id: tidy(self._best_case(rival, self.ahead[1:])[0] - leader.points)
            for rival in self._rivals(leader)
        }
        next_round = self.ahead[0]
        most = self._haul(leader, next_round, self._best_places(leader, next_round), bonuses=True)
        return needed if all(margin < most for margin in needed.values()) else None

    def _rivals(self, leader: Standing) -> list[Standing]:
        return [row for row in self.contenders() if row is not leader]

    def _limits(
        self, leader: Standing, place: int | None, field_size: int
    ) -> dict[int, int | None] | None:
        secured = self._merit(leader, [(self.ahead[0], [place])], bonuses=False)
        limits: dict[int, int | None] = {}
        for rival in self._rivals(leader):
            later = [(round_, self._best_places(rival, round_)) for round_ in self.ahead[1:]]
            places = self._open_places(rival, field_size)
            open_to_it = [other for other in places if other is None or other != place]
            dangerous = [
                other
                for other in open_to_it
                if self._merit(rival, [(self.ahead[0], [other]), *later], bonuses=True) >= secured
            ]
            if None in dangerous:
                return None
            if dangerous:
                limits[rival.id] = open_to_it[open_to_it.index(dangerous[-1]) + 1]
        return limits

    def _cars(self, row: Standing, round_: Ahead) -> int:
        if round_.running is None:
            return self.cars.get(row.id, 1)
        return round_.running.get(row.id, 0)

    def _open_places(self, row: Standing, field_size: int) -> list[int | None]:
        """Where a driver may finish the next round, best first."""
        return [*range(1, field_size + 1), None] if self._cars(row, self.ahead[0]) else [None]

    def _best_places(self, row: Standing, round_: Ahead) -> list[int | None]:
        return [*range(1, self._cars(row, round_) + 1)] or [None]

    def _best_case(self, row: Standing, rounds: Sequence[Ahead]) -> Merit:
        return self._merit(row, [(r, self._best_places(row, r)) for r in rounds], bonuses=True)

    def _worst_case(self, row: Standing) -> Merit:
        return self._merit(row, [(r, [None]) for r in self.ahead], bonuses=False)

    def _merit(
        self, row: Standing, races: Sequence[tuple[Ahead, list[int | None]]], bonuses: bool
    ) -> Merit:
        hauls = [self._haul(row, round_, places, bonuses) for round_, places in races]
        finishes = Counter(p for round_, places in races if round_.factor for p in places if p)
        points = counted_points([*row.scores.values(), *hauls], self.best_results)
        return tidy(points - row.deducted), count_back(row.finishes + finishes)

    def _haul(self, row: Standing, round_: Ahead, places: list[int | None], bonuses: bool) -> float:
        takes_pole = bonuses and self._cars(row, round_) > 0
        on_pole = takes_pole if round_.pole is None else round_.pole == row.id
        return _points(self.system, round_.factor, tuple(places), on_pole, bonuses)


@lru_cache(maxsize=1024)  # the same few hauls recur for every rival and round
def _points(
    system: Points, factor: float, places: tuple[int | None, ...], pole: bool, fastest_lap: bool
) -> float:
    """What cars in these places score, the first of them taking any bonus."""
    cars = [Placing(0, None, place, "finished") for place in places]
    cars[0] = cars[0]._replace(grid=1 if pole else None, fastest_lap=fastest_lap)
    return sum(points_for(car, system, factor) for car in cars)

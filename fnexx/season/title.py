"""Who can still win a championship, and what would settle it at the next race.

Any car may retire from any race, so a contender's best case is to win everything that is left
while nobody else scores. Rulings still to come cannot be foreseen.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from fnexx.race.ruleset.keys import Points
from fnexx.season.results import Placing
from fnexx.season.standings import (
    Championship,
    Merit,
    Standing,
    count_back,
    counted_points,
    points_for,
    scale,
    season_parts,
    team_haul,
    tidy,
)


class Ahead(NamedTuple):
    """A race still to be run."""

    round: int
    factor: float
    pole: int | None = None
    """Who holds pole, once qualifying is over."""
    running: Mapping[int, int] | None = None
    """How many cars each still has in the race, once it has begun."""
    pole_is_out: bool = False
    """Then its bonus and a finish are two cars' scores, of which a team may count only one."""
    sprint: bool = False


_Outcomes = Sequence[tuple[Ahead, list[int | None]]]
"""Races, each with the places of an entrant's cars."""


class Terms(NamedTuple):
    """The title is settled if the leader finishes so high, and no rival beats its limit."""

    position: int | None
    """None: the leader is already out of the race."""
    limits: dict[int, int | None]
    """The best position that each rival may take. None: the rival must not be classified."""


class _Gains(NamedTuple):
    """What some of the races ahead would add to a standing."""

    scores: dict[int, float]
    extras: float
    finishes: Counter[int]


@dataclass(frozen=True)
class TitleFight:
    championship: Championship
    table: Sequence[Standing]
    ahead: Sequence[Ahead]
    system: Points
    cars: Mapping[int, int] = field(default_factory=dict)
    """How many cars each team runs. A driver has one."""

    @property
    def rounds_left(self) -> int:
        return len({race.round for race in self.ahead})

    def contenders(self) -> list[Standing]:
        """Those who can finish first, alone or level on count-back."""
        return self._contenders

    @cached_property
    def _contenders(self) -> list[Standing]:
        if not self.table:
            return []
        to_beat = max(self._worst_case(row) for row in self.table)
        return [row for row in self.table if self._best_case(row, self._near) >= to_beat]

    @cached_property
    def _near(self) -> Sequence[Ahead]:
        """The next race and any that has begun. The rest treat all with as many cars alike."""
        begun = (n for n, it in enumerate(self.ahead) if (it.pole, it.running) != (None, None))
        return self.ahead[: max(begun, default=0) + 1]

    @cached_property
    def _far_gains(self) -> dict[int, _Gains]:
        """The most that those other races can bring, by the number of cars."""
        far = self.ahead[len(self._near) :]
        one_of_each = {self.cars.get(row.id, 1): row for row in self.table}
        return {
            cars: self._gains(row, self._winning(row, far), bonuses=True)
            for cars, row in one_of_each.items()
        }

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
        race = self.ahead[0]
        places = self._best_places(leader, race)
        most = self._haul(leader, race, places, bonuses=True)
        # Where scores are dropped, part of the haul only replaces an earlier one.
        gains = self._gains(leader, [(race, places)], bonuses=True)
        replaced = leader.points + most - self._merit(leader, gains)[0]
        needed = {
            rival.id: tidy(self._best_case(rival, self._near[1:])[0] - leader.points + replaced)
            for rival in self._rivals(leader)
        }
        return needed if all(margin < most for margin in needed.values()) else None

    def _rivals(self, leader: Standing) -> list[Standing]:
        return [row for row in self.contenders() if row is not leader]

    def _limits(
        self, leader: Standing, place: int | None, field_size: int
    ) -> dict[int, int | None] | None:
        secured = self._worst_case(leader, place)
        limits: dict[int, int | None] = {}
        for rival in self._rivals(leader):
            places = self._open_places(rival, field_size)
            open_to_it = [other for other in places if other is None or other != place]
            dangerous = [
                other
                for other in open_to_it
                if self._best_case(rival, self._near[1:], [(self.ahead[0], [other])]) >= secured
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

    def _winning(self, row: Standing, races: Sequence[Ahead]) -> _Outcomes:
        return [(race, self._best_places(row, race)) for race in races]

    def _best_case(self, row: Standing, near: Sequence[Ahead], settled: _Outcomes = ()) -> Merit:
        """After winning these of the near races, and all the far ones."""
        gains = self._gains(row, [*settled, *self._winning(row, near)], bonuses=True)
        return self._merit(row, gains, self._far_gains[self.cars.get(row.id, 1)])

    def _worst_case(self, row: Standing, next_place: int | None = None) -> Merit:
        races = [(race, [None if n else next_place]) for n, race in enumerate(self._near)]
        return self._merit(row, self._gains(row, races, bonuses=False))

    def _gains(self, row: Standing, races: _Outcomes, bonuses: bool) -> _Gains:
        scores, extras, finishes = {}, 0.0, Counter[int]()
        for race, places in races:
            haul = self._haul(row, race, places, bonuses)
            if race.sprint:
                extras += haul
            elif race.factor:
                scores[race.round] = haul
                finishes.update(filter(None, places))
        return _Gains(scores, extras, finishes)

    def _merit(self, row: Standing, *gains: _Gains) -> Merit:
        scores, extras, finishes = row.scores.copy(), row.extras, row.finishes.copy()
        for gain in gains:
            scores |= gain.scores
            extras += gain.extras
            finishes.update(gain.finishes)
        counted = counted_points(scores, season_parts(self.system, self.championship))
        return tidy(counted + extras), count_back(finishes)

    def _haul(self, row: Standing, round_: Ahead, places: list[int | None], bonuses: bool) -> float:
        takes_pole = bonuses and self._cars(row, round_) > 0
        on_pole = takes_pole if round_.pole is None else round_.pole == row.id
        pole = (len(places) if round_.pole_is_out else 0) if on_pole else None
        system = scale(self.system, round_.sprint)
        return _points(system, round_.factor, (*places, None), pole, bonuses)


@lru_cache(maxsize=1024)  # the same few hauls recur for every rival and round
def _points(
    system: Points, factor: float, places: tuple[int | None, ...], pole: int | None, fastest: bool
) -> float:
    """What cars in these places score. `pole` is an index, and any fastest lap is the first's."""
    cars = (
        Placing(0, None, place, "finished", fastest_lap=fastest and not n, pole=n == pole)
        for n, place in enumerate(places)
    )
    return team_haul((points_for(car, system, factor) for car in cars), system)

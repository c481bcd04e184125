"""Points and championship order. Always computed from results, never stored."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Generic, Literal, NamedTuple, TypeVar

from fnexx.common import limits
from fnexx.race.ruleset.keys import Points
from fnexx.race.ruleset.parts import Part, parts_in
from fnexx.season.results import Placing, RoundResult

Championship = Literal["drivers", "teams"]
Value = TypeVar("Value")
Merit = tuple[float, list[tuple[int, int]]]
"""Higher is better: points, then most wins, most seconds and so on."""


@dataclass
class Standing:
    id: int
    """The driver's or the team's."""
    position: int = 0
    points: float = 0
    scores: dict[int, float] = field(default_factory=dict)
    """Points by round, for each Grand Prix entered."""
    sprints: dict[int, float] = field(default_factory=dict)
    """The same for sprints, which are never dropped and stay out of `finishes`."""
    dropped: set[int] = field(default_factory=set)
    """The rounds whose points do not count."""
    deducted: float = 0
    awarded: float = 0
    finishes: Counter[int] = field(default_factory=Counter)
    team_id: int | None = None
    """The team last raced for."""

    @property
    def extras(self) -> float:
        """All that counts besides the Grands Prix."""
        return sum(self.sprints.values()) + self.awarded - self.deducted

    def scores_in(self, sprint: bool) -> dict[int, float]:
        return self.sprints if sprint else self.scores

    def merit(self) -> Merit:
        return self.points, count_back(self.finishes)


def count_back(finishes: Counter[int]) -> list[tuple[int, int]]:
    return [(-position, finishes[position]) for position in sorted(finishes)]


def season_parts(system: Points, championship: Championship) -> tuple[Part, ...]:
    """The stretches of the season in which only the best scores count."""
    teams_drop = {"always": True, "never": False, "best-car": system.team_cars == 1}
    if championship == "teams" and not teams_drop[system.team_drops]:
        return ()
    if system.best_results:
        return (Part(system.best_results, range(1, limits.ROUNDS + 1)),)
    return parts_in(system.best_of)


def dropped_rounds(scores: Mapping[int, float], parts: Iterable[Part]) -> set[int]:
    dropped: set[int] = set()
    for best, rounds in parts:
        scoring = [number for number, points in scores.items() if points and number in rounds]
        dropped.update(sorted(scoring, key=scores.__getitem__, reverse=True)[best:])
    return dropped


def counted_points(scores: Mapping[int, float], parts: Iterable[Part]) -> float:
    dropped = dropped_rounds(scores, parts)
    return sum(scores.values()) - sum(map(scores.__getitem__, dropped))


def team_haul(cars: Iterable[float], system: Points) -> float:
    """What a team takes from the points of its cars in one race."""
    return tidy(sum(sorted(cars, reverse=True)[: system.team_cars or None]))


def scale(system: Points, sprint: bool) -> Points:
    """The points of one race. A sprint has its own table, and no bonuses."""
    return system._replace(table=system.sprint, pole=0, fastest_lap=0) if sprint else system


def tidy(points: float) -> float:
    """Without floating-point dust, and whole where it can be: 25, not 25.0."""
    if points == int(points):  # nearly always, and rounding is slow
        return int(points)
    rounded = round(points, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def points_for(placing: Placing, system: Points, factor: float = 1) -> float:
    if placing.status == "dsq":
        return 0
    position = placing.position
    points = system.table[position - 1] if position and position <= len(system.table) else 0
    if points and placing.fastest_lap:
        points += system.fastest_lap
    if placing.on_pole:
        points += system.pole
    return tidy(points * factor)


def standings(
    championship: Championship,
    rounds: Iterable[RoundResult],
    system: Points,
    entrants: Iterable[int] = (),
) -> list[Standing]:
    """Everyone who has a result or is among `entrants`, best first."""
    return Ledger(championship, rounds, system).table(entrants=entrants)


class _Entries(Generic[Value]):
    """Values, each with the round that brought it."""

    def __init__(self) -> None:
        self.rounds: list[int] = []
        self.values: list[Value] = []

    def add(self, number: int, value: Value) -> None:
        self.rounds.append(number)
        self.values.append(value)

    def until(self, after: int | None) -> list[Value]:
        return self.values if after is None else self.values[: bisect_right(self.rounds, after)]

    def by_round(self, after: int | None) -> dict[int, Value]:
        return dict(zip(self.rounds, self.until(after), strict=False))


class _Account:
    """All that one driver or team has done, since the round in which it first appears."""

    def __init__(self, opened: int) -> None:
        self.opened = opened
        self.scores: _Entries[float] = _Entries()
        self.sprints: _Entries[float] = _Entries()
        self.deducted: _Entries[float] = _Entries()
        self.awarded: _Entries[float] = _Entries()
        self.finishes: _Entries[int] = _Entries()
        self.teams: _Entries[int | None] = _Entries()

    def standing(self, key: int, after: int | None, parts: Sequence[Part]) -> Standing:
        teams = self.teams.until(after)
        row = Standing(
            key,
            scores=self.scores.by_round(after),
            sprints=self.sprints.by_round(after),
            deducted=sum(self.deducted.until(after)),
            awarded=sum(self.awarded.until(after)),
            finishes=Counter(self.finishes.until(after)),
            team_id=teams[-1] if teams else None,
        )
        row.dropped = dropped_rounds(row.scores, parts)
        row.points = tidy(counted_points(row.scores, parts) + row.extras)
        return row


class Ledger:
    """A championship's results, scored once, so that the table after any round is cheap."""

    def __init__(
        self, championship: Championship, rounds: Iterable[RoundResult], system: Points
    ) -> None:
        self._for_drivers, self._system = championship == "drivers", system
        self._parts = season_parts(system, championship)
        self._accounts: dict[int, _Account] = {}
        self.most_cars: dict[int, int] = {}
        """The most that each has entered for one race."""
        for result in rounds:
            self._enter_placings(result)
            self._enter_sanctions(result)

    def table(self, after: int | None = None, entrants: Iterable[int] = ()) -> list[Standing]:
        """Best first. To stop `after` a round, the results must have come in order."""
        rows = {entrant: Standing(entrant) for entrant in entrants}
        for key, account in self._accounts.items():
            if after is None or account.opened <= after:
                rows[key] = account.standing(key, after, self._parts)
        return _ranked(rows.values())

    def _account(self, key: int, number: int) -> _Account:
        return self._accounts.get(key) or self._accounts.setdefault(key, _Account(number))

    def _enter_placings(self, result: RoundResult) -> None:
        number, offered, hauls = result.round, scale(self._system, result.sprint), defaultdict(list)
        for placing in result.placings:
            if (key := placing.driver_id if self._for_drivers else placing.team_id) is not None:
                hauls[key].append(points_for(placing, offered, result.factor))
                account = self._account(key, number)
                account.teams.add(number, placing.team_id)
                if placing.position and result.factor and not result.sprint:
                    account.finishes.add(number, placing.position)
        for key, cars in hauls.items():
            account = self._accounts[key]
            earned = team_haul(cars, self._system) if cars[1:] else cars[0]
            (account.sprints if result.sprint else account.scores).add(number, earned)
            self.most_cars[key] = max(len(cars), self.most_cars.get(key, 0))

    def _enter_sanctions(self, result: RoundResult) -> None:
        for sanction in result.sanctions:
            key = sanction.driver_id if self._for_drivers else sanction.team_id
            if key is not None and sanction.action in ("deduct", "award"):
                account = self._account(key, result.round)
                entries = account.deducted if sanction.action == "deduct" else account.awarded
                entries.add(result.round, sanction.amount)


def _ranked(rows: Iterable[Standing]) -> list[Standing]:
    ordered = sorted(((row.merit(), row) for row in rows), key=itemgetter(0), reverse=True)
    previous, position = None, 0
    for place, (merit, row) in enumerate(ordered, start=1):
        row.position = position = position if merit == previous else place
        previous = merit
    return [row for _merit, row in ordered]


class Preset(NamedTuple):
    table: tuple[float, ...]
    best_results: int = 0


PRESETS = {
    "9-6-4-3-2-1": Preset((9, 6, 4, 3, 2, 1), best_results=11),
    "10-6-4-3-2-1": Preset((10, 6, 4, 3, 2, 1)),
    "10-8-6": Preset((10, 8, 6, 5, 4, 3, 2, 1)),
    "25-18-15": Preset((25, 18, 15, 12, 10, 8, 6, 4, 2, 1)),
}

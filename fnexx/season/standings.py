"""Points and championship order. Always computed from results, never stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fnexx.race.ruleset.keys import Points
from fnexx.season.results import Placing, RoundResult

Championship = Literal["drivers", "teams"]
Merit = tuple[float, list[int]]
"""Higher is better: points, then most wins, most seconds and so on."""


@dataclass
class Standing:
    id: int
    """The driver's or the team's."""
    position: int = 0
    points: float = 0
    scores: dict[int, float] = field(default_factory=dict)
    """Points by round, for each round entered."""
    dropped: set[int] = field(default_factory=set)
    """The rounds whose points do not count."""
    deducted: float = 0
    finishes: Counter[int] = field(default_factory=Counter)
    team_id: int | None = None
    """The team last raced for."""

    def merit(self) -> Merit:
        return self.points, count_back(self.finishes)


def count_back(finishes: Counter[int]) -> list[int]:
    return [-position for position in sorted(finishes.elements())]


def counted_points(scores: Iterable[float], best_results: int) -> float:
    return sum(sorted(scores, reverse=True)[: best_results or None])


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
    if placing.grid == 1:
        points += system.pole
    return tidy(points * factor)


def standings(
    championship: Championship,
    rounds: Iterable[RoundResult],
    system: Points,
    entrants: Iterable[int] = (),
) -> list[Standing]:
    """Everyone who has a result or is among `entrants`, best first."""
    for_drivers = championship == "drivers"
    table = {entrant: Standing(entrant) for entrant in entrants}

    def row(key: int) -> Standing:
        return table.get(key) or table.setdefault(key, Standing(key))

    for result in rounds:
        for placing in result.placings:
            if (key := placing.driver_id if for_drivers else placing.team_id) is not None:
                _credit(row(key), placing, result, system)
        for sanction in result.sanctions:
            key = sanction.driver_id if for_drivers else sanction.team_id
            if key is not None and sanction.action == "deduct":
                row(key).deducted += sanction.amount
    for standing in table.values():
        _total(standing, system.best_results if for_drivers else 0)
    return _ranked(list(table.values()))


def _credit(standing: Standing, placing: Placing, result: RoundResult, system: Points) -> None:
    earned = standing.scores.get(result.round, 0) + points_for(placing, system, result.factor)
    standing.scores[result.round] = tidy(earned)
    standing.team_id = placing.team_id
    if placing.position and result.factor:
        standing.finishes[placing.position] += 1


def _total(standing: Standing, best_results: int) -> None:
    scores = standing.scores
    if best_results:
        best_first = sorted(scores, key=lambda number: -scores[number])
        standing.dropped = {number for number in best_first[best_results:] if scores[number]}
    standing.points = tidy(counted_points(scores.values(), best_results) - standing.deducted)


def _ranked(rows: Sequence[Standing]) -> list[Standing]:
    ordered = sorted(rows, key=Standing.merit, reverse=True)
    previous = None
    for index, standing in enumerate(ordered):
        merit = standing.merit()
        standing.position = ordered[index - 1].position if merit == previous else index + 1
        previous = merit
    return ordered


class Preset(NamedTuple):
    table: tuple[float, ...]
    best_results: int = 0


PRESETS = {
    "9-6-4-3-2-1": Preset((9, 6, 4, 3, 2, 1), best_results=11),
    "10-6-4-3-2-1": Preset((10, 6, 4, 3, 2, 1)),
    "10-8-6": Preset((10, 8, 6, 5, 4, 3, 2, 1)),
    "25-18-15": Preset((25, 18, 15, 12, 10, 8, 6, 4, 2, 1)),
}

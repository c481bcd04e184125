"""Points and championship order. Always computed from results, never stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fnexx.common import limits
from fnexx.race.ruleset.keys import Points
from fnexx.race.ruleset.parts import Part, parts_in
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


def count_back(finishes: Counter[int]) -> list[int]:
    return [-position for position in sorted(finishes.elements())]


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
        scoring = (number for number in scores if number in rounds and scores[number])
        dropped.update(sorted(scoring, key=lambda number: -scores[number])[best:])
    return dropped


def counted_points(scores: Mapping[int, float], parts: Iterable[Part]) -> float:
    dropped = dropped_rounds(scores, parts)
    return sum(points for number, points in scores.items() if number not in dropped)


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
    for_drivers = championship == "drivers"
    table = {entrant: Standing(entrant) for entrant in entrants}

    def row(key: int) -> Standing:
        return table.get(key) or table.setdefault(key, Standing(key))

    for result in rounds:
        offered, hauls = scale(system, result.sprint), defaultdict(list)
        for placing in result.placings:
            if (key := placing.driver_id if for_drivers else placing.team_id) is not None:
                hauls[key].append(points_for(placing, offered, result.factor))
                _note_finish(row(key), placing, result)
        for key, cars in hauls.items():
            earned = team_haul(cars, system) if cars[1:] else cars[0]
            table[key].scores_in(result.sprint)[result.round] = earned
        for sanction in result.sanctions:
            key = sanction.driver_id if for_drivers else sanction.team_id
            if key is not None and sanction.action == "deduct":
                row(key).deducted += sanction.amount
            elif key is not None and sanction.action == "award":
                row(key).awarded += sanction.amount
    parts = season_parts(system, championship)
    for standing in table.values():
        standing.dropped = dropped_rounds(standing.scores, parts)
        standing.points = tidy(counted_points(standing.scores, parts) + standing.extras)
    return _ranked(list(table.values()))


def _note_finish(standing: Standing, placing: Placing, result: RoundResult) -> None:
    standing.team_id = placing.team_id
    if placing.position and result.factor and not result.sprint:
        standing.finishes[placing.position] += 1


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

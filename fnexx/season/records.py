"""Careers, champions, streaks and head-to-heads over any number of seasons."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from fnexx.race.ruleset.keys import Points
from fnexx.season.results import Placing, RoundResult
from fnexx.season.standings import Championship, Standing, points_for, standings, tidy

StreakKind = Literal["wins", "podiums", "points", "poles", "finishes"]


@dataclass(frozen=True)
class PastSeason:
    name: str
    system: Points
    results: Sequence[RoundResult]
    """Sprints too."""
    circuits: Mapping[int, int | None]
    """Each round's circuit."""
    finished: bool
    clinched: Mapping[Championship, Sequence[int]] = field(default_factory=dict)
    """Titles of an unfinished season that are already settled."""

    @cached_property
    def rounds(self) -> list[RoundResult]:
        """The Grands Prix that count for the championship."""
        return [result for result in self.results if result.factor and not result.sprint]

    def table(self, championship: Championship) -> list[Standing]:
        return self._drivers if championship == "drivers" else self._teams

    @cached_property
    def _drivers(self) -> list[Standing]:
        return self._standings("drivers")

    @cached_property
    def _teams(self) -> list[Standing]:
        return self._standings("teams")

    def _standings(self, championship: Championship) -> list[Standing]:
        """Of a race outside the championship, only its deductions count."""
        scored = (r if r.factor else replace(r, placings=()) for r in self.results)
        return standings(championship, scored, self.system)

    def champions(self, championship: Championship) -> list[Standing]:
        settled = self.clinched.get(championship, ())
        return [
            row
            for row in self.table(championship)
            if (row.position == 1 if self.finished else row.id in settled)
        ]


@dataclass
class Career:
    """A team starts a race once, however many cars it runs."""

    id: int
    seasons: int = 0
    starts: int = 0
    wins: int = 0
    podiums: int = 0
    poles: int = 0
    fastest_laps: int = 0
    retirements: int = 0
    points: float = 0
    titles: int = 0
    sprint_wins: int = 0


class When(NamedTuple):
    season: str
    round: int


class Streak(NamedTuple):
    kind: StreakKind
    driver_id: int
    length: int
    first: When
    last: When


@dataclass
class Duel:
    """Two drivers in the races that both entered. Each pair of counts is theirs in order."""

    drivers: tuple[int, int]
    races: int = 0
    race: list[int] = field(default_factory=lambda: [0, 0])
    grid: list[int] = field(default_factory=lambda: [0, 0])

    def add(self, first: Placing, second: Placing) -> None:
        self.races += 1
        for tally, ours, theirs in (
            (self.race, first.position, second.position),
            (self.grid, first.grid, second.grid),
        ):
            if ours != theirs:
                tally[ours is None or (theirs is not None and theirs < ours)] += 1


def careers(seasons: Sequence[PastSeason], championship: Championship) -> list[Career]:
    """Most titles first, then wins, podiums and points."""
    found: dict[int, Career] = {}
    for season in seasons:
        for row in season.table(championship):
            career = found.setdefault(row.id, Career(row.id))
            career.seasons += 1
            career.points = tidy(career.points + row.points)
            career.wins += row.finishes[1]
            career.podiums += row.finishes[1] + row.finishes[2] + row.finishes[3]
        for row in season.champions(championship):
            found[row.id].titles += 1
        for result in season.results:
            if result.factor:
                _count_race(found, result, championship)
    return sorted(found.values(), key=lambda c: (-c.titles, -c.wins, -c.podiums, -c.points))


def _count_race(found: dict[int, Career], result: RoundResult, championship: Championship) -> None:
    starters = set()
    for line in result.placings:
        key = line.driver_id if championship == "drivers" else line.team_id
        if key is None:
            continue
        career = found[key]
        if result.sprint:
            career.sprint_wins += line.position == 1
            continue
        career.poles += line.on_pole
        career.fastest_laps += line.fastest_lap
        career.retirements += line.status == "retired"
        if line.started:
            starters.add(key)
    for key in starters:
        found[key].starts += 1


def circuit_winners(seasons: Sequence[PastSeason]) -> dict[int, list[int | None]]:
    """Each circuit's winners, oldest first. None is a race that nobody finished."""
    winners = defaultdict(list)
    for season, result in _races(seasons):
        if (circuit := season.circuits[result.round]) is not None:
            winners[circuit].append(result.winner)
    return dict(winners)


def head_to_head(seasons: Sequence[PastSeason], first: int, second: int) -> Duel:
    duel = Duel((first, second))
    for _season, result in _races(seasons):
        lines = {line.driver_id: line for line in result.placings}
        if first in lines and second in lines:
            duel.add(lines[first], lines[second])
    return duel


def team_mate_duels(seasons: Sequence[PastSeason]) -> list[Duel]:
    """Every pair that has shared a team, over the races in which they did; longest first."""
    duels: dict[tuple[int, int], Duel] = {}
    for _season, result in _races(seasons):
        earlier: dict[int, list[Placing]] = defaultdict(list)
        for line in sorted(result.placings, key=lambda line: line.driver_id):
            if line.team_id is None:
                continue
            for mate in earlier[line.team_id]:
                pair = (mate.driver_id, line.driver_id)
                duels.setdefault(pair, Duel(pair)).add(mate, line)
            earlier[line.team_id].append(line)
    return sorted(duels.values(), key=lambda duel: -duel.races)


_STREAKS: dict[StreakKind, Callable[[Placing, Points], bool]] = {
    "wins": lambda line, system: line.position == 1,
    "podiums": lambda line, system: line.position in (1, 2, 3),
    "points": lambda line, system: points_for(line, system) > 0,
    "poles": lambda line, system: line.on_pole,
    "finishes": lambda line, system: line.status == "finished",
}


def longest_streaks(seasons: Sequence[PastSeason], each: int = 3) -> list[Streak]:
    """The longest runs of each kind, over the races that a driver entered."""
    entries = defaultdict(list)
    for season, result in _races(seasons):
        when = When(season.name, result.round)
        for line in result.placings:
            entries[line.driver_id].append((line, season.system, when))
    found = []
    for kind in _STREAKS:
        runs = (run for driver, raced in entries.items() for run in _runs(kind, driver, raced))
        found += sorted(runs, key=lambda run: -run.length)[:each]
    return found


def _runs(
    kind: StreakKind, driver: int, raced: list[tuple[Placing, Points, When]]
) -> Iterator[Streak]:
    holds = [_STREAKS[kind](line, system) for line, system, _when in raced]
    length = 0
    for index, held in enumerate([*holds, False]):
        if not held and length > 1:
            yield Streak(kind, driver, length, raced[index - length][2], raced[index - 1][2])
        length = length + 1 if held else 0


def _races(seasons: Sequence[PastSeason]) -> Iterator[tuple[PastSeason, RoundResult]]:
    return ((season, result) for season in seasons for result in season.rounds)


def most_wins(winners: Sequence[int | None]) -> tuple[list[int], int]:
    """Who has won most often, and how often."""
    wins = Counter(winner for winner in winners if winner is not None)
    most = max(wins.values(), default=0)
    return [driver for driver, count in wins.items() if count == most], most

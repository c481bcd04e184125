"""The chances of the next race and of the title, found by playing them out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fnexx.common import intervals
from fnexx.common.intervals import Estimate
from fnexx.race.ruleset.keys import Points
from fnexx.season.fixtures import Fixture, Stretch
from fnexx.season.sampling import Dice, Figures, Sample
from fnexx.season.standings import Championship, Standing, points_for, team_haul
from fnexx.season.title import TitleFight

PODIUM = 3


class RaceChances(NamedTuple):
    """A team has won, or is on the podium or in the points, if any of its cars is."""

    id: int
    win: Estimate
    podium: Estimate
    scoring: Estimate
    points: Estimate


@dataclass(frozen=True)
class RaceOdds:
    championship: Championship
    fixture: Fixture
    system: Points
    """This race's own."""

    @property
    def effort(self) -> int:
        return sum(race.effort for race in (self.fixture, self.fixture.grand_prix) if race)

    @cached_property
    def _ids(self) -> dict[int, int]:
        """Who is credited with each driver's result."""
        for_drivers, entries = self.championship == "drivers", self.fixture.start.setup.entries
        return {e.driver_id: e.driver_id if for_drivers else e.team_id for e in entries}

    @cached_property
    def _nothing(self) -> Figures:
        return {(key, what): 0 for key in self._ids.values() for what in RaceChances._fields[1:]}

    def trial(self, run: int, dice: Dice) -> Figures:
        figures, hauls = self._nothing.copy(), defaultdict(list)
        for placing in self.fixture.play(dice(), {}):
            key = self._ids[placing.driver_id]
            if placing.position == 1:
                figures[key, "win"] = 1
            if placing.position and placing.position <= PODIUM:
                figures[key, "podium"] = 1
            if points := points_for(placing, self.system):  # in the points, whatever the factor
                hauls[key].append(points)
        for key, cars in hauls.items():
            figures[key, "scoring"] = 1
            figures[key, "points"] = team_haul(cars, self.system) * self.fixture.factor
        return figures

    def chances(self, found: Sample) -> list[RaceChances]:
        """The favourite first. Those who are already out have no interval."""
        start = self.fixture.start
        cars = start.cars if start.phase == "qualifying" else start.order
        racing = {self._ids[start.setup.entries[car.index].driver_id] for car in cars}
        rows = []
        for key in dict.fromkeys(self._ids.values()):
            shares = [found.share((key, what)) for what in ("win", "podium", "scoring")]
            win, podium, scoring = shares if key in racing else map(_certain, shares)
            rows.append(RaceChances(key, win, podium, scoring, found.mean((key, "points"))))
        return sorted(rows, key=lambda r: (-r.win.value, -r.podium.value, -r.scoring.value))


class TitleChances(NamedTuple):
    standing: Standing
    """As it is now."""
    title: Estimate
    points: Estimate
    """At the end of the season."""


@dataclass(frozen=True)
class TitleOdds:
    """Its stretches are simulated, and `recombination` makes seasons of them."""

    fight: TitleFight
    stretches: Sequence[Stretch]
    """None once the season is over."""

    @property
    def championship(self) -> Championship:
        return self.fight.championship

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for stretch in self.stretches for fixture in stretch.fixtures]

    @property
    def effort(self) -> int:
        return sum(stretch.effort for stretch in self.stretches) or 1

    def chances(self, found: Sample) -> list[TitleChances]:
        """The favourite first. What arithmetic has already settled has no interval."""
        contenders = {row.id for row in self.fight.contenders()}
        is_open = not self.fight.champions()
        rows = []
        for row in self.fight.table:
            title = _recombined_share(found, row.id)
            if not (is_open and row.id in contenders):
                title = _certain(title)
            rows.append(TitleChances(row, title, found.mean((row.id, "points"))))
        return sorted(rows, key=lambda r: (-r.title.value, -r.points.value))


def _recombined_share(found: Sample, key: int) -> Estimate:
    """With the interval of as many separate seasons as would be equally sharp.

    A title that seldom came up, or never, has too low a variance to show for it. So a run is worth
    no more seasons than there are open rounds to mix, or runs to mix them from.
    """
    chance, runs = found.mean((key, "title")).value, found.count((key, "title"))
    worth = min(found.mean("open rounds").value, runs)
    if (variance := found.mean((key, "variance")).value) > 0:
        worth = min(worth, chance * (1 - chance) / variance)
    seasons = round(runs * max(worth, 1))
    return intervals.share(chance * seasons, seasons)._replace(value=chance)


def _certain(chance: Estimate) -> Estimate:
    return Estimate(chance.value, chance.value, chance.value)

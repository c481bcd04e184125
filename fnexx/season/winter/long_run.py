"""Season after season, with the real races and the winters between them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, groupby
from random import Random
from statistics import fmean, median
from typing import Any, NamedTuple

from fnexx.race.autopilot.simulation import Simulator
from fnexx.race.rules.qualifying import pre_qualifiers
from fnexx.race.rules.sprint import sprint_setup
from fnexx.race.rules.turns import classification
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import Compound, Entry, RaceSetup, Tyre, Venue
from fnexx.season.results import Placing, RoundResult, as_placings, race_factor, running_order
from fnexx.season.sampling import Dice, Figures
from fnexx.season.standings import standings
from fnexx.season.winter.paddock import Driver, Paddock, Recruit, by_id
from fnexx.season.winter.playing import Script, play


class Date(NamedTuple):
    venue: Venue
    factor: float
    has_sprint: bool


@dataclass
class Era:
    """What one run measured. The first three lists go by season."""

    strength: list[float] = field(default_factory=list)
    spread: list[int] = field(default_factory=list)
    champions: list[int] = field(default_factory=list)
    careers: list[int] = field(default_factory=list)
    """In seasons, of the drivers who both came and went."""
    leaving_ages: list[int] = field(default_factory=list)
    debuts: int = 0

    @property
    def longest_title_run(self) -> int:
        return max(len(list(run)) for _team, run in groupby(self.champions))


@dataclass(frozen=True)
class LongRun:
    """It is sent to other processes, so it pickles."""

    paddock: Paddock
    rules: Ruleset
    calendar: Sequence[Date]
    tyres: Mapping[int, Mapping[Compound, Tyre]]
    """By maker."""
    seasons: int

    def eras(self, seed: int, runs: range) -> list[Era]:
        return [self._era(f"long-run/{seed}/{run}") for run in runs]

    def _era(self, seed: str) -> Era:
        era, paddock, raced = Era(), self.paddock.copy(), Counter[int]()
        last_founder = max((*paddock.drivers, *paddock.teams, *paddock.makers))
        ids = count(last_founder + 1)
        for year in range(self.seasons):
            cars = [driver for driver in paddock.drivers.values() if driver.has_seat]
            strengths = [paddock.strength(driver) for driver in cars]
            era.strength.append(fmean(strengths))
            era.spread.append(max(strengths) - min(strengths))
            raced.update(driver.id for driver in cars)
            self._race(paddock, cars, Random(f"{seed}/{year}"))
            era.champions.append(min(paddock.teams.values(), key=lambda team: team.place).id)
            script = Script(f"{seed}/{year}")
            paddock = play(paddock, self.rules.offseason, _unnamed(), script).winter.paddock
            for driver in paddock.drivers.values():
                if driver.fate != "stays" and raced[driver.id]:
                    era.leaving_ages.append(driver.age or 0)
                    era.careers += [raced[driver.id]] * (driver.id > last_founder)
                elif driver.fate == "stays" and driver.is_new:
                    driver.id = next(ids)
                    era.debuts += 1
            paddock.drivers = by_id(paddock.staying())
        return era

    def _race(self, paddock: Paddock, drivers: Sequence[Driver], random: Random) -> None:
        """A whole season, which leaves each team its place."""
        cars = [self._entry(paddock, driver) for driver in drivers]
        ids = [driver.id for driver in drivers]
        results: list[RoundResult] = []
        played: dict[int, Sequence[Placing]] = {}
        for number, (venue, factor, has_sprint) in enumerate(self.calendar, start=1):
            order = running_order(ids, self.rules.qualifying, number, played)
            setup = RaceSetup(self.rules, venue, tuple(cars[index] for index in order))
            if self.rules.qualifying.pre_qualifying:
                self._place_teams(paddock, results)
                teams = sorted(paddock.teams, key=lambda key: paddock.teams[key].place)
                setup = replace(setup, pre_qualifiers=pre_qualifiers(setup, teams))
            race = Simulator(setup).play(random)
            played[number] = as_placings(setup, classification(race))
            results.append(RoundResult(number, played[number], factor))
            if has_sprint:
                sprint = Simulator(sprint_setup(setup, race.grid)).play(random)
                placings = as_placings(setup, classification(sprint))
                results.append(RoundResult(number, placings, race_factor(factor, True), (), True))
        self._place_teams(paddock, results)

    def _place_teams(self, paddock: Paddock, results: Sequence[RoundResult]) -> None:
        for row in standings("teams", results, self.rules.points):
            paddock.teams[row.id].place = row.position

    def _entry(self, paddock: Paddock, driver: Driver) -> Entry:
        team = paddock.teams[driver.team or 0]
        return Entry(
            driver_id=driver.id,
            team_id=team.id,
            chassis_id=team.suppliers["chassis"],
            engine_id=team.suppliers["engine"],
            tyre_maker_id=team.suppliers["tyres"],
            driver=driver.ratings,
            street=driver.street,
            wet=driver.wet,
            chassis=paddock.makers[team.suppliers["chassis"]].ratings,
            engine=paddock.makers[team.suppliers["engine"]].ratings,
            tyres=self.tyres[team.suppliers["tyres"]],
        )


def era_summary(eras: Sequence[Era]) -> dict[str, Any]:
    """Means over the runs, where no other figure is named."""
    strength = [fmean(season) for season in zip(*(era.strength for era in eras), strict=True)]
    runs = [era.longest_title_run for era in eras]
    careers = [length for era in eras for length in era.careers]
    ages = [age for era in eras for age in era.leaving_ages]
    figures = {
        "strength_at_start": strength[0],
        "strength_at_end": strength[-1],
        "strength_lowest": min(strength),
        "strength_highest": max(strength),
        "spread_at_start": fmean(era.spread[0] for era in eras),
        "spread_at_end": fmean(era.spread[-1] for era in eras),
        "longest_title_run": median(runs),
        "longest_title_run_most": max(runs),
        "champion_teams": fmean(len(set(era.champions)) for era in eras),
        "career": median(careers) if careers else None,
        "age_on_leaving": median(ages) if ages else None,
        "new_drivers": fmean(era.debuts for era in eras) / len(strength),
    }
    rounded = {key: figure and round(figure, 2) for key, figure in figures.items()}
    return rounded | {"strength_by_season": [round(mean, 2) for mean in strength]}


@dataclass(frozen=True)
class LongRuns:
    """A study of one league under several rulesets, on the same dice."""

    sides: Sequence[LongRun]

    @property
    def effort(self) -> int:
        cars = sum(driver.has_seat for driver in self.sides[0].paddock.drivers.values())
        return cars * sum(
            it.seasons * date.venue.turns for it in self.sides for date in it.calendar
        )

    def trial(self, run: int, dice: Dice) -> Figures:
        seed = dice().getrandbits(64)
        return {
            (side, name): figure
            for side, study in enumerate(self.sides)
            for name, figure in era_summary(study.eras(seed, range(1))).items()
            if isinstance(figure, int | float)
        }


def _unnamed() -> Iterator[Recruit]:
    return (Recruit(str(number)) for number in count())

"""Whether the sample league is a fair game, and its odds honest. Takes a few minutes.

Usage: python benchmarks/fairness.py
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from measure import Report, fnexx, run, scratch_folder

from fnexx.league import forecasts
from fnexx.league.league import DEFAULT_PATH, League
from fnexx.league.simulations import Inquiry, Runs
from fnexx.race.autopilot.driver import AutoDriver, SimpleDriver
from fnexx.race.autopilot.simulation import Simulator
from fnexx.race.setup import Entry, RaceSetup
from fnexx.race.state import Race
from fnexx.race.weekend import Weekend
from fnexx.season.fixtures import Fixture
from fnexx.season.odds import PODIUM, RaceOdds
from fnexx.season.sampling import Dice, Figures, Sample, race_effort, sample
from fnexx.season.strategy import Strategy

BANDS = {
    "retirements": (4, 9),
    "safety_cars": (0.7, 2),
    "pile_ups": (0.25, 0.7),
    "wins_by_best_six": (0.7, 0.97),
    "grid_correlation": (0.5, 0.85),
}
CARS = {"Chapman": 0, "Dalgaard": 11}
"""A front-runner and a midfield car, by their place in the entry list."""


def simulate(study: Inquiry, runs: int, seed: int = 1) -> Sample:
    return forecasts.simulate(study, Runs(runs, seed, None))


@dataclass(frozen=True)
class Season:
    """One car's points a race over the calendar."""

    calendar: Sequence[RaceSetup]
    car: int
    driver: type[AutoDriver] = AutoDriver

    @property
    def effort(self) -> int:
        return race_effort(self.calendar[0])

    @cached_property
    def _simulators(self) -> list[Simulator]:
        return [Simulator(setup, {self.car: self.driver(setup)}) for setup in self.calendar]

    def trial(self, run: int, dice: Dice) -> Figures:
        race = self._simulators[run % len(self.calendar)].play(dice())
        scorers = zip(race.order, race.setup.rules.points.table, strict=False)
        return {"points": sum(points for car, points in scorers if car.index == self.car)}


@dataclass(frozen=True)
class Calibration:
    """Forecasts a recorded race from a turn, and notes what came of the chances near 30%."""

    calendar: Sequence[RaceSetup]
    effort = 100_000

    def trial(self, run: int, dice: Dice) -> Figures:
        setup = self.calendar[run % len(self.calendar)]
        weekend = Weekend(setup, seed=run, round=1)
        while weekend.turn < run % 19:
            weekend.answer()
        odds = RaceOdds("drivers", Fixture(1, weekend.turn_start), setup.rules.points)
        rows = odds.chances(sample(odds, run, range(100)))
        weekend.run_to_flag()
        places = {setup.entries[f.car].driver_id: f.position or 99 for f in weekend.classification}
        near = [
            (chance.value, places[row.id] <= worst)
            for row in rows
            for chance, worst in ((row.win, 1), (row.podium, PODIUM), (row.scoring, 10))
            if 0.25 <= chance.value <= 0.35
        ]
        given, happened = sum(c for c, _ in near), sum(came for _, came in near)
        return {"outcomes": len(near), "given": given, "happened": happened}


def on_tyres_of(setup: RaceSetup, car: int, model: Entry) -> RaceSetup:
    team, maker = setup.entries[car].team_id, model.tyre_maker_id
    entries = (
        replace(entry, tyre_maker_id=maker, tyres=model.tyres) if entry.team_id == team else entry
        for entry in setup.entries
    )
    return replace(setup, entries=tuple(entries))


def best_plan_points(setup: RaceSetup, car: int) -> float:
    """The winning plan is raced again on new dice, since it won partly by luck."""
    study = Strategy.for_car(Fixture(1, Race.new(setup)), setup.rules.points, car)
    best = replace(study, plans=[study.ranked(simulate(study, 800))[0].plan])
    return best.ranked(simulate(best, 6000, seed=2))[0].points.value


def check_car(report: Report, calendar: Sequence[RaceSetup], name: str, car: int) -> None:
    models = {entry.tyre_maker_id: entry for entry in calendar[0].entries}.values()
    calendars = [[on_tyres_of(setup, car, model) for setup in calendar] for model in models]
    opening = [best_plan_points(rounds[0], car) for rounds in calendars]
    overall = [simulate(Season(rounds, car), 7200).mean("points").value for rounds in calendars]
    for where, (one, other) in (("best plan in round 1", opening), ("season", overall)):
        what = f"{name}'s {where}, by tyre maker: {one:.2f} and {other:.2f}"
        report.at_most(what, max(one, other) / min(one, other), 1.15)

    ours, simple = (
        simulate(Season(calendar, car, driver), 3600).mean("points")
        for driver in (AutoDriver, SimpleDriver)
    )
    what = f"{name} driven automatically and simply: {ours.value:.2f} and {simple.value:.2f}"
    report.at_least(what, ours.low / simple.high, 1)


def main() -> None:
    with scratch_folder():
        run(fnexx("season", "new", "Sample"))
        with League(DEFAULT_PATH).reading() as season:
            balance, title = forecasts.balance(season), forecasts.title_odds(season, "drivers")
    report, calendar = Report(), balance.calendars[0]

    found = simulate(balance, 3600)
    for measure, (low, high) in BANDS.items():
        report.at_least(measure, found.mean((0, measure)).value, low, "")
        report.at_most(measure, found.mean((0, measure)).value, high, "")
    favourite = title.chances(simulate(title, 1000))[0]
    report.at_most("the favourite's chance of the title", 100 * favourite.title.value, 45, "%")
    for name, car in CARS.items():
        check_car(report, calendar, name, car)

    found = simulate(Calibration(calendar), 400)
    count, given, happened = (found.mean(key).value for key in ("outcomes", "given", "happened"))
    what = f"of {400 * count:.0f} outcomes given {given / count:.1%}, {happened / count:.1%} came"
    report.at_most(what, 100 * abs(given - happened) / count, 3, "%")
    report.finish()


if __name__ == "__main__":
    main()

"""What a ruleset produces over a calendar, and how another differs from it on the same dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from random import Random
from statistics import correlation, fmean

from fnexx.race.autopilot.simulation import Simulator, tally
from fnexx.race.rules.driving_value import suited_to
from fnexx.race.rules.turns import classification
from fnexx.race.setup import RaceSetup
from fnexx.race.state import Race
from fnexx.season.results import as_placings
from fnexx.season.sampling import Dice, Figures, race_effort
from fnexx.season.standings import points_for

_BEST_CARS = 6


class Gaps:
    """Watches one race's lead and margins, from the grid on."""

    def __init__(self) -> None:
        self._leaders: list[int] = []
        self._margins = self._closed = 0

    def watch(self, race: Race) -> None:
        if self._leaders and race.order:  # the grid's margins are no turn's doing
            self._margins += len(race.order) - 1
            self._closed += sum(a.square - b.square == 1 for a, b in pairwise(race.order))
        self._leaders += [car.index for car in race.order[:1]]

    def figures(self) -> Figures:
        figures: Figures = {"lead_changes": sum(a != b for a, b in pairwise(self._leaders))}
        if self._margins:
            figures["zero_margins"] = self._closed / self._margins
        return figures


class Bench:
    """One circuit under one ruleset."""

    def __init__(self, setup: RaceSetup, causes: Sequence[str]) -> None:
        self._setup, self._causes = setup, causes
        self._simulator, self._new = Simulator(setup), Race.new(setup)
        self._makers: dict[int, list[int]] = {}
        for car, entry in enumerate(setup.entries):
            self._makers.setdefault(entry.tyre_maker_id, []).append(car)
        self._best_cars = sorted(range(len(setup.entries)), key=self._pace)[-_BEST_CARS:]

    def measure(self, dice: Dice, raised: int) -> Figures:
        """Play a race, then again on the same dice with one car's rating a point higher."""
        gaps = Gaps()
        race = self._play(dice(), self._new, gaps.watch)
        points = self._points(race)
        with_more = self._points(self._play(dice(), self._raising(raised)))
        counts = tally(race)
        figures: Figures = {
            "retirements": counts.retirements.total(),
            "safety_cars": counts.safety_cars,
            "pile_ups": counts.pile_ups,
            "overtakes": counts.overtakes,
            "stops": counts.stops,
            "rating_point": with_more[raised] - points[raised],
        }
        for cause in self._causes:
            figures["retirements_by_cause", cause] = counts.retirements[cause]
        for maker, cars in self._makers.items():
            figures["points_by_tyre_maker", maker] = fmean([points[car] for car in cars])
        return figures | gaps.figures() | self._predictability(race)

    def _play(
        self, random: Random, start: Race, watch: Callable[[Race], None] | None = None
    ) -> Race:
        """In a random running order, or the entry list would settle every tie in qualifying."""
        order = sorted(range(len(start.cars)), key=lambda car: random.random())
        return self._simulator.play(random, replace(start, running_order=order), watch=watch)

    def _predictability(self, race: Race) -> Figures:
        finishers = [car.index for car in race.order]
        winner = next(iter(finishers), None)
        figures: Figures = {
            "wins_from_pole": winner == race.grid[0].car,
            "wins_by_best_six": winner in self._best_cars,
        }
        if len(finishers) > 1:
            places = [race.cars[line.car].place for line in race.grid if line.car in finishers]
            figures["grid_correlation"] = correlation(range(len(places)), places)
        return figures

    def _points(self, race: Race) -> dict[int, float]:
        finishes, system = classification(race), self._setup.rules.points
        placings = zip(finishes, as_placings(self._setup, finishes), strict=True)
        return {finish.car: points_for(placing, system) for finish, placing in placings}

    def _pace(self, car: int) -> int:
        """The driving value in the dry, tyres aside."""
        tyres = self._setup.entries[car].tyres
        dry = suited_to(tyres, "fine")[0]
        return self._new.fresh_values[car]["fine"][dry] - tyres[dry].grip

    def _raising(self, car: int) -> Race:
        values = list(self._new.fresh_values)
        values[car] = {
            weather: {compound: value + 1 for compound, value in by_tyre.items()}
            for weather, by_tyre in values[car].items()
        }
        return replace(self._new, fresh_values=tuple(values))


@dataclass(frozen=True)
class Balance:
    """Figures are keyed by the calendar's index, or "difference", and then by what they measure."""

    calendars: Sequence[Sequence[RaceSetup]]
    """The rounds under one ruleset, or under each of two."""

    @property
    def effort(self) -> int:
        races = sum(race_effort(setup) for calendar in self.calendars for setup in calendar)
        return 2 * races // len(self.calendars[0])

    @cached_property
    def causes(self) -> list[str]:
        """Whatever might end a car's race."""
        rows = (row for calendar in self.calendars for row in calendar[0].rules.trouble)
        return list(dict.fromkeys([*(row.name for row in rows), "burst"]))

    @cached_property
    def _benches(self) -> list[list[Bench]]:
        return [[Bench(setup, self.causes) for setup in calendar] for calendar in self.calendars]

    def trial(self, run: int, dice: Dice) -> Figures:
        season, round_ = divmod(run, len(self.calendars[0]))
        raised = (season + round_) % len(self.calendars[0][0].entries)
        sides = [benches[round_].measure(dice, raised) for benches in self._benches]
        figures: Figures = {
            (side, key): value for side, found in enumerate(sides) for key, value in found.items()
        }
        if len(sides) == 2:
            old, new = sides
            figures.update((("difference", key), new[key] - old[key]) for key in old if key in new)
        return figures

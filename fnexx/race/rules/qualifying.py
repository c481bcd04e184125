"""Qualifying in both formats, the grid, and the tyres that the race starts on."""

from collections.abc import Sequence
from contextlib import suppress

from fnexx.race import asks
from fnexx.race.asks import Overruled, Steps
from fnexx.race.events import Attempt, GridSet, KnockedOut, StartingTyres
from fnexx.race.outcome import Qualifier
from fnexx.race.rules.track import indexes
from fnexx.race.rules.weather import roll_weather
from fnexx.race.state import Car, Race

Attempts = list[list[int | None]]
"""Each car's totals so far; None is a failed attempt."""


def qualify(race: Race) -> Steps[None]:
    yield from roll_weather(race)
    rules = race.setup.rules.qualifying
    attempts: Attempts = [[] for _car in race.cars]
    best: dict[int, int | None] = {}
    knockout = rules.format == "knockout"

    runners = [race.cars[index] for index in race.running_order] or race.cars
    eliminated: list[Car] = []
    for cut in rules.knockout_cuts if knockout else ():
        yield from _choose_tyres(race, runners, kept_for_race=False)
        ranked = yield from _run_part(race, runners, 1, attempts, best)
        if ranked[cut:]:
            race.note(
                KnockedOut, None, part=len(attempts[ranked[0].index]), cars=indexes(ranked[cut:])
            )
        eliminated = ranked[cut:] + eliminated
        runners = sorted(ranked[:cut], key=runners.index)

    yield from _choose_tyres(race, runners, kept_for_race=True)
    ranked = yield from _run_part(race, runners, 1 if knockout else rules.attempts, attempts, best)
    grid = [
        Qualifier(car, slot if slot <= rules.grid_size else None, tuple(attempts[car]), best[car])
        for slot, car in enumerate(indexes(ranked + eliminated), start=1)
    ]
    form_grid(race, grid, on_used_tyres=indexes(runners))


def form_grid(race: Race, grid: Sequence[Qualifier], on_used_tyres: list[int]) -> None:
    race.grid, race.on_used_tyres = list(grid), on_used_tyres
    race.order = [race.cars[line.car] for line in grid if line.position is not None]
    for place, car in enumerate(race.order):
        car.place, car.square = place, len(race.order) - place
    if race.events is not None:
        race.note(
            GridSet,
            None,
            squares=race.squares(),
            best=[line.best for line in grid[: len(race.order)]],
            not_qualified=[line.car for line in grid if line.position is None],
        )
    race.qualifying_weather, race.phase, race.turn = race.weather, "grid", 1


def fit_starting_tyres(race: Race) -> Steps[None]:
    used = set(race.on_used_tyres if race.weather == race.qualifying_weather else ())
    wear = race.setup.rules.tyres.qualifying_wear
    for car in race.order[:]:
        if car.running and not car.fitted_on:  # unless the referee has seen to it
            if car.index in used:
                race.fit(car, car.compound, wear)
            else:
                with suppress(Overruled):
                    race.fit(car, (yield asks.STARTING_TYRES, car, None, None))
        if race.events is not None and car.running:
            race.note(StartingTyres, car, compound=car.compound, age=car.age, value=car.value)


def _choose_tyres(race: Race, runners: list[Car], kept_for_race: bool) -> Steps[None]:
    for car in runners:
        race.fit(car, (yield asks.QUALIFYING_TYRES, car, None, kept_for_race))


def _run_part(
    race: Race, runners: list[Car], rounds: int, attempts: Attempts, best: dict[int, int | None]
) -> Steps[list[Car]]:
    """Give each runner its attempts, add them to `attempts` and `best`, and rank the runners."""
    rules = race.setup.rules.qualifying
    purpose, failed = asks.attempt(rules.dice), (rules.failed_face,) * rules.dice
    times: dict[Car, int] = {}  # in the order in which they were set, which breaks ties
    for _round in range(rounds):
        for car in runners:
            number = len(attempts[car.index]) + 1
            dice = yield purpose, car, None, number
            total = None if dice == failed else car.value + sum(dice)
            attempts[car.index].append(total)
            if total is not None and (car not in times or total > times[car]):
                times.pop(car, None)
                times[car] = total
            if race.events is not None:
                race.note(
                    Attempt,
                    car,
                    *car.roll(dice),
                    attempt=number,
                    compound=car.compound,
                    failed=total is None,
                )
    best.update((car.index, times.get(car)) for car in runners)
    ranked = sorted(times, key=times.__getitem__, reverse=True)
    return ranked + [car for car in runners if car not in times]

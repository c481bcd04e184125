"""Qualifying in both formats, the grid, and the tyres that the race starts on."""

from collections.abc import Sequence
from contextlib import suppress

from fnexx.race import asks
from fnexx.race.asks import Overruled, Steps
from fnexx.race.events import PRE_QUALIFYING, Attempt, GridSet, KnockedOut, StartingTyres
from fnexx.race.outcome import Qualifier
from fnexx.race.rules.track import indexes
from fnexx.race.rules.weather import roll_weather
from fnexx.race.setup import RaceSetup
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
    eliminated = yield from _pre_qualify(race, runners, best)
    if eliminated:
        runners = [car for car in runners if car not in eliminated]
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


def pre_qualifiers(setup: RaceSetup, teams: Sequence[int]) -> tuple[int, ...]:
    """The cars of the lowest teams. `teams` is best first, and any that it lacks come last."""
    entries, going_on = setup.entries, setup.rules.qualifying.pre_qualifying
    if not 0 < going_on < len(entries):
        return ()
    rank = {
        team: n for n, team in enumerate(dict.fromkeys([*teams, *(e.team_id for e in entries)]))
    }
    cars = sorted(
        range(len(entries)), key=lambda n: (rank[entries[n].team_id], entries[n].driver_id)
    )
    return tuple(sorted(cars[going_on - pre_qualifying_places(setup) :]))


def pre_qualifying_places(setup: RaceSetup) -> int:
    rules = setup.rules.qualifying
    return min(rules.pre_qualifying_places, rules.pre_qualifying)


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


def _pre_qualify(race: Race, entries: list[Car], best: dict[int, int | None]) -> Steps[list[Car]]:
    """The cars that go no further, best first. Its totals are no attempts at the grid."""
    if not (called := race.pre_qualifiers or race.setup.pre_qualifiers):
        return []
    runners = [car for car in entries if car.index in called]
    yield from _choose_tyres(race, runners, kept_for_race=False)
    ranked = yield from _run_part(race, runners, 1, [[] for _car in entries], best, PRE_QUALIFYING)
    out = ranked[pre_qualifying_places(race.setup) :]
    race.note(KnockedOut, None, part=PRE_QUALIFYING, cars=indexes(out))
    return out


def _choose_tyres(race: Race, runners: list[Car], kept_for_race: bool) -> Steps[None]:
    for car in runners:
        race.fit(car, (yield asks.QUALIFYING_TYRES, car, None, kept_for_race))


def _run_part(
    race: Race,
    runners: list[Car],
    rounds: int,
    attempts: Attempts,
    best: dict[int, int | None],
    first: int = 1,
) -> Steps[list[Car]]:
    """Give each runner its attempts, add them to `attempts` and `best`, and rank the runners."""
    rules = race.setup.rules.qualifying
    purpose, failed = asks.attempt(rules.dice), (rules.failed_face,) * rules.dice
    times: dict[Car, int] = {}  # in the order in which they were set, which breaks ties
    for _round in range(rounds):
        for car in runners:
            number = len(attempts[car.index]) + first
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

"""The pit phase: who wants to stop, whom the crew serves, stops and drive-throughs."""

from contextlib import suppress

from fnexx.race import asks
from fnexx.race.asks import PIT, Overruled, Steps
from fnexx.race.events import BurstCheck, DriveThrough, PitQueue, PitStop, UnservedPenalty
from fnexx.race.rules import track
from fnexx.race.rules.length import pit_lane_open
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import Compound
from fnexx.race.state import Car, Race


def pit_phase(race: Race) -> Steps[None]:
    turn, safety_car = race.turn, race.safety_car
    called, owing, burst = [], False, False
    is_open = pit_lane_open(turn, race.setup.venue, race.setup.rules)
    for car in race.order[:]:
        if car.penalties:
            owing = True
        if car.burst:
            burst = True
        if is_open and (turn >= car.stay_out_until or safety_car) and car.running:
            try:
                answer = yield PIT, car, None, None
            except Overruled:
                continue
            if isinstance(answer, int):
                car.stay_out_until = answer
            elif answer != "stay":
                car.pit_call = answer
                called.append(car)

    if len(called) > 1 and len({car.team for car in called}) < len(called):
        yield from _share_crews(race, called)
    may_serve = is_open and not safety_car
    if called or (owing and may_serve):
        for car in race.order[::-1]:
            if car.pit_call and car.running:
                with suppress(Overruled):
                    yield from _stop(race, car, car.pit_call)
            elif car.penalties and may_serve and car.running:
                _drive_through(race, car)
    if burst:
        yield from _limp_on(race)


def stop_loss(rules: Ruleset, crew: int, under_safety_car: bool) -> int:
    """The squares that a stop costs, given what the crew's die adds."""
    loss = max(0, rules.pits.loss + crew)
    return -(-loss // rules.pits.safety_car_divisor) if under_safety_car else loss


def charge_unserved_penalties(race: Race) -> None:
    squares = race.setup.rules.penalties.unserved
    for car in race.order[::-1]:
        while car.penalties:
            car.penalties -= 1
            lost = track.drop(race, car, squares)
            race.note(UnservedPenalty, car, squares=squares, places=len(lost))


def _share_crews(race: Race, called: list[Car]) -> Steps[None]:
    """Cancel the calls that a team cannot serve this turn. A burst tyre comes first."""
    crews = race.setup.rules.pits.cars_per_team
    teams: dict[int, list[Car]] = {}
    for car in called:
        if car.pit_call:
            teams.setdefault(car.team, []).append(car)
    for mates in teams.values():
        waiting = [car for car in mates if car.running]
        if len(waiting) <= crews:
            continue
        for _crew in range(crews):
            urgent = [car for car in waiting if car.burst] or waiting
            served = urgent[0]
            if len(urgent) > 1:
                try:
                    served = race.cars[(yield asks.FIRST_IN, served, None, track.indexes(urgent))]
                except Overruled:
                    return (yield from _share_crews(race, called))
            waiting.remove(served)
        for car in waiting:
            car.pit_call = None
            race.note(PitQueue, car, other=served.index)


def _stop(race: Race, car: Car, compound: Compound) -> Steps[None]:
    rules = race.setup.rules.pits
    (die,) = yield asks.CREW, car, None, None
    crew = rules.slow_squares if die <= rules.slow_up_to else 0
    crew -= rules.quick_squares if die >= rules.quick_from else 0
    squares = stop_loss(race.setup.rules, crew, race.safety_car > 0)
    lost = track.drop(race, car, squares)
    repaired, car.body_damage = car.body_damage, 0
    car.pit_call, car.in_pit_lane_on = None, race.turn
    car.stops += 1
    race.fit(car, compound)
    if race.events is not None:
        race.note(
            PitStop,
            car,
            dice=[die],
            crew=crew,
            safety_car=race.safety_car > 0,
            squares=squares,
            places=len(lost),
            compound=compound,
            repaired=repaired,
            value=car.value,
        )


def _drive_through(race: Race, car: Car) -> None:
    squares = race.setup.rules.penalties.drive_through
    lost = track.drop(race, car, squares)
    car.penalties -= 1
    car.in_pit_lane_on = race.turn
    race.note(DriveThrough, car, squares=squares, places=len(lost))


def _limp_on(race: Race) -> Steps[None]:
    """Each car that still has a burst tyre may not last another turn."""
    for car in [car for car in race.order if car.burst]:
        if not (car.running and car.burst):
            continue
        try:
            (die,) = yield asks.BURST, car, None, None
        except Overruled:
            continue
        retires = die <= race.setup.rules.damage.burst_retires_up_to
        race.note(BurstCheck, car, dice=[die], result=retires)
        if retires:
            track.retire(race, [car], "burst")

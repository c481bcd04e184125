"""The standing start and the rolling restart, and the flying lap that any check can bring."""

from fnexx.race import asks
from fnexx.race.asks import Overruled, Steps
from fnexx.race.dice import Dice
from fnexx.race.events import FlyingLap, Overtake, StartRoll
from fnexx.race.rules import track
from fnexx.race.rules.trouble import trouble
from fnexx.race.ruleset.keys import Start
from fnexx.race.state import Car, Race


def start_squares(rules: Start, total: int) -> int:
    if total >= rules.great_from:
        return rules.great_squares
    return rules.good_squares if total >= rules.good_from else 0


def start(race: Race) -> Steps[None]:
    rules = race.setup.rules
    unlucky, lucky = special_doubles(race)
    for car in race.order[:]:
        if race.safety_car:
            return
        if not car.running or car.burst or car.in_pit_lane_on == race.turn:
            continue
        try:
            dice = yield asks.START, car, None, None
        except Overruled:
            continue
        total = car.value + dice[0] + dice[1]
        if total > race.fastest_total:
            race.fastest_car, race.fastest_total = car.index, total
        if dice == unlucky:
            race.note(StartRoll, car, *car.roll(dice), result="trouble")
            yield from trouble(race, car)
        elif dice == lucky:
            race.note(StartRoll, car, *car.roll(dice), result="flying-lap")
            flying_lap(race, car)
        else:
            _get_away(race, car, dice, start_squares(rules.start, total))


def special_doubles(race: Race) -> tuple[Dice, Dice]:
    """The rolls that mean trouble and a flying lap."""
    rules = race.setup.rules.checks
    return (rules.trouble_double,) * 2, (rules.flying_lap_double,) * 2


def flying_lap(race: Race, car: Car) -> None:
    squares = race.setup.rules.checks.flying_lap_squares
    passed = track.advance(race, car, squares)
    race.note(FlyingLap, car, squares=squares)
    overtook(race, car, passed)


def overtook(race: Race, car: Car, passed: list[Car]) -> None:
    race.overtakes += len(passed)
    if race.events is not None:
        for position, other in zip(range(car.place + len(passed), 0, -1), passed, strict=False):
            race.note(Overtake, car, other=other.index, position=position)


def _get_away(race: Race, car: Car, dice: Dice, earned: int) -> None:
    squares = earned and track.free_reach(race, car, earned)
    if race.events is not None:
        race.note(StartRoll, car, *car.roll(dice), result="move", earned=earned, squares=squares)
    if squares:
        overtook(race, car, track.advance(race, car, squares))

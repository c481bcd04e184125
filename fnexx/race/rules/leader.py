"""The leader's roll: a check on the start table, with which it can pull away."""

from fnexx.race import asks
from fnexx.race.asks import Overruled, Steps
from fnexx.race.events import LeaderRoll
from fnexx.race.rules.start import flying_lap, special_doubles, start_squares
from fnexx.race.rules.trouble import trouble
from fnexx.race.state import Car, Race


def leaders_roll(race: Race, car: Car) -> Steps[bool]:
    """Whether the car has now had its check. A ruling may make a follower of it first."""
    if car.burst or car.in_pit_lane_on == race.turn:
        return False
    try:
        dice = yield asks.LEADER, car, None, None
    except Overruled:
        return False
    unlucky, lucky = special_doubles(race)
    total = car.value + dice[0] + dice[1]
    if total > race.fastest_total:
        race.fastest_car, race.fastest_total = car.index, total
    if dice == unlucky:
        race.note(LeaderRoll, car, *car.roll(dice), result="trouble")
        yield from trouble(race, car)
    elif dice == lucky:
        race.note(LeaderRoll, car, *car.roll(dice), result="flying-lap")
        flying_lap(race, car)
    else:
        squares = start_squares(race.setup.rules.start, total)
        race.note(LeaderRoll, car, *car.roll(dice), result="move", squares=squares)
        car.square += squares
    return True

"""Lapped cars, and the traffic that they make."""

from fnexx.race import asks
from fnexx.race.asks import Overruled, Steps
from fnexx.race.events import LappingRoll
from fnexx.race.rules import track
from fnexx.race.rules.safety_car import lap_length
from fnexx.race.rules.trouble import accident
from fnexx.race.state import Car, Race


def pass_backmarkers(race: Race, under_safety_car: bool) -> Steps[None]:
    rules = race.setup.rules.lapping
    for car in race.order[:]:
        backmarker = _newly_lapped(race, car) if car.running else None
        if backmarker is None or under_safety_car or race.safety_car:
            continue
        try:
            dice = yield asks.LAPPING, car, backmarker, None
        except Overruled:
            continue
        roll = backmarker.index, list(dice)
        if sum(dice) <= rules.accident_up_to:
            race.note(LappingRoll, car, *roll, result="accident")
            yield from accident(race, car, backmarker)
        elif sum(dice) <= rules.held_up_to:
            lost = track.drop(race, car, rules.held_squares)
            race.note(LappingRoll, car, *roll, "held", rules.held_squares, places=len(lost))
        else:
            race.note(LappingRoll, car, *roll, result="clear")


def count_laps_down(race: Race) -> None:
    lap = lap_length(race.setup.rules)
    for car in race.order:
        car.laps_down = (race.order[0].square - car.square) // lap


def _newly_lapped(race: Race, car: Car) -> Car | None:
    """Count the laps that `car` has put on others, and return the nearest with a new one."""
    lap, nearest = lap_length(race.setup.rules), None
    for other in reversed(race.order):
        laps = (car.square - other.square) // lap
        if laps < 1:
            break
        if laps > race.lapped.get((car.index, other.index), 0):
            race.lapped[car.index, other.index] = laps
            nearest = other
    return nearest

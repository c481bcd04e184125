"""Calling the safety car, and the field closing up behind it."""

from fnexx.race import asks
from fnexx.race.asks import Steps
from fnexx.race.events import SafetyCarCalled, SafetyCarTurn
from fnexx.race.ruleset import Ruleset
from fnexx.race.state import Race


def call_safety_car(race: Race) -> Steps[None]:
    rules = race.setup.rules.safety_car
    (die,) = yield asks.SAFETY_CAR_STAY, None, None, None
    race.safety_car = rules.short_turns if die <= rules.short_up_to else rules.long_turns
    race.safety_cars += 1
    race.note(SafetyCarCalled, None, dice=[die], turns=race.safety_car)


def lap_length(rules: Ruleset) -> int:
    return rules.qualifying.grid_size + rules.lapping.extra_squares


def follow_safety_car(race: Race) -> None:
    """Close every margin. Cars that are laps down stay as many laps' length behind the leader."""
    rules, front = race.setup.rules, race.order[0].square
    lap, square = lap_length(rules), front
    for car in race.order[1:]:
        square -= 1
        if rules.lapping.enabled:
            square = min(square, front - (front - car.square) // lap * lap)
        car.square = square
    race.safety_car -= 1
    race.note(SafetyCarTurn, None, left=race.safety_car)

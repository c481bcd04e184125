"""The player as referee, between turns."""

from typing import NamedTuple, get_args

from fnexx.common import limits
from fnexx.common.errors import Invalid, NotAllowed
from fnexx.common.i18n import _
from fnexx.race import asks
from fnexx.race.asks import Steps
from fnexx.race.events import RulingAction, RulingMade
from fnexx.race.rules import track
from fnexx.race.rules.safety_car import call_safety_car
from fnexx.race.rules.trouble import penalise
from fnexx.race.rules.weather import set_weather
from fnexx.race.setup import WEATHERS, Weather
from fnexx.race.state import Race

LONGEST_MOVE = 999


class Ruling(NamedTuple):
    action: RulingAction
    car: int | None = None
    """For "move", "penalise" and "retire"."""
    squares: int = 0
    """For "move": forward, or back if negative."""
    weather: Weather | None = None
    reason: str = ""


def referee(race: Race) -> Steps[None]:
    while race.order and (ruling := (yield asks.REFEREE, None, None, None)) != asks.GO_ON:
        car = None if ruling.car is None else race.cars[ruling.car]
        race.note(
            RulingMade,
            car,
            action=ruling.action,
            squares=ruling.squares,
            weather=ruling.weather,
            reason=ruling.reason,
        )
        if ruling.action == "weather":
            set_weather(race, ruling.weather)
        elif car is None:
            yield from call_safety_car(race)
        elif ruling.action == "move":
            track.advance(race, car, ruling.squares)
        elif ruling.action == "penalise":
            penalise(race, car)
        else:
            track.retire(race, [car], "withdrawn")


def checked_ruling(race: Race, ruling: Ruling) -> Ruling:
    """The ruling with only the fields that its action uses, or a refusal."""
    action, car, squares, weather, reason = ruling
    if action not in get_args(RulingAction):
        raise Invalid(_("The referee cannot make that ruling."))
    reason = " ".join(str(reason).split())
    if len(reason) > limits.NAME_LENGTH:
        raise Invalid(
            _("Keep the reason to {length} characters.").format(length=limits.NAME_LENGTH)
        )
    if action == "weather":
        if weather not in WEATHERS:
            raise Invalid(_("The weather must be fine, light or heavy."))
        return Ruling(action, weather=weather, reason=reason)
    if action == "safety-car":
        if race.safety_car:
            raise NotAllowed(_("The safety car is already out."))
        return Ruling(action, reason=reason)
    if type(car) is not int or car not in track.indexes(race.order):
        raise NotAllowed(_("That car is not running."))
    if action != "move":
        return Ruling(action, car, reason=reason)
    if type(squares) is not int or not 0 < abs(squares) <= LONGEST_MOVE:
        raise Invalid(_("Move a car by 1 to {most} squares.").format(most=LONGEST_MOVE))
    return Ruling(action, car, squares, reason=reason)

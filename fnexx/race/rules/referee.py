"""The player as referee. A ruling may be given in place of any answer, and the ask comes again."""

from contextlib import suppress
from typing import NamedTuple, assert_never, get_args

from fnexx.common import limits
from fnexx.common.errors import Invalid, NotAllowed
from fnexx.common.i18n import _, comma_list
from fnexx.race import asks
from fnexx.race.asks import Ask, Overruled, Steps
from fnexx.race.events import RulingAction, RulingMade
from fnexx.race.rules import track
from fnexx.race.rules.safety_car import call_safety_car
from fnexx.race.rules.trouble import penalise
from fnexx.race.setup import WEATHERS, Compound, Entry, Weather
from fnexx.race.state import Race

LONGEST_MOVE = 999
LONGEST_NOTE = 2_000

_CONTESTS = (asks.ATTACK, asks.CHALLENGE, asks.REPLY, asks.BATTLE, asks.DEFENCE, asks.DUEL)


class Ruling(NamedTuple):
    action: RulingAction
    car: int | None = None
    squares: int = 0
    """For "move": forward, or back if negative."""
    weather: Weather | None = None
    reason: str = ""
    """Of a "note", its text."""
    compound: Compound | None = None
    amount: int | None = None
    """What the tyres' life, or one kind of damage, becomes."""


def pause(race: Race) -> Steps[None]:
    """Before each turn, so that there is a moment to rule even when nothing else is asked."""
    if race.order:
        with suppress(Overruled):
            yield asks.REFEREE, None, None, None


def refereed(race: Race, steps: Steps[None]) -> Steps[None]:
    """`steps`, taking rulings too. One that cuts the ground from under an ask overrules it."""
    with suppress(StopIteration):
        ask = next(steps)
        while True:
            answer = yield ask
            if not isinstance(answer, Ruling):
                ask = steps.send(answer)
                continue
            footing, value = _footing(race, ask), _value_rolled_on(ask)
            yield from refereed(race, _carry_out(race, answer))
            replaces_the_roll = ask[0] is asks.WEATHER and answer.action == "weather"
            if replaces_the_roll or _footing(race, ask) != footing:
                ask = steps.throw(Overruled())
            elif change := _value_rolled_on(ask) - value:
                ask = ask[0], ask[1], ask[2], ask[3] + change


def checked_ruling(race: Race, ask: Ask, ruling: Ruling) -> Ruling:
    """The ruling with only the fields that its action uses, or a refusal."""
    action, car, squares, weather, reason, compound, amount = ruling
    if action not in get_args(RulingAction):
        raise Invalid(_("The referee cannot make that ruling."), field="action")
    made = Ruling(action, reason=_checked_words(action, reason))
    if action == "note":
        return made
    if action == "weather":
        if weather not in WEATHERS:
            raise Invalid(_("The weather must be fine, light or heavy."), field="weather")
        return made._replace(weather=weather)
    if race.phase == "qualifying":
        raise NotAllowed(_("Until the grid is set, the referee can change only the weather."))
    if action == "safety-car" and (race.safety_car or ask[0] is asks.SAFETY_CAR_STAY):
        raise NotAllowed(_("The safety car is already out."))
    if action == "safety-car-in" and not race.safety_car:
        raise NotAllowed(_("The safety car is not out."))
    if action in ("safety-car", "safety-car-in"):
        return made
    if type(car) is not int or car not in track.indexes(race.order):
        raise NotAllowed(_("That car is not running."), field="car")
    made = made._replace(car=car)
    if action == "move":
        if type(squares) is not int or not 0 < abs(squares) <= LONGEST_MOVE:
            message = _("Move a car by 1 to {most} squares.").format(most=LONGEST_MOVE)
            raise Invalid(message, field="squares")
        return made._replace(squares=squares)
    if action == "tyres":
        require_compound(race.setup.entries[car], compound)
        return made._replace(compound=compound)
    if action in ("penalise", "retire"):
        return made
    if action == "life" and not race.cars[car].fitted_on:
        raise NotAllowed(_("Its starting tyres are not on yet. Choose its tyres first."))
    low = -limits.RATING if action == "life" else 0
    if type(amount) is not int or not low <= amount <= limits.RATING:
        message = _("Give a whole number from {low} to {high}.")
        raise Invalid(message.format(low=low, high=limits.RATING), field="amount")
    return made._replace(amount=amount)


def require_compound(entry: Entry, compound: object) -> None:
    if compound not in tuple(entry.tyres):
        message = _("That car's tyres are: {compounds}.")
        raise Invalid(message.format(compounds=comma_list([*entry.tyres])), field="compound")


def _checked_words(action: RulingAction, reason: object) -> str:
    words = " ".join(str(reason).split())
    longest = LONGEST_NOTE if action == "note" else limits.NAME_LENGTH
    if len(words) > longest:
        raise Invalid(_("Keep it to {length} characters.").format(length=longest), field="reason")
    if action == "note" and not words:
        raise Invalid(_("The note is empty."), field="reason")
    return words


def _carry_out(race: Race, ruling: Ruling) -> Steps[None]:
    action, index, squares, weather, reason, compound, amount = ruling
    car = None if index is None else race.cars[index]
    race.note(RulingMade, car, action, squares, weather, reason, compound, amount)
    if action == "safety-car":
        yield from call_safety_car(race)
    elif action == "safety-car-in":
        race.safety_car = 0
    elif action == "weather":
        race.weather = weather or race.weather
        for each in race.order or race.cars:  # in qualifying there is no order yet
            race.revalue(each)
    elif action == "note" or car is None:
        return
    elif action == "move":
        track.advance(race, car, squares)
    elif action == "penalise":
        penalise(race, car)
    elif action == "retire":
        track.retire(race, [car], "withdrawn")
    elif action == "tyres":
        race.fit(car, compound or car.compound)
    else:
        match action:
            case "life":
                car.age = car.life - (amount or 0)
            case "body-damage":
                car.body_damage = amount or 0
            case "mechanical-damage":
                car.mechanical_damage = amount or 0
            case _:
                assert_never(action)
        race.revalue(car)


def _footing(race: Race, ask: Ask) -> object:
    """What the rule that is asking takes for granted."""
    purpose, car, other, detail = ask
    if purpose in (asks.RAIN_STARTS, asks.RAIN_CHANGES):
        return race.weather
    if purpose is asks.REFEREE:
        return bool(race.order)
    if purpose is asks.FIRST_IN:
        return [race.cars[index].running for index in detail]
    if car is None or purpose is asks.SAFETY_CAR:
        return None
    running, is_green = (car.running, other and other.running), not race.safety_car
    if other and purpose in _CONTESTS:
        return running, is_green, car.square - other.square, car.place - other.place
    if purpose is asks.LEADER:
        return car.place, is_green
    also = {asks.START: is_green, asks.BURST: car.burst, asks.STARTING_TYRES: car.fitted_on}
    return running, also.get(purpose)


def _value_rolled_on(ask: Ask) -> int:
    """The driving value within the total that an ask carries, if it carries one."""
    purpose, car, other, _detail = ask
    attacker = {asks.BATTLE: car, asks.REPLY: other, asks.DEFENCE: other}.get(purpose)
    return attacker.value if attacker else 0

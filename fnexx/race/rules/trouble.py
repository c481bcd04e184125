"""The trouble table and what its rows do to a car."""

from contextlib import suppress

from fnexx.race import asks
from fnexx.race.asks import Overruled, Purpose, Steps
from fnexx.race.events import (
    Blame,
    Burst,
    DamageTaken,
    Drop,
    PenaltyCheck,
    PenaltyGiven,
    PileUp,
    SafetyCarCheck,
    TroubleRoll,
    TyreWear,
)
from fnexx.race.rules import track
from fnexx.race.rules.safety_car import call_safety_car
from fnexx.race.ruleset.amounts import throw_for
from fnexx.race.ruleset.keys import TroubleRow
from fnexx.race.state import Car, Race

_NEEDS_NO_AMOUNT = ("none", "retire", "burst")


def trouble(race: Race, car: Car) -> Steps[None]:
    """Trouble from the whole table."""
    with suppress(Overruled):
        dice = yield asks.TROUBLE, car, None, None
        yield from _suffer(race, car, f"{min(dice)}-{max(dice)}", dice, other=None)


def accident(race: Race, attacker: Car, defender: Car) -> Steps[None]:
    """Trouble between two cars: the one to blame takes a row of the accident kind."""
    with suppress(Overruled):
        (die,) = yield asks.BLAME, attacker, defender, None
        attacker_blamed = die <= race.setup.rules.battle.attacker_blamed_up_to
        car, other = (attacker, defender) if attacker_blamed else (defender, attacker)
        race.note(Blame, car, other=other.index, dice=[die], attacker=attacker_blamed)
        dice = yield asks.ACCIDENT, car, other, None
        yield from _suffer(race, car, f"1-{max(dice)}", dice, other)


def penalise(race: Race, car: Car) -> None:
    car.penalties += 1
    race.note(PenaltyGiven, car, owed=car.penalties)


def _suffer(
    race: Race, car: Car, key: str, dice: tuple[int, ...], other: Car | None
) -> Steps[None]:
    row = race.setup.rules.trouble_row(key)
    race.note(
        TroubleRoll,
        car,
        dice=list(dice),
        row=key,
        cause=row.name,
        effect=row.effect,
        other=other.index if other else None,
    )
    yield from _take_effect(race, car, row)
    if car.running and (yield from _follows(race, car, asks.PENALTY, row.penalty)):
        penalise(race, car)
    if race.order and (yield from _follows(race, car, asks.SAFETY_CAR, row.safety_car)):
        yield from call_safety_car(race)


def _take_effect(race: Race, car: Car, row: TroubleRow) -> Steps[None]:
    dice: list[int] = []
    count, amount = throw_for(row.amount)
    if count and row.effect not in _NEEDS_NO_AMOUNT:
        dice += yield asks.amount(count), car, None, row.effect
        amount += sum(dice)

    match row.effect:
        case "retire":
            track.retire(race, [car], row.name)
        case "pile-up":
            caught = [other for other in race.order if abs(other.square - car.square) <= amount]
            race.pile_ups += 1
            race.note(PileUp, car, dice=dice, squares=amount, cars=track.indexes(caught))
            track.retire(race, caught, row.name)
        case "body-damage" | "mechanical-damage":
            yield from _damage(race, car, row, amount, dice)
        case "drop":
            lost = track.drop(race, car, amount)
            race.note(Drop, car, dice=dice, squares=amount, places=len(lost))
        case "burst":
            _burst(race, car)
        case "tyre-wear":
            car.age += amount
            race.revalue(car)
            race.note(TyreWear, car, dice=dice, amount=amount, age=car.age, value=car.value)


def _damage(race: Race, car: Car, row: TroubleRow, amount: int, dice: list[int]) -> Steps[None]:
    body = row.effect == "body-damage"
    if body:
        car.body_damage += amount
    else:
        car.mechanical_damage += amount
    race.revalue(car)
    race.note(
        DamageTaken, car, dice=dice, amount=amount, body=body, damage=car.damage, value=car.value
    )
    is_heavy = car.damage >= race.setup.rules.damage.retire_from
    if is_heavy and (yield asks.RETIRE, car, None, None) == "retire":
        track.retire(race, [car], row.name)


def _burst(race: Race, car: Car) -> None:
    last = race.order[-1]
    lost = [] if car is last else track.take(race, car, last.square - 1)
    car.burst, car.stay_out_until = True, 0
    race.note(Burst, car, places=len(lost))


def _follows(race: Race, car: Car, purpose: Purpose, likelihood: int | str) -> Steps[bool]:
    """Whether a row's penalty or safety car comes about."""
    if isinstance(likelihood, str):
        return likelihood == "always"
    (die,) = yield purpose, car, None, likelihood
    follows: bool = die >= likelihood
    check = PenaltyCheck if purpose is asks.PENALTY else SafetyCarCheck
    race.note(check, car, dice=[die], needs=likelihood, result=follows)
    return follows

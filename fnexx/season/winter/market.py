"""The driver market."""

from itertools import count
from math import ceil

from fnexx.season.winter.careers import RATINGS, YEARS, newcomer
from fnexx.season.winter.paddock import Driver, Team
from fnexx.season.winter.state import YES_OR_NO, Steps, Winter
from fnexx.season.winter.teams import money_left

_FIRST_FREE_NUMBER = 2
"""1 is the champion's to take."""


def seats(winter: Winter) -> Steps[None]:
    for driver in winter.paddock.staying():
        if driver.contract == 0 and not driver.is_reserve:
            driver.team = None
    yield from fill_seats(winter)


def fill_seats(winter: Winter) -> Steps[None]:
    """Even where the market is skipped, since a retirement must not leave a car empty."""
    paddock = winter.paddock
    while short := [it for it in paddock.teams.values() if len(paddock.seated(it)) < it.seats]:
        for team in sorted(short, key=lambda team: (-money_left(winter, team), team.place)):
            yield from _sign(winter, team)
    for driver in market(winter):
        if not driver.is_reserve:
            if (yield from winter.decide("leaving", driver, 1, YES_OR_NO, is_new=driver.is_new)):
                driver.fate = "leaves"
            else:
                driver.is_reserve = True
    _hand_out_numbers(winter)


def market(winter: Winter) -> list[Driver]:
    """As an automatic team ranks them. A reserve out of contract is among them."""
    free = [it for it in winter.paddock.staying() if it.contract == 0 and not it.has_seat]
    return sorted(free, key=lambda driver: (-_appeal(winter, driver), driver.age or 0))


def _appeal(winter: Winter, driver: Driver) -> int:
    rules, age = winter.rules, driver.age
    leaning = 0 if age is None else (age <= rules.young_up_to) - (age >= rules.old_from)
    return driver.rating + leaning * rules.age_appeal * winter.scales["driver"].point


def _sign(winter: Winter, team: Team) -> Steps[None]:
    if not market(winter):
        yield from _stand_in(winter)
    options = [driver.id for driver in market(winter)]
    left = None if team.budget is None else money_left(winter, team)
    chosen = yield from winter.decide("signing", team, options[0], options, left=left)
    driver, divisor = winter.paddock.drivers[chosen], winter.rules.contract_divisor
    driver.team, driver.is_reserve = team.id, False
    driver.contract = yield from winter.roll(
        "contract", driver, 1, lambda die: ceil(die / divisor), YEARS[1:], divisor=divisor
    )


def _stand_in(winter: Winter) -> Steps[None]:
    driver = newcomer(winter)
    driver.age = winter.rules.stand_in_age
    rating = winter.scales["driver"].for_league(winter.rules.stand_in_rating)
    driver.shift((yield from winter.decide("stand-in", driver, rating, RATINGS, age=driver.age)))


def _hand_out_numbers(winter: Winter) -> None:
    """To new drivers, and to a promoted reserve whose number is on another car."""
    staying, before = winter.paddock.staying(), winter.before.drivers
    taken = {driver.number for driver in staying}
    free = (number for number in count(_FIRST_FREE_NUMBER) if number not in taken)
    for driver in staying:
        is_promoted = not driver.is_new and driver.has_seat and before[driver.id].is_reserve
        others = [it.number for it in staying if it.has_seat and it is not driver]
        if driver.is_new or (is_promoted and driver.number in (None, *others)):
            driver.number = next(free)

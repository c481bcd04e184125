"""The drivers' steps: ageing, retirement and rookies."""

from fnexx.common import limits
from fnexx.race.setup import SPEEDS
from fnexx.season.winter.growth import grow
from fnexx.season.winter.paddock import Driver
from fnexx.season.winter.state import YES_OR_NO, Purpose, Steps, Terms, Winter, band

AGES = range(1, limits.AGE + 1)
YEARS = range(limits.CONTRACT + 1)
RATINGS = range(-limits.RATING, limits.RATING + 1)
_BONUSES = range(10)


def ageing(winter: Winter) -> Steps[None]:
    rules, scale = winter.rules, winter.scales["driver"]
    thresholds = rules.driver_down_up_to, rules.driver_up_from
    for driver in winter.paddock.staying():
        driver.age = min((yield from _age(winter, driver)) + 1, limits.AGE)
        driver.contract = max((yield from _contract(winter, driver)) - 1, 0)
        terms: Terms = {
            "age": band(driver.age, rules.age_up_to, rules.age_add),
            "star": -rules.star_cost * (scale.for_tables(driver.rating) >= rules.star_from),
        }
        yield from grow(winter, "ageing", driver, scale, thresholds, terms, age=driver.age)


def _age(winter: Winter, driver: Driver) -> Steps[int]:
    if driver.age is not None:
        return driver.age
    dice, base = winter.rules.first_age_dice, winter.rules.first_age
    return (yield from winter.roll("first-age", driver, dice, int, AGES, {"base": base}))


def _contract(winter: Winter, driver: Driver) -> Steps[int]:
    if driver.contract is not None:
        return driver.contract
    divisor = winter.rules.contract_divisor
    return (
        yield from winter.roll(
            "first-contract", driver, 1, lambda die: die // divisor, YEARS, divisor=divisor
        )
    )


def retirement(winter: Winter) -> Steps[None]:
    rules = winter.rules

    def retires(total: int) -> int:
        return int(total >= rules.retires_from)

    for driver in winter.paddock.staying():
        age = driver.age = yield from _age(winter, driver)
        if age >= rules.retirement_age and (
            yield from winter.roll(
                "retirement", driver, 2, retires, YES_OR_NO, {"age": age}, age=age
            )
        ):
            driver.fate = "retires"


def rookies(winter: Winter) -> Steps[None]:
    rules = winter.rules
    seats = sum(team.seats for team in winter.paddock.teams.values())
    count = max(round(rules.rookies * seats / rules.rookies_per_seats), min(rules.rookies, 1))
    for _rookie in range(count):
        yield from _rookie_arrives(winter, newcomer(winter))


def newcomer(winter: Winter) -> Driver:
    drivers = winter.paddock.drivers
    key = min(0, *drivers) - 1
    drivers[key] = Driver(id=key, contract=0, **next(winter.recruits)._asdict())
    return drivers[key]


def _rookie_arrives(winter: Winter, driver: Driver) -> Steps[None]:
    rules, scale = winter.rules, winter.scales["driver"]
    base, divisor = rules.rookie_age, rules.rookie_age_divisor

    def rating(total: int) -> int:
        return scale.for_league(band(total, rules.rookie_up_to, rules.rookie_ratings))

    def speed(purpose: Purpose) -> Steps[int]:
        return winter.roll(purpose, driver, 1, lambda die: (die - 1) // 2, range(len(SPEEDS)))

    def bonus(purpose: Purpose) -> Steps[int]:
        amount = rules.bonus * scale.point
        return winter.roll(
            purpose, driver, 1, lambda die: amount * (die >= rules.bonus_from), _BONUSES
        )

    driver.age = yield from winter.roll(
        "rookie-age", driver, 1, lambda die: base + die // divisor, AGES, base=base, divisor=divisor
    )
    driver.shift((yield from winter.roll("rookie-rating", driver, 2, rating, RATINGS)))
    strong = yield from speed("strength")
    weak = yield from speed("weakness")
    lean = rules.rookie_lean * scale.point
    driver.shift(*(lean * ((n == strong) - (n == weak)) for n in range(len(SPEEDS))))
    driver.street = min((yield from bonus("street")), limits.RATING)
    driver.wet = min((yield from bonus("wet")), limits.RATING)

"""Paddocks for the off-season's rules, and leagues whose season is over."""

from contextlib import contextmanager
from itertools import count

from fnexx.league.rulesets import default_rules
from fnexx.league.winter import winters
from fnexx.season.winter.paddock import Driver, Maker, Paddock, Recruit, Team, by_id
from fnexx.season.winter.state import Answer, Winter
from tests.support.leagues import small_league
from tests.support.operations import change, enter_results

RULES = default_rules().offseason
CHASSIS, ENGINE, TYRES = 101, 201, 301


def driver(key=11, rating=5, team=1, age=27, contract=2, **more):
    facts = {"team": team, "age": age, "contract": contract}
    return Driver(id=key, name=f"D{key}", ratings=(rating,) * 3, **facts, **more)


def team(key=1, place=1, seats=1, chassis=CHASSIS, engine=ENGINE, tyres=TYRES, **more):
    suppliers = {"chassis": chassis, "engine": engine, "tyres": tyres}
    return Team(id=key, name=f"T{key}", place=place, seats=seats, suppliers=suppliers, **more)


def maker(key, rating=4):
    """Its hundreds say what it makes."""
    part = ("chassis", "engine", "tyres")[key // 100 - 1]
    return Maker(id=key, name=f"M{key}", part=part, ratings=(rating * (part != "tyres"),) * 3)


def names():
    return (Recruit(f"New {number}") for number in count(1))


def winter_of(*members, **rules):
    """One driver in one team, and a maker of each part, unless these replace them."""
    every = by_id([driver(), team(), maker(CHASSIS), maker(ENGINE), maker(TYRES), *members])
    kinds = (Driver, Team, Maker)
    paddock = Paddock(*(by_id(it for it in every.values() if type(it) is kind) for kind in kinds))
    return Winter(paddock, RULES._replace(**rules), names())


def rolled(step, winter, dice=""):
    """Play a step with exactly these dice, as in "35 6". Teams choose as automatic ones do."""
    rolls, answer = [tuple(map(int, roll)) for roll in dice.split()], None
    asking = step(winter)
    while True:
        try:
            ask = asking.send(answer)
        except StopIteration:
            assert rolls == []
            return winter.paddock
        answer = Answer(rolls.pop(0) if ask.dice else ask.default)
        assert not ask.dice or len(answer.given) == ask.dice, ask


def two_dice(total):
    first = min(total - 1, 6)
    return f"{first}{total - first}"


def finished_league():
    """Red, Blue and Green in that order. Ann is champion and must retire; Cy and Ed are free."""
    league = small_league(rounds=1)
    careers = {"Ann": (41, 3), "Bob": (25, 3), "Cy": (25, 1), "Di": (25, 3), "Ed": (22, 1)}
    for name, (age, contract) in (careers | {"Flo": (28, 2)}).items():
        change(league, "drivers", name, age=age, contract=contract)
    enter_results(league, "Ann Bob Cy Di Ed Flo")
    return league


def run_winter(league, name="2028", seed=1, **plan):
    return winters.run(league, winters.Plan(name, seed, **plan))


def begin_winter(league, name="2028", seed=1, **plan):
    winters.begin(league, winters.Plan(name, seed, **plan))


def acting(league):
    return winters.sitting(league, "2027")


@contextmanager
def watching(league):
    with league.reading("2027") as season:
        yield winters.under_way(season)


def winter_lines(league):
    with watching(league) as play:
        return play.progress.winter.lines

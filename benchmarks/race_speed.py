"""What a simulated race costs, against plain Python rolling as many dice; and a hand-played answer.

Usage: python benchmarks/race_speed.py
"""

import json
import time
from collections.abc import Callable
from random import Random, random

from measure import Report

from fnexx.league.rulesets import default_rules
from fnexx.race.autopilot.simulation import Simulator
from fnexx.race.setup import Compound, Entry, RaceSetup, Ratings, Tyre, Venue
from fnexx.race.weekend import Weekend

MAKERS: tuple[dict[Compound, Tyre], ...] = (
    {
        "soft": Tyre(3, 12, 1),
        "hard": Tyre(2, 20, 1),
        "intermediate": Tyre(2, 16, 1, "light"),
        "wet": Tyre(2, 20, 1, "heavy"),
    },
    {
        "soft": Tyre(4, 8, 2),
        "hard": Tyre(3, 12, 2),
        "intermediate": Tyre(3, 10, 2, "light"),
        "wet": Tyre(3, 12, 2, "heavy"),
    },
)


def field(cars: int) -> RaceSetup:
    """Two-car teams rated evenly from 17 down to 10, all of whom start a 25-turn race."""
    entries = []
    for car in range(cars):
        team, pace, nothing = car // 2, 17 - 8 * car // cars, Ratings(0, 0, 0)
        driver, maker = Ratings(pace, pace, pace), team % 2
        entries.append(Entry(car, team, 0, 0, maker, driver, 0, 0, nothing, nothing, MAKERS[maker]))
    rules = default_rules().with_value("qualifying.grid_size", cars)
    return RaceSetup(rules, Venue(0, 4.47, 68, "medium", False, 1, 25), tuple(entries))


def roll_dice() -> None:
    for _ in range(1500):
        int(random() * 6) + 1


def simulation(cars: int) -> Callable[[], object]:
    simulator, dice = Simulator(field(cars)), Random(1)
    return lambda: simulator.play(dice)


def seconds(job: Callable[[], object], times: int) -> float:
    began = time.process_time()
    for _ in range(times):
        job()
    return (time.process_time() - began) / times


def ratio(job: Callable[[], object], baseline: Callable[[], object], times: int) -> float:
    """Of the best of several batches, run in turn."""
    batches = [(seconds(job, times), seconds(baseline, times * 10)) for _ in range(7)]
    return min(ours for ours, _ in batches) / min(theirs for _, theirs in batches)


def answer_and_save_ms(turn: int) -> float:
    weekend = Weekend(field(26), seed=1, round=1)
    while weekend.turn < turn:
        weekend.answer()
    return 1000 * seconds(lambda: (weekend.answer(), json.dumps(weekend.progress())), 10)


def main() -> None:
    report = Report()
    report.at_most("a simulated race, against 1,500 dice", ratio(simulation(26), roll_dice, 60), 12)
    report.at_most("200 cars, against 20", ratio(simulation(200), simulation(20), 8), 15)
    report.at_most("an answer and its progress on turn 25", answer_and_save_ms(25), 10, "ms")
    report.finish()


if __name__ == "__main__":
    main()

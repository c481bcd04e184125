"""The app: how soon it is ready, how soon it answers, and how many keys a weekend takes.

Usage: python benchmarks/app.py

Needs Chromium and its driver.
"""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles

from measure import Report, fnexx, python, run, scratch_folder

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))
from app_process import running_app
from chromium import chromium, resize
from driving import LAPTOP, Seat

from fnexx.league.league import DEFAULT_PATH, League
from fnexx.race.questions import Answer

SEED = 1
LAST_TURN = 25
RACE = "/seasons/1/round-1/board"
RACES, STARTS = 3, 7
# From a key to the frame after the one that draws its answer, by the page's own clock.
STOPWATCH = """
window.waits = [];
addEventListener("keydown", (event) => (window.pressedAt = event.timeStamp), true);
new MutationObserver(() => {
  const from = window.pressedAt;
  requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - from)));
}).observe(document.getElementById("desk"), { childList: true });
"""


def new_season() -> None:
    run(fnexx("season", "new", "2027", "--seed", SEED))
    run(fnexx("rules", "set", "checks.trouble_double", 0))  # so that every car runs every turn


def start_ratio() -> float:
    """Until the first page has come, against loading the libraries."""
    new_season()
    ratios = []
    for _start in range(STARTS):
        began = time.perf_counter()
        with running_app(Path.cwd()) as app:
            app.enter()
            seconds = time.perf_counter() - began
        ratios.append(seconds / run(python("import click, sqlmodel, flask")).seconds)
    return median(ratios)


def answers_by_turn(waits: dict[int, list[float]]) -> None:
    """Adds each answer's round trip, in milliseconds, in a race with every die asked for."""
    new_season()
    with running_app(Path.cwd()) as app:
        app.enter()
        screen = json.loads(app.fetch(f"{RACE}/screen"))["screen"]
        form: dict[str, object] = {"act": "charge", "dice": "all", "managed": [0, 1]}
        turn = 0
        while screen["can"]["play"]:
            began = time.perf_counter()
            reply = app.fetch(f"{RACE}/acts", version=screen["version"], **form)
            waits[turn].append(1000 * (time.perf_counter() - began))
            screen, form = json.loads(reply)["screen"], {"act": "go"}
            turn += screen["diceGoOn"]  # in the pause before each turn


def weekend_by_hand() -> tuple[list[float], float]:
    """Every car managed and every die typed: the waits from key to paint, and the keys a die."""
    run(fnexx("season", "new", "2027", "--seed", SEED))
    with running_app(Path.cwd()) as app, chromium() as browser:
        seat, dice, keys, answers = Seat(browser), Random(SEED), 0, 0
        resize(browser, *LAPTOP)
        browser.get(app.address)
        seat.click("#play")
        seat.take_charge("all", "all")
        seat.run(STOPWATCH)
        while not seat.texts(".chequered"):
            keys += len(seat.play_on(dice))
            answers += 1
            seat.until(f"waits.length >= {answers}")
        waits: list[float] = seat.run("return waits")
    with League(DEFAULT_PATH).reading() as season:
        logged = [Answer.from_list(answer) for answer in season.logged(1).progress["answers"]]
    rolls = [answer for answer in logged if answer.is_roll]
    assert all(roll.source == "player" for roll in rolls), "a die was left to the computer"
    return waits, keys / sum(len(roll.value) for roll in rolls)


def main() -> None:
    report = Report()
    with scratch_folder():
        report.at_most("The first page, against importing the libraries", start_ratio(), 2)
    waits: dict[int, list[float]] = defaultdict(list)
    for _race in range(RACES):
        with scratch_folder():
            answers_by_turn(waits)
    for turn in (1, LAST_TURN):
        what = f"An answer at the server on turn {turn}, median of {len(waits[turn])}"
        report.at_most(what, median(waits[turn]), 30, "ms")
    slowdown = median(waits[LAST_TURN]) / median(waits[1])
    report.at_most(f"The same on turn {LAST_TURN}, against turn 1", slowdown, 1.5)
    with scratch_folder():
        painted, keys_a_die = weekend_by_hand()
    report.at_most(f"Key to painted board, median of {len(painted)}", median(painted), 100, "ms")
    report.at_most("The same, 95th percentile", quantiles(painted, n=20)[-1], 100, "ms")
    report.at_most("Keys a die, with every car managed and every die typed", keys_a_die, 1.25, "")
    report.finish()


if __name__ == "__main__":
    main()

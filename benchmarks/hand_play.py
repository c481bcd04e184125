"""From an answer to the next prompt in `race --play`, save included, early and late in a race.

Usage: python benchmarks/hand_play.py
"""

import subprocess
import time
from collections import defaultdict
from statistics import median
from typing import IO

from measure import Report, fnexx, run, scratch_folder

SEED = 1
LAST_TURN = 25
# A turn lasts a fraction of a second, so in a single race one slow moment of the disk decides it.
RACES = 7


def until_prompt(screen: IO[bytes]) -> bytes:
    shown = b""
    while not shown.endswith(b" > ") and (more := screen.read(1 << 16)):
        shown += more
    return shown


def waits_by_turn() -> dict[int, list[float]]:
    """Press Enter to the flag, with every die asked for, and note each wait in milliseconds."""
    run(fnexx("season", "new", "2027", "--seed", SEED))
    run(fnexx("rules", "set", "checks.trouble_double", 0))  # so that every car runs every turn
    waits: dict[int, list[float]] = defaultdict(list)
    command = fnexx("race", "--play", "--manage", "Abramovich", "--dice", "all")
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        turn, shown = 0, until_prompt(process.stdout)
        while shown.endswith(b" > "):
            turn += b"Next: turn" in shown
            began = time.perf_counter()
            process.stdin.write(b"\n")
            shown = until_prompt(process.stdout)
            waits[turn].append(1000 * (time.perf_counter() - began))
        waits[turn].pop()  # the last answer brings the results, and the end of the process
    return waits


def main() -> None:
    races = []
    for _race in range(RACES):
        with scratch_folder():
            races.append(waits_by_turn())
    pooled = {turn: [wait for waits in races for wait in waits[turn]] for turn in (1, LAST_TURN)}
    report = Report()
    for turn, waits in pooled.items():
        what = f"Answer to next prompt on turn {turn}, median of {len(waits)}"
        report.at_most(what, median(waits), 50, "ms")
    slowdown = median(pooled[LAST_TURN]) / median(pooled[1])
    report.at_most(f"The same on turn {LAST_TURN}, against turn 1", slowdown, 1.5)
    report.finish()


if __name__ == "__main__":
    main()

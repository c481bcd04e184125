"""The league's pages in the app: how long each takes, with one season and with a hundred.

Usage: python benchmarks/pages.py
"""

import json
import os
import sys
import time
from pathlib import Path
from statistics import median

from history import SEASONS, build
from measure import Report, fnexx, megabytes, run, scratch_folder

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))
from app_process import RunningApp, running_app

EVERYDAY = ("", "/results", "/round-17", "/roster/drivers", "/rules", "/odds", "/import", "/print")
REPEATS, ROUNDS = 21, 18


def milliseconds(app: RunningApp, address: str) -> float:
    began = time.perf_counter()
    app.fetch(address)
    return 1000 * (time.perf_counter() - began)


def time_pages(report: Report) -> None:
    build("one.db", 1)
    build("many.db", SEASONS)
    with (
        running_app(Path.cwd(), "--db", "one.db") as one,
        running_app(Path.cwd(), "--db", "many.db") as many,
    ):
        one.enter()
        many.enter()
        for page in EVERYDAY:
            pairs = [
                (
                    milliseconds(one, f"/seasons/1{page}"),
                    milliseconds(many, f"/seasons/{SEASONS}{page}"),
                )
                for _repeat in range(REPEATS)
            ]
            what = f"{page or 'home'}, after 17 rounds"
            report.at_most(what, median(alone for alone, _among in pairs), 150, "ms")
            ratio = median(among / alone for alone, among in pairs)
            report.at_most(f"  with {SEASONS} seasons in the file", ratio, 1.3)


def memory_after_a_season() -> float:
    """Each race turn by turn on the board, with its sheet and every everyday page."""
    run(fnexx("season", "new", "2027", "--seed", 1))
    with running_app(Path.cwd()) as app:
        app.enter()
        for number in range(1, ROUNDS + 1):
            app.fetch("/seasons/1/print/sheet", round=number)
            board = f"/seasons/1/round-{number}/board"
            screen = json.loads(app.fetch(f"{board}/screen"))["screen"]
            while screen["can"]["play"]:
                reply = app.fetch(f"{board}/acts", version=screen["version"], act="turn")
                screen = json.loads(reply)["screen"]
            for page in EVERYDAY:
                app.fetch(f"/seasons/1{page.replace('17', str(number))}")
        for export in ("standings", "report"):
            app.fetch(f"/seasons/1/print/{export}", paper="a4")
        app.fetch("/quit", seen="")
        return megabytes(os.wait4(app.process.pid, 0)[2])


def main() -> None:
    report = Report()
    with scratch_folder():
        report.at_most("the server's peak memory over a season", memory_after_a_season(), 250, "MB")
    with scratch_folder():
        time_pages(report)
    report.finish()


if __name__ == "__main__":
    main()

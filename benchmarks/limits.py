"""Every command, page and export on a league at the limits, in 1 GB of address space.

Usage: python benchmarks/limits.py [LEAGUE]

LEAGUE is one that big_league.py made, and is left as it is. Needs Linux, and some five minutes.
"""

import json
import os
import resource
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from big_league import ROUNDS, build
from measure import Report, fnexx, megabytes, scratch_folder

from fnexx.common import limits

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))
from app_process import running_app

CAP = 10**9
LEAGUE = Path("seasons", "fnexx.db")
COMMANDS = (
    *("status", "standings", "standings teams --after 90", "results 90", "log 90", "season list"),
    *("records", "records head-to-head", "records streaks", "records hall-of-fame"),
    *("list calendar", "verify", "backup", "export roster -o roster.xlsx", "import roster.xlsx"),
    *("export records", "export sheet", "export sheet --round all", "export standings -o a.csv"),
    *("export standings", "export report", "export report --round 90"),
    *("export counters", "export blog", "export blog --season-review"),
    *("offseason 2028 --seed 1", "race", "odds --runs 2 --jobs 1", "season delete 2027 --yes"),
    *("undo", "merge engines Fulmine DMW", "restore --yes"),
    *("season new imported --from 2027", "import results.csv"),
)
SEASON = "/seasons/1"
PAGES = (
    *("", "/results", "/standings", "/records", "/round-90", "/round-90/log", "/round-90/result"),
    *("/round-90/penalties", "/roster/drivers", "/roster/calendar", "/print", "/winter"),
)
EXPORTS: tuple[tuple[str, dict[str, object]], ...] = (
    ("standings", {"ending": ".xlsx"}),
    ("sheet", {"round": "all"}),
    ("report", {"ending": ".html"}),
    ("records", {"ending": ".xlsx"}),
)


def hold_commands(report: Report) -> None:
    rounds, cars = range(1, ROUNDS + 1), range(1, limits.ENTRIES + 1)
    lines = (f"{number},Driver {car},{car}\n" for number in rounds for car in cars)
    Path("results.csv").write_text("round,driver,position\n" + "".join(lines))
    for line in COMMANDS:
        process = subprocess.Popen(fnexx(*shlex.split(line)), stdout=subprocess.DEVNULL)
        _pid, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        report.missed += process.returncode != 0
        outcome = "FAILED" if process.returncode else f"{usage.ru_utime + usage.ru_stime:.0f} s CPU"
        report.at_most(f"{line} ({outcome})", megabytes(usage), 600, "MB")


def hold_app(report: Report) -> None:
    """One server does it all, so what it keeps counts too. An error of its own raises."""
    with running_app(Path.cwd()) as app:
        app.enter()
        for page in (*(SEASON + page for page in PAGES), "/seasons", "/careers", "/safety"):
            report.at_most(f"the page {page}", len(app.fetch(page).encode()) / 1e6, 10, "MB")
        for export, form in EXPORTS:
            reply = json.loads(app.fetch(f"{SEASON}/print/{export}", seen="", **form))
            assert "download" in reply, reply
        for act in ("/safety/verify", "/safety/copy", "/undo", "/redo", "/quit"):
            assert "refused" not in json.loads(app.fetch(act, seen=""))
        usage = os.wait4(app.process.pid, 0)[2]
        seconds = usage.ru_utime + usage.ru_stime
        report.at_most(
            f"the app, with its exports ({seconds:.0f} s CPU)", megabytes(usage), 600, "MB"
        )


def main() -> None:
    report, given = Report(), [Path(path).absolute() for path in sys.argv[1:]]
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))  # every process inherits it
    with scratch_folder():
        if not given:
            build(Path("big.db"))
        LEAGUE.parent.mkdir()
        for hold in (hold_app, hold_commands):
            shutil.copy(given[0] if given else "big.db", LEAGUE)
            hold(report)
    report.finish()


if __name__ == "__main__":
    main()

"""Check `fnexx import` against files that were not made for it, through the real command.

Usage: python scripts/check_outside_data.py FOLDER

FOLDER holds rosters/ and imports/ (each with expected.json), f1db/ (real seasons) and
public-workbooks/.
"""

import csv
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from fnexx.importing.cells.opening import open_book

RULES = {
    1988: {"points.table": "9,6,4,3,2,1", "points.best_results": "11"},
    1991: {"points.table": "10,6,4,3,2,1"},
    2008: {"points.table": "10,8,6,5,4,3,2,1"},
    2019: {"points.table": "25,18,15,12,10,8,6,4,2,1", "points.fastest_lap": "1"},
}


class Mismatch(Exception):
    pass


class EmptySeason:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.said = ""
        """All that the commands have printed."""
        self.run("season", "new", "check", "--empty", "--seed", "1")

    def run(self, *args: object, exit_code: int = 0) -> str:
        command = [sys.executable, "-m", "fnexx", "--lang", "en", "--db", "league.db"]
        done = subprocess.run(
            [*command, *map(str, args)],
            cwd=self.folder,
            env=os.environ | {"FNEXX_HOME": self.folder},
            capture_output=True,
            encoding="utf-8",
        )
        self.said += done.stdout + done.stderr
        if done.returncode != exit_code or "Traceback" in done.stderr:
            raise Mismatch(f"{args[0]} exited with {done.returncode}: {done.stderr}")
        return done.stderr if exit_code else done.stdout

    def table(self, *args: object) -> list[dict[str, Any]]:
        return list(json.loads(self.run(*args, "--format", "json")))


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise Mismatch(f"{what}: found {found}, wanted {wanted}")


def check_roster(path: Path, wanted: Any, season: EmptySeason) -> None:
    if isinstance(wanted, dict):
        refusal = season.run("import", path, exit_code=1)
        unnamed = [cell for cell in wanted["refused, naming"] if f"!{cell}:" not in refusal]
        expect("cells not named", unnamed, [])
        expect("drivers", season.table("list", "drivers"), [])
        return
    season.run("import", path)
    drivers = [{key: row[key] for key in wanted[0]} for row in season.table("list", "drivers")]
    expect("drivers", drivers, wanted)
    if path.name == "whole-league.xlsx":
        season.run("season", "run")
        expect("entries of the last round", len(season.table("results", 2)), len(wanted))


def check_case(folder: Path, case: dict[str, Any], season: EmptySeason) -> None:
    """Its commands succeed, print what it `says`, and leave the rows that it `shows`."""
    for line in [*([case["start"]] if "start" in case else []), *case["run"]]:
        season.run(*(folder / it if (folder / it).is_file() else it for it in shlex.split(line)))
    said = " ".join(season.said.split())
    expect("not said", [text for text in case.get("says", []) if text not in said], [])
    for line, wanted in case.get("shows", {}).items():
        rows = season.table(*shlex.split(line))
        missing = [row for row in wanted if not any(row.items() <= it.items() for it in rows)]
        expect(f"{line}: rows, and those missing", (len(rows), missing), (len(wanted), []))


def check_championship(folder: Path, year: int, season: EmptySeason) -> None:
    for key, value in RULES[year].items():
        season.run("rules", "set", key, value)
    season.run("import", folder / f"{year}-results.csv")
    for kind in ("driver", "team"):
        ours = {row[kind]: row for row in season.table("standings", f"{kind}s")}
        with (folder / f"{year}-{kind}s.csv").open(encoding="utf-8", newline="") as file:
            official = list(csv.DictReader(file))
        points = {row[kind]: float(row["points"]) for row in official if float(row["points"])}
        expect("points", {n: row["points"] for n, row in ours.items() if row["points"]}, points)
        for row in official:
            # A full count-back may split a position that the official table shares.
            first, sharing = int(row["position"]), [r["position"] for r in official]
            places = range(first, first + sharing.count(row["position"]))
            expect(f"{row[kind]} is within {places}", ours[row[kind]]["position"] in places, True)


def check_public_workbook(path: Path, season: EmptySeason) -> None:
    filled = [sheet.name for sheet in open_book(path).sheets if sheet.rows]
    expect("any cells read", bool(filled), True)
    refusal = season.run("import", path, exit_code=1)
    expect("sheets not named", [name for name in filled if name not in refusal], [])
    expect("says what it needs", "A table needs a row of headers" in refusal, True)


def checks(folder: Path) -> Iterator[tuple[str, Callable[[EmptySeason], None]]]:
    expected = json.loads((folder / "rosters" / "expected.json").read_text(encoding="utf-8"))
    for name, wanted in expected.items():
        yield f"rosters/{name}", partial(check_roster, folder / "rosters" / name, wanted)
    cases = json.loads((folder / "imports" / "expected.json").read_text(encoding="utf-8"))
    for name, case in cases.items():
        yield f"imports/{name}", partial(check_case, folder / "imports", case)
    for year in RULES:
        yield f"f1db/{year}", partial(check_championship, folder / "f1db", year)
    for path in sorted((folder / "public-workbooks").iterdir()):
        yield f"public-workbooks/{path.name}", partial(check_public_workbook, path)


def failure(check: Callable[[EmptySeason], None]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            check(EmptySeason(scratch))
        except Mismatch as mismatch:
            return str(mismatch)
    return ""


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    named = dict(checks(Path(sys.argv[1]).resolve()))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(failure, named.values()))
    for name, reason in zip(named, failures, strict=True):
        print(f"FAILED {name}: {reason}" if reason else f"ok     {name}")
    print(f"{failures.count('')} passed, {len(failures) - failures.count('')} failed")
    sys.exit(any(failures))


if __name__ == "__main__":
    main()

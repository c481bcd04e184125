"""What a winter costs, and what 30 of them make of the sample league. It takes some minutes.

Usage: python benchmarks/off_season.py
"""

import json
import shutil
import subprocess

from measure import Report, compare, fnexx, run, scratch_folder

LONG_RUN = fnexx("balance", "--seasons", 30, "--runs", 10, "--seed", 1, "--format", "json")


def main() -> None:
    report = Report()
    with scratch_folder():
        run(fnexx("season", "new", "2027", "--seed", 1))
        run(fnexx("season", "run"))
        ratio, _cost = compare(
            fnexx("--db", "winter.db", "offseason", "2028", "--seed", 1),
            fnexx("status"),
            before=lambda: shutil.copy("seasons/fnexx.db", "winter.db"),
        )
        report.at_most("an automatic winter, against `status`", ratio, 2)

        found = json.loads(subprocess.run(LONG_RUN, capture_output=True, check=True).stdout)
        drift = max(abs(mean - found["strength_at_start"]) for mean in found["strength_by_season"])
        report.at_most("driver + chassis + engine, furthest from its start", drift, 1, "")
        report.at_most("longest run of teams' titles, median", found["longest_title_run"], 5, "")
        report.at_least("seasons in a career, median", found["career"], 7, "")
        report.at_most("the same", found["career"], 13, "")
        print(json.dumps(found))
    report.finish()


if __name__ == "__main__":
    main()

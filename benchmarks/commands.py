"""The everyday commands against the cost of loading their libraries.

Usage: python benchmarks/commands.py
"""

import shutil

from measure import Report, compare, fnexx, python, run, scratch_folder

LIBRARIES = python("import click, sqlmodel, tabulate")


def main() -> None:
    report = Report()
    with scratch_folder():
        ratio, _cost = compare(fnexx("--help"), python("import click"), repeats=15)
        report.at_most("--help, against importing click", ratio, 2)

        run(fnexx("--db", "new.db", "season", "new", "2027", "--seed", 1))
        ratio, cost = compare(
            fnexx("--db", "run.db", "season", "run"),
            LIBRARIES,
            before=lambda: shutil.copy("new.db", "run.db"),
        )
        report.at_most("season run, against importing click, sqlmodel and tabulate", ratio, 4)
        report.at_most("season run, peak memory", cost.megabytes, 250, "MB")

        for line in ("list drivers", "standings"):
            ratio, _cost = compare(fnexx("--db", "run.db", *line.split()), LIBRARIES)
            report.at_most(f"{line}, against the same", ratio, 1.6)
    report.finish()


if __name__ == "__main__":
    main()

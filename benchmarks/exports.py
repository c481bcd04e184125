"""A full season's standings workbook, against the time that the base libraries take to load.

Usage: python benchmarks/exports.py
"""

from measure import Report, compare, fnexx, python, run, scratch_folder


def main() -> None:
    report = Report()
    with scratch_folder():
        run(fnexx("season", "new", "2027", "--seed", 1))
        run(fnexx("season", "run"))
        baseline = python("import sqlmodel, pandas, openpyxl")
        ratio, cost = compare(fnexx("export", "standings"), baseline)
    report.at_most("export standings / importing sqlmodel, pandas, openpyxl", ratio, 3)
    report.at_most("export standings: peak memory", cost.megabytes, 300, "MB")
    report.finish()


if __name__ == "__main__":
    main()

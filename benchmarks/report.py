"""The size of a whole season's page, and the time to write it."""

from pathlib import Path

from measure import Report, compare, fnexx, python, run, scratch_folder


def main() -> None:
    report = Report()
    with scratch_folder():
        run(fnexx("season", "new", "2027", "--seed", 1))
        run(fnexx("season", "run"))
        page = Path("season.html")
        ratio, _cost = compare(
            fnexx("export", "report", "-o", page), python("import sqlmodel, pandas")
        )
        report.at_most("export report, against importing sqlmodel and pandas", ratio, 4)
        report.at_most("the sample season's page", page.stat().st_size / 1e6, 3, "MB")
    report.finish()


if __name__ == "__main__":
    main()

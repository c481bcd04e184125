"""The size of a whole season's page, the time to write it, and how that grows with the rounds."""

import resource
from pathlib import Path

from big_league import ROUNDS, build
from measure import Report, compare, fnexx, python, run, scratch_folder

PAGE = Path("season.html")


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def at_the_limits(rounds: int) -> tuple[float, float]:
    """The CPU seconds and the megabytes of memory that 200 cars' page takes."""
    league = Path(f"{rounds}.db")
    build(league, rounds)
    before = cpu_seconds()
    cost = run(fnexx("--db", league, "export", "report", "-o", PAGE))
    assert "too large for one page" not in PAGE.read_text(encoding="utf-8")
    return cpu_seconds() - before, cost.megabytes


def main() -> None:
    report = Report()
    with scratch_folder():
        run(fnexx("season", "new", "2027", "--seed", 1))
        run(fnexx("season", "run"))
        ratio, _cost = compare(
            fnexx("export", "report", "-o", PAGE), python("import sqlmodel, pandas")
        )
        report.at_most("export report, against importing sqlmodel and pandas", ratio, 4)
        report.at_most("the sample season's page", PAGE.stat().st_size / 1e6, 3, "MB")

        short, _megabytes = at_the_limits(ROUNDS // 10)
        long, megabytes = at_the_limits(ROUNDS)
        report.at_most(f"CPU for 200 cars over {ROUNDS} rounds, against a tenth", long / short, 12)
        report.at_most("its memory", megabytes, 600, "MB")
    report.finish()


if __name__ == "__main__":
    main()

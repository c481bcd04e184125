"""How `odds`, `strategy` and `balance` scale: their defaults, a second core, and more runs.

Usage: python benchmarks/simulation.py
"""

from measure import Command, Report, compare, fnexx, run, scratch_folder

DEFAULTS = (["odds"], ["odds", "--race"], ["strategy", "Chapman"], ["balance"])


def title_odds(runs: int, jobs: int) -> Command:
    return fnexx("odds", "--seed", 1, "--runs", runs, "--jobs", jobs)


def main() -> None:
    report = Report()
    with scratch_folder():
        run(fnexx("season", "new", "Sample", "--seed", 1))
        for words in DEFAULTS:
            seconds = run(fnexx(*words, "--jobs", 2)).seconds
            report.at_most(f"`{' '.join(words)}` by default, on two cores", seconds, 10, "s")

        speed_up, long = compare(title_odds(3000, jobs=1), title_odds(3000, jobs=2), repeats=3)
        report.at_least("two jobs, against one", speed_up, 1.7)
        report.at_most("memory of 3,000 seasons", long.megabytes, 200, "MB")
        growth = long.megabytes / run(title_odds(300, jobs=1)).megabytes
        report.at_most("memory of ten times the runs", growth, 1.1)
    report.finish()


if __name__ == "__main__":
    main()

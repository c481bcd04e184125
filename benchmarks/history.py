"""A league of a hundred seasons against a league of one.

Usage: python benchmarks/history.py
"""

from pathlib import Path

from measure import Report, compare, fnexx, scratch_folder

from fnexx.api import open_league

SEASONS = 100


def build(path: str, seasons: int) -> None:
    """Whole seasons, the last of which has one round left to race."""
    league = open_league(path, create=True)
    for year in range(2000, 2000 + seasons):
        league.new_season(str(year), seed=year)
        league.run_season(until=17 if year == 1999 + seasons else None)


def main() -> None:
    report = Report()
    with scratch_folder():
        build("one.db", 1)
        build("many.db", SEASONS)
        size = Path("many.db").stat().st_size / 1e6 / SEASONS
        report.at_most("the file, for each season", size, 2, "MB")

        standings = fnexx("--db", "many.db", "standings")
        ratio, _cost = compare(standings, fnexx("--db", "one.db", "standings"))
        report.at_most(f"standings, {SEASONS} seasons against one", ratio, 1.3)
        ratio, _cost = compare(fnexx("--db", "many.db", "records"), standings)
        report.at_most(f"records, against standings, {SEASONS} seasons", ratio, 2)

        ratio, _cost = compare(
            fnexx("--db", "many.db", "race"),
            fnexx("--db", "one.db", "race"),
            repeats=21,  # the margin is thin, so it takes more runs to tell
            before=take_back_the_last_race,
        )
        report.at_most(f"race, {SEASONS} seasons against one", ratio, 1.3)
    report.finish()


def take_back_the_last_race() -> None:
    for path in ("one.db", "many.db"):
        league = open_league(path)
        if league.seasons()[-1]["played"] == 18:
            league.undo()


if __name__ == "__main__":
    main()

"""What recombining rounds does for the title's odds, and whether their intervals are honest.

Usage: python benchmarks/odds.py

One long run is simulated, and many runs of the default length are drawn from it. The long run is
then the truth that they estimate. Later states of the season use the same races.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
from measure import Report, fnexx, run, scratch_folder

from fnexx.common.parallel import map_chunks
from fnexx.league import forecasts
from fnexx.league.league import DEFAULT_PATH, League
from fnexx.league.simulations import Recombined, Runs
from fnexx.season.fixtures import play_stretches
from fnexx.season.odds import TitleOdds
from fnexx.season.recombination import Pool, Reals
from fnexx.season.standings import standings

LONG_RUN, DRAWS = 3400, 300
FAVOURITE, OUTSIDER = 0.1, 0.001
"""The least chance of each."""

Records = Sequence[bytes | bytearray]


def long_run(odds: TitleOdds) -> Records:
    work = partial(play_stretches, odds.stretches, 1, [0] * len(odds.stretches))
    parts = map_chunks(work, LONG_RUN, 10)
    return [b"".join(pieces) for pieces in zip(*parts, strict=True)]


def seconds_a_run(odds: TitleOdds, runs: int) -> float:
    began = time.process_time()
    play_stretches(odds.stretches, 2, [0] * len(odds.stretches), range(runs))
    return (time.process_time() - began) / runs


def after(odds: TitleOdds, rounds: int) -> TitleOdds:
    results = [race for it in odds.stretches[:rounds] for race in it.play(3, 0, {})]
    entrants = [row.id for row in odds.fight.table]
    table = standings(odds.championship, results, odds.fight.system, entrants)
    fight = replace(odds.fight, table=table, ahead=odds.fight.ahead[rounds:])
    return TitleOdds(fight, odds.stretches[rounds:])


def recombined(odds: TitleOdds, records: Records, runs: int, seed: int) -> Reals:
    """The chances, and their lower and upper bounds, in the order of the table."""
    simulation = Recombined(odds, Runs(runs, seed, 1))
    simulation.take(runs, [bytearray(it) for it in records])
    titles = {row.standing.id: row.title for row in odds.chances(simulation.found())}
    return np.array([titles[row.id] for row in odds.fight.table]).T


def plain(odds: TitleOdds, records: Records) -> Reals:
    """Each row's chance from the long run's seasons, each scored as it was played."""
    as_played = np.tile(np.arange(LONG_RUN), (len(records), 1))
    return np.array(Pool(odds, records, LONG_RUN).titles(as_played).mean(axis=0))


def draws(records: Records, runs: int) -> Iterator[Records]:
    """Of whole runs, so that what ties a run's rounds together is drawn with them."""
    random = Random(1)
    tables = [np.frombuffer(it, np.uint8).reshape(LONG_RUN, -1) for it in records]
    for _draw in range(DRAWS):
        drawn = random.choices(range(LONG_RUN), k=runs)
        yield [table[drawn].tobytes() for table in tables]


def check(report: Report, name: str, odds: TitleOdds, records: Records, runs: int) -> None:
    truth = recombined(odds, records, LONG_RUN, 0)[0]
    began = time.process_time()
    found = [recombined(odds, it, runs, n) for n, it in enumerate(draws(records, runs))]
    recombining = (time.process_time() - began) / DRAWS
    chances, lows, highs = np.array(found).transpose(1, 0, 2)
    # The plain method spends the time of recombining on more runs, and is given its scoring free.
    plain_runs = runs + recombining / seconds_a_run(odds, 10)
    errors, plain_errors = ((chances - truth) ** 2).mean(axis=0), truth * (1 - truth) / plain_runs
    covered = ((lows <= truth) & (truth <= highs)).mean(axis=0)

    print(f"{name}, {runs} runs: recombining takes {1000 * recombining:.0f} ms")
    groups = {
        "favourites": truth >= FAVOURITE,
        "outsiders": (truth >= OUTSIDER) & (truth < FAVOURITE),
    }
    is_whole = not any(row.scores for row in odds.fight.table)
    for group, rows in groups.items():
        if rows.any():
            ratio, target = errors[rows].sum() / plain_errors[rows].sum(), 0.6 if is_whole else 1
            report.at_most(f"  variance of {rows.sum()} {group}, for the same CPU", ratio, target)
    report.at_least("  coverage of the worst covered", 100 * covered.min(), 90, "%")
    gaps = np.abs(plain(odds, records) - truth) / np.sqrt(truth * (1 - truth) / LONG_RUN + 1e-12)
    what = "  the long run unmixed: a favourite's gap, in standard errors"
    report.at_most(what, gaps[groups["favourites"]].max(), 3, "")


def main() -> None:
    with scratch_folder():
        run(fnexx("season", "new", "Sample", "--seed", 1))
        with League(DEFAULT_PATH).reading() as season:
            drivers = forecasts.title_odds(season, "drivers")
            teams = forecasts.title_odds(season, "teams")
    report, records, runs = Report(), long_run(drivers), forecasts.runs_for(drivers).total
    check(report, "drivers", drivers, records, runs)
    check(report, "drivers", drivers, records, 20)
    check(report, "teams", teams, records, runs)
    for rounds in (9, 15):
        check(
            report, f"drivers after round {rounds}", after(drivers, rounds), records[rounds:], runs
        )
    report.finish()


if __name__ == "__main__":
    main()

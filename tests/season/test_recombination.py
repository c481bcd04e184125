from random import Random
from statistics import mean, pvariance

import numpy as np
import pytest

from fnexx.race.rules.sprint import sprint_setup
from fnexx.race.state import Race
from fnexx.season.fixtures import Fixture, Stretch
from fnexx.season.odds import TitleOdds
from fnexx.season.recombination import MILLIONTHS, Pool
from fnexx.season.results import Placing, RoundResult, Sanction, race_factor
from fnexx.season.standings import standings
from fnexx.season.title import Ahead, TitleFight
from tests.support.racing import make_setup

TEAMS = [0, 0, 0, 1, 1, 2]
SETTINGS = {
    "points.table": ["0", "1", "1,1,1", "3,2,1", "0.3,0.2,0.1", "25,18,15,12,10,8,6"],
    "points.sprint": ["1", "0.1,0.1"],
    "points.pole": [0, 0, 1, 0.1],
    "points.fastest_lap": [0, 0, 1, 0.3333333],
    "points.team_cars": [0, 1, 2],
    "points.team_drops": ["always", "never", "best-car"],
}
DROPS = [{}, *({"points.best_results": n} for n in (1, 3, 9))]
DROPS += [{"points.best_of": parts} for parts in ("1/2,2/3", "2/3", "1/1,1/4,1/9")]


def any_result(random, fixture, most_finishers, drivers=range(6)):
    """Retirements are common, so that count-back has lists of every length to compare."""
    order, finishers = random.sample(drivers, len(drivers)), random.randint(0, most_finishers)
    pole, fastest = random.choice(order), random.choice([*order, None])
    placings = [
        Placing(it, TEAMS[it % 6], n, "finished", 1 + (it != pole), it == fastest)
        for n, it in enumerate(order, 1)
    ]
    placings[finishers:] = [
        p._replace(position=None, status="retired") for p in placings[finishers:]
    ]
    return RoundResult(fixture.round, placings, fixture.factor, (), fixture.sprint)


def any_season(random, championship, most_finishers):
    rules = {key: random.choice(values) for key, values in SETTINGS.items()} | random.choice(DROPS)
    setup, rounds = make_setup([15] * 6, rules, TEAMS), []
    factors = random.choice([[1], [1, 0], [1, 0, 0.5, 2, 1 / 3]])
    for number in range(1, 7):
        factor = random.choice(factors)
        sprint = Fixture(number, Race.new(sprint_setup(setup)), race_factor(factor, True))
        rounds.append([Fixture(number, Race.new(setup), factor), *[sprint] * random.randint(0, 1)])
    played = random.randint(0, 6)
    past = [
        any_result(random, it, most_finishers, range(7))
        for races in rounds[:played]
        for it in races
    ]
    for action in ("deduct", "award") if past else ():
        amount = random.choice([0, 1, 1, 0.1, 50])
        ruling = Sanction(action, random.randrange(7), random.randrange(3), amount, "")
        past.append(RoundResult(1, (), sanctions=[ruling]))
    entrants = range(6 if championship == "drivers" else 3)
    table = standings(championship, past, setup.rules.points, entrants)
    fight = TitleFight(championship, table, [], setup.rules.points)
    return TitleOdds(fight, [Stretch("", races) for races in rounds[played:]]), past


def pool_of(odds, results, runs):
    """`results` go by stretch, then by run, then by race."""
    records = [
        b"".join(
            fixture.record(result.placings)
            for races in by_run
            for fixture, result in zip(stretch.fixtures, races, strict=True)
        )
        for stretch, by_run in zip(odds.stretches, results, strict=True)
    ]
    return Pool(odds, records, runs)


@pytest.mark.parametrize("championship", ["drivers", "teams"])
def test_any_mixture_of_runs_scores_exactly_as_the_standings_do(championship):
    random, runs, counted_back, shared = Random(1), 8, 0, 0
    for most_finishers in [0, 1, 2, 6, 6] * 20:
        odds, past = any_season(random, championship, most_finishers)
        ids = [row.id for row in odds.fight.table]
        results = [
            [
                [any_result(random, it, most_finishers) for it in stretch.fixtures]
                for _run in range(runs)
            ]
            for stretch in odds.stretches
        ]
        picks = np.array([random.choices(range(runs), k=runs) for _ in results], int)
        picks = picks.reshape(-1, runs)
        pool = pool_of(odds, results, runs)
        points, shares = pool.points(picks), pool.titles(picks)
        for season, picked in enumerate(picks.T):
            ahead = [race for n, run in enumerate(picked) for race in results[n][run]]
            final = standings(championship, past + ahead, odds.fight.system, ids)
            champions = sum(row.position == 1 for row in final)
            assert {row.id: (row.points, (row.position == 1) / champions) for row in final} == {
                key: (points[season, n] / MILLIONTHS, shares[season, n])
                for n, key in enumerate(ids)
            }
            counted_back += champions == 1 and final[0].points == final[1].points
            shared += champions > 1
    assert counted_back > 10 and shared > 0


def coin_toss_odds(rounds, lead=0):
    """Two drivers, of whom each round's winner gets a point."""
    setup = make_setup([15, 15], {"points.table": "1"})
    head_start = [RoundResult(0, (), sanctions=[Sanction("award", 0, None, lead, "")])]
    table = standings("drivers", head_start, setup.rules.points, [0, 1])
    numbers = range(1, rounds + 1)
    fight = TitleFight("drivers", table, [Ahead(n, 1) for n in numbers], setup.rules.points)
    return TitleOdds(fight, [Stretch("", [Fixture(n, Race.new(setup))]) for n in numbers])


def outsiders_chance(odds, runs, random):
    outcomes = [bytes([1, 2, 0, 0]), bytes([2, 1, 0, 0])]
    records = [b"".join(random.choices(outcomes, k=runs)) for _stretch in odds.stretches]
    rows = odds.chances(Pool(odds, records, runs).figures(random))
    return next(row.title for row in rows if row.standing.id == 1)


def test_the_interval_is_as_wide_as_the_luck_of_the_races_makes_it():
    odds, random, runs = coin_toss_odds(rounds=7, lead=4), Random(1), 50
    exact = 8 / 128  # of six wins or seven
    found = [outsiders_chance(odds, runs, random) for _ in range(100)]
    variance = pvariance([it.value for it in found], exact)
    assert variance < 0.4 * exact * (1 - exact) / runs
    assert mean(it.low <= exact <= it.high for it in found) >= 0.9
    assert mean(it.margin for it in found) == pytest.approx(1.96 * variance**0.5, rel=0.25)


@pytest.mark.parametrize("runs", [1, 2, 30])
def test_only_what_is_settled_is_certain(runs):
    assert outsiders_chance(coin_toss_odds(20, lead=21), runs, Random(1)) == (0, 0, 0)
    assert outsiders_chance(coin_toss_odds(20, lead=-21), runs, Random(1)) == (1, 1, 1)
    unseen = outsiders_chance(coin_toss_odds(20, lead=19), runs, Random(1))
    assert unseen.value == 0
    assert unseen.high > 3 / (4 + 20 * runs)

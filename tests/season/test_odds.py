from random import Random
from statistics import mean

import pytest

from fnexx.league.forecasts import simulate
from fnexx.league.simulations import Runs
from fnexx.race import chances
from fnexx.race.autopilot.plans import TyrePlan
from fnexx.race.autopilot.simulation import Simulator
from fnexx.race.state import Race
from fnexx.race.weekend import Weekend
from fnexx.season.fixtures import Fixture, Stretch
from fnexx.season.odds import RaceOdds, TitleOdds
from fnexx.season.results import Placing, RoundResult, Sanction
from fnexx.season.sampling import Sample, sample
from fnexx.season.standings import standings
from fnexx.season.strategy import Strategy
from fnexx.season.title import Ahead, TitleFight
from tests.support.racing import DRY, make_setup, race_at

# No luck can part these cars: 0 takes pole, the fastest lap and the win, and 1 is second.
CALM = DRY | {"checks.trouble_double": 0, "checks.flying_lap_double": 0}
CALM |= {"qualifying.failed_face": 0, "points.table": "10,6,4"}
PROCESSION = [60, 30]


def finish(number, *drivers, sanctions=()):
    placings = [Placing(driver, driver, n, "finished") for n, driver in enumerate(drivers, 1)]
    return RoundResult(number, placings, sanctions=sanctions)


def title_odds(results, rules=None, factors=(1,)):
    """Each driver's chance and final points, if the rounds left are processions."""
    setup = make_setup(PROCESSION, CALM | (rules or {}), turns=2)
    system = setup.rules.points
    ahead = [Ahead(number, factor) for number, factor in enumerate(factors, len(results) + 1)]
    table = standings("drivers", results, system, [0, 1])
    fixtures = [Fixture(number, Race.new(setup), factor) for number, factor, *_ in ahead]
    fight = TitleFight("drivers", table, ahead, system)
    odds = TitleOdds(fight, [Stretch(str(it.round), [it]) for it in fixtures])
    rows = odds.chances(simulate(odds, Runs(5, 1, 1)))
    return {row.standing.id: (row.title.value, row.points.value) for row in rows}


def test_a_tied_title_is_shared():
    assert title_odds([finish(1, 1, 0)]) == {0: (0.5, 16), 1: (0.5, 16)}


def test_count_back_settles_a_tie_on_points():
    results = [finish(1, 1, 0), finish(2, 1, 0, sanctions=[Sanction("deduct", 1, None, 4, "")])]
    assert title_odds(results) == {1: (1, 22), 0: (0, 22)}


@pytest.mark.parametrize("bonus", ["points.pole", "points.fastest_lap"])
def test_bonuses_count(bonus):
    assert title_odds([finish(1, 1, 0)], {bonus: 1}) == {0: (1, 17), 1: (0, 16)}


def test_dropped_scores_and_points_factors_count():
    results = [finish(1, 1), finish(2, 1)]
    assert title_odds(results, factors=[2.5])[1] == (1, 35)
    assert title_odds(results, {"points.best_results": 1}, [2.5]) == {0: (1, 25), 1: (0, 15)}


def test_a_driver_who_no_longer_races_can_still_be_champion():
    assert title_odds([finish(1, 7), finish(2, 7)]) == {7: (1, 20), 0: (0, 10), 1: (0, 6)}


def test_an_earlier_grid_sets_the_running_order_that_settles_ties():
    rules = CALM | {"qualifying.dice": 1, "qualifying.attempts": 1}
    fixture = Fixture(2, Race.new(make_setup([15, 15], rules, turns=1)))
    opening = [Placing(car, car, None, "retired", grid=car + 1) for car in (0, 1)]

    class SameDice(Random):
        def random(self):
            return 0.5

    def pole(played):
        return next(p.driver_id for p in fixture.play(SameDice(), played) if p.grid == 1)

    assert (pole({}), pole({1: opening})) == (0, 1)


def test_a_team_wins_with_either_car_and_scores_with_both():
    setup = make_setup([90, 60, 30], CALM, teams=[0, 1, 0], turns=2)
    odds = RaceOdds("teams", Fixture(1, Race.new(setup), 0.5), setup.rules.points)
    rows = odds.chances(sample(odds, 1, range(5)))
    assert [(r.id, r.win.value, r.podium.value, r.points.value) for r in rows] == [
        (0, 1, 1, 7),
        (1, 0, 1, 3),
    ]


def test_outcomes_given_about_30_percent_happen_that_often():
    setup = make_setup([17, 17, 16, 16, 15, 14], turns=6)
    given, happened = [], []
    for seed in range(250):
        weekend = Weekend(setup, seed, 1)
        while weekend.turn < 1 + seed % 4:
            weekend.answer()
        odds = RaceOdds("drivers", Fixture(1, weekend.turn_start), setup.rules.points)
        rows = odds.chances(sample(odds, seed, range(50)))
        weekend.run_to_flag()
        positions = {line.car: line.position or 99 for line in weekend.classification}
        for row in rows:
            for chance, worst in ((row.win.value, 1), (row.podium.value, 3)):
                if 0.2 <= chance <= 0.4:
                    given.append(chance)
                    happened.append(positions[row.id] <= worst)
    assert len(given) > 400
    assert mean(happened) == pytest.approx(mean(given), abs=0.05)


def frequency(start, happens, runs):
    simulator, random = Simulator(start.setup), Random(1)
    return mean(happens(simulator.play(random, start)) for _ in range(runs))


def test_simulated_battles_pass_as_often_as_they_should():
    start = race_at([2, 1], [15, 24], turns=2)
    exact = chances.challenge_chances(start.setup.rules, 9, 0).gain
    assert frequency(start, lambda race: race.overtakes, 4000) == pytest.approx(exact, abs=0.015)


def test_simulated_starts_gain_as_often_as_they_should():
    start = race_at([1], [20], turn=1, turns=1)
    exact = chances.start_chances(start.setup.rules, 20).great
    seen = frequency(start, lambda race: race.cars[0].square == 3, 4000)
    assert seen == pytest.approx(exact, abs=0.015)


def test_simulated_attempts_fail_as_often_as_they_should():
    setup = make_setup([15] * 50, {"qualifying.attempts": 10, "qualifying.grid_size": 1}, turns=1)
    start = Race.new(setup)
    failed = frequency(start, lambda race: sum(q.attempts.count(None) for q in race.grid), 200)
    assert failed / 500 == pytest.approx(1 / 216, rel=0.15)


def test_a_difference_must_be_clearer_among_many_comparisons():
    found = Sample()
    for value in [1.25, -0.75] * 50:  # 2.5 standard errors from zero
        found.add({"difference": value})
    assert found.exceeds_noise("difference", among=1)
    assert not found.exceeds_noise("difference", among=20)


def test_equal_plans_are_told_apart_in_about_one_table_of_twenty():
    setup, plans, random = make_setup([15]), range(7), Random(1)
    alike = [TyrePlan("fine", "soft")] * len(plans)
    study = Strategy(Fixture(1, Race.new(setup)), setup.rules.points, 0, alike, {})
    false_claims = 0
    for _table in range(300):
        found = Sample()
        for _run in range(40):
            points = [random.random() for _plan in plans]
            found.add({(n, what): points[n] for n in plans for what in ("points", "win", "podium")})
            found.add({(a, "against", b): points[a] - points[b] for a in plans for b in plans})
        false_claims += not all(line.is_within_noise for line in study.ranked(found))
    assert false_claims / 300 == pytest.approx(0.05, abs=0.03)

import pickle
from math import sqrt
from random import Random
from statistics import correlation, mean, stdev

import pytest

from fnexx.league.rulesets import default_rules
from fnexx.race import chances
from fnexx.race.autopilot.driver import AutoDriver, SimpleDriver
from fnexx.race.autopilot.simulation import Simulator, tally
from fnexx.race.dice import every_roll
from fnexx.race.rules.turns import classification
from fnexx.race.weekend import Weekend
from tests.support.racing import DRY, kinds, order, play, race_at, rewind_to_turn, trial_setup


class RecordedDice(Random):
    """Draws that give the dice of a recorded race."""

    def __init__(self, answers):
        self.rolls = iter([answer.value for answer in answers if isinstance(answer.value, tuple)])

    def random(self):
        dice = next(self.rolls)
        return (every_roll(len(dice)).index(dice) + 0.5) / 6 ** len(dice)


def recorded(seed):
    rules = {
        "lapping.enabled": seed % 2,
        "qualifying.format": ["two-attempts", "knockout"][seed % 2],
    }
    weekend = Weekend(trial_setup(rules, km=4 + seed % 3, rain=3), seed, 1)
    weekend.run_to_flag()
    return weekend


@pytest.mark.parametrize("seed", range(12))
def test_simulation_and_recorded_play_agree_on_the_same_dice(seed):
    weekend = recorded(seed)
    race = Simulator(weekend.setup).play(RecordedDice(weekend.answers))
    assert classification(race) == weekend.classification
    assert race.squares() == weekend.state.squares()
    retirements, *counts = tally(race)
    assert [retirements.total(), *counts] == [
        len(kinds(weekend, kind))
        for kind in ("retirement", "safety_car", "pile_up", "overtake", "pit_stop")
    ]


@pytest.mark.parametrize("turn", [1, 2, 14])
def test_a_simulation_can_take_over_mid_race(turn):
    weekend = recorded(4)
    result, later = weekend.classification, [a for a in weekend.answers if a.turn >= turn]
    rewind_to_turn(weekend, turn)
    start = pickle.loads(pickle.dumps(weekend.turn_start))
    before = start.to_mapping()
    assert classification(Simulator(weekend.setup).play(RecordedDice(later), start)) == result
    assert start.to_mapping() == before


def grid_correlation(race):
    places = [race.cars[line.car].place for line in race.grid if race.cars[line.car].running]
    return correlation(range(len(places)), places)


@pytest.mark.parametrize("driver", [SimpleDriver, AutoDriver])
def test_the_trial_field_lands_in_the_bands(driver):
    setup, random = trial_setup(DRY), Random(1)
    simulator = Simulator(setup, dict.fromkeys(range(26), driver(setup)))
    races = [simulator.play(random) for _ in range(200)]
    assert 4 <= mean(len(race.retired) for race in races) <= 9
    assert 0.7 <= mean(race.safety_cars for race in races) <= 2
    assert 0.25 <= mean(race.pile_ups for race in races) <= 0.7
    assert 0.7 <= mean(race.order[0].index < 6 for race in races) <= 0.97
    assert 0.5 <= mean(map(grid_correlation, races)) <= 0.85


def test_the_automatic_driver_outscores_the_simple_one():
    setup, random = trial_setup(rain=2), Random(1)
    simple, table = SimpleDriver(setup), setup.rules.points.table
    halves = [Simulator(setup, dict.fromkeys(range(half, 26, 2), simple)) for half in (0, 1)]

    def advantage(half):
        scorers = zip(halves[half].play(random).order, table, strict=False)
        return sum(-points if car.index % 2 == half else points for car, points in scorers)

    leads = [advantage(0) + advantage(1) for _ in range(300)]
    assert mean(leads) > 3 * stdev(leads) / sqrt(len(leads))


def test_battle_chances_are_the_share_of_all_replies():
    def result(defence):
        race = race_at([2, 1], [19, 18], rules={"trouble.1-6.amount": 0})
        accident = ["1 blame 1", "1 accident 6 6"] * (defence == (1, 1))
        play(race, "1 challenge 4 5", "0 defence {} {}".format(*defence), *accident)
        return order(race)

    passes = [result(defence) for defence in every_roll(2)].count([1, 0])
    assert passes == 20  # the 21 replies of 7 or less, but for double 1
    assert chances.battle_chances(default_rules(), 27 - 19) == (20 / 36, 1 / 36, 1 / 36)


def test_challenge_chances():
    odds = chances.challenge_chances(default_rules(), 0, 3)
    # 310 of 1,296 pairs differ by 3 or more; double 6 gains without a reply in 6 more.
    assert odds[:4] == pytest.approx((316 / 1296, 0, 1 / 36, 0))
    assert chances.challenge_chances(default_rules(), 30, 0).gain == pytest.approx(
        1 / 36 + (34 / 36) ** 2
    )


def test_start_and_qualifying_chances():
    odds = chances.start_chances(default_rules(), 20)
    assert [chance * 36 for chance in odds] == pytest.approx([5, 24, 5, 1, 1])
    assert chances.attempt_chance(default_rules(), 20, 0) == 215 / 216

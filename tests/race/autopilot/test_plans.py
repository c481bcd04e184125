from random import Random

import pytest

from fnexx.race.autopilot.plans import PlannedDriver, Planner, Stop, TyrePlan
from fnexx.race.autopilot.simulation import Simulator
from fnexx.race.rules.weather import set_weather
from fnexx.race.state import Race
from tests.support.racing import DRY, VACHERON, YOKOSUKA, make_setup, race_at, trial_setup

CALM = DRY | {"checks.trouble_double": 0}
ONE_STOP = TyrePlan("fine", "soft", (Stop(13, "hard"),))


def plans_for(race, busy=(), weather="fine"):
    return Planner(race, race.cars[0], weather, busy).plausible()


def stop_turns(plans):
    return {stop.turn for plan in plans for stop in plan.stops}


def mid_race(turn, age):
    race = race_at([1], turn=turn, makers=[YOKOSUKA])
    race.fit(race.cars[0], "soft", age)
    return race


def test_plans_differ_in_tyres_in_stops_and_in_timing():
    plans = plans_for(Race.new(trial_setup(cars=1)))
    assert plans[0] == TyrePlan("fine", "soft", (Stop(13, "soft"),))
    assert TyrePlan("fine", "hard") in plans
    assert stop_turns(plan for plan in plans if plan.compounds == ("soft", "soft")) == {10, 13, 16}


def test_stops_keep_to_the_pit_windows_and_off_busy_turns():
    turns = stop_turns(plans_for(Race.new(trial_setup(cars=1, km=6)), busy={12, 14}))
    assert turns and all(turn % 2 == 0 for turn in turns)
    assert not turns & {12, 14}


def test_a_long_race_gets_as_many_stops_as_it_needs():
    best = plans_for(Race.new(make_setup([15], makers=[VACHERON], turns=100)))[0]
    assert len(best.stops) >= 5


def test_a_qualified_car_starts_on_its_tyres_unless_the_weather_changes():
    race = mid_race(turn=1, age=0)
    race.on_used_tyres = [0]
    assert {plan.start for plan in plans_for(race)} == {"soft"}
    assert {plan.start for plan in plans_for(race, weather="heavy")} == {"wet"}


def test_a_burst_tyre_is_changed_at_once_whoever_else_wants_the_crew():
    race = mid_race(turn=9, age=3)
    race.cars[0].burst = True
    assert {plan.stops[0].turn for plan in plans_for(race, busy={9})} == {9}


def test_a_safety_car_offers_both_stopping_and_staying_out():
    race = mid_race(turn=9, age=8)
    race.safety_car = 1
    assert {plan.stops[0].turn == 9 for plan in plans_for(race) if plan.stops} == {True, False}


def test_a_plan_is_followed_within_the_pit_windows():
    race = Race.new(trial_setup(CALM, cars=1, km=6))
    plan = TyrePlan("fine", "hard", (Stop(4, "hard"), Stop(7, "soft")))
    driver = PlannedDriver(race, race.cars[0], plan)
    car = Simulator(race.setup, {0: driver}).play(Random(1)).cars[0]
    assert (car.stops, car.compound, car.fitted_on) == (2, "soft", 8)


@pytest.mark.parametrize(
    ("upset", "tyres"),
    [
        (lambda race: set_weather(race, "heavy"), "wet"),
        (lambda race: setattr(race.cars[0], "burst", True), "soft"),
        (lambda race: setattr(race.cars[0], "body_damage", 4), "soft"),
    ],
)
def test_a_plan_gives_way_to_the_unforeseen(upset, tyres):
    race = mid_race(turn=12, age=11)
    driver = PlannedDriver(race, race.cars[0], ONE_STOP)
    assert driver.pit(race, race.cars[0]) == 13
    upset(race)
    assert driver.pit(race, race.cars[0]) == tyres


def test_only_a_new_safety_car_brings_a_planned_stop_forward():
    race = mid_race(turn=12, age=11)
    surprised = PlannedDriver(race, race.cars[0], ONE_STOP)
    race.safety_car = race.safety_cars = 1
    assert surprised.pit(race, race.cars[0]) == "soft"
    assert PlannedDriver(race, race.cars[0], ONE_STOP).pit(race, race.cars[0]) == 13

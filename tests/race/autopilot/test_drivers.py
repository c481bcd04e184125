import pytest

from fnexx.race.autopilot.driver import AutoDriver
from fnexx.race.rules.weather import set_weather
from fnexx.race.weekend import Weekend
from tests.support.racing import DRY, VACHERON, YOKOSUKA, kinds, race_at, trial_setup

CALM = DRY | {"checks.trouble_double": 0}


def pit_choice(race, car=0):
    choice = AutoDriver(race.setup).pit(race, race.cars[car])
    return "stay" if isinstance(choice, int) else choice


def attack(race):
    ahead, car = race.order[:2]
    return AutoDriver(race.setup).attack(race, car, ahead, race.margin(car))


@pytest.mark.parametrize("margin", [0, 3])
@pytest.mark.parametrize(("value", "choice"), [(15, "challenge"), (5, "hold")])
def test_it_holds_when_a_challenge_is_hopeless(margin, value, choice):
    assert attack(race_at([11 + margin, 10], [15, value])) == choice


def test_it_takes_no_risk_for_nothing_on_the_last_turn():
    assert attack(race_at([20, 10, 1], turn=25)) == "hold"
    assert attack(race_at([11, 10, 1], turn=25)) == "challenge"


@pytest.mark.parametrize(("total", "choice"), [(24, "battle"), (18, "wait")])
def test_it_waits_after_a_poor_roll(total, choice):
    race = race_at([2, 1])
    assert AutoDriver(race.setup).battle(race, race.cars[1], race.cars[0], total) == choice


@pytest.mark.parametrize(
    ("weather", "turn", "choice"),
    [("fine", 6, "stay"), ("heavy", 6, "wet"), ("light", 9, "intermediate"), ("heavy", 24, "stay")],
)
def test_it_changes_tyres_for_rain_if_there_is_time_to_gain(weather, turn, choice):
    race = race_at([1], turn=turn, makers=[YOKOSUKA])
    set_weather(race, weather)
    assert pit_choice(race) == choice


def test_it_stops_to_repair_body_damage():
    race = race_at([1], turn=6, makers=[YOKOSUKA])
    race.cars[0].body_damage = 4
    assert pit_choice(race) == "hard"


def test_it_brings_a_stop_forward_under_the_safety_car():
    race = race_at([1], turn=9, makers=[YOKOSUKA])
    race.fit(race.cars[0], "soft", age=9)
    assert pit_choice(race) == "stay"
    race.safety_car = 1
    assert pit_choice(race) != "stay"


@pytest.mark.parametrize("km", [4, 6])
def test_team_mates_plan_not_to_queue(km):
    weekend = Weekend(trial_setup(CALM, km=km), 1, 1)
    weekend.run_to_flag()
    on_vacherons = [car for car in weekend.state.cars if car.team % 2]
    assert all(car.stops for car in on_vacherons)
    assert not kinds(weekend, "pit_queue")


def test_it_qualifies_on_tyres_that_suit_the_weather():
    race = race_at([1], makers=[VACHERON])
    set_weather(race, "heavy")
    assert AutoDriver(race.setup).qualifying_tyres(race, race.cars[0], True) == "wet"

import pytest

from fnexx.race.autopilot.driver import AutoDriver
from tests.support.racing import race_at

MEASURED = {"automatic.style": "measured"}


def choices(lead, margin=0, rules=MEASURED, **options):
    """Before its roll, and after one of 10."""
    race = race_at([10, 9 - margin], [15, 15 + lead], rules=rules, **options)
    driver, (ahead, car) = AutoDriver(race.setup), race.order
    return driver.attack(race, car, ahead, margin), driver.battle(race, car, ahead, car.value + 10)


def test_it_rolls_at_margin_0_but_battles_only_with_the_faster_car():
    assert choices(1) == ("challenge", "wait")
    assert choices(2) == choices(1, rules={}) == ("challenge", "battle")
    assert choices(1, rules=MEASURED | {"automatic.battle_from": 1})[1] == "battle"


@pytest.mark.parametrize(
    ("lead", "margin", "stance"), [(1, 1, "hold"), (2, 1, "challenge"), (1, 2, "challenge")]
)
def test_it_keeps_a_square_from_a_car_that_it_would_not_battle(lead, margin, stance):
    assert choices(lead, margin)[0] == stance


def test_near_the_flag_it_fights_for_a_place_that_scores():
    assert [choices(0, turn=turn)[1] for turn in (23, 24)] == ["wait", "battle"]
    race = race_at([10, 9, 8], turn=25, rules=MEASURED | {"points.table": "1"})
    assert AutoDriver(race.setup).battle(race, race.cars[2], race.cars[1], 25) == "wait"

import pytest

from fnexx.common.errors import Invalid
from fnexx.race.autopilot.driver import AutoDriver
from fnexx.race.autopilot.plans import Planner
from fnexx.race.rules.referee import Ruling
from fnexx.race.rules.weather import set_weather
from fnexx.race.setup import Tyre
from tests.support.racing import new_race, play, race_at

OWN = {
    "Q": Tyre(6, 1, 4),
    "MEDIUM": Tyre(3, 30, 1),
    "Monsoon": Tyre(2, 30, 1, "heavy"),
}


def test_a_stop_fits_any_of_the_makers_compounds_and_no_other():
    race = play(race_at([9], [10], makers=[OWN]), "0 pit MEDIUM", "0 crew 3")
    assert (race.cars[0].compound, race.cars[0].value) == ("MEDIUM", 13)
    for bad in ("0 pit soft", Ruling("tyres", 0, compound="soft")):
        with pytest.raises(Invalid, match="Q, MEDIUM, Monsoon"):
            play(race, bad)


def test_the_mismatch_covers_a_weather_that_the_maker_has_no_tyre_for():
    values = race_at([9], [10], makers=[OWN]).fresh_values[0]
    assert values["light"] == {"Q": 12, "MEDIUM": 9, "Monsoon": 8}
    assert values["heavy"] == {"Q": 8, "MEDIUM": 5, "Monsoon": 10}


def test_the_driver_takes_a_qualifying_tyre_where_it_need_not_start_on_it():
    race = new_race([10], makers=[OWN])
    driver, car = AutoDriver(race.setup), race.cars[0]
    assert driver.qualifying_tyres(race, car, kept_for_race=False) == "Q"
    assert driver.qualifying_tyres(race, car, kept_for_race=True) == "MEDIUM"


@pytest.mark.parametrize(("weather", "compound"), [("light", "MEDIUM"), ("heavy", "Monsoon")])
def test_the_driver_and_the_planner_use_whatever_there_is(weather, compound):
    race = race_at([9], turn=4, makers=[OWN])
    car = race.cars[0]
    set_weather(race, weather)
    race.fit(car, "Q", age=3)
    assert AutoDriver(race.setup).pit(race, car) == compound
    assert Planner(race, car, weather).best().compounds == ("Q", compound)


def test_among_thirty_compounds_the_planner_still_finds_the_best():
    many = {f"C{n}": Tyre(1, 5 + n, 1) for n in range(29)} | {"Z": Tyre(4, 40, 1)}
    race = new_race([10], makers=[many])
    assert Planner(race, race.cars[0], "fine").plausible()[0].compounds == ("Z",)

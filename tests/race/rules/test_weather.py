import pytest

from fnexx.race.rules.weather import set_weather
from tests.support.racing import kinds, new_race, play, race_at

CHANGING = {"weather.change_every": 5}


@pytest.mark.parametrize(
    ("dice", "weather"), [("4 4", "fine"), ("4 5", "light"), ("5 5", "light"), ("5 6", "heavy")]
)
def test_weather_before_a_session(dice, weather):
    race = play(new_race([10], rain=2), f"- weather {dice}", *["0 attempt 2 2 2"] * 2)
    assert race.weather == weather


@pytest.mark.parametrize(
    ("before", "roll", "after", "value"),
    [
        ("fine", "rain_starts 5 5", "fine", 15),
        ("fine", "rain_starts 5 6", "light", 11),
        ("light", "rain_changes 2", "fine", 15),
        ("light", "rain_changes 3", "light", 11),
        ("light", "rain_changes 5", "light", 11),
        ("light", "rain_changes 6", "heavy", 7),
        ("heavy", "rain_changes 1", "light", 11),
        ("heavy", "rain_changes 6", "heavy", 7),
    ],
)
def test_weather_changes_after_a_fifth_turn(before, roll, after, value):
    race = race_at([1], turn=10, rules=CHANGING, rain=2)
    set_weather(race, before)
    play(race, f"- {roll}")
    assert (race.weather, race.cars[0].value) == (after, value)


@pytest.mark.parametrize("turn", [4, 6, 25])
def test_no_weather_roll_on_other_turns_or_at_the_flag(turn):
    assert not kinds(play(race_at([1], turn=turn, rules=CHANGING)), "weather_check")

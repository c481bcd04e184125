from dataclasses import replace

import pytest

from fnexx.league.rulesets import default_rules
from fnexx.race.rules.driving_value import value_terms
from fnexx.race.rules.length import is_two_turn_lap, pit_lane_open, turn_count
from fnexx.race.setup import Entry, Ratings, Venue
from tests.support.racing import VACHERON, YOKOSUKA, play, race_at

CHAPMAN = Entry(1, 1, 1, 1, 1, Ratings(9, 7, 5), 1, 2, Ratings(2, 4, 6), Ratings(8, 5, 1), YOKOSUKA)
SURFERS = Venue(1, 4.47, 68, "medium", True, 0, 25)
PUBLISHED = {49: 25, 54: 23, 56: 24, 67: 25, 68: 25, 74: 27, 96: 24, 112: 28}
BAND_EDGES = {1: 1, 50: 22, 64: 28, 65: 24, 75: 25, 89: 30, 90: 23}


@pytest.mark.parametrize(("laps", "turns"), (PUBLISHED | BAND_EDGES).items())
def test_turn_count(laps, turns):
    assert turn_count(laps, default_rules()) == turns


def test_turn_count_rounds_an_exact_half_up():
    rules = default_rules().with_value("length.divisors", "4.4,4.4,4.4,4.4,4.4")
    assert turn_count(33, rules) == 8  # in floating point, 33 / 4.4 is 7.4999…


def test_only_a_lap_longer_than_the_limit_takes_two_turns():
    assert not is_two_turn_lap(5.5, default_rules())
    assert is_two_turn_lap(5.501, default_rules())


@pytest.mark.parametrize(("km", "open_turns"), [(4.47, [2, 3, 4, 5]), (5.8, [2, 4])])
def test_pit_lane(km, open_turns):
    venue = replace(SURFERS, length_km=km)
    assert [turn for turn in range(6) if pit_lane_open(turn, venue, default_rules())] == open_turns


def test_the_authors_example():
    terms = value_terms(CHAPMAN, SURFERS, default_rules(), "soft", "fine")
    assert list(terms.values()) == [7, 1, 4, 5, 3, 0, 0, 0]


@pytest.mark.parametrize(
    ("compound", "weather", "total"),
    [
        ("wet", "fine", 17 + 2 - 6),
        ("soft", "light", 17 + 3 + 2 - 1 - 3),
        ("intermediate", "light", 17 + 2 + 2 - 1),
        ("hard", "heavy", 17 + 2 + 2 - 2 - 6),
        ("wet", "heavy", 17 + 2 + 2 - 2),
    ],
)
def test_weather_and_mismatch(compound, weather, total):
    assert sum(value_terms(CHAPMAN, SURFERS, default_rules(), compound, weather).values()) == total


def test_street_bonus_needs_a_street_circuit():
    venue = replace(SURFERS, speed="high", street=False)
    assert sum(value_terms(CHAPMAN, venue, default_rules(), "soft", "fine").values()) == 22


def test_tyres_fade_only_after_their_life():
    race = race_at([1], [10], makers=[VACHERON])
    values = [race.cars[0].value] + [play(race).cars[0].value for _ in range(10)]
    assert values == [14] * 9 + [12, 10]

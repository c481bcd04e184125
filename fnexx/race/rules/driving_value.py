"""The driving value: what a car adds to its dice."""

from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import WEATHERS, Compound, Entry, Venue, Weather

MADE_FOR: dict[Compound, Weather] = {
    "soft": "fine",
    "hard": "fine",
    "intermediate": "light",
    "wet": "heavy",
}


def value_terms(
    entry: Entry, venue: Venue, rules: Ruleset, compound: Compound, weather: Weather
) -> dict[str, int]:
    """The signed terms that sum to the driving value, on new tyres and without damage."""
    rain_cost = {"fine": 0, "light": rules.weather.light_cost, "heavy": rules.weather.heavy_cost}
    return {
        "driver": entry.driver.at(venue.speed),
        "street": entry.street if venue.street else 0,
        "chassis": entry.chassis.at(venue.speed),
        "engine": entry.engine.at(venue.speed),
        "tyre": entry.tyres[compound].grip,
        "wet": 0 if weather == "fine" else entry.wet,
        "weather": -rain_cost[weather],
        "mismatch": -mismatch(compound, weather, rules),
    }


def mismatch(compound: Compound, weather: Weather, rules: Ruleset) -> int:
    """What it costs to run this compound in this weather."""
    steps = abs(WEATHERS.index(weather) - WEATHERS.index(MADE_FOR[compound]))
    return steps * rules.tyres.mismatch_cost

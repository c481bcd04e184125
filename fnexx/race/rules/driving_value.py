"""The driving value: what a car adds to its dice."""

from collections.abc import Mapping

from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import WEATHERS, Compound, Entry, Tyre, Venue, Weather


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
        "mismatch": -mismatch(entry.tyres[compound], weather, rules),
    }


def mismatch(tyre: Tyre, weather: Weather, rules: Ruleset) -> int:
    """What it costs to run this tyre in this weather."""
    return _steps_off(tyre, weather) * rules.tyres.mismatch_cost


def suited_to(tyres: Mapping[Compound, Tyre], weather: Weather) -> list[Compound]:
    """The compounds made for this weather or, if there are none, for the nearest to it."""
    steps = {compound: _steps_off(tyre, weather) for compound, tyre in tyres.items()}
    return [compound for compound in tyres if steps[compound] == min(steps.values())]


def _steps_off(tyre: Tyre, weather: Weather) -> int:
    return abs(WEATHERS.index(weather) - WEATHERS.index(tyre.weather))

"""The weather before each session, and its changes during the race."""

from fnexx.race import asks
from fnexx.race.asks import Overruled, Steps
from fnexx.race.events import WeatherCheck, WeatherRoll
from fnexx.race.ruleset.keys import WeatherRules
from fnexx.race.setup import WEATHERS, Weather
from fnexx.race.state import Race


def weather_for(rules: WeatherRules, total: int) -> Weather:
    return WEATHERS[(total >= rules.light_from) + (total >= rules.heavy_from)]


def weather_after(rules: WeatherRules, was: Weather, total: int) -> Weather:
    """What a check during the race makes of it. Only a check when fine adds the rain rating."""
    if was == "fine":
        step = int(total >= rules.rain_starts_from)
    else:
        step = (total >= rules.wetter_from) - (total <= rules.drier_up_to)
    return WEATHERS[min(WEATHERS.index(was) + step, len(WEATHERS) - 1)]


def roll_weather(race: Race) -> Steps[None]:
    rain = race.setup.venue.rain
    try:
        dice = yield asks.WEATHER, None, None, rain
    except Overruled:
        return
    set_weather(race, weather_for(race.setup.rules.weather, sum(dice) + rain))
    race.note(WeatherRoll, None, dice=list(dice), rain=rain, weather=race.weather)


def change_is_due(race: Race) -> bool:
    every = race.setup.rules.weather.change_every
    return every > 0 and race.turn % every == 0 and race.turn < race.setup.venue.turns


def roll_change(race: Race) -> Steps[None]:
    rules, was = race.setup.rules.weather, race.weather
    rain = race.setup.venue.rain if was == "fine" else None
    try:
        dice = yield asks.RAIN_CHANGES if rain is None else asks.RAIN_STARTS, None, None, rain
    except Overruled:
        return
    set_weather(race, weather_after(rules, was, sum(dice) + (rain or 0)))
    race.note(WeatherCheck, None, dice=list(dice), rain=rain, was=was, weather=race.weather)


def set_weather(race: Race, weather: Weather) -> None:
    if weather != race.weather:
        race.weather = weather
        for car in race.order:
            race.revalue(car)

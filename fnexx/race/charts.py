"""The rolls that are simply read off a chart, and the exact chance of each line of it."""

from itertools import groupby
from typing import NamedTuple

from fnexx.race.dice import every_roll
from fnexx.race.questions import Question
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import Weather
from fnexx.race.weather import weather_after, weather_for


class ChartLine(NamedTuple):
    result: str | int
    """A word, a weather, or the turns for which the safety car stays out."""
    lowest: int
    highest: int
    chance: float


def chart(rules: Ruleset, question: Question, weather: Weather) -> list[ChartLine]:
    """From the lowest roll up. Empty for a choice, or a roll that has no chart."""
    rolls = sorted(map(sum, every_roll(question.dice))) if question.dice else []
    lines = []
    for result, run in groupby(rolls, key=lambda roll: _result(rules, question, weather, roll)):
        if result is not None:
            sums = list(run)
            lines.append(ChartLine(result, sums[0], sums[-1], len(sums) / len(rolls)))
    return lines


def _result(rules: Ruleset, question: Question, weather: Weather, roll: int) -> str | int | None:
    rain = question.context.get("rain", 0)
    match question.purpose:
        case "weather":
            return weather_for(rules.weather, roll + rain)
        case "rain_starts" | "rain_changes":
            return weather_after(rules.weather, weather, roll + rain)
        case "safety_car_stay":
            stay = rules.safety_car
            return stay.short_turns if roll <= stay.short_up_to else stay.long_turns
        case "blame":
            return "attacker" if roll <= rules.battle.attacker_blamed_up_to else "defender"
        case "penalty" | "safety_car":
            return "yes" if roll >= question.context["needs"] else "no"
        case "burst":
            return "retires" if roll <= rules.damage.burst_retires_up_to else "keeps-going"
        case "crew":
            pace = (roll >= rules.pits.quick_from) - (roll <= rules.pits.slow_up_to)
            return ("slow", "normal", "quick")[pace + 1]
        case "lapping" if roll <= rules.lapping.accident_up_to:
            return "accident"
        case "lapping":
            return "held" if roll <= rules.lapping.held_up_to else "clear"
    return None

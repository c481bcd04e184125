"""Exact odds, found by trying every roll on the functions that the race itself uses."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from fnexx.race.challenges import battle_result, chase_squares
from fnexx.race.dice import Dice, every_roll
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import Weather
from fnexx.race.start import start_squares
from fnexx.race.weather import weather_for


class ChallengeChances(NamedTuple):
    gain: float
    """Closing in, passing or a flying lap."""
    lose: float
    trouble: float
    """The follower's own double."""
    accident: float
    """The defender's double, in a battle."""
    squares: float
    """The mean gain, counting a pass as one square."""


class BattleChances(NamedTuple):
    passes: float
    accident: float
    lose: float


class StartChances(NamedTuple):
    stay: float
    good: float
    great: float
    flying_lap: float
    trouble: float


@lru_cache(maxsize=1024)
def challenge_chances(rules: Ruleset, lead: int, margin: int) -> ChallengeChances:
    """Before the roll of a follower whose driving value is `lead` above the other car's.

    At margin 0 this supposes that the follower then battles, whatever it rolled.
    """
    trouble, flying_lap, totals = _own_rolls(rules)
    gain, squares = flying_lap, flying_lap * rules.checks.flying_lap_squares
    lose = accident = 0.0
    for own, chance in totals.items():
        if margin == 0:
            battle = battle_chances(rules, lead + own)
            gain += chance * battle.passes
            lose += chance * battle.lose
            accident += chance * battle.accident
            squares += chance * battle.passes
            continue
        for reply, ways in Counter(map(sum, every_roll(2))).items():
            closed = chase_squares(rules.challenge, lead + own - reply)
            gain += chance * ways / 36 * (closed > 0)
            lose += chance * ways / 36 * (closed < 0)
            squares += chance * ways / 36 * closed
    return ChallengeChances(gain, lose, trouble, accident, squares)


@lru_cache(maxsize=1024)
def battle_chances(rules: Ruleset, lead: int) -> BattleChances:
    """After the roll of an attacker whose total is `lead` above the defender's driving value."""
    results = Counter(battle_result(rules, lead - sum(dice), dice)[0] for dice in every_roll(2))
    lose = results["lose"] + results["escape"]
    return BattleChances(results["pass"] / 36, results["accident"] / 36, lose / 36)


def start_chances(rules: Ruleset, value: int) -> StartChances:
    trouble, flying_lap, totals = _own_rolls(rules)
    moves = [own for own in totals if start_squares(rules.start, value + own)]
    great = sum(totals[own] for own in moves if value + own >= rules.start.great_from)
    good = sum(totals[own] for own in moves if value + own < rules.start.great_from)
    stay = sum(chance for own, chance in totals.items() if own not in moves)
    return StartChances(stay, good, great, flying_lap, trouble)


def likeliest_weather(rules: Ruleset, rain: int) -> Weather:
    """At the start of a session, on a circuit with this rain rating."""
    rolled = [weather_for(rules.weather, sum(dice) + rain) for dice in every_roll(2)]
    return max(rolled, key=rolled.count)


def failed_attempt_chance(rules: Ruleset) -> float:
    return 1 / len(every_roll(rules.qualifying.dice)) if rules.qualifying.failed_face else 0.0


def _own_rolls(rules: Ruleset) -> tuple[float, float, dict[int, float]]:
    """The chances of trouble, of a flying lap, and of each sum of the other rolls."""
    unlucky: Dice = (rules.checks.trouble_double,) * 2
    lucky: Dice = (rules.checks.flying_lap_double,) * 2
    rolls = every_roll(2)
    sums = Counter(sum(dice) for dice in rolls if dice not in (unlucky, lucky))
    return rolls.count(unlucky) / 36, rolls.count(lucky) / 36, {s: n / 36 for s, n in sums.items()}

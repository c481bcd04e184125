"""Exact odds, found by trying every roll on the functions that the race itself uses."""

from collections import Counter
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from fnexx.race.dice import Dice, every_roll
from fnexx.race.questions import Question
from fnexx.race.rules.challenges import battle_result, chase_squares
from fnexx.race.rules.start import start_squares
from fnexx.race.rules.weather import weather_after, weather_for
from fnexx.race.ruleset import Ruleset
from fnexx.race.ruleset.amounts import Throw
from fnexx.race.setup import Weather


class ChallengeChances(NamedTuple):
    gain: float
    """Closing in, passing or a flying lap."""
    lose: float
    trouble: float
    """The follower's own double."""
    accident: float
    """A double in a battle: the defender's, or that of a follower committed to it."""
    leader_trouble: float
    """The double in a race leader's reply, which ends the challenge."""
    squares: float
    """The mean gain, counting a pass as one square."""


class ReplyChances(NamedTuple):
    closes: float
    lose: float
    leader_trouble: float


class DuelChances(NamedTuple):
    wins: float
    tie: float
    accident: float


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
def challenge_chances(
    rules: Ruleset, lead: int, margin: int, on_leader: bool = False, committed: bool = False
) -> ChallengeChances:
    """Before the roll of a follower whose driving value is `lead` above the other car's.

    At margin 0 this supposes that the follower then battles, whatever it rolled. `committed` says
    that it has chosen to already.
    """
    trouble, flying_lap, totals = _own_rolls(rules)
    gain, squares = flying_lap, flying_lap * rules.checks.flying_lap_squares
    lose = accident = leader_trouble = 0.0
    for own, chance in totals.items():
        if margin == 0:
            battle = battle_chances(rules, lead + own)
            gain += chance * battle.passes
            lose += chance * battle.lose
            accident += chance * battle.accident
            squares += chance * battle.passes
            continue
        replies = _compared_replies(rules, on_leader)
        leader_trouble += chance * (36 - len(replies)) / 36
        for reply, ways in Counter(replies).items():
            closed = chase_squares(rules.challenge, lead + own - reply)
            gain += chance * ways / 36 * (closed > 0)
            lose += chance * ways / 36 * (closed < 0)
            squares += chance * ways / 36 * closed
    if committed:
        trouble, accident = 0.0, accident + trouble
    return ChallengeChances(gain, lose, trouble, accident, leader_trouble, squares)


def reply_chances(rules: Ruleset, lead: int, on_leader: bool) -> ReplyChances:
    """After the roll of a follower at a margin, whose total is `lead` above the other's value."""
    replies = _compared_replies(rules, on_leader)
    moves = [chase_squares(rules.challenge, lead - reply) for reply in replies]
    closes, lose = sum(move > 0 for move in moves), sum(move < 0 for move in moves)
    return ReplyChances(closes / 36, lose / 36, (36 - len(replies)) / 36)


@lru_cache(maxsize=1024)
def battle_chances(rules: Ruleset, lead: int) -> BattleChances:
    """After the roll of an attacker whose total is `lead` above the defender's driving value."""
    results = Counter(battle_result(rules, lead - sum(dice), dice)[0] for dice in every_roll(2))
    lose = results["lose"] + results["escape"]
    return BattleChances(results["pass"] / 36, results["accident"] / 36, lose / 36)


def duel_chances(rules: Ruleset, against: Dice | None) -> DuelChances:
    """For the car about to roll. `against` is the other's roll, if it has made it."""
    unlucky = (rules.checks.trouble_double,) * 2
    pairs = list(product(every_roll(2), [against] if against else every_roll(2)))
    leads = [sum(own) - sum(other) for own, other in pairs if unlucky not in (own, other)]
    ways = (sum(lead > 0 for lead in leads), leads.count(0), len(pairs) - len(leads))
    return DuelChances(*(count / len(pairs) for count in ways))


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


def attempt_chance(rules: Ruleset, value: int, time: int) -> float:
    """That a qualifying attempt beats a time. To equal it is not enough."""
    rolls = every_roll(rules.qualifying.dice)
    failed = (rules.qualifying.failed_face,) * rules.qualifying.dice
    return sum(dice != failed and value + sum(dice) > time for dice in rolls) / len(rolls)


def amount_chance(throw: Throw, at_least: int) -> float:
    rolls = every_roll(throw.dice)
    return sum(sum(dice) + throw.plus >= at_least for dice in rolls) / len(rolls)


def retirement_chance(rules: Ruleset, in_accident: bool) -> float:
    """That a roll on the trouble table, or on its accident rows, ends the car's race outright."""
    rows = (f"{1 if in_accident else min(dice)}-{max(dice)}" for dice in every_roll(2))
    return sum(rules.trouble_row(row).effect in ("retire", "pile-up") for row in rows) / 36


def _compared_replies(rules: Ruleset, by_leader: bool) -> list[int]:
    """The sum of each reply across a margin that is not trouble for the car that makes it."""
    unlucky = (rules.checks.trouble_double,) * 2
    is_at_risk = by_leader and not rules.challenge.leader_rolls
    return [sum(dice) for dice in every_roll(2) if not (is_at_risk and dice == unlucky)]


def _own_rolls(rules: Ruleset) -> tuple[float, float, dict[int, float]]:
    """The chances of trouble, of a flying lap, and of each sum of the other rolls."""
    unlucky: Dice = (rules.checks.trouble_double,) * 2
    lucky: Dice = (rules.checks.flying_lap_double,) * 2
    rolls = every_roll(2)
    sums = Counter(sum(dice) for dice in rolls if dice not in (unlucky, lucky))
    return rolls.count(unlucky) / 36, rolls.count(lucky) / 36, {s: n / 36 for s, n in sums.items()}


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

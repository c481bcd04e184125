"""The exact odds of a roll or a choice, with its arithmetic."""

from fnexx.i18n import _, comma_list
from fnexx.race import chances
from fnexx.race.challenges import chase_squares
from fnexx.race.dice import every_roll
from fnexx.race.questions import Question
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import WEATHERS
from fnexx.text.race_words import turns_text, weather_name

_ROUNDING_ERROR = 1e-9


def challenge_odds(rules: Ruleset, value: int, other: int, margin: int, on_leader: bool) -> str:
    odds = chances.challenge_chances(rules, value - other, margin)
    voided = _voided_moves(rules, value - other) if margin and on_leader else []
    ways = len(every_roll(2)) ** 2
    gain = odds.gain - sum(move > 0 for move in voided) / ways
    outcomes = {
        _("closes in {chance}") if margin else _("passes {chance}"): gain,
        _("drops back {chance}"): odds.lose - sum(move < 0 for move in voided) / ways,
        _("trouble {chance}"): odds.trouble,
        _("accident {chance}"): odds.accident,
        _("leader in trouble {chance}"): len(voided) / ways,
    }
    return _contest(f"{value} + 2D", other, outcomes)


def _voided_moves(rules: Ruleset, lead: int) -> list[int]:
    """What each ordinary roll would have gained, had the leader's reply not been its trouble."""
    unlucky, lucky = rules.checks.trouble_double, rules.checks.flying_lap_double
    return [
        chase_squares(rules.challenge, lead + sum(dice) - 2 * unlucky)
        for dice in every_roll(2)
        if unlucky and dice not in ((unlucky,) * 2, (lucky,) * 2)
    ]


def battle_odds(rules: Ruleset, value: int, total: int, other: int) -> str:
    odds = chances.battle_chances(rules, total - other)
    outcomes = {
        _("passes {chance}"): odds.passes,
        _("accident {chance}"): odds.accident,
        _("drops back {chance}"): odds.lose,
    }
    return _contest(f"{value} + {total - value} = {total}", other, outcomes)


def reply_odds(rules: Ruleset, value: int, total: int, other: int, on_leader: bool) -> str:
    rolls, unlucky = every_roll(2), (rules.checks.trouble_double,) * 2
    compared = [dice for dice in rolls if not (on_leader and dice == unlucky)]
    moves = [chase_squares(rules.challenge, total - other - sum(dice)) for dice in compared]
    outcomes = {
        _("closes in {chance}"): sum(move > 0 for move in moves) / len(rolls),
        _("drops back {chance}"): sum(move < 0 for move in moves) / len(rolls),
        _("leader in trouble {chance}"): 1 - len(compared) / len(rolls),
    }
    return _contest(f"{value} + {total - value} = {total}", other, outcomes)


def start_odds(rules: Ruleset, value: int) -> str:
    odds = chances.start_chances(rules, value)
    outcomes = {
        _("good start {chance}"): odds.good,
        _("great start {chance}"): odds.great,
        _("flying lap {chance}"): odds.flying_lap,
        _("trouble {chance}"): odds.trouble,
    }
    return _("{roll}: {outcomes}.").format(roll=f"{value} + 2D", outcomes=_listed(outcomes))


def attempt_odds(rules: Ruleset, value: int, fastest: int, own_best: int | None) -> str:
    count, failed_face = rules.qualifying.dice, rules.qualifying.failed_face
    rolls = every_roll(count)
    totals = [value + sum(dice) for dice in rolls if dice != (failed_face,) * count]
    targets = {own_best: _("beats its own {time}: {chance}")} if own_best is not None else {}
    targets[fastest] = _("beats the fastest, {time}: {chance}")
    outcomes = [
        message.format(time=time, chance=_percent(sum(t > time for t in totals) / len(rolls)))
        for time, message in targets.items()
    ]
    return f"{value} + {count}D {comma_list(outcomes)}"


def trouble_odds(rules: Ruleset, in_accident: bool) -> str:
    rows = (f"{1 if in_accident else min(dice)}-{max(dice)}" for dice in every_roll(2))
    ends = [rules.trouble_row(row).effect in ("retire", "pile-up") for row in rows]
    return _("Retires at once: {chance}.").format(chance=_percent(sum(ends) / len(ends)))


def chart(rules: Ruleset, question: Question) -> str:
    """For a roll that is read off a chart: each result, the rolls that give it, and its chance."""
    if not question.dice:
        return ""
    sums: dict[str, list[int]] = {}
    for total in sorted(map(sum, every_roll(question.dice))):
        sums.setdefault(_result(rules, question, total), []).append(total)
    return comma_list(
        [
            f"{_span(totals)} {result} {_percent(len(totals) / 6**question.dice)}"
            for result, totals in sums.items()
            if result
        ]
    )


def _result(rules: Ruleset, question: Question, roll: int) -> str:
    weather, pits, rain = rules.weather, rules.pits, question.context.get("rain", 0)
    match question.purpose:
        case "weather":
            wetness = (roll + rain >= weather.light_from) + (roll + rain >= weather.heavy_from)
            return weather_name(WEATHERS[wetness])
        case "rain_starts":
            return weather_name("light" if roll + rain >= weather.rain_starts_from else "fine")
        case "rain_changes":
            step = (roll >= weather.wetter_from) - (roll <= weather.drier_up_to)
            return (_("drier"), _("no change"), _("wetter"))[step + 1]
        case "safety_car_stay":
            stay = rules.safety_car
            return turns_text(stay.short_turns if roll <= stay.short_up_to else stay.long_turns)
        case "blame":
            is_attacker = roll <= rules.battle.attacker_blamed_up_to
            return _("the attacker") if is_attacker else _("the defender")
        case "penalty" | "safety_car":
            return _("yes") if roll >= question.context["needs"] else _("no")
        case "burst":
            return _("retires") if roll <= rules.damage.burst_retires_up_to else _("keeps going")
        case "crew":
            pace = (roll >= pits.quick_from) - (roll <= pits.slow_up_to)
            return (_("slow stop"), _("normal stop"), _("quick stop"))[pace + 1]
        case "lapping" if roll <= rules.lapping.accident_up_to:
            return _("accident")
        case "lapping":
            return _("held up") if roll <= rules.lapping.held_up_to else _("clean pass")
    return ""


def _span(totals: list[int]) -> str:
    return f"[{totals[0]}]" if totals[0] == totals[-1] else f"[{totals[0]}-{totals[-1]}]"


def _contest(attack: str, defender: int, outcomes: dict[str, float]) -> str:
    return _("{roll} against {reply}: {outcomes}.").format(
        roll=attack, reply=f"{defender} + 2D", outcomes=_listed(outcomes)
    )


def _listed(outcomes: dict[str, float]) -> str:
    """The first outcome is the one hoped for, so it is listed even when impossible."""
    return comma_list(
        [
            message.format(chance=_percent(chance))
            for number, (message, chance) in enumerate(outcomes.items())
            if chance > _ROUNDING_ERROR or not number
        ]
    )


def _percent(chance: float) -> str:
    """Only what cannot happen is 0%."""
    return "<1%" if _ROUNDING_ERROR < chance < 0.005 else f"{abs(chance):.0%}"

"""The exact odds of a roll or a choice, in words, with its arithmetic."""

from collections.abc import Iterable

from fnexx.common.i18n import N_, _, comma_list
from fnexx.race import chances
from fnexx.race.chances import ChartLine
from fnexx.race.dice import Dice
from fnexx.race.ruleset import Ruleset
from fnexx.views.words import turns_text, weather_name

_CHART_WORDS = {
    "attacker": N_("the attacker"),
    "defender": N_("the defender"),
    "yes": N_("yes"),
    "no": N_("no"),
    "retires": N_("retires"),
    "keeps-going": N_("keeps going"),
    "slow": N_("slow stop"),
    "normal": N_("normal stop"),
    "quick": N_("quick stop"),
    "accident": N_("accident"),
    "held": N_("held up"),
    "clear": N_("clean pass"),
}


def challenge_odds(
    rules: Ruleset, value: int, other: int, margin: int, on_leader: bool, committed: bool = False
) -> str:
    odds = chances.challenge_chances(rules, value - other, margin, on_leader, committed)
    outcomes = {
        _("closes in {chance}") if margin else _("passes {chance}"): odds.gain,
        _("drops back {chance}"): odds.lose,
        _("trouble {chance}"): odds.trouble,
        _("accident {chance}"): odds.accident,
        _("leader in trouble {chance}"): odds.leader_trouble,
    }
    return _contest(f"{value} + 2D", other, outcomes)


def battle_odds(rules: Ruleset, value: int, total: int, other: int) -> str:
    odds = chances.battle_chances(rules, total - other)
    outcomes = {
        _("passes {chance}"): odds.passes,
        _("accident {chance}"): odds.accident,
        _("drops back {chance}"): odds.lose,
    }
    return _contest(f"{value} + {total - value} = {total}", other, outcomes)


def reply_odds(rules: Ruleset, value: int, total: int, other: int, on_leader: bool) -> str:
    odds = chances.reply_chances(rules, total - other, on_leader)
    outcomes = {
        _("closes in {chance}"): odds.closes,
        _("drops back {chance}"): odds.lose,
        _("leader in trouble {chance}"): odds.leader_trouble,
    }
    return _contest(f"{value} + {total - value} = {total}", other, outcomes)


def duel_odds(rules: Ruleset, against: Dice | None) -> str:
    odds = chances.duel_chances(rules, against)
    outcomes = {
        _("wins {chance}"): odds.wins,
        _("rolls again {chance}"): odds.tie,
        _("accident {chance}"): odds.accident,
    }
    return _("{roll} against {reply}: {outcomes}.").format(
        roll="2D", reply=sum(against) if against else "2D", outcomes=_listed(outcomes)
    )


def start_odds(rules: Ruleset, value: int) -> str:
    odds = chances.start_chances(rules, value)
    outcomes = {
        _("good start {chance}"): odds.good,
        _("great start {chance}"): odds.great,
        _("flying lap {chance}"): odds.flying_lap,
        _("trouble {chance}"): odds.trouble,
    }
    return _("{roll}: {outcomes}.").format(roll=f"{value} + 2D", outcomes=_listed(outcomes))


def attempt_odds(
    rules: Ruleset, value: int, fastest: int, own_best: int | None, cut: int | None
) -> str:
    """`cut` is the slowest time that goes through, if this car has yet to beat it."""
    targets = {
        own_best: _("beats its own {time}: {chance}"),
        cut: _("beats the cut, {time}: {chance}"),
        fastest: _("beats the fastest, {time}: {chance}"),
    }
    outcomes = [
        message.format(time=time, chance=_percent(chances.attempt_chance(rules, value, time)))
        for time, message in targets.items()
        if time is not None
    ]
    return f"{value} + {rules.qualifying.dice}D {comma_list(outcomes)}"


def trouble_odds(rules: Ruleset, in_accident: bool) -> str:
    chance = chances.retirement_chance(rules, in_accident)
    return _("Retires at once: {chance}.").format(chance=_percent(chance))


def chart_odds(lines: Iterable[ChartLine]) -> str:
    return comma_list([f"[{_span(n)}] {_result(n.result)} {_percent(n.chance)}" for n in lines])


def _span(line: ChartLine) -> str:
    return str(line.lowest) if line.lowest == line.highest else f"{line.lowest}-{line.highest}"


def _result(result: str | int) -> str:
    if isinstance(result, int):
        return turns_text(result)
    return _(_CHART_WORDS[result]) if result in _CHART_WORDS else weather_name(result)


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
            if chance or not number
        ]
    )


def _percent(chance: float) -> str:
    """Only what cannot happen is 0%, and only what must is 100%."""
    rounded = f"{chance:.0%}"
    if round(chance, 9) in (0, 1):
        return rounded
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded)

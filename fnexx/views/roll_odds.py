"""The exact odds of the roll or the choice in hand, with its arithmetic."""

from typing import Any, NamedTuple

from fnexx.common.i18n import N_, _
from fnexx.race import chances
from fnexx.race.events import TroubleRoll
from fnexx.race.questions import Question
from fnexx.race.ruleset import Ruleset
from fnexx.race.ruleset.amounts import throw_for
from fnexx.race.state import Car
from fnexx.race.weekend import Weekend
from fnexx.views.board import places_that_go_through, timing
from fnexx.views.words import squares_text, turns_text, weather_name

_LABELS = {
    # The fields of `chances`
    "closes": N_("closes in"),
    "passes": N_("passes"),
    "lose": N_("drops back"),
    "trouble": N_("trouble"),
    "accident": N_("accident"),
    "leader_trouble": N_("leader in trouble"),
    "wins": N_("wins the duel"),
    "tie": N_("rolls again"),
    "good": N_("good start"),
    "great": N_("great start"),
    "flying_lap": N_("flying lap"),
    # The lines of a chart
    "attacker": N_("the attacker"),
    "defender": N_("the defender"),
    "yes": N_("yes"),
    "no": N_("no"),
    "retires": N_("retires"),
    "keeps-going": N_("keeps going"),
    "slow": N_("slow stop"),
    "normal": N_("normal stop"),
    "quick": N_("quick stop"),
    "held": N_("held up"),
    "clear": N_("clean pass"),
}


class Outcome(NamedTuple):
    key: str
    label: str
    chance: float
    rolls: str = ""
    """For a line of a chart: the sums that give it."""

    @property
    def percent(self) -> str:
        """Only what cannot happen is 0%, and only what must is 100%."""
        rounded = f"{self.chance:.0%}"
        if round(self.chance, 9) in (0, 1):
            return rounded
        return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded)


class Odds(NamedTuple):
    outcomes: list[Outcome]
    roll: str = ""
    against: str = ""
    attacker: int | None = None
    """Whose outcomes they are, where it is the car ahead that rolls."""


def odds_of(weekend: Weekend, question: Question) -> Odds | None:
    race, rules, context = weekend.state, weekend.setup.rules, question.context
    if lines := chances.chart(rules, question, race.weather):
        return Odds(list(map(_chart_line, lines)))
    if question.car is None:
        return None
    car, other = race.cars[question.car], context.get("other_value", 0)
    own_roll, last = f"{car.value} + 2D", _last_answer(weekend)
    match question.purpose:
        case "attack" | "challenge":
            margin, committed = context["margin"], question.dice > 0 and last == "battle"
            odds = chances.challenge_chances(
                rules, car.value - other, margin, car.place == 1, committed
            )
            hope = {"closes" if margin else "passes": odds.gain}
            return Odds(_outcomes(hope | odds._asdict()), own_roll, f"{other} + 2D")
        case "battle":
            battle = chances.battle_chances(rules, context["total"] - other)
            rolled = _sum(car.value, context["total"])
            return Odds(_outcomes(battle._asdict()), rolled, f"{other} + 2D")
        case "defence" | "reply":
            lead, rolled = context["against"] - car.value, _sum(other, context["against"])
            threat = (
                chances.battle_chances(rules, lead)
                if question.purpose == "defence"
                else chances.reply_chances(rules, lead, car.place == 0)
            )
            return Odds(_outcomes(threat._asdict()), rolled, own_roll, question.other)
        case "duel":
            duel = chances.duel_chances(rules, context["against"] and last)
            return Odds(_outcomes(duel._asdict()), "2D", str(context["against"] or "2D"))
        case "trouble" | "accident":
            chance = chances.retirement_chance(rules, question.purpose == "accident")
            return Odds([Outcome("retires", _("retires at once"), chance)], "2D")
        case "start":
            return Odds(_outcomes(chances.start_chances(rules, car.value)._asdict()), own_roll)
        case "amount":
            return _amount_odds(weekend, car)
        case "leader":
            return Odds(_leader_outcomes(rules, car.value), own_roll)
        case "attempt":
            return _attempt_odds(weekend, car, context["attempt"])
    return None


def _amount_odds(weekend: Weekend, car: Car) -> Odds:
    """Of damage that ends an automatic car's race, or else of the worse half of the range."""
    rules = weekend.setup.rules
    row = rules.trouble_row(
        next(e.row for e in reversed(weekend.events) if isinstance(e, TroubleRoll))
    )
    throw = throw_for(row.amount)
    if row.effect.endswith("damage"):
        limit = rules.damage.retire_from
        label, needed = (
            _("damage of {limit} or more in all").format(limit=limit),
            limit - car.damage,
        )
    else:
        needed = (7 * throw.dice + 1) // 2 + throw.plus
        label = _("{low} or more").format(low=needed)
    return Odds([Outcome("heavy", label, chances.amount_chance(throw, needed))], str(throw))


def _leader_outcomes(rules: Ruleset, value: int) -> list[Outcome]:
    odds, start = chances.start_chances(rules, value), rules.start
    moves = [
        Outcome(key, _("pulls away {squares}").format(squares=squares_text(squares)), chance)
        for key, squares, chance in (
            ("good", start.good_squares, odds.good),
            ("great", start.great_squares, odds.great),
        )
        if chance
    ]
    return moves + _outcomes({"flying_lap": odds.flying_lap, "trouble": odds.trouble})


def _attempt_odds(weekend: Weekend, car: Car, attempt: int) -> Odds | None:
    """None until somebody has set a time to beat."""
    times = {it.car: it.best for it in timing(weekend, attempt).lines if it.best is not None}
    if not times:
        return None
    rules, places = weekend.setup.rules, places_that_go_through(weekend, attempt)
    through = list(times)[:places]
    cut = times[through[-1]] if len(through) == places and car.index not in through else None
    targets = {
        times.get(car.index): _("beats its own {time}"),
        cut: _("beats the cut, {time}"),
        times[through[0]]: _("beats the fastest, {time}"),
    }
    outcomes = [
        Outcome("beats", label.format(time=time), chances.attempt_chance(rules, car.value, time))
        for time, label in targets.items()
        if time is not None
    ]
    return Odds(outcomes, f"{car.value} + {rules.qualifying.dice}D")


def _outcomes(by_key: dict[str, float]) -> list[Outcome]:
    """The first is the one hoped for, so it is listed even when impossible."""
    every = [Outcome(key, _(_LABELS[key]), by_key[key]) for key in by_key if key in _LABELS]
    return [outcome for outcome in every if outcome.chance or outcome is every[0]]


def _chart_line(line: chances.ChartLine) -> Outcome:
    result, lowest, highest, chance = line
    if isinstance(result, int):
        label = turns_text(result)
    else:
        label = _(_LABELS[result]) if result in _LABELS else weather_name(result)
    return Outcome(str(result), label, chance, f"{lowest}" + f"-{highest}" * (highest > lowest))


def _last_answer(weekend: Weekend) -> Any:
    return next((it.value for it in reversed(weekend.answers) if not it.is_ruling), None)


def _sum(value: int, total: int) -> str:
    return f"{value} + {total - value} = {total}"

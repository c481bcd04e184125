"""Each roll and decision of a winter, with the arithmetic that explains it."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple, assert_never

from fnexx.common.i18n import N_, _, comma_list, ngettext, pgettext
from fnexx.common.names import local_name
from fnexx.common.table import Column, Table
from fnexx.race.setup import SPEEDS
from fnexx.season.winter.paddock import Paddock, Part
from fnexx.season.winter.state import UNDECIDED, Ask, Line, Reason, Terms
from fnexx.views.winter.steps import step_name
from fnexx.views.words import speed_name

_PARTS: dict[Part, str] = {"chassis": N_("Chassis"), "engine": N_("Engine"), "tyres": N_("Tyres")}
# The reasons that are missing here are what the line opens with, such as the age.
_REASONS: dict[Reason, str] = {
    "prize": N_("{amount} (prize)"),
    "debt": N_("{amount} (debt)"),
    "funded": N_("{amount} (funded)"),
    "star": N_("{amount} (star)"),
    "budget": N_("{amount} (budget)"),
    "parts": N_("{amount} (parts)"),
    "drivers": N_("{amount} (drivers)"),
}
_MOST_LISTED = 21
# The sum is itself the outcome.
_SUMS = ("budget", "first-age", "roll-off", "accounts")


class Telling(NamedTuple):
    topic: str
    how: str
    what: str


class Chance(NamedTuple):
    rolls: str
    outcome: str


def part_name(part: Part) -> str:
    return _(_PARTS[part])


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def number(amount: int) -> str:
    return str(amount).replace("-", "−")


def subject_name(paddock: Paddock, it: Line | Ask) -> str:
    return _("Order of choosing") if it.purpose == "first-pick" else _name(paddock, it.subject)


def telling(paddock: Paddock, line: Line) -> Telling:
    how = _("overruled") if line.source == "ruling" else _arithmetic(line)
    what = outcome_words(paddock, line, line.value)
    if line.dice and "limits" in line.facts and not line.value:
        down_up_to, up_from = line.facts["limits"]
        if not down_up_to < sum(line.dice) + sum(line.terms.values()) < up_from:
            what = _("already at the limit")
    return Telling(topic(paddock, line), how, what)


def line_text(paddock: Paddock, line: Line) -> str:
    """aged 34: [2+3] − 3 = 2, down 1"""
    told = telling(paddock, line)
    pattern = _("{topic}: {how}, {what}") if told.how else _("{topic}: {what}")
    return pattern.format(**told._asdict())


def thrown(line: Line) -> str:
    return f"[{'+'.join(map(str, line.dice))}]" if line.dice else ""


def tone(line: Line) -> str:
    """Whether it is "good" or "bad" for its subject, if either."""
    if line.purpose in ("development", "ageing", "street", "wet") and line.value:
        return "good" if line.value > 0 else "bad"
    if line.purpose == "accounts":
        return "bad" if line.value < 0 else "good" * (line.value >= line.facts["funds_from"])
    return "bad" * (line.purpose in ("deal", "retirement", "leaving") and line.value > 0)


def lines_table(paddock: Paddock, lines: Iterable[Line]) -> Table:
    rows = [
        {
            "step": line.step,
            "subject": subject_name(paddock, line),
            "dice": list(line.dice),
            "text": line_text(paddock, line),
            "source": line.source,
        }
        for line in lines
    ]
    columns = [
        Column("step", _("Step"), lambda row: step_name(row["step"])),
        Column("subject", _("Who")),
        Column("text", _("Roll and outcome")),
    ]
    return Table(columns, rows)


def topic(paddock: Paddock, it: Line | Ask) -> str:
    facts = dict(it.facts)
    if "part" in facts:
        facts["part"] = part_name(facts["part"]).lower()
    match it.purpose:
        case "budget":
            words = _("placed {place}")
        case "development":
            words = _("rated {rating}")
        case "deal":
            words, facts["maker"] = _("{part} from {maker}"), _name(paddock, facts["maker"])
        case "roll-off":
            words = _("tie-break")
        case "first-pick" | "draw":
            words = _("a tie between {among}")
            facts["among"] = comma_list([_name(paddock, key) for key in facts["among"]])
        case "supplier":
            words = _("new {part}")
        case "first-age" | "rookie-age":
            words = _("age")
        case "first-contract" | "contract":
            words = _("contract")
        case "ageing" | "retirement":
            words = _("aged {age}")
        case "rookie-rating":
            words = _("talent")
        case "strength":
            words = _("strong point")
        case "weakness":
            words = _("weak point")
        case "street":
            words = _("street bonus")
        case "wet":
            words = _("wet bonus")
        case "stand-in":
            words = _("turns up in an empty market, aged {age}")
        case "signing":
            words = _("a free seat")
            if facts["left"] is not None:
                words, facts["left"] = _("a free seat, money left {left}"), number(facts["left"])
        case "leaving":
            words = _("no seat")
        case "accounts":
            words = _("accounts")
        case _:
            assert_never(it.purpose)
    return words.format(**facts)


def outcome_words(paddock: Paddock, it: Line | Ask, value: int) -> str:
    match it.purpose:
        case "budget":
            words = _("a budget of {value}")
        case "development" | "ageing":
            words = _("up {size}") if value > 0 else _("down {size}") if value else _("no change")
        case "deal":
            words = _("the deal ends") if value else _("the deal goes on")
        case "roll-off":
            words = _("scores {value}")
        case "first-pick" | "draw" | "supplier" | "signing":
            return _chosen(paddock, it, value)
        case "first-age" | "rookie-age":
            words = _("{value} years old")
        case "first-contract" | "contract":
            words = ngettext("{value} year", "{value} years", value)
        case "retirement":
            words = pgettext("career", "retires") if value else _("races on")
        case "rookie-rating" | "stand-in":
            words = _("a rating of {value}")
        case "strength" | "weakness":
            return speed_name(SPEEDS[value])
        case "street" | "wet":
            return signed(value) if value else _("no bonus")
        case "leaving":
            words = _("leaves the series") if value else _("stays as a reserve")
        case "accounts":
            words = _("{value} left")
            if value < 0:
                words = _("{size} in debt")
            elif value >= it.facts["funds_from"]:
                words = _("{value} left, so it funds its makers")
        case _:
            assert_never(it.purpose)
    return words.format(value=number(value), size=abs(value))


def headline(paddock: Paddock, ask: Ask) -> str:
    return f"{subject_name(paddock, ask)} · {topic(paddock, ask)}"


def roll_wanted(ask: Ask) -> str:
    """2D + 8 (prize)"""
    return _sum(f"{ask.dice}D", ask.terms)


def chances(paddock: Paddock, ask: Ask) -> list[Chance]:
    """What each roll would give. Nothing where the roll is itself the outcome."""
    if ask.purpose in _SUMS:
        return []
    found = []
    for value, run in groupby(ask.outcomes, ask.outcomes.__getitem__):
        first, *rest = run
        rolls = f"{first}–{rest[-1]}" if rest else str(first)
        found.append(Chance(rolls, outcome_words(paddock, ask, value)))
    return found


def options(paddock: Paddock, ask: Ask) -> dict[int, str]:
    """The outcomes by name. Empty where the outcome is any number."""
    if ask.purpose in ("signing", "supplier", "draw", "first-pick"):
        return {key: _candidate(paddock, key) for key in ask.allowed}
    if ask.purpose in ("deal", "retirement", "leaving", "strength", "weakness"):
        return {value: outcome_words(paddock, ask, value) for value in ask.allowed}
    return {}


def cost_note(ask: Ask) -> str:
    if not ask.is_choice or ask.facts.get("part") == "tyres":
        return ""
    return _("High/medium/low. The better, the dearer.")


def few_outcomes(paddock: Paddock, ask: Ask) -> dict[int, str]:
    """Where the outcome is a number: each in words, if they are few enough to list."""
    if len(ask.allowed) > _MOST_LISTED:
        return {}
    return {value: outcome_words(paddock, ask, value) for value in ask.allowed}


def _candidate(paddock: Paddock, key: int) -> str:
    name = _name(paddock, key)
    if driver := paddock.drivers.get(key):
        age = "" if driver.age is None else _("aged {age}").format(age=driver.age)
        return f"{name} ({comma_list([*filter(None, (_ratings(driver.ratings), age))])})"
    maker = paddock.makers.get(key)
    return f"{name} ({_ratings(maker.ratings)})" if maker and maker.part != "tyres" else name


def _ratings(ratings: Iterable[int]) -> str:
    return "/".join(map(number, ratings))


def _chosen(paddock: Paddock, it: Line | Ask, value: int) -> str:
    if value == UNDECIDED:
        return _("the dice decide") if it.purpose == "supplier" else _("roll again")
    words = {"first-pick": _("{name} goes first"), "signing": _("signs {name}")}
    return words.get(it.purpose, "{name}").format(name=_name(paddock, value))


def _name(paddock: Paddock, key: int) -> str:
    return local_name(paddock.member(key))


def _arithmetic(line: Line) -> str:
    facts: Mapping[str, int] = line.facts
    if "divisor" in facts:
        part = f"{thrown(line)} ÷ {facts['divisor']}"
        return f"{facts['base']} + {part}" if "base" in facts else part
    added = _sum(thrown(line), line.terms)
    if line.purpose in _SUMS or (not line.terms and len(line.dice) < 2):
        return added
    return f"{added} = {number(sum(line.dice) + sum(line.terms.values()))}"


def _sum(first: str, terms: Terms) -> str:
    parts = [first]
    for reason, amount in terms.items():
        told = _(_REASONS[reason]).format(amount=abs(amount)) if reason in _REASONS else abs(amount)
        parts.append(f"{'−' if amount < 0 else '+'} {told}")
    return " ".join(parts).removeprefix(" + ").strip()

"""Plans for circuits, and for a calendar, whose lines may carry their circuits' facts."""

import re

from fnexx.common.cells import as_text
from fnexx.common.i18n import _
from fnexx.exporting.workbooks.stamp import ID_HEADING
from fnexx.importing.recognisers.layout.headers import Heading
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import (
    Line,
    Part,
    Source,
    TablePlan,
    changed,
    round_and_circuit,
)
from fnexx.importing.recognisers.plans.roster import named_plan
from fnexx.importing.recognisers.vocabulary import RATINGS, round_in
from fnexx.league.roster import fields
from fnexx.league.roster.values import FLAGS, fits, is_blank, mostly_fit, word_key

_UNIT = re.compile(r"[(\[（]\s*(m|mi|miles)\s*[)\]）]", re.IGNORECASE)
_STREET = re.compile(r"[\s,、・/(（]*(street|市街地)[)）]?[\s,、・/]*", re.IGNORECASE)
_NO_ROUND = re.compile(
    r"\b(test(s|ing| days?| session)?|shakedown|pre-? ?season"
    r"|non-? ?championship( race)?|exhibition)\W*\d?\W*$"
    r"|(テスト(走行)?|ノンタイトル戦?|非選手権戦?|エキシビション|プレシーズン)\W*\d?\W*$",
    re.IGNORECASE,
)
_TEST_MARK = re.compile(r"t\d?|pre|nc", re.IGNORECASE)


def circuit_plan(table: FoundTable, around: Surroundings) -> TablePlan:
    plan = named_plan(table, fields.CIRCUITS, around)
    sources = plan.main.sources
    for heading in table.headings:
        field = plan.fields.get(heading.column)
        if field and field.name == "length_km" and (unit := _UNIT.search(heading.text)):
            sources["length_km"] = _with_unit(heading, unit[1])
    speed = table.first("speed") or _type_of_speed(table)
    if speed and any(_STREET.search(as_text(cell)) for cell in table.sample(speed)):
        # As the game's author writes it: 中速・市街地.
        plan.feed(plan.main, "speed", speed, changed(speed, lambda text: _STREET.sub("", text)))
        sources.setdefault("street", changed(speed, lambda text: str(bool(_STREET.search(text)))))
    elif "speed" not in sources and (ticks := [h for h in table.headings if h.word in RATINGS]):
        for heading in ticks:
            plan.feed(plan.main, "speed", heading, _ticked(ticks))
    return plan


def calendar_plan(table: FoundTable, around: Surroundings) -> TablePlan:
    plan = circuit_plan(table, around)
    plan.main.listed = False
    rounds = plan.add(fields.CALENDAR)
    plan.feed(rounds, "circuit", plan.key)
    number = fields.CALENDAR.field("round")
    counters = (h for h in table.headings if h.word in ("number", "race") and h is not plan.key)
    counting = next((h for h in counters if mostly_fit(number, table.sample(h))), None)
    if heading := table.first("round") or counting:
        plan.feed(rounds, "round", heading)
        plan.key = heading
    elif both := round_and_circuit(table, plan.key):
        rounds.sources["round"], rounds.sources["circuit"] = both
        plan.main.sources["name"] = rounds.sources["circuit"]
    else:
        rounds.sources["round"] = _in_order(plan.key)
        plan.assumed.append(_("no column gives the round, so they are numbered in order"))
    if heading := table.first("points_factor"):
        plan.feed(rounds, "points_factor", heading)
    _feed_round(table, plan, rounds)
    outside = (row for row in table.body if _is_no_round(table, row, rounds.headings.get("round")))
    plan.passed_over = dict.fromkeys(outside, _("a test or another event that is no round"))
    return plan


def _feed_round(table: FoundTable, plan: TablePlan, rounds: Part) -> None:
    """The round's own name, date, sprint and length."""
    free = [heading for heading in table.headings if heading.column not in plan.fields]
    for name, words in (("name", ("race", "name")), ("date", ("date",)), ("sprint", ("sprint",))):
        field = fields.CALENDAR.field(name)
        for heading in (heading for heading in free if heading.word in words):
            # A column that says it some other way (4/6, TBA) is left out, and reported so.
            cells = (table.view.at(row, heading.column) for row in table.body)
            is_ours = any(other.text == ID_HEADING for other in table.headings)
            if heading.mapped or is_ours or all(is_blank(c) or fits(field, c) for c in cells):
                plan.feed(rounds, name, heading)
                break
    circuits = table.sample(plan.main.headings["name"])
    describes_circuits = "laps" in plan.main.sources and len(set(circuits)) == len(circuits)
    if "turns" in plan.main.headings and not describes_circuits:
        del plan.main.sources["turns"]
        plan.feed(rounds, "turns", plan.main.headings.pop("turns"))


def _is_no_round(table: FoundTable, row: int, numbers: Heading | None) -> bool:
    """Where rounds are numbered, only a line without a number can be anything else."""
    if not numbers:
        cells = [cell for h in table.headings if h.word and (cell := table.view.at(row, h.column))]
        return any(_NO_ROUND.search(as_text(cell)) for cell in cells) and not any(
            round_in(as_text(cell)) for cell in cells
        )
    number = table.view.at(row, numbers.column)
    if fits(fields.CALENDAR.field("round"), number):
        return False
    is_marked = number is not None and (is_blank(number) or _TEST_MARK.fullmatch(as_text(number)))
    return bool(is_marked) or any(_NO_ROUND.search(as_text(c)) for c in table.cells(row).values())


def _type_of_speed(table: FoundTable) -> Heading | None:
    """A column headed Type may hold speeds, or only say whether each circuit is a street."""
    heading = table.first("type")
    rest = [_STREET.sub("", as_text(cell)) for cell in table.sample(heading)] if heading else []
    return heading if mostly_fit(fields.CIRCUITS.field("speed"), rest) else None


def _with_unit(heading: Heading, unit: str) -> Source:
    def source(line: Line) -> Located:
        raw, place = line[heading.column]
        is_bare = isinstance(raw, float | str) and as_text(raw).strip()[-1:].isdigit()
        return Located(f"{as_text(raw)} {unit}" if is_bare else raw, place)

    return source


def _ticked(headings: list[Heading]) -> Source:
    """The speed whose column has a mark. Two marks make a word that no speed has."""

    def source(line: Line) -> Located:
        cells = [(heading.word, line[heading.column].raw) for heading in headings]
        marked = [
            word
            for word, raw in cells
            if not is_blank(raw) and FLAGS.get(word_key(as_text(raw))) != "no"
        ]
        return Located(" + ".join(marked) or None, line[headings[0].column].place)

    return source


def _in_order(key: Heading) -> Source:
    numbers: dict[object, int] = {}

    def source(line: Line) -> Located:
        place = line[key.column].place
        return Located(float(numbers.setdefault(place, len(numbers) + 1)), place)

    return source

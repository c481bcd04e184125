"""Plans for circuits, and for a calendar, whose lines may carry their circuits' facts."""

import re

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import Source
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.plan import Plan, column, round_and_circuit
from fnexx.importing.recognisers.plans.roster import named_plan
from fnexx.importing.records.readings import STREET
from fnexx.importing.table import Heading, Table
from fnexx.importing.vocabulary import RATINGS, round_in
from fnexx.league.imports.batch import Remark
from fnexx.league.roster.fields import CALENDAR, CIRCUITS
from fnexx.league.roster.values import fits, is_blank, mostly_fit, value_in
from fnexx.league.rulesets import default_rules
from fnexx.race.rules.length import turn_count

_UNIT = re.compile(r"[(\[（]\s*(m|mi|miles)\s*[)\]）]")
_NO_ROUND = re.compile(
    r"\b(test(s|ing| days?| session)?|shakedown|pre-? ?season"
    r"|non-? ?championship( race)?|exhibition)\W*\d?\W*$"
    r"|(テスト(走行)?|ノンタイトル戦?|非選手権戦?|エキシビション|プレシーズン)\W*\d?\W*$",
    re.IGNORECASE,
)
_TEST_MARK = re.compile(r"t\d?|pre|nc", re.IGNORECASE)
_USUAL_LAPS = 60


def circuit_plan(table: Table, around: Surroundings, clues: Clues) -> Plan:
    plan = named_plan(table, CIRCUITS, around)
    sources = plan.main.sources
    length = plan.heading_of(sources.get("length_km"))
    if length and (unit := _UNIT.search(length.text.lower())):
        sources["length_km"] = column(length, unit[1])
    speed = table.first("speed") or _type_of_speed(table)
    if speed and any(STREET.search(as_text(cell)) for cell in table.sample(speed)):
        # As the game's author writes it: 中速・市街地.
        sources["speed"] = column(speed, "speed")
        sources.setdefault("street", column(speed, "street"))
    elif ticks := {heading.column: heading.word for heading in table.every(*RATINGS)}:
        sources.setdefault("speed", Source(ticks=ticks))
    if (turns := plan.heading_of(sources.get("turns"))) and _counts_corners(plan, turns, clues):
        del sources["turns"]
        message = _('"{heading}" looks like a count of corners, not a race\'s length in turns.')
        remedy = Remedy("map-column", pair=f"{turns.text}=turns")
        doubt = Remark(message.format(heading=as_shown(turns.text)), table.place(turns), remedy)
        plan.mapping.doubtful_columns[turns.column] = doubt
    elif turns and not (turns.mapped or plan.mapping.literal):
        note = _('"{heading}" is read as a race\'s length in turns, not as a count of corners')
        plan.mapping.notes.append(note.format(heading=as_shown(turns.text)))
    return plan


def _counts_corners(plan: Plan, turns: Heading, clues: Clues) -> bool:
    """Whether the column is mostly far from what the rules make of the laps."""
    table, laps, far = plan.table, plan.table.first("laps"), []
    is_ours = plan.mapping.literal or any(h.text == "points_factor" for h in table.headings)
    for row in table.body:
        said = value_in(CIRCUITS.field("turns"), table.view.at(row, turns.column))
        count = laps and value_in(CIRCUITS.field("laps"), table.view.at(row, laps.column))
        if isinstance(said, int):
            usual = turn_count(
                count if isinstance(count, int) else _USUAL_LAPS, clues.rules or default_rules()
            )
            far.append(abs(said - usual) > usual / 5)
    return 2 * sum(far) > len(far) and not (is_ours or turns.mapped)


def calendar_plan(table: Table, around: Surroundings, clues: Clues) -> Plan:
    plan = circuit_plan(table, around, clues)
    circuits, facts = table.sample(plan.key), plan.main.sources
    plan.main.listed = False
    sources = plan.add(CALENDAR, circuit=column(plan.key)).sources
    counters = (h for h in table.every("number", "race") if h is not plan.key)
    counting = (h for h in counters if mostly_fit(CALENDAR.field("round"), table.sample(h)))
    if numbers := table.first("round") or next(counting, None):
        sources["round"], plan.key = column(numbers), numbers
    elif both := round_and_circuit(table, plan.key):
        sources |= both
        facts["name"] = both["circuit"]
    else:
        sources["round"] = column(plan.key, "in-order")
        plan.mapping.notes.append(_("no column gives the round, so they are numbered in order"))
    for heading in plan.unread():
        name = "name" if heading.word == "race" else heading.word
        if name in ("name", "date", "sprint", "points_factor"):
            # A column that says it some other way (4/6, TBA) is left out, and reported so.
            cells = (table.view.at(row, heading.column) for row in table.body)
            is_sure = heading.mapped or plan.mapping.literal or name == "points_factor"
            if is_sure or all(is_blank(c) or fits(CALENDAR.field(name), c) for c in cells):
                sources.setdefault(name, column(heading))
    if "turns" in facts and not ("laps" in facts and len(set(circuits)) == len(circuits)):
        sources["turns"] = facts.pop("turns")
    outside = (row for row in table.body if _is_no_round(table, row, numbers))
    plan.mapping.skip = dict.fromkeys(outside, _("a test or another event that is no round"))
    return plan


def _is_no_round(table: Table, row: int, numbers: Heading | None) -> bool:
    """Where rounds are numbered, only a line without a number can be anything else."""
    if not numbers:
        cells = [as_text(table.view.at(row, h.column)) for h in table.headings if h.word]
        return any(map(_NO_ROUND.search, cells)) and not any(map(round_in, cells))
    number = table.view.at(row, numbers.column)
    if fits(CALENDAR.field("round"), number):
        return False
    is_marked = number is not None and (is_blank(number) or _TEST_MARK.fullmatch(as_text(number)))
    return bool(is_marked) or any(_NO_ROUND.search(as_text(c)) for c in table.cells(row).values())


def _type_of_speed(table: Table) -> Heading | None:
    """A column headed Type may hold speeds, or only say whether each circuit is a street."""
    heading = table.first("type")
    rest = [STREET.sub("", as_text(cell)) for cell in table.sample(heading)] if heading else []
    return heading if mostly_fit(CIRCUITS.field("speed"), rest) else None

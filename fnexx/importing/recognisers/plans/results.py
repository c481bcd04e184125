"""The plan for a table of results with a line for each driver in each race."""

import re

from fnexx.common.cells import Place, as_text
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _
from fnexx.common.names import exact_key
from fnexx.importing.clues import Clues
from fnexx.importing.recognisers.layout.headers import Heading
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import (
    Line,
    Part,
    Source,
    TablePlan,
    Unclear,
    fixed,
    from_heading,
    full_name,
    no_column,
    round_and_circuit,
)
from fnexx.importing.recognisers.plans.result_notes import (
    fact_rows,
    find_statuses,
    status_announced,
)
from fnexx.importing.recognisers.vocabulary import RATINGS, beside_round, folded, round_in, word_of
from fnexx.league.roster import fields
from fnexx.league.roster.values import fits, is_blank, mostly_fit, value_in

_ROUND = fields.RESULTS.field("round")
_PLAIN_FIELDS = ("round", "circuit", "team", "position", "status", "grid", "session")
_FLAGS = ("fastest_lap", "half_points")
_BARE_NUMBER = re.compile(r"(?:results?|結果)?[\s_-]*(\d{1,3})", re.IGNORECASE)


def results_plan(table: FoundTable, around: Surroundings, clues: Clues) -> TablePlan:
    plan = driver_plan(table)
    part = plan.add(fields.RESULTS)
    plan.feed(part, "driver", plan.key, full_name(table, plan))
    for name in (*_PLAIN_FIELDS, *_FLAGS):
        found = [heading for heading in table.headings if heading.word == name]
        found = [heading for heading in found if heading.mapped] or found
        if name == "grid":
            found = _apart_from_qualifying(found, plan)
        plan.clashes += [(found[0], other) for other in found[1:]]
        if found and not (name == "fastest_lap" and _holds_times(table, found[0])):
            plan.feed(part, name, found[0])
    for name in ("pole", "sprint"):
        if (ticks := table.first(name)) and (ticks.mapped or _holds_ticks(table, ticks, name)):
            _feed_ticks(plan, name, ticks)
    for heading in table.headings:
        name = _loose_meaning(table, heading, part)
        if name and name not in part.sources:
            plan.feed(part, name, heading)
    if race := race_continued(table, around, clues):
        part.sources = race | part.sources
    if not part.sources.keys() & {"position", "status"}:
        raise no_column("position", _("positions"))
    whole_round = (_ROUND, fields.RESULTS.field("circuit"))
    plan.grouping = [h for h in table.headings if plan.fields.get(h.column) in whole_round]
    if "circuit" not in part.sources and (circuit := around.label("circuit", table)):
        part.sources["circuit"] = fixed(circuit)
    races = part.headings.get("circuit")
    if races and "round" not in part.sources and (both := round_and_circuit(table, races)):
        part.sources["round"], part.sources["circuit"] = both
    if "round" not in part.sources:
        part.sources["round"] = _round_source(table, plan, around, clues)
        if not clues.round and (circuit := _circuit_in_title(table, around, clues)):
            part.sources.setdefault("circuit", fixed(circuit))
    if position := part.headings.get("position"):
        plan.passed_over = fact_rows(table, position)
    find_statuses(table, plan)
    return plan


def _apart_from_qualifying(slots: list[Heading], plan: TablePlan) -> list[Heading]:
    """Beside a grid, which penalties may have changed, qualifying says who took pole."""
    timed = [heading for heading in slots if re.match("q|予選", folded(heading.text))]
    if len(slots) != 2 or len(timed) != 1:
        return slots

    def source(line: Line) -> Located:
        raw, place = line[timed[0].column]
        return Located(value_in(fields.RESULTS.field("grid"), raw) == 1, place)

    plan.feed(plan.main, "pole", timed[0], source)
    return [heading for heading in slots if heading is not timed[0]]


def _holds_ticks(table: FoundTable, heading: Heading, name: str) -> bool:
    """And not the pole-sitter's name, or the sprint's positions."""
    field = (fields.CALENDAR if name == "sprint" else fields.RESULTS).field(name)
    return all(is_blank(cell) or fits(field, cell) for cell in table.sample(heading))


def _feed_ticks(plan: TablePlan, name: str, heading: Heading) -> None:
    def session(line: Line) -> Located:
        raw, place = line[heading.column]
        is_sprint = value_in(fields.CALENDAR.field("sprint"), raw)
        return Located(raw if is_sprint is None else "sprint" if is_sprint else "race", place)

    if name == "pole":
        plan.feed(plan.main, name, heading)
    elif "session" not in plan.main.sources:
        plan.feed(plan.main, "session", heading, session)


def race_continued(table: FoundTable, around: Surroundings, clues: Clues) -> dict[str, Source]:
    """The round and the status of a table headed Retirements, say, that follows one race's."""
    if not (status := _status_listed(table)):
        return {}
    race = around.table_before(table)
    while race and _status_listed(race):
        race = around.table_before(race)
    if not race or not race.words & {"position", "result"} or "round" in race.words:
        return {}
    plan = results_plan(race, around, clues)
    last = max(set(race.body) - race.lone_cells().keys(), default=race.row)
    line = {heading.column: race.view.shown(last, heading.column) for heading in race.headings}
    number = plan.main.sources["round"](line)
    return {"round": fixed(number), "status": fixed(Located(status, table.place()))}


def _status_listed(table: FoundTable) -> str:
    is_list = table.first("driver", "name") and not table.words & {"round", *RATINGS}
    status = status_announced(next(iter(table.titles()), "")) if is_list else ""
    return "" if status == "finished" else status


def is_qualifying(table: FoundTable, around: Surroundings) -> bool:
    """Its positions look just like a race's, so only its title can tell."""
    titles = " ".join(around.titles(table)).casefold()
    raced = "grid" in table.words or re.search(r"決勝|(&|and|\+) race", titles)
    return bool(re.search("qualif|予選|グリッド|starting grid", titles)) and not raced


def driver_plan(table: FoundTable) -> TablePlan:
    if not (key := table.first("driver", "name", "family_name")):
        raise no_column("driver", _("Drivers").lower())
    return TablePlan(key)


def _holds_times(table: FoundTable, heading: Heading) -> bool:
    return any(re.search(r"\d[:'.]\d\d", as_text(cell)) for cell in table.sample(heading))


def _loose_meaning(table: FoundTable, heading: Heading, part: Part) -> str:
    if heading.word == "result":
        return "status" if "position" in part.sources else "position"
    if heading.word != "race":
        return ""
    cells = table.sample(heading)
    if not mostly_fit(_ROUND, cells):
        return "circuit"
    # Beside Qualifying, a column headed Race holds the finishing positions.
    return "round" if table.words & {"position", "result", "status"} else "position"


def _circuit_in_title(table: FoundTable, around: Surroundings, clues: Clues) -> Located | None:
    """Only one that the season knows, since a title may say anything."""
    names = map(beside_round, around.titles(table))
    known = (name for name in names if exact_key(name) in clues.names.get("circuits", ()))
    return next((Located(name, table.place()) for name in known), None)


def _round_source(table: FoundTable, plan: TablePlan, around: Surroundings, clues: Clues) -> Source:
    """The round of a table that has no column for it."""
    here = Place(table.view.sheet.name)
    texts = {row: (as_text(raw), at) for row, (raw, at) in table.lone_cells().items()}
    headings = {row: Located(float(n), at) for row, (t, at) in texts.items() if (n := round_in(t))}
    if headings and table.body[0] in headings:
        return from_heading(plan, headings, table)
    if clues.round:
        return fixed(Located(float(clues.round), here))
    if label := around.label("round", table):
        return fixed(label)
    titles = around.titles(table)
    bare = _BARE_NUMBER.fullmatch(titles[-1].strip())
    named = [*map(round_in, titles), bare and int(bare[1])]
    named += [clues.round_at(title) for title in titles]
    if word_of(titles[0]) in ("race", "position", "result"):
        # Qualifying and Race stand side by side, under one title at the top of the sheet.
        named += map(round_in, map(as_text, around.sheet.rows[min(around.sheet.rows)].values()))
    circuit = plan.main.sources.get("circuit")
    # A title such as "Up to round 5" does not make one race of several.
    if circuit and (not any(named) or _holds_several_races(table, plan)):
        plan.assumed.append(_("no column gives the round, so it is found from the circuit"))
        return round_by_circuit(circuit, clues)
    if number := next(filter(None, named), None):
        plan.assumed.append(_("taken as round {round}").format(round=number))
        return fixed(Located(float(number), here))
    raise Unclear(_("it looks like standings, or a result with no round."), Remedy("name-round"))


def _holds_several_races(table: FoundTable, plan: TablePlan) -> bool:
    heading, drivers = plan.main.headings.get("circuit"), table.sample(plan.key)
    circuits = set(table.sample(heading)) if heading else set()
    return len(circuits) > 1 and len(set(drivers)) < len(drivers)


def round_by_circuit(circuit: Source, clues: Clues) -> Source:
    """By the calendar or, in a season that has none yet, in the order of the file."""
    order: dict[str, int] = {}

    def source(line: Line) -> Located:
        raw, place = circuit(line)
        key = exact_key(as_text(raw))
        if raw is None:
            return Located(None, place)
        if clues.rounds:
            number = clues.round_at(key)
            return Located(float(number) if number else None, place)
        return Located(float(order.setdefault(key, len(order) + 1)), place)

    return source

"""Plans for a whole season's results in one grid, of any two of drivers, rounds and positions."""

from fnexx.common.cells import as_text
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell
from fnexx.importing.clues import Clues
from fnexx.importing.recognisers.layout.headers import Heading, round_number
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import (
    Part,
    TablePlan,
    Unclear,
    column,
    filled,
    fixed,
    full_name,
    read_as_list,
)
from fnexx.importing.recognisers.plans.result_notes import circuit_under, status_in, without_marks
from fnexx.importing.recognisers.plans.results import driver_plan, is_qualifying, round_by_circuit
from fnexx.importing.recognisers.vocabulary import round_in, term_of, topic_of
from fnexx.league.roster import fields
from fnexx.league.roster.values import fits, is_blank, mostly_fit

_POSITION = fields.RESULTS.field("position")
_ROUND = fields.RESULTS.field("round")


def grid_rounds(table: FoundTable, around: Surroundings, clues: Clues) -> dict[Heading, int]:
    """The columns of a season's grid, each with its round. Empty for any other table."""
    finishes = (h for h in table.headings if h.word in ("position", "result", "race"))
    grouped = {heading: number for heading in finishes if (number := round_in(heading.above))}
    if len(set(grouped.values())) > 1:
        return grouped  # each round stands over its own Grid, Position and Points
    unknown = [h for h in table.headings if not h.word and _holds_results(table, h)]
    return _rounds_named(unknown, clues) or _rounds_in_order(table, unknown, around, clues)


def _rounds_named(columns: list[Heading], clues: Clues) -> dict[Heading, int]:
    """By their numbers or else by their circuits."""
    numbered = {h: round_number(h.text) or round_in(h.above) or _bare(h.above) for h in columns}
    if not any(numbered.values()):
        numbered = {heading: clues.round_at(heading.text) for heading in columns}
    return {heading: number for heading, number in numbered.items() if number}


def _rounds_in_order(
    table: FoundTable, columns: list[Heading], around: Surroundings, clues: Clues
) -> dict[Heading, int]:
    """Unnumbered columns of small numbers could be anything, unless a title or a DNF tells."""
    raced = [heading for heading in columns if 1 in _places(table, heading)]
    retired = any(status_in(cell) for heading in raced for cell in table.sample(heading))
    if len(raced) < 2 or not (retired or "results" in (clues.kind, around.topic(table))):
        return {}
    if _is_one_race(table, around, clues):
        return {}
    return _counted_off(columns, clues)


def _counted_off(columns: list[Heading], clues: Clues, is_sure: bool = True) -> dict[Heading, int]:
    if (clues.rounds or not is_sure) and not clues.kind:
        cause = _("its columns name no round or known circuit, but could be rounds 1, 2 and so on.")
        raise Unclear(cause, Remedy("read-as-results"))
    return {heading: number for number, heading in enumerate(columns, start=1)}


def _is_one_race(table: FoundTable, around: Surroundings, clues: Clues) -> bool:
    """Then its other columns of small numbers are pit stops and the like."""
    named = clues.round or any(round_in(t) or clues.round_at(t) for t in around.titles(table))
    return "position" in table.words and bool(named or table.words & {"circuit", "status", "grid"})


def _bare(text: str) -> int | None:
    return round_number(text) if text.strip().isdecimal() else None


def _holds_results(table: FoundTable, heading: Heading) -> bool:
    cells = [without_marks(cell)[0] for cell in table.sample(heading) if not is_blank(cell)]
    sound = sum(bool(fits(_POSITION, c) or status_in(c) or as_text(c) == "0") for c in cells)
    return 2 * sound >= len(cells)


def _place(cell: Cell | None) -> int | None:
    text = as_text(without_marks(cell)[0]).strip().removesuffix("位")
    return int(text) if text.isdecimal() and len(text) < 5 else None


def _places(table: FoundTable, heading: Heading) -> list[int]:
    return [place for place in map(_place, table.sample(heading)) if place is not None]


def _adds_up(table: FoundTable, rounds: dict[Heading, int]) -> bool:
    """Whether the column of totals is the sum of the rounds, as it is for points."""
    total, at = table.first("points"), table.view.at
    return total is not None and all(
        _place(at(row, total.column)) == sum(_place(at(row, h.column)) or 0 for h in rounds)
        for row in table.body[:3]
    )


def grid_plan(
    table: FoundTable, rounds: dict[Heading, int], around: Surroundings, clues: Clues
) -> TablePlan:
    if not clues.kind:
        _check_positions(table, rounds, around)
    plan = driver_plan(table)
    for heading, number in rounds.items():
        part = _part_for(plan, heading, "position")
        if all(as_text(cell) == "0" for cell in table.sample(heading)):
            part.applies = lambda line: False  # a formula's way of saying that it is not yet run
        _set_race(table, plan, heading, number, clues)
        plan.feed(part, "driver", plan.key, full_name(table, plan))
        for slot in table.headings:
            if slot.word == "grid" and round_in(slot.above) == number:
                plan.feed(part, "grid", slot)
        if team := table.first("team"):
            plan.feed(part, "team", team)
            plan.grouping = [team]
    return plan


def _set_race(
    table: FoundTable, plan: TablePlan, heading: Heading, number: int, clues: Clues
) -> None:
    """For the plan's latest part."""
    sources, place = plan.parts[-1].sources, table.place(heading)
    sources["round"] = fixed(Located(float(number), place))
    circuit = _circuit_heading(table, heading) or circuit_under(table, plan.key, heading)
    if circuit and not clues.rounds:
        sources["circuit"] = fixed(Located(circuit, place))


def _check_positions(table: FoundTable, rounds: dict[Heading, int], around: Surroundings) -> None:
    """The same grid is kept for points and for qualifying, and 9-6-4-3-2-1 are places too."""
    columns = [places for heading in rounds if (places := _places(table, heading))]
    in_sequence = sum(sorted(set(p)) == list(range(1, len(set(p)) + 1)) for p in columns)
    are_points = 2 * in_sequence <= len(columns) > 0 or _adds_up(table, rounds)
    if are_points or is_qualifying(table, around):
        raise Unclear(_("its numbers look like points or grid slots."), Remedy("read-as-results"))


def _circuit_heading(table: FoundTable, heading: Heading) -> str:
    """A round's column may also name its circuit, above or instead of its number."""
    spans = table.view.merge_at(table.row - 1, heading.column)
    directly_above = table.view.at(table.row - 1, heading.column) is not None and not spans
    several_above = len({h.above for h in table.headings if h.above}) > 1
    for text in (heading.text, heading.above if directly_above and several_above else ""):
        if text and not (round_number(text) or topic_of(text) or term_of(text)):
            return text
    return ""


def names_by_round(table: FoundTable, around: Surroundings, clues: Clues) -> TablePlan | None:
    """A line for each position, and under each round the driver who took it."""
    rounds = {h: number for h in table.headings if not h.word and (number := round_number(h.text))}
    key = table.first("position")
    if key and table.is_grid and not rounds:
        races = table.headings[1:]
        is_sure = around.topic(table) == "results" or any(map(status_in, table.sample(key)))
        rounds = _rounds_named(races, clues) or _counted_off(races, clues, is_sure)
    if not key or not rounds or table.first("driver", "name", "team"):
        return None
    plan = TablePlan(key)
    for heading, number in rounds.items():
        part = _part_for(plan, heading, "driver")
        plan.feed(part, "position", key)
        _set_race(table, plan, heading, number, clues)
    return plan


def names_by_position(table: FoundTable, clues: Clues) -> TablePlan | None:
    """A line for each round, with its winner, its second and so on."""
    places = [h for h in table.headings if not h.word and fits(_POSITION, h.text)]
    counters = (h for h in table.headings if h.word in ("race", "number"))
    counter = next((h for h in counters if mostly_fit(_ROUND, table.sample(h))), None)
    key = table.first("round") or counter or table.first("circuit", "race")
    if not key or len(places) < 2 or table.first("driver", "name"):
        return None
    if key.word != "round" and not (
        table.words & {"circuit", "race"} and _holds_names(table, places[0])
    ):
        return None
    plan = TablePlan(key)
    is_numbered = key.word == "round" or key is counter
    by_circuit = round_by_circuit(column(key), clues)
    if not is_numbered:
        plan.assumed.append(_("no column gives the round, so it is found from the circuit"))
    teams = {heading.column: heading for heading in table.headings if heading.word == "team"}
    unplaced = [h for h in table.headings if status_in(h.text) and _holds_names(table, h)]
    for heading in places + unplaced:
        part = _part_for(plan, heading, "driver")
        if heading in unplaced:
            read_as_list(plan, part, heading)
        plan.feed(part, "round", key, None if is_numbered else by_circuit)
        part.sources["position"] = fixed(Located(heading.text, table.place(heading)))
        if team := teams.get(heading.column + 1):
            plan.feed(part, "team", team)
        if (circuit := table.first("circuit", "race")) and not (is_numbered and circuit is key):
            plan.feed(part, "circuit", circuit)
    return plan


def _holds_names(table: FoundTable, heading: Heading) -> bool:
    return not heading.word and not any(as_text(c)[0].isdigit() for c in table.sample(heading))


def _part_for(plan: TablePlan, heading: Heading, field: str) -> Part:
    """A result for each filled cell of the column."""
    part = plan.add(fields.RESULTS)
    plan.feed(part, field, heading)
    part.applies = filled(heading)
    return part

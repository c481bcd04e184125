"""Plans for a whole season's results in one grid, of any two of drivers, rounds and positions."""

from fnexx.common.cells import as_text
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import STANDINGS, Source
from fnexx.importing.recognisers.layout.headers import round_number
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.plan import Plan, Unclear, column
from fnexx.importing.recognisers.plans.result_notes import circuit_under
from fnexx.importing.recognisers.plans.results import driver_plan, is_qualifying
from fnexx.importing.records.shorthand import status_in, without_marks
from fnexx.importing.table import Heading, Table
from fnexx.importing.vocabulary import names_sprint, round_in, term_of, topic_of, without_sprint
from fnexx.league.roster.fields import RESULTS
from fnexx.league.roster.values import fits, is_blank, mostly_fit

_POSITION = RESULTS.field("position")
_ROUND = RESULTS.field("round")


def grid_rounds(table: Table, around: Surroundings, clues: Clues) -> dict[Heading, int]:
    """The columns of a season's grid, each with its round. Empty for any other table."""
    finishes = table.every("position", "result", "race", "sprint")
    grouped = {heading: number for heading in finishes if (number := round_in(heading.above))}
    if len(set(grouped.values())) > 1:
        return grouped  # each round stands over its own Grid, Position and Points
    unknown = [h for h in table.headings if not h.word and _holds_results(table, h)]
    return _rounds_named(unknown, clues) or _rounds_in_order(table, unknown, around, clues)


def _rounds_named(columns: list[Heading], clues: Clues) -> dict[Heading, int]:
    """By their numbers or else by their circuits."""
    numbered = {h: round_number(h.text) or round_in(h.above) or _bare(h.above) for h in columns}
    if not any(numbered.values()):
        numbered = {heading: clues.round_at(without_sprint(heading.text)) for heading in columns}
    return {heading: number for heading, number in numbered.items() if number}


def _rounds_in_order(
    table: Table, columns: list[Heading], around: Surroundings, clues: Clues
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
    # A sprint's column goes with the column of the same name.
    races = [heading for heading in columns if not names_sprint(heading.text)]
    named = {heading.text: number for number, heading in enumerate(races, start=1)}
    sprints = {h: named[name] for h in columns if (name := without_sprint(h.text)) in named}
    return sprints | {heading: number for number, heading in enumerate(races, start=1)}


def _is_one_race(table: Table, around: Surroundings, clues: Clues) -> bool:
    """Then its other columns of small numbers are pit stops and the like."""
    named = clues.round or any(round_in(t) or clues.round_at(t) for t in around.titles(table))
    return "position" in table.words and bool(named or table.words & {"circuit", "status", "grid"})


def _bare(text: str) -> int | None:
    return round_number(text) if text.strip().isdecimal() else None


def _holds_results(table: Table, heading: Heading) -> bool:
    cells = [without_marks(cell)[0] for cell in table.sample(heading) if not is_blank(cell)]
    sound = sum(bool(fits(_POSITION, c) or status_in(c) or as_text(c) == "0") for c in cells)
    return 2 * sound >= len(cells)


def _place(cell: Cell | None) -> int | None:
    text = as_text(without_marks(cell)[0]).strip().removesuffix("位")
    return int(text) if text.isdecimal() and len(text) < 5 else None


def _places(table: Table, heading: Heading) -> list[int]:
    return [place for place in map(_place, table.sample(heading)) if place is not None]


def _adds_up(table: Table, rounds: dict[Heading, int]) -> bool:
    """Whether the column of totals is the sum of the rounds, as it is for points."""
    total, at = table.first("points"), table.view.at
    return total is not None and all(
        _place(at(row, total.column)) == sum(_place(at(row, h.column)) or 0 for h in rounds)
        for row in table.body[:3]
    )


def grid_plan(table: Table, rounds: dict[Heading, int], around: Surroundings, clues: Clues) -> Plan:
    if not clues.kind:
        _check_positions(table, rounds, around)
    plan = driver_plan(table)
    shared = {"driver": plan.name()}
    if team := table.first("team"):
        shared["team"] = column(team)
        plan.fill_teams_down(team)
    for heading, number in rounds.items():
        # Nothing but 0 is a formula's way of saying that a round is not yet run.
        if any(as_text(cell) != "0" for cell in table.sample(heading)):
            sources = shared | _race(plan, heading, number, clues)
            for slot in table.every("grid") if "session" not in sources else ():
                if round_in(slot.above) == number:
                    sources["grid"] = column(slot)
            plan.add(RESULTS, True, heading, position=column(heading), **sources)
    if not plan.mapping.parts:
        raise Unclear(_("none of its rounds has been run."))
    if total := next((h for h in table.every("points") if not round_in(h.above)), None):
        plan.add(STANDINGS, driver=plan.name(), points=column(total))
    return plan


def _race(plan: Plan, heading: Heading, number: int, clues: Clues) -> dict[str, Source]:
    sources = {"round": plan.fixed(float(number), heading)}
    circuit = _circuit_heading(plan.table, heading) or circuit_under(plan.table, plan.key, heading)
    if without_sprint(circuit) and not clues.rounds:
        sources["circuit"] = plan.fixed(without_sprint(circuit), heading)
    if any(map(names_sprint, (heading.text, circuit))):
        sources["session"] = plan.fixed("sprint", heading)
    return sources


def _check_positions(table: Table, rounds: dict[Heading, int], around: Surroundings) -> None:
    """The same grid is kept for points and for qualifying, and 9-6-4-3-2-1 are places too."""
    columns = [places for heading in rounds if (places := _places(table, heading))]
    in_sequence = sum(sorted(set(p)) == list(range(1, len(set(p)) + 1)) for p in columns)
    are_points = 2 * in_sequence <= len(columns) > 0 or _adds_up(table, rounds)
    if are_points or is_qualifying(table, around):
        raise Unclear(_("its numbers look like points or grid slots."), Remedy("read-as-results"))


def _circuit_heading(table: Table, heading: Heading) -> str:
    """A round's column may also name its circuit, above or instead of its number."""
    spans = table.view.merge_at(table.row - 1, heading.column)
    directly_above = table.view.at(table.row - 1, heading.column) is not None and not spans
    several_above = len({h.above for h in table.headings if h.above}) > 1
    for text in (heading.text, heading.above if directly_above and several_above else ""):
        if text and not (round_number(text) or topic_of(text) or term_of(text)):
            return text
    return ""


def names_by_round(table: Table, around: Surroundings, clues: Clues) -> Plan | None:
    """A line for each position, and under each round the driver who took it."""
    rounds = {h: number for h in table.headings if not h.word and (number := round_number(h.text))}
    key = table.first("position")
    if key and table.is_grid and not rounds:
        races = table.headings[1:]
        is_sure = around.topic(table) == "results" or any(map(status_in, table.sample(key)))
        rounds = _rounds_named(races, clues) or _counted_off(races, clues, is_sure)
    if not key or not rounds or table.first("driver", "name", "team"):
        return None
    plan = Plan(table, key)
    for heading, number in rounds.items():
        race = _race(plan, heading, number, clues)
        plan.add(RESULTS, True, heading, driver=column(heading), position=column(key), **race)
    return plan


def names_by_position(table: Table, clues: Clues) -> Plan | None:
    """A line for each round, with its winner, its second and so on."""
    places = [h for h in table.headings if not h.word and fits(_POSITION, h.text)]
    counters = table.every("race", "number")
    counter = next((h for h in counters if mostly_fit(_ROUND, table.sample(h))), None)
    key = table.first("round") or counter or table.first("circuit", "race")
    if not key or len(places) < 2 or table.first("driver", "name"):
        return None
    if key.word != "round" and not (
        table.words & {"circuit", "race"} and _holds_names(table, places[0])
    ):
        return None
    plan, is_numbered = Plan(table, key), key.word == "round" or key is counter
    race = {"round": column(key, "" if is_numbered else "round-of-circuit")}
    if not is_numbered:
        plan.mapping.notes.append(_("no column gives the round, so it is found from the circuit"))
    if (circuit := table.first("circuit", "race")) and not (is_numbered and circuit is key):
        race["circuit"] = column(circuit)
    teams = {heading.column - 1: {"team": column(heading)} for heading in table.every("team")}
    unplaced = [h for h in table.headings if status_in(h.text) and _holds_names(table, h)]
    for heading in places + unplaced:
        driver = Source(heading.column, split="any" if heading in unplaced else "")
        sources = race | teams.get(heading.column, {})
        plan.add(
            RESULTS,
            True,
            heading,
            driver=driver,
            position=plan.fixed(heading.text, heading),
            **sources,
        )
    return plan


def _holds_names(table: Table, heading: Heading) -> bool:
    return not heading.word and not any(as_text(c)[0].isdigit() for c in table.sample(heading))

"""Plans for results: a line for each finisher, or a season's grid of drivers and rounds."""

import re

from fnexx.i18n import _
from fnexx.league import fields
from fnexx.league.importing.batch import Place
from fnexx.league.values import as_text, is_blank
from fnexx.names import exact_key
from fnexx.sheets.reading.clues import Clues
from fnexx.sheets.reading.context import Surroundings
from fnexx.sheets.reading.headers import Heading, round_number
from fnexx.sheets.reading.plans import (
    Line,
    Part,
    Plan,
    Source,
    Unclear,
    fits,
    fixed,
    mostly_fit,
)
from fnexx.sheets.reading.tables import Table
from fnexx.sheets.reading.view import Located
from fnexx.sheets.reading.vocabulary import round_in, topic_of

_ROUND, _POSITION, _STATUS = map(fields.RESULTS.field, ("round", "position", "status"))
_PLAIN_FIELDS = ("round", "circuit", "team", "position", "status", "grid")
_FLAGS = ("fastest_lap", "half_points")
_BARE_NUMBER = re.compile(r"(?:results?|結果)?[\s_-]*(\d{1,3})", re.IGNORECASE)


def results_plan(table: Table, around: Surroundings, clues: Clues) -> Plan:
    plan = _driver_plan(table)
    part = plan.add(fields.RESULTS)
    plan.feed(part, "driver", plan.key)
    for name in (*_PLAIN_FIELDS, *_FLAGS):
        found = [heading for heading in table.headings if heading.word == name]
        found = [heading for heading in found if heading.mapped] or found
        plan.clashes += [(found[0], other) for other in found[1:]]
        if found:
            plan.feed(part, name, found[0])
    for heading in table.headings:
        name = _loose_meaning(table, heading, part)
        if name and name not in part.sources:
            plan.feed(part, name, heading)
    if not part.sources.keys() & {"position", "status"}:
        raise Unclear(_("no column holds the positions. Name it with --map HEADER=position"))
    whole_round = (_ROUND, fields.RESULTS.field("circuit"))
    plan.grouping = [h for h in table.headings if plan.fields.get(h.column) in whole_round]
    if "circuit" not in part.sources and (circuit := around.label("circuit", table)):
        part.sources["circuit"] = fixed(circuit)
    if "round" not in part.sources:
        part.sources["round"] = _round_source(table, plan, around, clues)
    return plan


def _driver_plan(table: Table) -> Plan:
    if not (key := table.first("driver", "name")):
        raise Unclear(_("no column holds the drivers. Name it with --map HEADER=driver"))
    return Plan(key)


def _loose_meaning(table: Table, heading: Heading, part: Part) -> str:
    if heading.word == "result":
        return "status" if "position" in part.sources else "position"
    if heading.word != "race":
        return ""
    cells = table.sample(heading)
    if not mostly_fit(_ROUND, [*cells]):
        return "circuit"
    # Beside Qualifying, a column headed Race holds the finishing positions.
    return "round" if table.words & {"position", "result", "status"} else "position"


def _round_source(table: Table, plan: Plan, around: Surroundings, clues: Clues) -> Source:
    """The round of a table that has no column for it."""
    here = Place(table.view.sheet.name)
    if clues.round:
        return fixed(Located(float(clues.round), here))
    if label := around.label("round", table):
        return fixed(label)
    titles = around.titles(table)
    bare = _BARE_NUMBER.fullmatch(titles[-1].strip())
    named = [*map(round_in, titles), bare and int(bare[1])]
    named += [_only_round_at(title, clues) for title in titles]
    circuit = plan.parts[0].sources.get("circuit")
    if circuit and not any(named):
        plan.assumed.append(_("no column gives the round, so it is found from the circuit"))
        return _round_by_circuit(circuit, clues)
    if number := next(filter(None, named), None):
        plan.assumed.append(_("taken as round {round}").format(round=number))
        return fixed(Located(float(number), here))
    raise Unclear(
        _("it looks like standings, or a result with no round. For a result, add --round N")
    )


def _only_round_at(circuit: str, clues: Clues) -> int | None:
    rounds = clues.rounds.get(exact_key(circuit), [])
    return rounds[0] if len(rounds) == 1 else None


def _round_by_circuit(circuit: Source, clues: Clues) -> Source:
    """By the calendar or, in a season that has none yet, in the order of the file."""
    order: dict[str, int] = {}

    def source(line: Line) -> Located:
        raw, place = circuit(line)
        key = exact_key(as_text(raw))
        if raw is None:
            return Located(None, place)
        if clues.rounds:
            number = _only_round_at(key, clues)
            return Located(float(number) if number else None, place)
        return Located(float(order.setdefault(key, len(order) + 1)), place)

    return source


def grid_rounds(table: Table, clues: Clues) -> dict[Heading, int]:
    """The columns of a season's grid, each with its round. Empty for any other table."""
    unknown = [h for h in table.headings if not h.word and _holds_results(table, h)]
    numbered = {h: round_number(h.text) or round_in(h.above) or _bare(h.above) for h in unknown}
    if not any(numbered.values()):
        numbered = {heading: _only_round_at(heading.text, clues) for heading in unknown}
    raced = [h for h in unknown if 1 in _places(table, h)]
    if not any(numbered.values()) and not clues.rounds and len(raced) > 1:
        numbered = {heading: index + 1 for index, heading in enumerate(unknown)}
    return {heading: number for heading, number in numbered.items() if number}


def _bare(text: str) -> int | None:
    return round_number(text) if text.strip().isdecimal() else None


def _holds_results(table: Table, heading: Heading) -> bool:
    cells = [cell for cell in table.sample(heading) if not is_blank(cell)]
    sound = sum(fits(_POSITION, c) or fits(_STATUS, c) or as_text(c) == "0" for c in cells)
    return 2 * sound >= len(cells)


def _places(table: Table, heading: Heading) -> list[int]:
    texts = (as_text(cell).strip() for cell in table.sample(heading))
    return sorted(int(text) for text in texts if text.isdecimal() and len(text) < 5)


def grid_plan(table: Table, rounds: dict[Heading, int], around: Surroundings, clues: Clues) -> Plan:
    if not clues.kind:
        _check_positions(table, rounds, around)
    plan = _driver_plan(table)
    for heading, number in rounds.items():
        part = plan.add(fields.RESULTS)
        part.sources["round"] = fixed(Located(float(number), table.place(heading)))
        plan.feed(part, "driver", plan.key)
        plan.feed(part, "position", heading)
        if team := table.first("team"):
            plan.feed(part, "team", team)
            plan.grouping = [team]
        if not clues.rounds and (circuit := _circuit_heading(table, heading)):
            part.sources["circuit"] = fixed(Located(circuit, table.place(heading)))
        part.applies = lambda line, at=heading.column: not is_blank(line[at].raw)  # type: ignore[misc]
    return plan


def _check_positions(table: Table, rounds: dict[Heading, int], around: Surroundings) -> None:
    """The same grid is kept for points and for qualifying, and 9-6-4-3-2-1 are places too."""
    columns = [places for heading in rounds if (places := _places(table, heading))]
    in_sequence = sum(sorted(set(p)) == list(range(1, len(set(p)) + 1)) for p in columns)
    titles = " ".join(around.titles(table)).casefold()
    if 2 * in_sequence <= len(columns) > 0 or re.search("qualif|予選|グリッド|starting", titles):
        raise Unclear(
            _(
                "its numbers look like points or grid slots, not finishing positions."
                " If they are positions, add --as results"
            )
        )


def _circuit_heading(table: Table, heading: Heading) -> str:
    """A round's column may also name its circuit, above or instead of its number."""
    spans = table.view.merge_at(table.row - 1, heading.column)
    directly_above = table.view.at(table.row - 1, heading.column) is not None and not spans
    several_above = len({h.above for h in table.headings if h.above}) > 1
    for text in (heading.text, heading.above if directly_above and several_above else ""):
        if text and not round_number(text) and not topic_of(text):
            return text
    return ""

"""The plan for a table of results with a line for each driver in each race."""

import re
from dataclasses import replace

from fnexx.common.cells import Place, as_text
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _
from fnexx.common.names import exact_key
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import Source, fixed
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.plan import (
    Plan,
    Unclear,
    column,
    no_column,
    round_and_circuit,
)
from fnexx.importing.recognisers.plans.result_notes import (
    fact_rows,
    find_statuses,
    status_announced,
)
from fnexx.importing.records.shorthand import status_in
from fnexx.importing.table import Heading, Located, Table
from fnexx.importing.vocabulary import (
    RATINGS,
    beside_round,
    folded,
    names_sprint,
    round_in,
    spaced,
    without_sprint,
    word_of,
)
from fnexx.league.roster.fields import CALENDAR, RESULTS
from fnexx.league.roster.values import fits, is_blank, mostly_fit, value_in

_ROUND = RESULTS.field("round")
_PLAIN = ("round", "circuit", "team", "position", "status", "cause", "session", "half_points")
_NO_RACE = r"qualif|quali?\b|shootout|practice|starting grid|予選|グリッド|フリー走行"
_BARE_NUMBER = re.compile(r"(?:results?|結果)?[\s_-]*(\d{1,3})", re.IGNORECASE)


def results_plan(table: Table, around: Surroundings, clues: Clues) -> Plan:
    plan = driver_plan(table)
    sources = plan.add(RESULTS, driver=plan.name()).sources
    sources |= {name: column(it) for name in _PLAIN if (it := plan.pick(table.every(name)))}
    _find_extras(plan)
    for heading in table.headings:
        if name := _loose_meaning(table, heading, "position" in sources):
            sources.setdefault(name, column(heading))
    unread = (heading for heading in plan.unread() if heading.word == "sprint")
    sprints = next((heading for heading in unread if _holds_places(table, heading)), None)
    if sprints and "position" not in sources:
        sources |= {"position": column(sprints), "session": plan.fixed("sprint", sprints)}
        sprints = None
    sources |= race_continued(table, around, clues) | sources
    if not sources.keys() & {"position", "status"}:
        raise no_column("position", _("positions"))
    races = [it for name in ("round", "circuit") if (it := plan.heading_of(sources.get(name)))]
    plan.mapping.fill_down = [heading.column for heading in races]
    _find_race(plan, around, clues)
    if position := plan.heading_of(sources.get("position")):
        plan.mapping.skip = fact_rows(table, position)
    if sessions := plan.heading_of(sources.get("session")):
        said = {row: as_text(table.view.shown(row, sessions.column).raw) for row in table.body}
        others = (row for row in said if re.search(f"{_NO_RACE}|^(q|fp)\\d?$", folded(said[row])))
        plan.mapping.skip |= dict.fromkeys(others, _("of a session that is no race"))
    find_statuses(plan)
    if sprints:
        shared = {n: sources[n] for n in ("round", "circuit", "driver", "team") if n in sources}
        session = plan.fixed("sprint", sprints)
        plan.add(RESULTS, True, sprints, position=column(sprints), session=session, **shared)
    return plan


def _find_extras(plan: Plan) -> None:
    """The grid, pole, the fastest lap, a sprint's tick and points, if their cells are such."""
    table, sources, slots = plan.table, plan.main.sources, plan.table.every("grid")
    timed = [heading for heading in slots if re.match("q|予選", folded(heading.text))]
    if len(slots) == 2 and len(timed) == 1:
        # Beside a grid, which penalties may have changed, qualifying says who took pole.
        sources["pole"] = column(timed[0], "is-first")
        slots.remove(timed[0])
    for heading in filter(None, (plan.pick(slots), plan.pick(table.every("fastest_lap")))):
        times = (re.search(r"\d[:'.]\d\d", as_text(cell)) for cell in table.sample(heading))
        if heading.mapped or not any(times):
            sources[heading.word] = column(heading)
    for heading in table.every("pole", "sprint"):
        field = (RESULTS if heading.word == "pole" else CALENDAR).field(heading.word)
        if not all(is_blank(cell) or fits(field, cell) for cell in table.sample(heading)):
            continue  # the pole-sitter's name, or the sprint's positions
        if heading.word == "pole":
            sources["pole"] = column(heading)
        else:
            sources.setdefault(
                "session", Source(ticks={heading.column: "sprint"}) | plan.fixed("race")
            )
    if points := table.first("points"):
        sources["points"] = column(points)


def find_sprints(plan: Plan, titles: list[str]) -> None:
    """By the cells that name a round or a circuit, or else by a title."""
    parts = [part for part in plan.mapping.parts if part.kind is RESULTS]
    for name in ("round", "circuit") if parts else ():
        races = plan.heading_of(source := parts[0].sources.get(name, Source()))
        cells = {plan.table.view.at(row, races.column) for row in plan.table.body} if races else ()
        for part in parts if any(names_sprint(as_text(cell)) for cell in cells) else ():
            part.sources[name] = replace(source, read=source.read or "without-sprint")
            part.sources["session"] = replace(source, read="session") | part.sources.get("session")
    for heading in (h for h in plan.unread() if h.word == "race" and parts):
        if any(names_sprint(as_text(cell)) for cell in plan.table.sample(heading)):
            parts[0].sources.setdefault("session", column(heading, "session"))
    title = next(filter(names_sprint, titles), None)
    if title and parts and not any("session" in part.sources for part in parts):
        plan.mapping.notes.append(_('taken as a sprint, because of "{title}"').format(title=title))
        for part in parts:
            part.sources["session"] = plan.fixed("sprint")


def _holds_places(table: Table, heading: Heading) -> bool:
    """With no winner among them, its numbers are points."""
    field = RESULTS.field("position")
    cells = [cell for cell in table.sample(heading) if not status_in(cell)]
    return mostly_fit(field, cells) and any(value_in(field, cell) == 1 for cell in cells)


def race_continued(table: Table, around: Surroundings, clues: Clues) -> dict[str, Source]:
    """The race and the status of a table headed Retirements, say, that follows one race's."""
    if not (status := _status_listed(table)):
        return {}
    race = around.table_before(table)
    while race and _status_listed(race):
        race = around.table_before(race)
    if not race or not race.words & {"position", "result"} or "round" in race.words:
        return {}
    plan = results_plan(race, around, clues)
    find_sprints(plan, around.titles(race))
    sources = plan.main.sources
    last = max(set(race.body) - race.lone_cells().keys(), default=race.row)
    continued = {"status": fixed(Located(status, table.place()))}
    for name in sources.keys() & {"round", "session"}:
        it = sources[name]
        cell = it.values[max(it.values)] if it.values else race.view.shown(last, it.columns[0])
        continued[name] = replace(fixed(cell), read=it.read)
    return continued


def _status_listed(table: Table) -> str:
    is_list = table.first("driver", "name") and not table.words & {"round", *RATINGS}
    status = status_announced(next(iter(table.titles()), "")) if is_list else ""
    return "" if status == "finished" else status


def is_qualifying(table: Table, around: Surroundings) -> bool:
    """Its positions look just like a race's, so only its title can tell."""
    titles = spaced(" ".join(around.titles(table)))
    raced = "grid" in table.words or re.search(r"決勝|(&|and|\+) race", titles)
    return bool(re.search(_NO_RACE, titles)) and not raced


def driver_plan(table: Table) -> Plan:
    if not (key := table.first("driver", "name", "family_name")):
        raise no_column("driver", _("Drivers").lower())
    return Plan(table, key)


def _loose_meaning(table: Table, heading: Heading, is_placed: bool) -> str:
    if heading.word == "result":
        return "status" if is_placed else "position"
    cells = table.sample(heading) if heading.word in ("", "type", "race") else []
    if any(names_sprint(as_text(c)) for c in cells) and mostly_fit(RESULTS.field("session"), cells):
        return "session"
    if heading.word != "race":
        return ""
    if not mostly_fit(_ROUND, [without_sprint(as_text(cell)) for cell in cells]):
        return "circuit"
    # Beside Qualifying, a column headed Race holds the finishing positions.
    return "round" if table.words & {"position", "result", "status"} else "position"


def _find_race(plan: Plan, around: Surroundings, clues: Clues) -> None:
    """What the columns do not say of the round and its circuit."""
    table, sources = plan.table, plan.main.sources
    if "circuit" not in sources and (label := around.label("circuit", table)):
        sources["circuit"] = fixed(label)
    if "round" not in sources and (races := plan.heading_of(sources.get("circuit"))):
        sources |= round_and_circuit(table, races)
    if "round" not in sources:
        sources["round"] = _round_source(plan, around, clues)
        # Only a circuit that the season knows, since a title may say anything.
        for name in () if clues.round else map(beside_round, around.titles(table)):
            if exact_key(name) in clues.names.get("circuits", ()):
                sources.setdefault("circuit", plan.fixed(name))


def _round_source(plan: Plan, around: Surroundings, clues: Clues) -> Source:
    table, sources, notes = plan.table, plan.main.sources, plan.mapping.notes
    texts = {row: (as_text(raw), at) for row, (raw, at) in table.lone_cells().items()}
    headings = {row: Located(text, at) for row, (text, at) in texts.items() if round_in(text)}
    if headings and table.body[0] in headings:
        if any(names_sprint(as_text(raw)) for raw, _at in headings.values()):
            sources["session"] = Source(read="session", values=headings)
        return replace(plan.from_headings(headings), read="round")
    if clues.round:
        return fixed(Located(float(clues.round), Place(table.view.sheet.name)))
    if label := around.label("round", table):
        return fixed(label)
    titles = list(map(without_sprint, around.titles(table)))
    bare = _BARE_NUMBER.fullmatch(titles[-1])
    named = [*map(round_in, titles), bare and int(bare[1]), *map(clues.round_at, titles)]
    if word_of(around.titles(table)[0]) in ("race", "sprint", "position", "result"):
        # Qualifying and Race stand side by side, under one title at the top of the sheet.
        named += map(round_in, map(as_text, around.sheet.rows[min(around.sheet.rows)].values()))
    if clues.kind and not (any(named) or clues.rounds) and clues.sheet_count > 1:
        sources.setdefault("circuit", plan.fixed(titles[-1]))  # a sheet for each race
    races, drivers = plan.heading_of(sources.get("circuit")), table.sample(plan.key)
    # A title such as "Up to round 5" does not make one race of several.
    are_several = races and len(set(table.sample(races))) > 1 and len(set(drivers)) < len(drivers)
    if "circuit" in sources and (are_several or not any(named)):
        notes.append(_("no column gives the round, so it is found from the circuit"))
        return replace(sources["circuit"], read="round-of-circuit")
    if number := next(filter(None, named), None):
        notes.append(_("taken as round {round}").format(round=number))
        return plan.fixed(float(number))
    is_one_of_many = clues.sheet_count > 1 and not (clues.kind or clues.rounds)
    remedy = Remedy("sheets-as-rounds" if is_one_of_many else "name-round")
    if clues.kind:
        raise Unclear(_("nothing says which round it is."), remedy)
    raise Unclear(_("it looks like standings, or a result with no round."), remedy)

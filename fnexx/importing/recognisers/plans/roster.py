"""Plans for tables of things that have names: drivers, teams, parts and circuits."""

import re
from collections.abc import Callable

from fnexx.common.i18n import _
from fnexx.importing.recognisers.layout.headers import KIND
from fnexx.importing.recognisers.layout.headings import Heading
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.assignment import PARTS, Assignment
from fnexx.importing.recognisers.plans.name_lists import find_lists
from fnexx.importing.recognisers.plans.plan import (
    TICK,
    Line,
    Part,
    Source,
    TablePlan,
    Unclear,
    column,
    fixed,
    from_heading,
    full_name,
    no_column,
    role_under,
)
from fnexx.importing.recognisers.vocabulary import KIND_OF, undecorated, word_of
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.league.roster.values import fits, mostly_fit, value_in

_ROLE = fields.DRIVERS.field("role")
_MOST_ROLE_HEADINGS = 3
_WORD_OF = {kind: word for word, kind in KIND_OF.items()}


def named_plan(table: FoundTable, kind: Kind, around: Surroundings) -> TablePlan:
    """For a table whose lines are drivers, teams, chassis, engines or circuits."""
    own = _WORD_OF[kind.name]
    stand_ins = ("maker", "team") if own in PARTS else ("race",) * (own == "circuit")
    key = table.first(own, "name", "family_name", *stand_ins)
    if key is None:
        raise no_column("name", _(kind.title).lower())
    if own == "driver" and _holds_seats(table, key):
        key = table.first("name") or key
    plan = TablePlan(key)
    main = plan.add(kind)
    plan.feed(main, "name", key, full_name(table, plan))
    Assignment(table, plan, own).run()
    if kind is fields.DRIVERS:
        _find_team(table, plan, around)
        _find_reserves(table, plan)
    find_lists(table, plan)
    return plan


def mixed_plan(table: FoundTable, around: Surroundings) -> TablePlan:
    """For one table of ratings whose lines each say what they are: Engine | Voltra | 5 | 4 | 3."""
    what, key = (next(h for h in table.headings if h.word == word) for word in (KIND, "name"))
    plan = TablePlan(key, fields={what.column: fields.DRIVERS.field("name")}, grouping=[what])
    team = _team_of_form(table, plan, what, around)

    def saying(word: str) -> Callable[[Line], bool]:
        return lambda line: word_of(line[what.column].raw) == word

    for word in ("driver", "team", *PARTS):
        part = plan.add(ROSTER_KINDS[KIND_OF[word]], listed=word in ("driver", "team") or not team)
        part.applies = saying(word)
        for heading in table.headings:
            name = "wet" if heading.word == "rain" else heading.word
            if any(field.name == name for field in part.kind.fields):
                plan.feed(part, name, heading)
        if team and word == "driver":
            part.sources["team"] = team
        elif team and word in PARTS:
            sources = {"name": team, word: column(key)}
            plan.parts.append(Part(fields.TEAMS, sources, False, saying(word)))
    return plan


def _team_of_form(
    table: FoundTable, plan: TablePlan, what: Heading, around: Surroundings
) -> Source | None:
    if heading := table.first("team"):
        plan.fields[heading.column] = fields.DRIVERS.field("team")
        plan.grouping.append(heading)
        return column(heading)
    rows = [row for row in table.body if word_of(table.view.at(row, what.column)) == "team"]
    if len(rows) > 1:
        raise Unclear(_("it holds several teams. Give each team a header or a sheet of its own"))
    name = table.view.shown(rows[0], plan.key.column) if rows else around.label("team", table)
    return fixed(name) if name else None


def _holds_seats(table: FoundTable, heading: Heading) -> bool:
    """Beside Name, a column headed Driver may only say 1st or 2nd."""
    seats = (_ROLE, fields.DRIVERS.field("number"))
    return not heading.mapped and any(mostly_fit(seat, table.sample(heading)) for seat in seats)


def _find_reserves(table: FoundTable, plan: TablePlan) -> None:
    """A column of ticks may set them apart, or a heading towards the end of the list."""
    if "role" in plan.main.sources:
        return
    for heading in table.headings:
        if role_under(table, heading) == "reserve" and mostly_fit(TICK, table.sample(heading)):
            plan.feed(plan.main, "role", heading, _reserve_if_ticked(heading))
            return
    headings = {row: cell for row, cell in table.lone_cells().items() if fits(_ROLE, cell.raw)}
    if 0 < len(headings) <= _MOST_ROLE_HEADINGS:
        plan.main.sources["role"] = from_heading(plan, headings, table)


def _reserve_if_ticked(heading: Heading) -> Source:
    def source(line: Line) -> Located:
        raw, place = line[heading.column]
        ticked = value_in(TICK, raw)
        return Located(raw if ticked is None else "reserve" if ticked else "race", place)

    return source


def _find_team(table: FoundTable, plan: TablePlan, around: Surroundings) -> None:
    main = plan.main
    if heading := table.first("team"):
        plan.grouping.append(heading)
    elif team := around.label("team", table):
        main.sources["team"] = fixed(team)
    elif headings := _team_headings(table):
        main.sources["team"] = from_heading(plan, headings, table)
        plan.assumed.append(_("a name on a line of its own is read as the team of those under it"))
    teams = [part for part in plan.parts if part.kind is fields.TEAMS]
    for part in plan.parts[1:]:
        if "name" in part.sources:
            continue
        if part.kind is fields.TEAMS:
            source = main.sources.get("team")
        else:
            source = teams[0].sources.get(_WORD_OF[part.kind.name]) if teams else None
        if source is None:
            raise Unclear(_("it describes cars, but no column names their teams or parts"))
        part.sources["name"] = source


def _team_headings(table: FoundTable) -> dict[int, Located]:
    """The rows that name a team, in a list of drivers that is set out team by team."""
    lone = table.lone_cells()
    full = set(table.body) - lone.keys()
    headings = {
        row: Located(undecorated(re.split("[:：]", cell.raw, maxsplit=1)[-1]), cell.place)
        for row, cell in lone.items()
        if row + 1 in full and isinstance(cell.raw, str) and not fits(_ROLE, cell.raw)
    }
    return headings if len(headings) > 1 and table.body[0] in headings else {}

"""Plans for tables of things that have names: drivers, teams, parts and circuits."""

import re
from collections.abc import Callable

from fnexx.common.i18n import _
from fnexx.importing.recognisers.layout.headers import KIND, Heading
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import (
    TICK,
    Line,
    Part,
    Source,
    TablePlan,
    Unclear,
    column,
    filled,
    find_lists,
    fixed,
    from_heading,
    full_name,
    is_seat,
    no_column,
    role_under,
)
from fnexx.importing.recognisers.vocabulary import (
    KIND_OF,
    RATINGS,
    is_compound,
    undecorated,
    word_of,
)
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.league.roster.values import fits, is_blank, mostly_fit, value_in

_ROLE = fields.DRIVERS.field("role")
_MOST_ROLE_HEADINGS = 3
_WORD_OF = {kind: word for word, kind in KIND_OF.items()}
PARTS = ("chassis", "engine", "tyre_maker")
# Headings that may stand for a field of another name. They yield to that field's own heading.
_LOOSE = {
    "rain": ("wet",),
    "wet": ("rain",),
    "country": ("nationality",),
    "nationality": ("country",),
    "distance": ("length_km",),
    "status": ("role",),
    "type": ("speed", "street", "role"),
}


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


def could_hold(kind: Kind, word: str) -> bool:
    return any(field.name in (word, *_LOOSE.get(word, ())) for field in kind.fields)


class Assignment:
    """Gives each heading to the record that it describes."""

    def __init__(self, table: FoundTable, plan: TablePlan, own: str) -> None:
        self.table, self.plan, self.own = table, plan, own
        self.parts = {own: plan.main}
        self.fed: dict[tuple[int, str], Heading] = {}
        self.last_named = own
        self.free = [h for h in table.headings if h.word and h.column not in plan.fields]
        ratings = [h.word for h in self.free if h.word in RATINGS and h.group not in KIND_OF]
        self.several_sets = len(ratings) > len(set(ratings))

    def run(self) -> None:
        for heading in self._names_first():
            if heading is self.plan.key:
                self.last_named = self.own
            elif heading in self.free:
                self._assign(heading)
            elif self.own == "team" and is_seat(self.table, heading):
                self._another_driver(heading)
        for heading in self.free:
            if heading.column not in self.plan.fields:
                self._assign_loosely(heading)
        self._link()

    def _names_first(self) -> list[Heading]:
        """A column describes the name before it, but a car's number may lead its driver."""
        order = list(self.table.headings)
        seats = [index for index, heading in enumerate(order) if heading.word == "driver"]
        if self.own == "team" and all(at and order[at - 1].word == "number" for at in seats):
            for at in seats:
                order[at - 1], order[at] = order[at], order[at - 1]
        return order

    def _assign(self, heading: Heading) -> None:
        word, in_team = heading.word, self.own in ("driver", "team")
        if word == "driver" and in_team and self.plan.key.word != "name":
            self._another_driver(heading)
        elif word == "team" and self.own == "driver":
            self._feed(self.plan.main, "team", heading)
        elif word in PARTS and in_team and self._holds_names(heading):
            self._feed(self._part("team"), word, heading)
            self.last_named = word if word != "tyre_maker" else self.last_named
        elif word == "colour" and in_team:
            self._feed(self._part("team"), word, heading)
        elif word in RATINGS and in_team:
            self._assign_rating(heading)
        elif word == "points":
            self.last_named = ""
        elif word != "name":
            owners = ("driver", self.own) if word != "name_ja" else (self.own,)
            for part in (self.parts[owner] for owner in owners if owner in self.parts):
                if any(field.name == word for field in part.kind.fields):
                    return self._feed(part, word, heading)
        return None

    def _assign_rating(self, heading: Heading) -> None:
        if owner := self._rated(heading):
            self._feed(self._part(owner), heading.word, heading)

    def _rated(self, heading: Heading) -> str:
        """Whose rating it is. Nobody's if it is a sum of others, or if nothing tells."""
        owner = self.own
        if heading.group in ("driver", "chassis", "engine"):
            owner = heading.group
        elif self.several_sets:
            owner = "" if word_of(heading.above) == "points" else self.last_named
        elif self.own == "team" and len(parts := self.table.words & {"chassis", "engine"}) == 1:
            (owner,) = parts
        has_column = owner == "driver" and owner in self.parts
        return owner if has_column or owner in ("chassis", "engine") else ""

    def _assign_loosely(self, heading: Heading) -> None:
        part, cells = self.parts[self.own], self.table.sample(heading)
        for field in part.kind.fields:
            if field.name in _LOOSE.get(heading.word, ()) and field.name not in part.sources:
                certain = heading.word in ("rain", "wet")
                if certain or mostly_fit(field, cells):
                    return self._feed(part, field.name, heading)
        return None

    def _another_driver(self, heading: Heading) -> None:
        """Driver 1 and Driver 2 on their team's line."""
        if self.own == "driver" and "team" not in self.table.words:
            self.plan.clashes.append((self.plan.key, heading))
            return
        part = self.parts["driver"] = self.plan.add(fields.DRIVERS)
        self.plan.feed(part, "name", heading)
        part.applies = filled(heading)
        if role_under(self.table, heading) == "reserve":
            part.sources["role"] = fixed(Located(heading.text, self.table.place(heading)))
        self.last_named = "driver"

    def _holds_names(self, heading: Heading) -> bool:
        """Under Engine there can be one overall rating, and under Tyre a race's compound."""
        cells = [cell for cell in self.table.sample(heading) if not is_blank(cell)]
        are_compounds = 2 * sum(map(is_compound, cells)) > len(cells)
        return heading.mapped or not (
            are_compounds or mostly_fit(fields.ENGINES.field("high"), cells)
        )

    def _part(self, word: str) -> Part:
        if word not in self.parts:
            self.parts[word] = self.plan.add(ROSTER_KINDS[KIND_OF[word]], listed=False)
        return self.parts[word]

    def _feed(self, part: Part, name: str, heading: Heading) -> None:
        earlier = self.fed.setdefault((id(part), name), heading)
        if earlier is not heading and earlier.mapped == heading.mapped:
            self.plan.clashes.append((earlier, heading))
        elif earlier is heading or heading.mapped:
            self.plan.fields.pop(earlier.column, None)
            self.plan.feed(part, name, heading)

    def _link(self) -> None:
        """Name the records that are described beside the main one."""
        main = self.plan.main
        team = main.sources.get("name" if self.own == "team" else "team")
        if self.own in PARTS and (heading := self.table.first("team")):
            self.plan.feed(self._part("team"), "name", heading)
            self.parts["team"].sources[self.own] = main.sources["name"]
        if team is None:
            return
        for part in self.plan.parts[1:]:
            if part.kind is fields.DRIVERS:
                part.sources["team"] = team
        for word in self.parts.keys() & {"chassis", "engine"}:
            # A part that has ratings but no name is the team's own, and goes by the team's name.
            self.parts[word].sources["name"] = self._part("team").sources.setdefault(word, team)
        if "team" in self.parts:
            self.parts["team"].sources["name"] = team

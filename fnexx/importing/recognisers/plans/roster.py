"""Plans for tables of things that have names: drivers, teams, parts and circuits."""

import re
from dataclasses import replace

from fnexx.common.cells import as_text
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _
from fnexx.importing.mapping import Part, Source, fixed
from fnexx.importing.recognisers.layout.headers import KIND
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.plan import (
    TICK,
    Plan,
    Unclear,
    column,
    is_seat,
    no_column,
    role_under,
)
from fnexx.importing.records.readings import SEPARATORS
from fnexx.importing.table import Heading, Located, Table
from fnexx.importing.vocabulary import KIND_OF, RATINGS, is_compound, undecorated, word_of
from fnexx.league.roster.fields import DRIVERS, ENGINES, ROSTER_KINDS, TEAMS, Kind
from fnexx.league.roster.values import fits, is_blank, mostly_fit

_ROLE = DRIVERS.field("role")
_MOST_ROLE_HEADINGS = 3
_WORD_OF = {kind: word for word, kind in KIND_OF.items()}
PARTS = ("chassis", "engine", "tyre_maker")
# Headings that may stand for a field of another name. They yield to that field's own heading.
_LOOSE = {
    "rain": ("wet",),
    "wet": ("rain",),
    "city": ("street",),
    "country": ("nationality",),
    "nationality": ("country",),
    "distance": ("length_km",),
    "status": ("role",),
    "type": ("speed", "street", "role"),
}


def named_plan(table: Table, kind: Kind, around: Surroundings) -> Plan:
    """For a table whose lines are drivers, teams, chassis, engines or circuits."""
    own = _WORD_OF[kind.name]
    stand_ins = ("maker", "team") if own in PARTS else ("race",) * (own == "circuit")
    key = table.first(own, "name", "family_name", *stand_ins)
    if key is None:
        raise no_column("name", _(kind.title).lower())
    seats = (mostly_fit(seat, table.sample(key)) for seat in (_ROLE, DRIVERS.field("number")))
    if own == "driver" and not key.mapped and any(seats):
        key = table.first("name") or key  # beside Name, a column headed Driver may say 1st or 2nd
    plan = Plan(table, key)
    plan.add(kind, name=plan.name())
    Assignment(plan, own).run()
    if kind is DRIVERS:
        _find_team(plan, around)
        _find_reserves(plan)
    if (team := table.first("team")) and "family_name" not in table.words:
        _find_lists(plan, team)
    return plan


def mixed_plan(table: Table, around: Surroundings) -> Plan:
    """For one table of ratings whose lines each say what they are: Engine | Voltra | 5 | 4 | 3."""
    what, key = table.every(KIND)[0], table.first("name")
    plan = Plan(table, key or what)
    plan.mapping.fill_down.append(what.column)
    team = _team_of_form(plan, what, around)
    named = {"wet" if h.word == "rain" else h.word: column(h) for h in table.headings}
    for word in ("driver", "team", *PARTS) if key else ("chassis", "engine"):
        # With no column of names, a part goes by its label on the form, or else by its team.
        label = around.label(word, table)
        if not (name := column(key) if key else fixed(label) if label else team):
            raise unnamed_cars()
        named["name"] = name
        kind = ROSTER_KINDS[KIND_OF[word]]
        sources = {field.name: named[field.name] for field in kind.fields if field.name in named}
        if team and word == "driver":
            sources["team"] = team
        plan.add(kind, word not in PARTS or not team, what, **sources).says = word
        if team and word in PARTS:
            plan.add(TEAMS, False, what, **{"name": team, word: name}).says = word
    return plan


def _team_of_form(plan: Plan, what: Heading, around: Surroundings) -> Source | None:
    table = plan.table
    if heading := table.first("team"):
        plan.fill_teams_down(heading)
        return column(heading)
    rows = [row for row in table.body if word_of(table.view.at(row, what.column)) == "team"]
    if len(rows) > 1:
        cause = _("it holds several teams. Give each team a header or a sheet of its own.")
        raise Unclear(cause, Remedy("edit-mapping"))
    name = table.view.shown(rows[0], plan.key.column) if rows else around.label("team", table)
    return fixed(name) if name else None


def _find_reserves(plan: Plan) -> None:
    """A column of ticks may set them apart, or a heading towards the end of the list."""
    table, sources = plan.table, plan.main.sources
    for heading in table.headings:
        if role_under(table, heading) == "reserve" and mostly_fit(TICK, table.sample(heading)):
            sources.setdefault(
                "role", Source(ticks={heading.column: "reserve"}) | plan.fixed("race")
            )
    headings = {row: cell for row, cell in table.lone_cells().items() if fits(_ROLE, cell.raw)}
    if "role" not in sources and 0 < len(headings) <= _MOST_ROLE_HEADINGS:
        sources["role"] = plan.from_headings(headings)


def _find_team(plan: Plan, around: Surroundings) -> None:
    table, (main, *others) = plan.table, plan.mapping.parts
    if heading := table.first("team"):
        plan.fill_teams_down(heading)
    elif team := around.label("team", table):
        main.sources["team"] = fixed(team)
    elif headings := _team_headings(table):
        main.sources["team"] = plan.from_headings(headings)
        note = _("a name on a line of its own is read as the team of those under it")
        plan.mapping.notes.append(note)
    of_team = next((part.sources for part in others if part.kind is TEAMS), {})
    for part in (part for part in others if "name" not in part.sources):
        word = _WORD_OF[part.kind.name]
        if not (source := (main.sources if word == "team" else of_team).get(word)):
            raise unnamed_cars()
        part.sources["name"] = source


def unnamed_cars() -> Unclear:
    cause = _("it describes cars, but no column names their teams or parts.")
    return Unclear(cause, Remedy("map-header", field="team"))


def _team_headings(table: Table) -> dict[int, Located]:
    """The rows that name a team, in a list of drivers that is set out team by team."""
    lone = table.lone_cells()
    full = set(table.body) - lone.keys()
    headings = {
        row: Located(undecorated(re.split("[:：]", cell.raw, maxsplit=1)[-1]), cell.place)
        for row, cell in lone.items()
        if row + 1 in full and isinstance(cell.raw, str) and not fits(_ROLE, cell.raw)
    }
    return headings if len(headings) > 1 and table.body[0] in headings else {}


def _find_lists(plan: Plan, team: Heading) -> None:
    """Several names in a cell, on a line for each team, or for each part that teams share."""
    table, parts = plan.table, plan.mapping.parts
    drivers, suppliers = [part for part in parts if part.kind is DRIVERS], table.every(*PARTS)

    def is_each_once(owner: Heading, names: Heading) -> bool:
        return len(set(table.sample(owner))) >= len(table.sample(names))

    for part in drivers:
        heading = plan.heading_of(part.sources["name"]) or plan.key
        # A rating or a number would belong to just one of the names.
        if part.sources.keys() <= {"name", "team", "role"} and is_each_once(team, heading):
            # Japanese marks no plural, and full names on both sides of a comma need none.
            cells = map(as_text, table.sample(heading))
            are_full = all(" " in it.strip() for c in cells for it in SEPARATORS["any"].split(c))
            implied = len(drivers) == 1 and (are_full or not heading.text.isascii())
            is_plural = implied or heading.text.strip().lower().endswith("s")
            part.sources["name"] = replace(column(heading), split="any" if is_plural else "people")
    if not drivers and len(suppliers) == 1 and is_each_once(suppliers[0], team):
        for part in (part for part in parts if part.kind is TEAMS):
            part.sources["name"] = replace(column(team), split="teams")


def could_hold(kind: Kind, word: str) -> bool:
    return any(field.name in (word, *_LOOSE.get(word, ())) for field in kind.fields)


class Assignment:
    """Gives each heading to the record that it describes."""

    def __init__(self, plan: Plan, own: str) -> None:
        self.table, self.plan, self.own = plan.table, plan, own
        self.parts = {own: plan.main}
        self.last_named = own
        self.free = [heading for heading in plan.unread() if heading.word]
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
        for heading in self.plan.unread():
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
        elif in_team and (word == "colour" or (word in PARTS and self._holds_names(heading))):
            self._feed(self._part("team"), word, heading)
            self.last_named = word if word in ("chassis", "engine") else self.last_named
        elif word in RATINGS and in_team:
            if owner := self._rated(heading):
                self._feed(self._part(owner), word, heading)
        elif word == "points":
            self.last_named = ""
        elif word != "name":
            owners = ("driver", self.own) if word not in ("name_ja", "team") else (self.own,)
            parts = (self.parts[owner] for owner in owners if owner in self.parts)
            if part := next((p for p in parts if any(f.name == word for f in p.kind.fields)), None):
                self._feed(part, word, heading)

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
        part, is_certain = self.parts[self.own], heading.word in ("rain", "wet")
        for field in part.kind.fields:
            is_open = field.name in _LOOSE.get(heading.word, ()) and field.name not in part.sources
            if is_open and (is_certain or mostly_fit(field, self.table.sample(heading))):
                part.sources[field.name] = column(heading)
                return

    def _another_driver(self, heading: Heading) -> None:
        """Driver 1 and Driver 2 on their team's line."""
        if self.own == "driver" and "team" not in self.table.words:
            self.plan.pick([self.plan.key, heading])
            return
        part = self.parts["driver"] = self.plan.add(DRIVERS, True, heading, name=column(heading))
        if role_under(self.table, heading) == "reserve":
            part.sources["role"] = self.plan.fixed(heading.text, heading)
        self.last_named = "driver"

    def _holds_names(self, heading: Heading) -> bool:
        """Under Engine there can be one overall rating, and under Tyre a race's compound."""
        cells = [cell for cell in self.table.sample(heading) if not is_blank(cell)]
        are_compounds = 2 * sum(map(is_compound, cells)) > len(cells)
        return heading.mapped or not (are_compounds or mostly_fit(ENGINES.field("high"), cells))

    def _part(self, word: str) -> Part:
        if word not in self.parts:
            self.parts[word] = self.plan.add(ROSTER_KINDS[KIND_OF[word]], False)
        return self.parts[word]

    def _feed(self, part: Part, name: str, heading: Heading) -> None:
        earlier = self.plan.heading_of(part.sources.get(name))
        part.sources[name] = column(
            self.plan.pick([earlier, heading] if earlier else []) or heading
        )

    def _link(self) -> None:
        """Name the records that are described beside the main one."""
        main = self.plan.main
        team = main.sources.get("name" if self.own == "team" else "team")
        if self.own in PARTS and (heading := self.table.first("team")):
            self._part("team").sources = {"name": column(heading), self.own: main.sources["name"]}
        if team is None:
            return
        for part in self.plan.mapping.parts[1:]:
            if part.kind is DRIVERS:
                part.sources["team"] = team
        for word in self.parts.keys() & {"chassis", "engine"}:
            # A part that has ratings but no name is the team's own, and goes by the team's name.
            self.parts[word].sources["name"] = self._part("team").sources.setdefault(word, team)
        if "team" in self.parts:
            self.parts["team"].sources["name"] = team

"""Plans for tables of drivers, teams, parts, circuits and the calendar."""

import re
from collections.abc import Callable

from fnexx.i18n import _
from fnexx.league import fields
from fnexx.league.fields import ROSTER_KINDS, Kind
from fnexx.league.values import as_text
from fnexx.sheets.reading.context import Surroundings
from fnexx.sheets.reading.headers import KIND, Heading
from fnexx.sheets.reading.plans import (
    Line,
    Part,
    Plan,
    Source,
    Unclear,
    column,
    filled,
    fixed,
    from_heading,
    mostly_fit,
)
from fnexx.sheets.reading.tables import Table
from fnexx.sheets.reading.view import Located
from fnexx.sheets.reading.vocabulary import KIND_OF, RATINGS, word_of

_PARTS = ("chassis", "engine", "tyre_maker")
_WORD_OF = {kind: word for word, kind in KIND_OF.items()}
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
_UNIT = re.compile(r"[(\[（]\s*(m|mi|miles)\s*[)\]）]", re.IGNORECASE)


def could_hold(kind: Kind, word: str) -> bool:
    return any(field.name in (word, *_LOOSE.get(word, ())) for field in kind.fields)


def named_plan(table: Table, kind: Kind, around: Surroundings) -> Plan:
    """For a table whose lines are drivers, teams, chassis, engines or circuits."""
    own = _WORD_OF[kind.name]
    stand_ins = ("maker", "team") if own in _PARTS else ("race",) * (own == "circuit")
    key = table.first(own, "name", "family_name", *stand_ins)
    if key is None:
        message = _("no column holds the names of the {kinds}. Name it with --map HEADER=name")
        raise Unclear(message.format(kinds=_(kind.title).lower()))
    plan = Plan(key)
    main = plan.add(kind)
    plan.feed(main, "name", key, _full_name(table, plan))
    _Assignment(table, plan, own).run()
    if kind is fields.DRIVERS:
        _find_team(table, plan, around)
    return plan


def calendar_plan(table: Table, around: Surroundings) -> Plan:
    """A calendar's lines may carry their circuits' facts."""
    plan = named_plan(table, fields.CIRCUITS, around)
    plan.parts[0].listed = False
    rounds = plan.add(fields.CALENDAR)
    plan.feed(rounds, "circuit", plan.key)
    number = fields.CALENDAR.field("round")
    counters = (h for h in table.headings if h.word in ("number", "race") and h is not plan.key)
    counting = next((h for h in counters if mostly_fit(number, table.sample(h))), None)
    if heading := table.first("round") or counting:
        plan.feed(rounds, "round", heading)
        plan.key = heading
    else:
        rounds.sources["round"] = _in_order(plan.key)
        plan.assumed.append(_("no column gives the round, so they are numbered in order"))
    if heading := table.first("points_factor"):
        plan.feed(rounds, "points_factor", heading)
    return plan


def mixed_plan(table: Table, around: Surroundings) -> Plan:
    """For one table of ratings whose lines each say what they are: Engine | Voltra | 5 | 4 | 3."""
    what, key = (next(h for h in table.headings if h.word == word) for word in (KIND, "name"))
    plan = Plan(key, fields={what.column: fields.DRIVERS.field("name")}, grouping=[what])
    team = around.label("team", table) or _team_among_lines(table, what, key)

    def saying(word: str) -> Callable[[Line], bool]:
        return lambda line: word_of(line[what.column].raw) == word

    for word in ("driver", "team", *_PARTS):
        part = plan.add(ROSTER_KINDS[KIND_OF[word]], listed=word in ("driver", "team") or not team)
        part.applies = saying(word)
        for heading in table.headings:
            if any(field.name == heading.word for field in part.kind.fields):
                plan.feed(part, heading.word, heading)
        if team and word == "driver":
            part.sources["team"] = fixed(team)
        elif team and word in _PARTS:
            sources = {"name": fixed(team), word: column(key)}
            plan.parts.append(Part(fields.TEAMS, sources, False, saying(word)))
    return plan


def _team_among_lines(table: Table, what: Heading, key: Heading) -> Located | None:
    rows = [row for row in table.body if word_of(table.view.at(row, what.column)) == "team"]
    if len(rows) > 1:
        raise Unclear(_("it holds several teams. Give each team a header or a sheet of its own"))
    return table.view.shown(rows[0], key.column) if rows else None


class _Assignment:
    """Gives each heading to the record that it describes."""

    def __init__(self, table: Table, plan: Plan, own: str) -> None:
        self.table, self.plan, self.own = table, plan, own
        self.parts = {own: plan.parts[0]}
        self.fed: dict[tuple[int, str], Heading] = {}
        self.last_named = own
        self.free = [h for h in table.headings if h.word and h.column not in plan.fields]
        ratings = [h.word for h in self.free if h.word in RATINGS and h.group not in KIND_OF]
        self.several_sets = len(ratings) > len(set(ratings))

    def run(self) -> None:
        for heading in self.table.headings:
            if heading is self.plan.key:
                self.last_named = self.own
            elif heading in self.free:
                self._assign(heading)
        for heading in self.free:
            if heading.column not in self.plan.fields:
                self._assign_loosely(heading)
        self._link()

    def _assign(self, heading: Heading) -> None:
        word, in_team = heading.word, self.own in ("driver", "team")
        if word == "driver" and in_team:
            self._another_driver(heading)
        elif word == "team" and self.own == "driver":
            self._feed(self.plan.parts[0], "team", heading)
        elif word in _PARTS and in_team and not self._holds_numbers(heading):
            self._feed(self._part("team"), word, heading)
            self.last_named = word if word != "tyre_maker" else self.last_named
        elif word == "colour" and in_team:
            self._feed(self._part("team"), word, heading)
        elif word in RATINGS and in_team:
            self._assign_rating(heading)
        elif word != "name":
            owners = ("driver", self.own) if word != "name_ja" else (self.own,)
            for part in (self.parts[owner] for owner in owners if owner in self.parts):
                if any(field.name == word for field in part.kind.fields):
                    return self._feed(part, word, heading)
        return None

    def _assign_rating(self, heading: Heading) -> None:
        if heading.group in ("chassis", "engine") or heading.group in self.parts.keys() - {"team"}:
            owner = heading.group
        elif self.several_sets:
            owner = self.last_named
        elif self.own == "team":
            rated = self.table.words & {"chassis", "engine"}
            owner = self.last_named if len(rated) == 1 else ""
        else:
            owner = self.own
        if owner in ("driver", "chassis", "engine"):
            self._feed(self._part(owner), heading.word, heading)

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
        self.last_named = "driver"

    def _holds_numbers(self, heading: Heading) -> bool:
        """A column headed Engine can be one overall rating, which is no engine's name."""
        return not heading.mapped and mostly_fit(
            fields.ENGINES.field("high"), self.table.sample(heading)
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
            self.plan.feed(part, name, heading, _with_unit(heading))

    def _link(self) -> None:
        """Name the records that are described beside the main one."""
        main = self.plan.parts[0]
        team = main.sources.get("name" if self.own == "team" else "team")
        if self.own in _PARTS and (heading := self.table.first("team")):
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


def _find_team(table: Table, plan: Plan, around: Surroundings) -> None:
    main = plan.parts[0]
    if heading := table.first("team"):
        plan.grouping.append(heading)
    elif team := around.label("team", table):
        main.sources["team"] = fixed(team)
    elif headings := _team_headings(table):
        main.sources["team"] = from_heading(plan, headings, table.view.sideways)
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


def _team_headings(table: Table) -> dict[int, Located]:
    """The rows that name a team, in a list of drivers that is set out team by team."""
    lone = table.lone_cells()
    full = set(table.body) - lone.keys()
    headings = {
        row: Located(re.split("[:：]", as_text(cell.raw), maxsplit=1)[-1], cell.place)
        for row, cell in lone.items()
        if row + 1 in full and isinstance(cell.raw, str)
    }
    return headings if len(headings) > 1 and table.body[0] in headings else {}


def _full_name(table: Table, plan: Plan) -> Source | None:
    """Join a family name and a given name, in the order of their columns."""
    family, given = table.first("family_name"), table.first("given_name", "name")
    if not family or not given or plan.key not in (family, given):
        return None
    columns = sorted((family.column, given.column))
    plan.fields |= dict.fromkeys(columns, fields.DRIVERS.field("name"))

    def source(line: Line) -> Located:
        cells = [line[column] for column in columns if line[column].raw is not None]
        odd = next((cell for cell in cells if not isinstance(cell.raw, str)), None)
        return odd or Located(" ".join(str(c.raw).strip() for c in cells), line[columns[0]].place)

    return source


def _with_unit(heading: Heading) -> Source | None:
    """A length in the metres or miles that its heading names."""
    unit = _UNIT.search(heading.text)
    if not unit or heading.word not in ("length_km", "distance"):
        return None

    def source(line: Line) -> Located:
        raw, place = line[heading.column]
        bare = isinstance(raw, float) or (isinstance(raw, str) and raw.strip()[-1:].isdigit())
        return Located(f"{as_text(raw)} {unit[1]}" if bare else raw, place)

    return source


def _in_order(key: Heading) -> Source:
    numbers: dict[object, int] = {}

    def source(line: Line) -> Located:
        place = line[key.column].place
        return Located(float(numbers.setdefault(place, len(numbers) + 1)), place)

    return source

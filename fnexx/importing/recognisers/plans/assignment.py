"""Sharing out a table's columns when one line describes a driver, a team and its parts."""

from fnexx.importing.recognisers.layout.headings import Heading
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import (
    Part,
    TablePlan,
    filled,
    fixed,
    is_seat,
    role_under,
)
from fnexx.importing.recognisers.vocabulary import KIND_OF, RATINGS, word_of
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.league.roster.values import mostly_fit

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
        others = (fields.ENGINES.field("high"), fields.TYRES.field("compound"))
        cells = self.table.sample(heading)
        return heading.mapped or not any(mostly_fit(field, cells) for field in others)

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

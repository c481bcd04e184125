"""Creating, changing and removing a season's records: the one way in, for commands and imports."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlmodel import col, select

from fnexx.common import limits
from fnexx.common.errors import Invalid, NotAllowed, NotFound, Remedy
from fnexx.common.i18n import _, comma_list
from fnexx.common.names import all_names, exact_key, local_name
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS, Field, Kind, Record, Value
from fnexx.league.roster.usage import reason_to_keep, reason_to_stay
from fnexx.league.roster.values import compound_among
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import USUAL_COMPOUNDS
from fnexx.store.tables import ROSTER_TABLES, Identity, Named, Season


class Edit(NamedTuple):
    field: Field
    old: Value
    new: Value


def column(field: Field) -> str:
    return f"{field.name}_id" if field.refers_to else field.name


def as_record(season: StoredSeason, kind: Kind, row: Any, shown: bool = False) -> dict[str, Value]:
    """A row's fields, with names for ids: as stored, or as `shown` in the language in force."""
    record: dict[str, Value] = {}
    for field in kind.fields:
        value = getattr(row, column(field))
        if field.refers_to and value is not None:
            target = season.of_kind(field.refers_to)[value]
            value = local_name(target) if shown else target.name
        record[field.name] = value
    return record


class Editor:
    """Takes records whose values are already checked, and whose names are whole."""

    def __init__(self, season: StoredSeason) -> None:
        self.season = season
        self._by_name: dict[str, dict[str, Named]] = {}
        self._earlier_ids: dict[str, dict[str, int]] = {}

    def named(self, kind: str, name: str) -> Any:
        """The row with this whole name, in either language, or None. Accents matter."""
        if kind not in self._by_name:
            rows = self.season.of_kind(kind).values()
            self._by_name[kind] = {key: row for row in rows for key in _keys(row)}
        return self._by_name[kind].get(exact_key(name))

    def existing(self, kind: Kind, record: Record) -> Any:
        """The row that the record's key fields point to, or None."""
        if kind is fields.CALENDAR:
            return self.season.of_kind(kind).get(record["round"])
        if kind is fields.TYRES:
            maker = self.named("tyre_makers", str(record["maker"]))
            return maker and self.season.tyres.get((maker.id, self.spelling(record["compound"])))
        return self.named(kind.name, str(record["name"]))

    def spelling(self, compound: Value) -> str:
        """A season spells a compound one way, whoever makes it."""
        known = (name for _maker, name in self.season.tyres)
        return compound_among(str(compound), known) or str(compound)

    def create(self, kind: Kind, record: Record, identity: int | None = None) -> Any:
        """`identity` ties the row to one of another season; by default its name does."""
        values: dict[str, Any] = {
            column(f): self._stored(f, record.get(f.name)) for f in kind.fields
        }
        if kind is fields.TYRES:
            values["compound"] = self.spelling(values["compound"])
            values["weather"] = values["weather"] or self._usual_weather(values["compound"])
        table = ROSTER_TABLES[kind.name]
        if issubclass(table, Named):
            self._refuse_taken_names(kind, record, None)
            last = max((row.sequence for row in self.season.of_kind(kind).values()), default=0)
            values |= {"id": identity or self._identity(kind, record), "sequence": last + 1}
        elif self.existing(kind, record):
            message = _("That {kind} already exists.").format(kind=_(kind.noun))
            raise NotAllowed(message, Remedy("set", kind=kind.name))
        row = table(season_id=self.season.row.id, **values)
        self.season.session.add(row)
        self._remember(kind, row)
        return row

    def update(self, kind: Kind, row: Any, record: Record) -> list[Edit]:
        """Set the fields that the record holds, and return those that changed."""
        if isinstance(row, Named):
            self._refuse_taken_names(kind, record, row)
        if kind is fields.TYRES and record.get("weather", row.weather) is None:
            record = {**record, "weather": USUAL_COMPOUNDS.get(row.compound, "fine")}
        before = as_record(self.season, kind, row)
        for name, value in record.items():
            field = kind.field(name)
            if name == "name" or name not in kind.key:
                setattr(row, column(field), self._stored(field, value))
        after = as_record(self.season, kind, row)
        edits = [Edit(f, before[f.name], after[f.name]) for f in kind.fields]
        edits = [edit for edit in edits if edit.old != edit.new]
        for edit in edits if kind is fields.CALENDAR else ():
            if refusal := reason_to_stay(self.season, row.round, edit.field.name, edit.old):
                raise refusal
        if any(edit.field.name in ("name", "name_ja") for edit in edits):
            self._by_name.pop(kind.name, None)
        return edits

    def remove(self, kind: Kind, row: Any) -> None:
        """Refuses a row that is in use. A tyre maker takes its tyres with it."""
        if refusal := reason_to_keep(self.season, kind, row):
            raise refusal
        if kind is fields.TYRE_MAKERS:
            for tyre in self.season.tyres.values():
                if tyre.maker_id == row.id:
                    self.season.session.delete(tyre)
        self.season.session.delete(row)
        self.season.refresh()
        self._by_name.clear()

    def check_size(self) -> None:
        """Call once after a batch of edits."""
        if len(self.season.race_drivers) > limits.ENTRIES:
            cause = _("A season has at most {limit} entries. Make the others reserves.")
            raise NotAllowed(cause.format(limit=limits.ENTRIES))

    def _stored(self, field: Field, value: Value) -> Value:
        if value is None:
            if field.name == "name" and field not in fields.CALENDAR.fields:
                raise Invalid(_("A name cannot be empty."), field="name")
            return field.default
        if not field.refers_to:
            return value
        if target := self.named(field.refers_to, str(value)):
            return int(target.id)
        noun = _(ROSTER_KINDS[field.refers_to].noun)
        message = _('There is no {what} called "{typed}".').format(what=noun, typed=value)
        raise NotFound(message, field=field.name)

    def _usual_weather(self, compound: str) -> str:
        """As its name suggests, or as another maker's of that name."""
        namesakes = (
            tyre.weather for tyre in self.season.tyres.values() if tyre.compound == compound
        )
        return USUAL_COMPOUNDS.get(compound) or next(namesakes, "fine")

    def _remember(self, kind: Kind, row: Any) -> None:
        """Keep the season's rows current without reading them all again."""
        if isinstance(row, Named):
            self.season.of_kind(kind)[row.id] = row
            self._by_name[kind.name].update(dict.fromkeys(_keys(row), row))
        elif kind is fields.CALENDAR and row.round > max(self.season.calendar, default=0):
            self.season.calendar[row.round] = row
        else:
            self.season.forget(kind.name)

    def _identity(self, kind: Kind, record: Record) -> int:
        earlier = self._ids_of_other_seasons(kind)
        for key in _record_keys(record):
            if key in earlier and earlier[key] not in self.season.of_kind(kind):
                return earlier[key]
        identity = Identity(kind=kind.name)
        self.season.session.add(identity)
        self.season.session.flush()
        return identity.id

    def _ids_of_other_seasons(self, kind: Kind) -> dict[str, int]:
        if kind.name not in self._earlier_ids:
            table: Any = ROSTER_TABLES[kind.name]
            query = (
                select(table.id, table.name, table.name_ja)
                .join(Season)
                .where(~col(Season.is_demo), Season.id != self.season.row.id)
                .order_by(table.season_id)
            )
            rows = self.season.session.exec(query)
            self._earlier_ids[kind.name] = {key: row[0] for row in rows for key in _keys(row)}
        return self._earlier_ids[kind.name]

    def _refuse_taken_names(self, kind: Kind, record: Record, owner: Named | None) -> None:
        for name in (record.get("name"), record.get("name_ja")):
            holder = self.named(kind.name, str(name)) if name else None
            if holder is not None and holder is not owner:
                message = _("There is already a {kind} called {names}.")
                taken = message.format(kind=_(kind.noun), names=comma_list(all_names(holder)))
                raise NotAllowed(taken, Remedy("set-or-merge"), field="name")


def _keys(row: Any) -> Iterator[str]:
    return (exact_key(name) for name in (row.name, row.name_ja) if name)


def _record_keys(record: Record) -> Iterator[str]:
    return (exact_key(str(record[name])) for name in ("name", "name_ja") if record.get(name))

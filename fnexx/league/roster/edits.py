"""Adding, changing and removing one record, from values as a person types them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fnexx.common.errors import Invalid, NotFound, Refusal, Remedy
from fnexx.common.i18n import N_, _
from fnexx.common.names import local_name, loose_key
from fnexx.league.league import League, Step
from fnexx.league.races.entries import row_gaps
from fnexx.league.roster import calendar, fields
from fnexx.league.roster.editor import Edit, Editor
from fnexx.league.roster.fields import Field, Kind, Value
from fnexx.league.roster.values import parse_value
from fnexx.league.stored_season import StoredSeason
from fnexx.store.tables import Driver, Named

Typed = Mapping[str, object]
"""Field names and their values as typed."""


class Key(NamedTuple):
    id: int
    """A record's id, a round's number, or for tyres their maker's id."""
    compound: Value = None


@dataclass
class Receipt:
    subject: str
    edits: list[Edit] = field(default_factory=list)
    gaps: list[Refusal] = field(default_factory=list)
    first_round: int | None = None
    rescores: bool = False
    same_number: list[str] = field(default_factory=list)
    """The other drivers who have this one's number."""


def typeable_fields(kind: Kind) -> tuple[Field, ...]:
    """A tyre's maker is renamed through its tyres, since users know no other kind for it."""
    if kind is fields.TYRES:
        return (*kind.fields[1:], *fields.TYRE_MAKERS.fields)
    return kind.fields


def subject_field(kind: Kind) -> str:
    """The field by which a person names a new record."""
    return {"calendar": "circuit", "tyres": "maker"}.get(kind.name, "name")


def find(league: League, kind: Kind, typed: str, compound: object = None) -> Key:
    with league.reading() as season:
        if kind is fields.CALENDAR:
            return Key(calendar.find(season, typed).round)
        row = season.find("tyre_makers" if kind is fields.TYRES else kind.name, typed)
        return Key(row.id, parse_value(fields.TYRES.field("compound"), compound))


def add(league: League, kind: Kind, typed: Typed) -> Receipt:
    values = dict(typed)
    name = str(values.pop(subject_field(kind), None) or "")
    with league.changing(Step(N_("adding {name}"), {"name": name})) as season:
        editor, record = Editor(season), _checked(season, kind, values)
        if kind is fields.CALENDAR:
            row = calendar.insert(editor, record | {"circuit": season.find("circuits", name).name})
        elif kind is fields.TYRES:
            row = _add_tyre(editor, name, record)
        else:
            row = editor.create(kind, record | {"name": parse_value(kind.field("name"), name)})
        editor.check_size()
        return _receipt(season, kind, row, [])


def change(league: League, kind: Kind, key: Key, typed: Typed) -> Receipt:
    step = Step(N_("changing {name}"))
    with league.changing(step) as season:
        editor, record = Editor(season), _checked(season, kind, typed)
        step.details["name"], edits = _label(season, kind, key), []
        if kind is fields.TYRES and (naming := _take_naming(record)):
            maker = season.get("tyre_makers", key.id)
            edits = editor.update(fields.TYRE_MAKERS, maker, _whole_rename(maker, naming))
            if not record.keys() - {"compound"}:
                return _receipt(season, fields.TYRE_MAKERS, maker, edits)
        row = _row(season, kind, key)
        edits += editor.update(kind, row, _whole_rename(row, record))
        if kind is fields.CALENDAR and record.get("round") not in (None, row.round):
            edits.append(Edit(kind.field("round"), row.round, record["round"]))
            row = calendar.move(season, row.round, int(str(record["round"])))
        editor.check_size()
        return _receipt(season, kind, row, edits)


def remove(league: League, kind: Kind, key: Key) -> str:
    """Returns what was removed. Tyres without a compound are all of a maker's."""
    step = Step(N_("removing {name}"), backup="remove")
    with league.changing(step) as season:
        if kind is fields.TYRES and key.compound is None:
            kind = fields.TYRE_MAKERS
        row, step.details["name"] = _row(season, kind, key), _label(season, kind, key)
        subject = _subject(season, kind, row)
        if kind is fields.CALENDAR:
            calendar.drop(Editor(season), row.round)
        else:
            Editor(season).remove(kind, row)
        return subject


def _checked(season: StoredSeason, kind: Kind, typed: Typed) -> dict[str, Value]:
    known = {field.name: field for field in typeable_fields(kind)}
    record = {}
    for name, raw in typed.items():
        if name not in known:
            message = _("A {kind} has no field called {name}.")
            raise NotFound(message.format(kind=_(kind.noun), name=name), field=name)
        value = parse_value(known[name], raw)
        if known[name].refers_to and value is not None:
            value = season.find(known[name].refers_to, str(value)).name
        record[name] = value
    return record


def _whole_rename(row: Any, record: dict[str, Value]) -> dict[str, Value]:
    """The old Japanese name goes with the old name, or the rename would not show in Japanese."""
    if record.get("name") and loose_key(str(record["name"])) != loose_key(row.name):
        return {"name_ja": None} | record
    return record


def _take_naming(record: dict[str, Value]) -> dict[str, Value]:
    return {name: record.pop(name) for name in ("name", "name_ja") if name in record}


def _add_tyre(editor: Editor, maker_name: str, record: dict[str, Value]) -> Any:
    _require_compound(record.get("compound"))
    naming = _take_naming(record) | {
        "name": parse_value(fields.TYRE_MAKERS.field("name"), maker_name)
    }
    maker = editor.existing(fields.TYRE_MAKERS, naming) or editor.create(fields.TYRE_MAKERS, naming)
    return editor.create(fields.TYRES, record | {"maker": maker.name})


def _require_compound(compound: Value) -> None:
    if compound is None:
        raise Invalid(_("Say which tyre."), Remedy("name-compound"), field="compound")


def _row(season: StoredSeason, kind: Kind, key: Key) -> Any:
    if kind is not fields.TYRES:
        return season.get(kind.name, key.id)
    maker = local_name(season.get("tyre_makers", key.id))
    _require_compound(key.compound)
    if tyre := season.tyres.get((key.id, str(key.compound))):
        return tyre
    message = _("{maker} has no {compound} tyre.").format(maker=maker, compound=key.compound)
    raise NotFound(message, Remedy("add", kind="tyres"))


def _label(season: StoredSeason, kind: Kind, key: Key) -> str:
    if kind is fields.CALENDAR:
        return f"{key.id} {season.circuit_name(key.id)}"
    return local_name(season.get("tyre_makers" if kind is fields.TYRES else kind.name, key.id))


def _subject(season: StoredSeason, kind: Kind, row: Any) -> str:
    if kind is fields.CALENDAR:
        return _("round {round} ({circuit})").format(
            round=row.round, circuit=season.circuit_name(row.round)
        )
    if kind is fields.TYRES:
        return f"{_(kind.noun)} {season.shown('tyre_makers', row.maker_id)} {row.compound}"
    return f"{_(kind.noun)} {local_name(row)}"


def _receipt(season: StoredSeason, kind: Kind, row: Any, edits: list[Edit]) -> Receipt:
    return Receipt(
        _subject(season, kind, row),
        edits,
        row_gaps(kind, row) if isinstance(row, Named) else [],
        season.first_open_round,
        kind is fields.CALENDAR and row.round in season.played and bool(edits),
        _same_number(season, row) if kind is fields.DRIVERS else [],
    )


def _same_number(season: StoredSeason, driver: Driver) -> list[str]:
    others = (other for other in season.race_drivers if other.id != driver.id)
    return [
        local_name(o) for o in others if driver.number is not None and o.number == driver.number
    ]

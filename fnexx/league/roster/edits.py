"""Adding, changing and removing one record, from values as a person types them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from fnexx.common.errors import Invalid, NotAllowed, NotFound, Refusal, Remedy
from fnexx.common.i18n import N_, _
from fnexx.common.names import local_name, loose_key
from fnexx.common.values import Number
from fnexx.league.league import League, Step
from fnexx.league.races.entries import row_gaps, turns_in_force, tyre_gaps
from fnexx.league.roster import calendar, fields, seats
from fnexx.league.roster.editor import Edit, Editor, as_record
from fnexx.league.roster.fields import Field, Kind, Value
from fnexx.league.roster.step_labels import subject_words, tell_change
from fnexx.league.roster.values import is_signed, parse_value, require_number, usual_word
from fnexx.league.stored_season import StoredSeason
from fnexx.store.tables import Named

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
    uneven_teams: dict[str, int] = field(default_factory=dict)
    """The cars that a move has left each with, where that is not the usual number."""
    signed: list[Edit] = field(default_factory=list)
    """Ratings overwritten by a value such as +1, which may have been meant as an amount."""


def adjustable_fields(kind: Kind) -> list[Field]:
    """Quantities, and not numbers that are only labels."""
    labels = ("round", "number", "points_factor")
    return [f for f in kind.fields if isinstance(f.holds, Number) and f.name not in labels]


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
        record, name = _checked(season, kind, typed), subject_words(season, kind, *key)
        receipt = _change(season, kind, key, record)
        tell_change(step, season, name, receipt.edits)
    receipt.signed = signed_edits(kind, typed, receipt.edits)
    return receipt


def signed_edits(kind: Kind, typed: Typed, edits: list[Edit]) -> list[Edit]:
    signed = [f for f in adjustable_fields(kind) if is_signed(typed.get(f.name))]
    return [edit for edit in edits if edit.field in signed and edit.old]


def adjust(league: League, kind: Kind, key: Key, amounts: Typed) -> Receipt:
    """Raise or lower numbers by these amounts."""
    step = Step(N_("changing {name}"))
    with league.changing(step) as season:
        row, name = row_at(season, kind, key), subject_words(season, kind, *key)
        receipt = _change(season, kind, key, adjusted_record(season, kind, row, amounts))
        tell_change(step, season, name, receipt.edits)
        return receipt


def adjusted_record(season: StoredSeason, kind: Kind, row: Any, amounts: Typed) -> dict[str, Value]:
    known = {field.name: field for field in adjustable_fields(kind)}
    record = {}
    for name, amount in amounts.items():
        if name not in known:
            message = _("A {kind} has no number called {name}.")
            raise NotFound(message.format(kind=_(kind.noun), name=name), field=name)
        record[name] = _adjusted(season, kind, row, known[name], amount)
    return record


def swap(league: League, first: int, second: int, numbers: bool = False) -> list[Receipt]:
    """Give two drivers each other's team and role and, if asked, each other's number."""
    step, kind = Step(N_("swapping {first} and {second}")), fields.DRIVERS
    with league.changing(step) as season:
        pair = [season.get(kind.name, key) for key in (first, second)]
        step.details = dict(zip(("first", "second"), map(local_name, pair), strict=True))
        if first == second:
            raise NotAllowed(_("Both names already mean {name}.").format(name=local_name(pair[0])))
        swapped = ("team", "role", "number") if numbers else ("team", "role")
        held = [{name: as_record(season, kind, row)[name] for name in swapped} for row in pair]
        if held[0] == held[1]:
            message = _("{first} and {second} have the same team and role.")
            raise NotAllowed(message.format(**step.details))
        made = [Editor(season).update(kind, *move) for move in zip(pair, held[::-1], strict=True)]
        return [_receipt(season, kind, *done) for done in zip(pair, made, strict=True)]


def _change(season: StoredSeason, kind: Kind, key: Key, record: dict[str, Value]) -> Receipt:
    editor, edits, cars = Editor(season), [], seats.cars_by_team(season)
    if kind is fields.TYRES and (naming := _take_naming(record)):
        maker = season.get("tyre_makers", key.id)
        edits = editor.update(fields.TYRE_MAKERS, maker, whole_rename(maker, naming))
        if not record.keys() - {"compound"}:
            return _receipt(season, fields.TYRE_MAKERS, maker, edits)
    row = row_at(season, kind, key)
    edits += editor.update(kind, row, whole_rename(row, record))
    if kind is fields.CALENDAR and record.get("round") not in (None, row.round):
        edits.append(Edit(kind.field("round"), row.round, record["round"]))
        row = calendar.move(season, row.round, int(str(record["round"])))
    editor.check_size()
    receipt = _receipt(season, kind, row, edits)
    if any(edit.field.name == "team" and edit.old for edit in edits):
        receipt.uneven_teams = seats.uneven_teams(season, cars)
    return receipt


def _adjusted(season: StoredSeason, kind: Kind, row: Any, field: Field, amount: object) -> Value:
    assert isinstance(field.holds, Number)
    span = field.holds.high - field.holds.low
    by = require_number(replace(field, holds=type(field.holds)(-span, span)), amount)
    present = getattr(row, field.name)
    if present is None and field.name == "turns":
        circuit = row if kind is fields.CIRCUITS else season.circuits.get(row.circuit_id)
        present = circuit and turns_in_force(season, circuit)
    if present is None:
        message = _("{field} is empty, so there is nothing to add to.")
        remedy = Remedy("set", kind=kind.name)
        raise NotAllowed(message.format(field=_(field.label)), remedy, field=field.name)
    return parse_value(field, present + by)


def remove(league: League, kind: Kind, key: Key) -> str:
    """Returns what was removed. Tyres without a compound are all of a maker's."""
    step = Step(N_("removing {name}"), backup="remove")
    with league.changing(step) as season:
        if kind is fields.TYRES and key.compound is None:
            kind = fields.TYRE_MAKERS
        row, step.details["name"] = row_at(season, kind, key), subject_words(season, kind, *key)
        return remove_row(season, kind, row)


def remove_row(season: StoredSeason, kind: Kind, row: Any) -> str:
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
        record[name] = checked_value(season, known[name], raw)
    return record


def checked_value(season: StoredSeason, field: Field, raw: object) -> Value:
    """Part of a name becomes the whole one."""
    value = parse_value(field, raw)
    if field.refers_to and value is not None:
        return str(season.find(field.refers_to, str(value)).name)
    return value


def whole_rename(row: Any, record: dict[str, Value]) -> dict[str, Value]:
    """The old Japanese name goes with the old name, or the rename would not show in Japanese."""
    if (
        isinstance(row, Named)
        and record.get("name")
        and loose_key(str(record["name"])) != loose_key(row.name)
    ):
        return {"name_ja": None} | record
    return record


def _take_naming(record: dict[str, Value]) -> dict[str, Value]:
    return {name: record.pop(name) for name in ("name", "name_ja") if name in record}


def _add_tyre(editor: Editor, maker_name: str, record: dict[str, Value]) -> Any:
    require_compound_name(record.get("compound"))
    naming = _take_naming(record) | {
        "name": parse_value(fields.TYRE_MAKERS.field("name"), maker_name)
    }
    maker = editor.existing(fields.TYRE_MAKERS, naming) or editor.create(fields.TYRE_MAKERS, naming)
    return editor.create(fields.TYRES, record | {"maker": maker.name})


def require_compound_name(compound: Value) -> None:
    if compound is None:
        raise Invalid(_("Say which tyre."), Remedy("name-compound"), field="compound")


def row_at(season: StoredSeason, kind: Kind, key: Key) -> Any:
    if kind is not fields.TYRES:
        return season.get(kind.name, key.id)
    maker = local_name(season.get("tyre_makers", key.id))
    require_compound_name(key.compound)
    if tyre := season.tyres.get((key.id, Editor(season).spelling(key.compound))):
        return tyre
    message = _("{maker} has no {compound} tyre.").format(
        maker=maker, compound=usual_word(key.compound)
    )
    raise NotFound(message, Remedy("add", kind="tyres"))


def _subject(season: StoredSeason, kind: Kind, row: Any) -> str:
    if kind is fields.CALENDAR:
        return _("round {round} ({circuit})").format(
            round=row.round, circuit=season.race_name(row.round)
        )
    if kind is fields.TYRES:
        return (
            f"{_(kind.noun)} {season.shown('tyre_makers', row.maker_id)} {usual_word(row.compound)}"
        )
    return f"{_(kind.noun)} {local_name(row)}"


def _receipt(season: StoredSeason, kind: Kind, row: Any, edits: list[Edit]) -> Receipt:
    return Receipt(
        _subject(season, kind, row),
        edits,
        _gaps(season, kind, row),
        None if kind is fields.CALENDAR else season.first_open_round,
        any(e.field.name == "points_factor" for e in edits) and row.round in season.played,
        seats.same_number(season, [row]) if kind is fields.DRIVERS else [],
    )


def _gaps(season: StoredSeason, kind: Kind, row: Any) -> list[Refusal]:
    if kind is fields.TYRES:
        return list(tyre_gaps(season, row.maker_id))
    return row_gaps(kind, row) if isinstance(row, Named) else []

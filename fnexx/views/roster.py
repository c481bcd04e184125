"""The season's records and driving values as tables, and the words that confirm a change."""

from collections.abc import Callable, Mapping
from typing import Any

from fnexx.common.errors import Remedy
from fnexx.common.i18n import _, comma_list, language
from fnexx.common.table import Column, Row, Table, plain
from fnexx.common.values import Choice
from fnexx.league.imports.batch import Remark
from fnexx.league.races.entries import turns_in_force
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Edit, as_record
from fnexx.league.roster.edits import Receipt
from fnexx.league.roster.fields import Field, Kind, Value
from fnexx.league.roster.seats import uneven_sentence
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import Compound, Entry, Venue, Weather
from fnexx.views.words import compound_name, country_name, speed_name, weather_name

_OF_THE_OFF_SEASON = ("age", "contract", "balance")
_CHANGES_NO_RACE = {
    *_OF_THE_OFF_SEASON,
    "name",
    "name_ja",
    "colour",
    "nationality",
    "number",
    "country",
}


def roster_table(season: StoredSeason, kind: Kind) -> Table:
    if kind is fields.CALENDAR:
        return _calendar_table(season)
    rows = [as_record(season, kind, row, shown=True) for row in season.of_kind(kind).values()]
    columns = [_column(field) for field in kind.fields if field.name != "name_ja" or not rows]
    if kind is fields.DRIVERS and rows and all(row["role"] == "race" for row in rows):
        columns = [column for column in columns if column.key != "role"]
    unused = [key for key in _OF_THE_OFF_SEASON if all(row.get(key) is None for row in rows)]
    return Table([column for column in columns if column.key not in unused], rows)


def value_words(field: Field, value: Value) -> str:
    """A field's value as a person reads it."""
    if value is None or not isinstance(field.holds, Choice | fields.CompoundName):
        return plain(value)
    words: dict[str, Callable[[Any], str]] = {
        "speed": speed_name,
        "compound": compound_name,
        "weather": weather_name,
        "role": lambda role: _("reserve") if role == "reserve" else _("race driver"),
    }
    return words.get(field.name, str)(value)


def edit_words(edit: Edit) -> str:
    old, new = (value_words(edit.field, value) or "-" for value in (edit.old, edit.new))
    return f"{_(edit.field.label)}: {old} → {new}"


def receipt_notes(receipt: Receipt) -> list[str]:
    notes = []
    changed = {edit.field.name for edit in receipt.edits}
    if receipt.same_number:
        notes.append(
            _("{names} has the same number.").format(names=comma_list(receipt.same_number))
        )
    if any(edit.field.name == "name_ja" and edit.new is None for edit in receipt.edits):
        notes.append(_("The Japanese name is now empty, and can be set again."))
    if receipt.rescores:
        notes.append(_("The round has been run, so it is rescored."))
    elif receipt.first_round and changed - _CHANGES_NO_RACE:
        notes.append(_("This applies from round {round}.").format(round=receipt.first_round))
    return notes


def receipt_warnings(receipt: Receipt) -> list[Remark]:
    """What was done as asked, but may not be what was meant."""
    signed = _("{field} was {old} and is now {new}: a signed value is set, not added.")
    warnings = [
        Remark(
            signed.format(field=_(f.label), old=plain(old), new=plain(new)), None, Remedy("adjust")
        )
        for f, old, new in receipt.signed
    ]
    if receipt.uneven_teams:
        warnings.append(Remark(uneven_sentence(receipt.uneven_teams), None, Remedy("swap")))
    return warnings


def _column(field: Field) -> Column:
    def show(row: Row) -> str:
        if field.name == "name" and language() == "ja" and row["name_ja"]:
            return str(row["name_ja"])
        if field.name == "country":
            return country_name(row["country"])
        return value_words(field, row[field.name])

    return Column(field.name, _(field.label), show)


def _calendar_table(season: StoredSeason) -> Table:
    rows = [_calendar_row(season, number) for number in season.calendar]
    facts = (fields.CIRCUITS.field(name) for name in ("length_km", "laps", "turns", "speed"))
    columns = [
        *map(_column, (*fields.CALENDAR.fields[:2], *facts)),
        Column("street", _("Street"), lambda row: plain(row["street"] or None)),
    ]
    if any(row["points_factor"] != 1 for row in rows):
        columns.append(_column(fields.CALENDAR.field("points_factor")))
    own = [f for f in map(fields.CALENDAR.field, ("date", "name")) if any(r[f.name] for r in rows)]
    columns[1:1] = (Column(field.name, _(field.label)) for field in own)
    if any(row["sprint"] for row in rows):
        columns.append(Column("sprint", _("Sprint"), lambda row: plain(row["sprint"] or None)))
    if season.played:
        columns.append(Column("winner", _("Winner")))
    return Table(columns, rows)


def _calendar_row(season: StoredSeason, number: int) -> Row:
    round_ = season.calendar[number]
    circuit = season.circuits.get(round_.circuit_id or 0)
    race = season.race(number)
    venue = race.setup.venue if race else circuit
    result = season.results.get(number)
    turns = round_.turns or (circuit and turns_in_force(season, circuit))
    return {
        **as_record(season, fields.CALENDAR, round_, shown=True),
        **{fact: getattr(venue, fact, None) for fact in ("length_km", "laps", "speed", "street")},
        "turns": race.setup.venue.turns if race else turns,
        "winner": season.shown("drivers", result.winner if result else None),
    }


_ALWAYS_SHOWN = ("driver", "chassis", "engine", "tyre")


def value_table(
    season: StoredSeason,
    car: Entry,
    venue: Venue,
    compound: Compound,
    weather: Weather,
    terms: Mapping[str, int],
) -> Table:
    tyre = f"{season.shown('tyre_makers', car.tyre_maker_id)} {compound_name(compound)}"
    labels = {
        "driver": (_("Driver"), season.shown("drivers", car.driver_id)),
        "street": (_("Street bonus"), None),
        "chassis": (_("Chassis"), season.shown("chassis", car.chassis_id)),
        "engine": (_("Engine"), season.shown("engines", car.engine_id)),
        "tyre": (_("Tyre"), tyre),
        "wet": (_("Wet bonus"), None),
        "weather": (_("Weather"), weather_name(weather)),
        "mismatch": (_("Wrong tyre for the weather"), None),
    }
    rows = [
        {"term": labels[term][0], "source": labels[term][1], "value": amount}
        for term, amount in terms.items()
        if amount or term in _ALWAYS_SHOWN
    ]
    rows.append({"term": _("Driving value"), "source": None, "value": sum(terms.values())})
    facts = [
        speed_name(venue.speed),
        *([_("street")] if venue.street else []),
        weather_name(weather),
    ]
    return Table(
        [Column("term", _("Term")), Column("source", ""), Column("value", _("Value"))],
        rows,
        f"{season.shown('circuits', venue.circuit_id)} ({', '.join(facts)})",
    )

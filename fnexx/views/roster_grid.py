"""A kind's records as cells to edit. A cell's text, typed back into it, changes nothing."""

from collections.abc import Collection, Iterable
from typing import Any, TypedDict

from fnexx.common.i18n import _, language
from fnexx.common.names import local_name
from fnexx.common.table import plain
from fnexx.common.values import Choice, Colour, Flag, Number, Text
from fnexx.league.races.entries import turns_in_force
from fnexx.league.roster import fields, shown_names
from fnexx.league.roster.blocks import key_of
from fnexx.league.roster.editor import as_record
from fnexx.league.roster.edits import Key, adjustable_fields
from fnexx.league.roster.fields import Field, Kind, Value
from fnexx.league.roster.values import COLOURS
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import USUAL_COMPOUNDS
from fnexx.views.cast import team_liveries
from fnexx.views.roster import value_words
from fnexx.views.words import country_name


class GridColumn(TypedDict):
    field: str
    label: str
    holds: str
    """number, colour or text."""
    expected: str
    options: list[str]
    adjustable: bool


class GridRow(TypedDict):
    key: str
    name: str
    cells: dict[str, str]
    implied: dict[str, str]
    """What is in force while a cell is empty."""
    missing: list[str]
    team: int | None
    paint: str | None
    has_begun: bool


class Grid(TypedDict):
    columns: list[GridColumn]
    rows: list[GridRow]


def key_text(key: Key) -> str:
    return str(key.id) if key.compound is None else f"{key.id}:{key.compound}"


def read_key(text: str) -> Key:
    number, _colon, compound = text.partition(":")
    return Key(int(number), compound or None)


def grid(
    season: StoredSeason,
    kind: Kind,
    rows: Iterable[Any] | None = None,
    without: Collection[str] = (),
) -> Grid:
    """By default, every row and every field."""
    rows = season.of_kind(kind).values() if rows is None else rows
    liveries = team_liveries(season) if kind in (fields.DRIVERS, fields.TEAMS) else {}
    begun = season.begun if kind is fields.CALENDAR else set()
    shown: list[GridRow] = []
    for row in rows:
        key, cells = key_of(kind, row), _cells(season, kind, row)
        team = row.id if kind is fields.TEAMS else getattr(row, "team_id", None)
        is_idle = getattr(row, "role", None) == "reserve"
        empty = [f.name for f in kind.fields if f.needed and not cells[f.name]]
        shown.append(
            {
                "key": key_text(key),
                "name": _name(season, kind, cells),
                "cells": cells,
                "implied": _implied(season, kind, row),
                "missing": [] if is_idle else empty,
                "team": team,
                "paint": liveries[team].paint if team else None,
                "has_begun": key.id in begun,
            }
        )
    columns = [_column(season, kind, f) for f in kind.fields if f.name not in without]
    return {"columns": columns, "rows": shown}


def _column(season: StoredSeason, kind: Kind, field: Field) -> GridColumn:
    name, label = field.name, _(field.label)
    if name == "name_ja":
        name, label = shown_names.OTHER_NAME, _("English name") if language() == "ja" else label
    holds = "number" if isinstance(field.holds, Number) else "text"
    return {
        "field": name,
        "label": label,
        "holds": "colour" if isinstance(field.holds, Colour) else holds,
        "expected": "" if isinstance(field.holds, Text | Choice | Flag) else field.holds.expected(),
        "options": _options(season, field),
        "adjustable": field in adjustable_fields(kind),
    }


def _options(season: StoredSeason, field: Field) -> list[str]:
    if field.refers_to:
        return [local_name(row) for row in season.of_kind(field.refers_to).values()]
    values: Iterable[Value] = field.choices
    if isinstance(field.holds, Flag):
        values = (True, False)
    elif isinstance(field.holds, Colour):
        values = COLOURS.values()
    elif isinstance(field.holds, fields.CompoundName):
        values = (*USUAL_COMPOUNDS, *(compound for _maker, compound in season.tyres))
    return [value_words(field, value) for value in dict.fromkeys(values)]


def _cells(season: StoredSeason, kind: Kind, row: Any) -> dict[str, str]:
    record = as_record(season, kind, row, shown=True)
    cells = {field.name: value_words(field, record[field.name]) for field in kind.fields}
    if "country" in cells:
        cells["country"] = country_name(row.country)
    if cells.pop("name_ja", None) is not None:
        cells |= {name: plain(value) for name, value in shown_names.as_shown(row).items()}
    return cells


def _name(season: StoredSeason, kind: Kind, cells: dict[str, str]) -> str:
    if kind is fields.CALENDAR:
        circuit = season.race_name(int(cells["round"]))
        return _("round {round} ({circuit})").format(round=cells["round"], circuit=circuit)
    return " ".join(cells[name] for name in kind.key)


def _implied(season: StoredSeason, kind: Kind, row: Any) -> dict[str, str]:
    if kind not in (fields.CIRCUITS, fields.CALENDAR):
        return {}
    circuit = row if kind is fields.CIRCUITS else season.circuits.get(row.circuit_id)
    return {"turns": plain(circuit and turns_in_force(season, circuit))}

"""Correcting one table of a mapping, as someone does who sees it drawn on its sheet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from fnexx.common.cells import Area
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.common.values import Choice
from fnexx.importing import mapping_file
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.clues import KINDS, Clues
from fnexx.importing.mapping import KINDS as RECORD_KINDS
from fnexx.importing.mapping import TableMapping
from fnexx.importing.mapping_file import Data
from fnexx.importing.recognisers.proposing import propose
from fnexx.importing.table import View
from fnexx.importing.vocabulary import word_of

_NO_FIELDS = ("kind", "listed", "when", "says")


class Shape(NamedTuple):
    """What a table holds, and where it lies. Without a kind it is left out."""

    kind: str
    range: str
    header: str
    sideways: bool

    @classmethod
    def of(cls, table: Data) -> "Shape":
        kind = table["record"][0]["kind"] if table.get("record") else ""
        return cls(kind, table["range"], table.get("header", ""), table.get("sideways", False))


def outline(table: Data, sheet: Sheet) -> TableMapping:
    """Where it lies, which can be told while its records are still incomplete."""
    bare = {key: it for key, it in table.items() if key in ("range", "header", "sideways", "skip")}
    return mapping_file.table_in(bare, Book([sheet]))


def area_of(table: TableMapping, sheet: Sheet) -> Area:
    """On the sheet, with its header, and no further than the sheet's last cell."""
    view = View(sheet, table.sideways)
    top = min([table.lines.start, *table.header[:1]])
    bottom = max(top, min(table.lines[-1], view.as_on_sheet(sheet.area).bottom))
    return view.as_on_sheet(Area(top, table.columns[0], bottom, table.columns[-1]))


def fields_by_column(table: Data) -> dict[str, list[tuple[str, str]]]:
    """The kinds and fields that each column feeds, by its reference."""
    found: dict[str, list[tuple[str, str]]] = {}
    for record in table.get("record", ()):
        for field, source in _sources(record):
            for column in _columns(source):
                found.setdefault(column, []).append((record["kind"], field))
    return found


def fields_by_cell(table: Data) -> dict[str, tuple[str, str]]:
    """A kind and field that each cell gives to every line, by its address."""
    return {
        source["cell"]: (record["kind"], field)
        for record in reversed(table.get("record", ()))
        for field, source in _sources(record)
        if isinstance(source, dict) and "cell" in source
    }


def without_idle_records(table: Data, sheet: Sheet) -> Data:
    """A table of mixed lines is proposed with a record for every kind that a line might be."""
    if not any("says" in record for record in table.get("record", ())):
        return table
    lying = mapping_file.table_in(table, Book([sheet]))
    view = View(sheet, lying.sideways)
    lines = [*view.between(lying.lines[0], lying.lines[-1])]
    records = [
        record
        for record, part in zip(table["record"], lying.parts, strict=True)
        if part.when is None
        or not part.says
        or any(word_of(view.shown(line, part.when).raw) == part.says for line in lines)
    ]
    return table | {"record": records}


def with_column(table: Data, column: str, kind: str, field: str) -> Data:
    """The column feeds that field and no other, or nothing without a `field`."""
    records = []
    for record in table.get("record", ()):
        kept: Data = {key: it for key, it in record.items() if key in _NO_FIELDS}
        for name, source in _sources(record):
            if column not in _columns(source):
                kept.setdefault(name, []).append(source)
        records.append(kept)
    if field:
        if (chosen := next((it for it in records if it["kind"] == kind), None)) is None:
            raise Invalid(_("Say first what the table holds."), field="kind")
        chosen[field] = [column]
    # What a line only said in passing, such as its team's engine, goes with its name.
    whole = [it for it in records[1:] if all(it.get(key) for key in RECORD_KINDS[it["kind"]].key)]
    return table | {"record": records[:1] + whole}


def with_line_toggled(table: Data, line: int, sheet: Sheet) -> Data:
    """Of an upright table, counted from 1."""
    others = [it for it in table.get("skip", ()) if it["line"] != line]
    if len(others) == len(table.get("skip", ())):
        others.append(mapping_file.line_data(View(sheet), line - 1, outline(table, sheet).columns))
    return table | {"skip": others}


def with_shape(table: Data, shape: Shape, sheet: Sheet, clues: Clues) -> Data:
    """Its columns are worked out anew, unless only its lines have changed."""
    placed = {"sheet": sheet.name, "range": shape.range, "sideways": shape.sideways}
    placed |= {"header": shape.header} if shape.header else {}
    new, old = outline(placed, sheet), Shape.of(table) if table else None
    if not shape.kind:
        return placed
    is_in_place = old is not None and old._replace(kind=shape.kind) == shape
    is_alike = old is not None and old._replace(range=shape.range) == shape
    if is_alike and outline(table, sheet).columns == new.columns:
        return table | placed
    kind = str(Choice(*KINDS).read(shape.kind, "kind"))
    cropped = _cropped(sheet, area_of(new, sheet))
    for found in propose([cropped], replace(clues, kind=kind), is_ours=False):
        is_as_told = (found.sideways, found.header[-1:]) == (new.sideways, new.header[-1:])
        if found.parts and found.parts[0].kind.name == kind and (is_as_told or is_in_place):
            (proposed,) = mapping_file.of_pages([(sheet, [found])])
            return proposed if is_in_place else proposed | {"range": shape.range}
    return placed | {"record": [{"kind": kind}]}


def _cropped(sheet: Sheet, area: Area) -> Sheet:
    rows = {
        row: {column: cell for column, cell in cells.items() if area.holds(row, column)}
        for row, cells in sheet.rows.items()
    }
    merges = [merge for merge in sheet.merges if merge.meets(area)]
    return Sheet(sheet.name, rows={row: it for row, it in rows.items() if it}, merges=merges)


def _sources(record: Data) -> Iterator[tuple[str, Any]]:
    for field, given in record.items():
        if field not in _NO_FIELDS:
            yield from ((field, it) for it in (given if isinstance(given, list) else [given]))


def _columns(source: Any) -> list[str]:
    if not isinstance(source, dict):
        return [source]
    return [*filter(None, (source.get("column"), source.get("join"))), *source.get("ticks", ())]

"""Mappings as a user sees them: plain data in a sheet's own references, and its TOML."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

from fnexx.common import files
from fnexx.common.cells import Area, Place, address, as_shown, as_text, column_at, column_letters
from fnexx.common.errors import Invalid, NotAllowed, Remedy
from fnexx.common.i18n import _, comma_list
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.mapping import (
    KINDS,
    POINTS,
    RULES,
    STANDINGS,
    Pages,
    Part,
    Source,
    TableMapping,
)
from fnexx.importing.records.readings import COUNTED, READINGS, SEPARATORS
from fnexx.importing.table import Heading, Located, View
from fnexx.importing.vocabulary import word_of

Data = dict[str, Any]
"""One table's mapping, with the keys that docs/importing.md describes."""

_MARK = "# fnexx mapping"
_RANGE = re.compile(r"([A-Z]{1,3})([1-9]\d{0,6})(:([A-Z]{0,3})([1-9]\d{0,6})?)?")
_TABLE_KEYS = (
    "sheet",
    "range",
    "sideways",
    "header",
    "headers",
    "literal",
    "fill_down",
    "skip",
    "joined",
    "record",
)
_SOURCE_KEYS = ("column", "read", "join", "split", "ticks", "cell", "value", "from")
_END = 10_000_000


def of_pages(pages: Pages) -> list[Data]:
    return [_table_data(it, sheet) for sheet, tables in pages for it in tables or _whole(sheet)]


def _whole(sheet: Sheet) -> Iterator[TableMapping]:
    """A sheet with no table is given as one, for its owner to fill in."""
    if sheet.rows:
        yield TableMapping(sheet.name, range(sheet.area.bottom + 1), range(sheet.area.right + 1))


def _table_data(mapping: TableMapping, sheet: Sheet) -> Data:
    view, lines, columns = View(sheet, mapping.sideways), mapping.lines, mapping.columns

    def span(rows: range, is_open: bool = False) -> str:
        area = view.as_on_sheet(
            Area(rows.start, columns[0], max(rows.start, rows.stop - 1), columns[-1])
        )
        edge = area.bottom + 1 if view.sideways else column_letters(area.right)
        return f"{address(*area[:2])}:{edge if is_open else address(*area[2:])}"

    later = (row for row in view.between(lines.stop, _END) if _first_text(view, row, columns))
    data = {
        "sheet": mapping.sheet,
        # Left open, it takes in the lines that are added later.
        "range": span(lines, bool(mapping.headings) and next(later, None) is None),
        "sideways": view.sideways,
        "header": span(mapping.header) if mapping.header else "",
        "headers": {
            _column_name(view, h.column, h.step): h.text for h in mapping.headings if h.text
        },
        "literal": mapping.literal,
        "fill_down": [view.reference(column) for column in mapping.fill_down],
        "skip": [
            line_data(view, row, columns) | {"why": why}
            for row, why in sorted(mapping.skip.items())
        ],
        "joined": [line_data(view, row, columns) for row in sorted(mapping.joined)],
        "record": [_part_data(part, view) for part in mapping.parts if lines],
    }
    return {key: value for key, value in data.items() if value}


def line_data(view: View, row: int, columns: range) -> Data:
    return {"line": _line_name(view, row), "text": _first_text(view, row, columns)}


def _part_data(part: Part, view: View) -> Data:
    data: Data = {"kind": part.kind.name} | ({} if part.listed else {"listed": False})
    data |= {} if part.when is None else {"when": view.reference(part.when)}
    data |= {"says": part.says} if part.says else {}
    for name, chain in part.sources.items():
        sources = [_source_data(source, view) for source in chain]
        data[name] = sources if sources[1:] else sources[0]
    return data


def _source_data(source: Source, view: View) -> Data | str:
    data: Data = {
        "column": source.column is not None and _column_name(view, source.column, source.step),
        "join": source.join is not None and view.reference(source.join),
        "ticks": {view.reference(column): word for column, word in source.ticks.items()},
    }
    if source.values.keys() == {0}:
        raw, (_sheet, row, column) = source.values[0]
        is_there = view.sheet.rows.get(row, {}).get(column) == raw
        data |= {"cell": address(row, column)} if is_there else {"value": as_text(raw)}
    else:
        said = sorted(source.values.items())
        data["from"] = {_line_name(view, row): as_text(it.raw or "") for row, it in said}
    data = {
        key: it for key, it in (data | {"read": source.read, "split": source.split}).items() if it
    }
    return str(data["column"]) if data.keys() == {"column"} else data


def _column_name(view: View, column: int, step: int) -> str:
    return view.reference(column) + (f"{step:+}" if step else "")


def _line_name(view: View, row: int) -> int | str:
    return column_letters(row) if view.sideways else row + 1


def _first_text(view: View, row: int, columns: range) -> str:
    cells = view.within(row, columns.start, columns.stop - 1)
    return as_shown(cells[min(cells)]) if cells else ""


def write(tables: Sequence[Data], path: Path) -> None:
    if path.exists() and _MARK.encode() not in files.read_bytes(path)[:100]:
        raise NotAllowed(
            _("{path} is not a mapping, and is kept. Choose another name.").format(path=path)
        )
    lines = [_MARK, "# " + _("Each field of a record names the column that it is read from.")]
    for table in tables:
        lines += ["", "[[table]]"]
        lines += [f"{key} = {_toml(value)}" for key, value in table.items() if key != "record"]
        for record in table.get("record", ()):
            lines += [
                "",
                "[[table.record]]",
                *(f"{key} = {_toml(it)}" for key, it in record.items()),
            ]
        if "record" not in table:
            lines += [
                "",
                "# " + _("Nothing is read from this table. To read it, fill in a record:"),
            ]
            lines += ["# [[table.record]]", '# kind = "drivers"', '# name = "A"']
    files.write_whole(path, "\n".join([*lines, ""]).encode(errors="replace"))


def _toml(value: object) -> str:
    """On one line where that can be read, which tomlkit does not do for nested data."""
    import tomlkit

    if isinstance(value, dict):
        return (
            "{ "
            + ", ".join(f"{tomlkit.key(str(k)).as_string()} = {_toml(v)}" for k, v in value.items())
            + " }"
        )
    if isinstance(value, list):
        items = list(map(_toml, value))
        is_long = sum(map(len, items)) > 60
        return "[\n  " + ",\n  ".join(items) + ",\n]" if is_long else f"[{', '.join(items)}]"
    return tomlkit.item(value).as_string()


def read(path: Path) -> list[Data]:
    import tomllib

    try:
        tables = tomllib.loads(
            re.sub("(?m)(?<==)\u3000|\u3000(?==)|^\u3000", " ", files.read_text(path)) + "\n"
        ).get("table")
    except (ValueError, RecursionError) as error:
        raise Invalid(
            _("{path} is not valid TOML: {cause}").format(path=path, cause=error)
        ) from error
    if not tables or not isinstance(tables, list):
        raise Invalid(_("{path} has no [[table]].").format(path=path), Remedy("edit-mapping"))
    return tables


def tables_in(tables: Sequence[Data], book: Book) -> list[TableMapping]:
    """Refuses a mapping that is unsound, or that this file no longer fits."""
    found = []
    for number, data in enumerate(tables, start=1):
        try:
            found.append(table_in(data, book))
        except Invalid as refusal:
            message = _("Table {number} of the mapping: {cause}")
            refusal.cause = message.format(number=number, cause=refusal.cause)
            raise
    return found


def table_in(data: Data, book: Book) -> TableMapping:
    return _Table(data, book).mapping


def fixes_a_round(tables: Sequence[Data]) -> bool:
    return any(
        isinstance(source := record.get("round"), dict) and "value" in source
        for table in tables
        for record in _listed(table.get("record", []))
    )


def _bad(key: str, given: object, expected: str) -> Invalid:
    message = _('{field} cannot be "{value}": expected {expected}.')
    return Invalid(message.format(field=key, value=as_shown(given), expected=expected), field=key)


def _one_of(key: str, given: object, choices: Collection[str]) -> str:
    if not isinstance(given, str) or given not in choices:
        raise _bad(
            key, given, _("one of {choices}").format(choices=comma_list([*filter(None, choices)]))
        )
    return given


def _keyed(key: str, data: object, keys: Collection[str] = ()) -> Data:
    if not isinstance(data, Mapping):
        raise _bad(key, data, "{ … = … }")
    return {_one_of(_("a key"), name, keys) if keys else name: it for name, it in data.items()}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


class _Table:
    def __init__(self, given: object, book: Book) -> None:
        data, sheets = _keyed("table", given, _TABLE_KEYS), {it.name: it for it in book.sheets}
        # A text file's one sheet goes by the file's name, which may be any.
        sheet = (
            book.sheets[0]
            if len(sheets) == 1
            else sheets[_one_of("sheet", data.get("sheet", ""), sheets)]
        )
        self.view = view = View(sheet, self._flag(data, "sideways"))
        area = self._area("range", data.get("range", ""))
        self.lines, self.columns = (
            range(area.top, area.bottom + 1),
            range(area.left, area.right + 1),
        )
        top = self._area("header", data["header"]) if "header" in data else Area(0, 0, -1, 0)
        mapping = TableMapping(
            sheet.name, self.lines, self.columns, view.sideways, range(top.top, top.bottom + 1)
        )
        for name, text in _keyed("headers", data.get("headers", {})).items():
            column, step = self._column("headers", name)
            mapping.headings.append(Heading(column, str(text), word_of(text), step=step))
            seen = (as_text(view.shown(row, column).raw) for row in mapping.header)
            if mapping.header and not step and not any(str(text).endswith(it) for it in seen):
                raise self._moved(text, mapping.header[-1], column)
        mapping.literal = self._flag(data, "literal")
        mapping.fill_down = [
            self._column("fill_down", it)[0] for it in _listed(data.get("fill_down", []))
        ]
        mapping.skip = dict(self._lines("skip", data))
        mapping.joined = {row for row, _why in self._lines("joined", data)}
        mapping.parts = [self._part(record) for record in _listed(data.get("record", []))]
        self.mapping = mapping

    def _flag(self, data: Data, key: str, default: bool = False) -> bool:
        if not isinstance(flag := data.get(key, default), bool):
            raise _bad(key, flag, "true, false")
        return flag

    def _area(self, key: str, text: object) -> Area:
        if found := _RANGE.fullmatch(str(text).upper()):
            top, left = bottom, right = int(found[2]) - 1, column_at(found[1])
            if found[3]:
                bottom = int(found[5]) - 1 if found[5] else _END
                right = column_at(found[4]) if found[4] else _END
            area = self.view.as_on_sheet(Area(top, left, bottom, right))
            if area.top <= area.bottom and area.left <= area.right < _END:
                return area
        raise _bad(key, text, _("cells such as A2:F20"))

    def _column(self, key: str, text: object) -> tuple[int, int]:
        name = r"row[1-9]\d{0,6}" if self.view.sideways else "[A-Z]{1,3}"
        found = re.fullmatch(
            f"({name})([-+]1)?", str(text).lower() if self.view.sideways else str(text).upper()
        )
        if not found or column_at(found[1]) not in self.columns:
            first, last = (self.view.reference(self.columns[end]) for end in (0, -1))
            raise _bad(
                key, text, _("one of the range's {first} to {last}").format(first=first, last=last)
            )
        return column_at(found[1]), int(found[2] or 0)

    def _line(self, key: str, name: object) -> int:
        if not re.fullmatch("[A-Z]{1,3}" if self.view.sideways else r"[1-9][0-9]{0,6}", str(name)):
            raise _bad(key, name, _("a line such as {line}").format(line=_line_name(self.view, 6)))
        return column_at(str(name)) if self.view.sideways else int(str(name)) - 1

    def _lines(self, key: str, data: Data) -> Iterator[tuple[int, str]]:
        """A line is known by its text, so that no record is later skipped in its place."""
        for entry in _listed(data.get(key, [])):
            said = (
                _keyed(key, entry, ("line", "text", "why"))
                if isinstance(entry, dict)
                else {"line": entry}
            )
            rows = [row := self._line(key, said.get("line", ""))]
            if said.get("text") not in (None, _first_text(self.view, row, self.columns)):
                if key == "joined":
                    raise self._moved(said["text"], row, self.columns[0])
                lines = self.view.between(self.lines[0], self.lines[-1])
                rows = [
                    it for it in lines if _first_text(self.view, it, self.columns) == said["text"]
                ]
            if rows:
                yield (
                    min(rows, key=lambda it: abs(it - row)),
                    str(said.get("why") or _("left out as asked")),
                )

    def _moved(self, text: object, row: int, column: int) -> Invalid:
        message = _('it expects "{text}" at {place}, but the file has changed.')
        place = self.view.place(row, column)
        return Invalid(message.format(text=as_shown(text), place=place), Remedy("edit-mapping"))

    def _part(self, given: object) -> Part:
        kind = KINDS[_one_of("kind", _keyed("record", given).get("kind", ""), KINDS)]
        names = [field.name for field in kind.fields]
        data = _keyed("record", given, ("kind", "listed", "when", "says", *names))
        needed = names[:2] if kind in (POINTS, RULES) else () if kind is STANDINGS else kind.key
        if missing := [name for name in needed if not data.get(name)]:
            raise Invalid(_("{field} is missing").format(field=missing[0]), field=missing[0])
        sources = {
            name: reduce(or_, (self._source(name, it) for it in _listed(data[name])))
            for name in data
            if name in names and data[name] != []
        }
        when = self._column("when", data["when"])[0] if "when" in data else None
        return Part(
            kind, sources, self._flag(data, "listed", True), when, str(data.get("says", ""))
        )

    def _source(self, key: str, given: object) -> Source:
        data = _keyed(key, given, _SOURCE_KEYS) if isinstance(given, dict) else {"column": given}
        view, values = self.view, {}
        column, step = self._column(key, data["column"]) if "column" in data else (None, 0)
        if "cell" in data:
            values[0] = view.shown(*self._area("cell", data["cell"])[:2])
        elif "value" in data:
            values[0] = Located(as_text(data["value"]), Place(view.sheet.name))
        for name, text in _keyed("from", data.get("from", {})).items():
            row = self._line("from", name)
            at = min(view.within(row, self.columns[0], self.columns[-1]), default=self.columns[0])
            values[row] = Located(as_text(text) or None, view.place(row, at))
        ticks = _keyed("ticks", data.get("ticks", {}))
        return Source(
            column,
            _one_of("read", data.get("read", ""), ("", *READINGS, *COUNTED)),
            step,
            self._column("join", data["join"])[0] if "join" in data else None,
            _one_of("split", data.get("split", ""), ("", *SEPARATORS)),
            {self._column("ticks", at)[0]: str(word) for at, word in ticks.items()},
            values,
        )

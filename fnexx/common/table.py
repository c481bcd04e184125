"""Rows of data as a terminal table, JSON, CSV or Markdown."""

import csv
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fnexx.common.cells import ERROR_CODES
from fnexx.common.i18n import _
from fnexx.common.text import harmless, harmless_json
from fnexx.common.wide_symbols import restored, widened

Row = Mapping[str, Any]

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]|~$]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "＝", "＋", "－", "＠")


@dataclass(frozen=True)
class Column:
    """A column for people to read. `show` turns a row into its cell, in place of `row[key]`."""

    key: str
    header: str
    show: Callable[[Row], str] | None = None

    def cell(self, row: Row) -> str:
        return self.show(row) if self.show else plain(row.get(self.key))


@dataclass(frozen=True)
class Table:
    """People see `columns`. JSON and CSV carry every key of the rows, untranslated."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    title: str = ""

    def render(self, format: str, room: int | None = None) -> str:
        """With `room`, a plain table is fitted to that many columns."""
        if format == "json":
            return as_json(self.rows)
        if format == "csv":
            return self._csv()
        escape = markdown_text if format == "markdown" else printable
        lines = [[escape(column.header) for column in self.columns]]
        lines += [[escape(column.cell(row)) for column in self.columns] for row in self.rows]
        figures = self.figures
        sides = ["right" if column in figures else "left" for column in self.columns]
        if format == "markdown":
            return _tabulated(lines, sides, "pipe")
        lines = [[*map(widened, line)] for line in lines]
        body = _tabulated(lines, sides, "simple")
        if room and len(body.split("\n")[1]) > room:  # the rule under the headers
            from fnexx.common.narrow import narrow_table

            body = narrow_table(lines, sides, room)
        body = restored(body)
        return f"{printable(self.title)}\n\n{body}" if self.title else body

    @property
    def figures(self) -> list[Column]:
        """The columns that hold numbers alone."""
        return [column for column in self.columns if self._holds_numbers(column)]

    def _holds_numbers(self, column: Column) -> bool:
        values = [row[column.key] for row in self.rows if row.get(column.key) is not None]
        return bool(values) and all(type(value) in (int, float) for value in values)

    def _csv(self) -> str:
        keys = list(dict.fromkeys(key for row in self.rows for key in row))
        keys = keys or [column.key for column in self.columns]
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(keys)
        writer.writerows([csv_cell(row.get(key)) for key in keys] for row in self.rows)
        return text.getvalue().rstrip("\n")


def _tabulated(lines: list[list[str]], sides: list[str], style: str) -> str:
    from tabulate import tabulate

    headers, *rows = lines
    # Without disable_numparse, the driver 007 becomes 7.
    return tabulate(rows, headers, style, colalign=sides if rows else None, disable_numparse=True)


def as_json(data: object) -> str:
    return harmless_json(json.dumps(data, ensure_ascii=False, indent=2))


def plain(value: object) -> str:
    """A value as a person would write it."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, list | tuple):
        return " ".join(plain(item) or "-" for item in value)
    return str(value)


def printable(text: str) -> str:
    """Harmless and on one line, so that it can be measured and laid out."""
    return harmless(text).replace("\n", " ").replace("\t", " ")


def markdown_text(text: str) -> str:
    escaped = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", printable(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def csv_cell(value: object) -> object:
    """Excel runs a CSV cell that looks like a formula, unless an apostrophe comes first.

    Text that looks like an error, or as if it had this guard already, needs it to be read back.
    """
    if isinstance(value, str):
        bare = (text := harmless(value)).lstrip("'")
        return f"'{text}" if bare.startswith(_FORMULA_STARTS) or bare in ERROR_CODES else text
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple | dict):
        return harmless_json(json.dumps(value, ensure_ascii=False))
    return value

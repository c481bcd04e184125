"""Cells from CSV, TSV and Excel's Unicode text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from wcwidth import width

from fnexx.common.cells import ERROR_CODES
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import MOST_CELLS, Book, Cell, Fault, too_large
from fnexx.importing.vocabulary import term_of

_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# The apostrophe that `common.table.csv_cell` puts before anything that Excel would run.
_GUARDED = re.compile(r"'+[-=+@\t\r＝＋－＠]")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_TABS = re.compile(r"\t+")
_SAMPLE_LINES = 200
_MOST_LINES = 1_048_576  # as in Excel


def read_delimited(text: str, name: str) -> Book:
    text = text.rstrip("\x1a\r\n")  # the first is the end-of-file mark of DOS
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_large(_MOST_LINES, _("lines"))
    if declared := _DECLARED_SEPARATOR.match(text):
        # Excel does not show this line, so the rows are numbered without it.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(",;\t", key=lambda candidate: _fit(text[:100_000], candidate))
    if any(line[0].count(separator) > MOST_CELLS for line in _LINE.finditer(text)):
        raise too_large(MOST_CELLS, _("filled cells"))
    if separator == "\t":
        text = _without_extra_tabs(text)
    try:
        return _book(text, separator, name, strict=True)
    except csv.Error:
        return _book(text, separator, name, strict=False)


def _without_extra_tabs(text: str) -> str:
    """In an editor a short name takes an extra tab, which is no empty cell."""
    lines = [line for line in text.splitlines() if "\t" in line]
    if len({line.count("\t") for line in lines}) < 2:
        return text
    if len({len(_TABS.findall(line.rstrip())) for line in lines}) == 1:
        return _TABS.sub("\t", text)
    # Some cells are empty, and only the tab stops tell which.
    for size in (8, 4) if "\t\t" in lines[0].strip() else ():
        stops = _by_stop(lines[0], size).keys()
        if all(_by_stop(line, size).keys() <= stops for line in lines):
            rows = (_by_stop(line, size) for line in text.splitlines())
            return "\n".join("\t".join(row.get(stop, "") for stop in stops) for row in rows)
    return text


def _by_stop(line: str, size: int) -> dict[int, str]:
    cells: dict[int, str] = {}
    stop = 0
    for cell in line.split("\t"):
        cells |= {stop: cell} if cell else {}
        stop += width(cell) // size + 1
    return cells


def _lines(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    stream = (line[0] for line in _LINE.finditer(text))
    return csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many headers a separator brings out, then how many lines it cuts to one width."""
    lines = [line for line in islice(_lines(sample, separator, False), _SAMPLE_LINES) if line[1:]]
    widths = Counter(map(len, lines))
    headers = {term_of(cell) for line in lines for cell in line} - {None}
    return len(headers), max(widths.values(), default=0)


def _book(text: str, separator: str, name: str, strict: bool) -> Book:
    """Loose quoting is forgiven as long as no quote swallows the lines after it."""
    book = Book()
    sheet = book.add_sheet(name)
    for row, line in enumerate(_lines(text, separator, strict)):
        for column, cell in enumerate(line):
            if not strict and ("\n" in cell or "\r" in cell):
                message = _('Row {row} opens a quotation mark (") that is never closed.')
                raise Invalid(message.format(row=row + 1))
            if cell:
                book.put(sheet, row, column, _value(cell))
        if row in sheet.rows:
            sheet.widths[row] = len(line)
    return book


def _value(text: str) -> Cell:
    if text in ERROR_CODES:
        return Fault(text)
    if _GUARDED.match(text) or text.lstrip("'") in ERROR_CODES:
        return text[1:]
    kept_as_text = _TEXT_FORMULA.fullmatch(text)
    return kept_as_text[1] if kept_as_text else text

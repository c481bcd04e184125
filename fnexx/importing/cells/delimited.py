"""Cells from CSV, TSV and Excel's Unicode text, in whichever encoding it was saved."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from fnexx.common.errors import Invalid, NotFound, Remedy
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import ERROR_CODES, MOST_CELLS, Book, Cell, Fault, too_large
from fnexx.importing.recognisers.vocabulary import term_of

_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# The apostrophe that `common.table.csv_cell` puts before anything that Excel would run.
_GUARDED = re.compile(r"'[-=+@\t\r＝＋－＠]")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_SAMPLE_LINES = 200
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 200_000
_FOREIGN_RUN = re.compile(r"([A-Za-z]?)([^\x00-\x7f]+)(?=([A-Za-z]?))")
_KANA = re.compile(r"[ぁ-ヿ]|[ｦ-ﾟ]{3}")
_NEVER_TYPED = re.compile(r"[\x80\ue000-\uf8ff]")


def read_delimited(text: str, name: str) -> Book:
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    if declared := _DECLARED_SEPARATOR.match(text):
        # Excel does not show this line, so the rows are numbered without it.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(",;\t", key=lambda candidate: _fit(text[:100_000], candidate))
    if any(line[0].count(separator) > MOST_CELLS for line in _LINE.finditer(text)):
        raise too_large(MOST_CELLS, _("filled cells"))
    try:
        return _book(text, separator, name, strict=True)
    except csv.Error:
        return _book(text, separator, name, strict=False)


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
    if _GUARDED.match(text):
        return text[1:]
    kept_as_text = _TEXT_FORMULA.fullmatch(text)
    return kept_as_text[1] if kept_as_text else text


def decode(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    name = _known(encoding) if encoding else _guess(content)
    try:
        return content.decode(name).lstrip("\ufeff"), name
    except UnicodeDecodeError as error:
        message = _("Line {line} is not {encoding} text. Save the file again as CSV UTF-8.")
        line = content.count(b"\n", 0, error.start) + 1
        raise Invalid(message.format(line=line, encoding=name), Remedy("name-encoding")) from error


def _known(encoding: str) -> str:
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, ValueError) as error:
        message = _('There is no encoding called "{name}". Try utf-8, cp932 or cp1252.')
        raise NotFound(message.format(name=encoding), field="encoding") from error
    name = codecs.lookup(encoding).name
    # What Windows calls Shift JIS has more characters than the standard: 髙, 﨑, ①.
    return "cp932" if name == "shift_jis" else name


def _guess(content: bytes) -> str:
    for mark, name in _MARKS:
        if content.startswith(mark):
            return name
    if b"\n\0" in content or b"\0\n" in content:
        even, odd = content[0:_SAMPLE:2].count(0), content[1:_SAMPLE:2].count(0)
        return "utf-16-le" if odd >= even else "utf-16-be"
    as_utf8 = content.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd") - content.count("\ufffd".encode())
    if not broken:
        return "utf-8"
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken
    if sound < 4 * broken and _reads_as_japanese(content[:_SAMPLE].decode("cp932", "replace")):
        return "cp932"
    # UTF-8 with a damaged line must be refused as that, since cp1252 would take it and garble it.
    return "utf-8" if sound >= broken else "cp1252"


def _reads_as_japanese(text: str) -> bool:
    """Western text misread as cp932 has kanji in the middle of its words: P駻ez."""
    balance = 0
    for before, run, after in _FOREIGN_RUN.findall(text):
        if "\ufffd" in run or _NEVER_TYPED.search(run):
            balance -= 1
        else:
            balance += 1 if _KANA.search(run) or not (before or after) else -1
    return balance > 0

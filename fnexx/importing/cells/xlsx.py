"""Cells from .xlsx and .xlsm files, Transitional or Strict.

Read without a library, for the reasons given in this package's docstring.
"""

import datetime
import posixpath
import re

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from fnexx.common.cells import Area
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import MOST_CELLS, Book, Cell, Fault, Sheet, too_large
from fnexx.importing.cells.package import Attributes, Handler, Package

# The built-in formats for dates and times; those from 27 to 36 and from 50 on are Japanese.
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")


def read_xlsx(package: Package) -> Book:
    book = Book()
    main = _part(_links(package, ""), "officeDocument") or "xl/workbook.xml"
    links = _links(package, main)
    facts = package.elements(main, "sheet", "definedName", "workbookPr")
    strings = _SharedStrings(book)
    if package.has(part := _part(links, "sharedStrings")):
        package.parse(part, strings)
    mac = any(fact.get("date1904") in ("1", "true") for fact in facts)
    numbers = _Numbers(package, _part(links, "styles"), MAC_EPOCH if mac else WINDOWS_EPOCH)
    for fact in facts:
        if fact.tag == "definedName":
            book.names[fact.get("name")] = fact.text
        elif fact.tag == "sheet":
            sheet = book.add_sheet(fact.get("name"), fact.get("state") not in ("", "visible"))
            relation, part = links.get(fact.get("id"), ("", ""))
            if relation == "worksheet":
                package.parse(part, _Worksheet(book, sheet, strings.found, numbers))
    return book


def _links(package: Package, part: str) -> dict[str, tuple[str, str]]:
    """What a part links to: each link's id, with the kind and the name of its target."""
    folder, name = posixpath.split(part)
    return {
        link.get("Id"): (
            posixpath.basename(link.get("Type")),
            posixpath.normpath(posixpath.join(folder, link.get("Target"))),
        )
        for link in package.elements(posixpath.join(folder, f"_rels/{name}.rels"), "Relationship")
    }


def _part(links: dict[str, tuple[str, str]], wanted: str) -> str:
    return next((part for relation, part in links.values() if relation == wanted), "")


class _Numbers:
    """Only a cell's style tells a date, or the name 007, from a plain number."""

    def __init__(self, package: Package, part: str, epoch: datetime.datetime) -> None:
        self.epoch = epoch
        self.dates: set[str] = set()
        self.padded: dict[str, int] = {}
        found = package.elements(part, "numFmt", "xf")
        codes = {e.get("numFmtId"): e.get("formatCode") for e in found if e.parent == "numFmts"}
        formats = [e.get("numFmtId") or "0" for e in found if e.parent == "cellXfs"]
        for style, format in enumerate(formats):
            code = codes.get(format)
            if is_date_format(code) if code else int(format) in _DATE_FORMATS:
                self.dates.add(str(style))
            elif code and re.fullmatch("00+", code):
                self.padded[str(style)] = len(code)

    def read(self, text: str, style: str) -> Cell:
        number = float(text)
        if style in self.padded and number.is_integer():
            return str(int(number)).zfill(self.padded[style])
        if style not in self.dates:
            return number
        try:
            moment: datetime.datetime | datetime.time = from_excel(number, self.epoch)
        except (OverflowError, ValueError):
            return Fault("#####")
        return moment


class _TextReader(Handler):
    """Gathers a string's runs, leaving out the furigana that Japanese Excel stores with them."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.pieces: list[str] = []
        self.listening: list[str] | None = None
        self.in_furigana = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "rPh":
            self.in_furigana = True
        elif tag == "t" and not self.in_furigana:
            self.listening = self.pieces

    def end(self, tag: str) -> None:
        self.listening = None
        if tag == "rPh":
            self.in_furigana = False

    def text(self, text: str) -> None:
        if self.listening is not None:
            self.book.count_text(len(text))
            self.listening.append(text)

    def take(self) -> str:
        text = "".join(self.pieces)
        self.pieces.clear()
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


class _SharedStrings(_TextReader):
    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.found: list[str] = []

    def end(self, tag: str) -> None:
        super().end(tag)
        if tag == "si":
            self.found.append(self.take())
            if len(self.found) > MOST_CELLS:
                raise too_large(MOST_CELLS, _("filled cells"))


class _Worksheet(_TextReader):
    # Cells that are formatted but empty.
    skipped = re.compile(rb'<c r="\w+"(?: [st]="\w+")* ?(?:/>|></c>)')

    def __init__(self, book: Book, sheet: Sheet, strings: list[str], numbers: _Numbers) -> None:
        super().__init__(book)
        self.sheet = sheet
        self.strings = strings
        self.numbers = numbers
        self.row = self.column = -1
        self.row_is_hidden = self.has_value = False
        self.cell: Attributes = {}
        self.formula: list[str] | None = None

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self.column = column_index_from_string(letters) - 1 if letters else self.column + 1
            self.cell, self.formula, self.has_value = attributes, None, False
        elif tag == "v" and not self.pieces:
            self.listening, self.has_value = self.pieces, True
        elif tag == "is":
            self.pieces.clear()  # some programs write the text as a value as well
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            self.row_is_hidden = attributes.get("hidden") in ("1", "true")
        elif tag == "f":
            self.listening = self.formula = []
        elif tag == "col" and attributes.get("hidden") in ("1", "true"):
            first, last = (int(attributes.get(end, 0)) for end in ("min", "max"))
            self.sheet.hidden_columns.append(range(first - 1, last))
        elif tag == "mergeCell":
            self.sheet.merges.append(Area.parse(attributes["ref"]))
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        super().end(tag)
        if tag == "c":
            self.book.put(self.sheet, self.row, self.column, self._value())
        elif tag == "row" and self.row_is_hidden and self.row in self.sheet.rows:
            self.sheet.hidden_rows.add(self.row)

    def _value(self) -> Cell:
        text, type = self.take(), self.cell.get("t", "n")
        if not text.strip():
            calculated = self.formula is None or (type == "str" and self.has_value)
            return "" if calculated else Fault("=" + "".join(self.formula or ()))
        match type:
            case "n":
                return self.numbers.read(text, self.cell.get("s", "0"))
            case "s":
                return self.strings[int(text)]
            case "b":
                return text in ("1", "true")
            case "e":
                return Fault(text)
            case "d":
                is_time = ":" in text[:4]
                return (datetime.time if is_time else datetime.datetime).fromisoformat(text)
        return text

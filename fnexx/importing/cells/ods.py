"""Cells from OpenDocument spreadsheets, whose empty runs are counted and never laid out."""

import datetime
import re

from fnexx.common import limits
from fnexx.common.cells import ERROR_CODES, Area
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Book, Cell, Fault, Sheet, too_large
from fnexx.importing.cells.package import Attributes, Handler, Package, local

_CELLS = ("table-cell", "covered-table-cell")
_SPACING = {"s": " ", "tab": "\t", "line-break": "\n"}
# Comments, furigana and drawings hold paragraphs too, which are not the cell's own.
_ASIDES = ("annotation", "ruby-text", "frame", "custom-shape", "shapes")
_RANGE = re.compile(r"\$?(?P<sheet>'.*?'|[^.]*)\.(?P<first>[$\w]+):.*\.(?P<last>[$\w]+)")


def read_ods(package: Package) -> Book:
    content = _Content()
    package.parse("content.xml", content)
    return content.book


def is_encrypted(package: Package) -> bool:
    return bool(package.elements("META-INF/manifest.xml", "encryption-data"))


class _Content(Handler):
    def __init__(self) -> None:
        self.book = Book()
        self.sheet = Sheet("")
        self.hidden_styles: set[str] = set()
        self.style = ""
        self.row = self.column = self.described_columns = self.asides = self.paragraphs = 0
        self.row_facts: Attributes = {}
        self.cell: Attributes = {}
        self.pieces: list[str] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in _ASIDES or self.asides:
            self.asides += tag in _ASIDES
            return
        facts = {local(name): value for name, value in attributes.items()}
        if tag in _CELLS:
            self.cell, self.pieces = facts, []
        elif tag == "p":
            self.paragraphs += 1
            self.pieces += ["\n"] * bool(self.pieces)
        elif tag in _SPACING:
            self.text(_SPACING[tag] * min(int(facts.get("c", 1)), limits.NAME_LENGTH))
        elif tag == "table-row":
            self.row_facts, self.column = facts, 0
        else:
            self._start_structure(tag, facts)

    def _start_structure(self, tag: str, facts: Attributes) -> None:
        if tag == "table":
            hidden = facts.get("style-name") in self.hidden_styles
            self.sheet, self.row = self.book.add_sheet(facts.get("name", ""), hidden), 0
            self.described_columns = 0
        elif tag == "table-column":
            first = self.described_columns
            self.described_columns += int(facts.get("number-columns-repeated", 1))
            if facts.get("visibility", "visible") != "visible":
                self.sheet.hidden_columns.append(range(first, self.described_columns))
        elif tag == "style":
            self.style = facts.get("name", "")
        elif tag == "table-properties" and facts.get("display") == "false":
            self.hidden_styles.add(self.style)
        elif tag == "named-expression":
            self.book.names[facts["name"]] = facts["expression"]
        elif tag == "named-range" and (at := _RANGE.fullmatch(facts["cell-range-address"])):
            self.book.names[facts["name"]] = "{sheet}!{first}:{last}".format(**at.groupdict())

    def text(self, text: str) -> None:
        if self.paragraphs and not self.asides:
            self.book.count_text(len(text))
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        if self.asides:
            self.asides -= tag in _ASIDES
        elif tag == "p":
            self.paragraphs -= 1
        elif tag in _CELLS:
            self._end_cell(covered=tag != "table-cell")
        elif tag == "table-row":
            self._end_row()

    def _end_cell(self, covered: bool) -> None:
        repeats = int(self.cell.get("number-columns-repeated", 1))
        value = "" if covered else self._value()
        if not isinstance(value, str) or value.strip():
            for column in range(self.column, self.column + repeats):
                self.book.put(self.sheet, self.row, column, value)
            bottom = self.row + int(self.cell.get("number-rows-spanned", 1)) - 1
            right = self.column + int(self.cell.get("number-columns-spanned", 1)) - 1
            if (bottom, right) != (self.row, self.column):
                self.sheet.merges.append(Area(self.row, self.column, bottom, right))
        self.column += repeats

    def _end_row(self) -> None:
        rows = range(self.row, self.row + int(self.row_facts.get("number-rows-repeated", 1)))
        if cells := self.sheet.rows.get(self.row):
            if len(rows) > limits.SHEET_ROWS:
                raise too_large(limits.SHEET_ROWS, _("filled rows"), self.sheet.name)
            for row in rows[1:]:
                for column, value in cells.items():
                    self.book.put(self.sheet, row, column, value)
            if self.row_facts.get("visibility", "visible") != "visible":
                self.sheet.hidden_rows.update(rows)
        self.row = rows.stop

    def _value(self) -> Cell:
        text, type = "".join(self.pieces), self.cell.get("value-type")
        formula = self.cell.get("formula")
        if type == "error" or (formula and text in ERROR_CODES):
            return Fault(text)
        if formula and not type and not text:
            # LibreOffice gives no type to a formula whose result is empty text.
            return "" if '""' in formula else Fault("=" + formula.partition("=")[2])
        match type:
            case "float" | "percentage" | "currency":
                return text if re.fullmatch(r"0\d+", text) else float(self.cell["value"])
            case "boolean":
                return self.cell["boolean-value"] == "true"
            case "date":
                return datetime.datetime.fromisoformat(self.cell["date-value"])
        return text or self.cell.get("string-value", "")

"""A workbook as plain data: only the filled cells, whatever format they came from."""

import datetime
from dataclasses import dataclass, field

from fnexx.common import limits
from fnexx.common.cells import Area
from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _

# With these, the largest file that the other limits let in still fits in memory.
MOST_CELLS = 2_000_000
MOST_CHARACTERS = 50_000_000


@dataclass(frozen=True)
class Fault:
    """A cell with no value to read: an error, or a formula that was never calculated."""

    text: str

    @property
    def is_formula(self) -> bool:
        return self.text.startswith("=")

    def __str__(self) -> str:
        return self.text


Cell = str | float | bool | datetime.date | datetime.time | Fault
Rows = dict[int, dict[int, Cell]]
"""Filled cells by row, then column, both counted from 0."""


def is_number(cell: Cell | None) -> bool:
    return isinstance(cell, float) or (isinstance(cell, str) and cell.strip("+-＋－▲ ").isdecimal())


@dataclass
class Sheet:
    name: str
    hidden: bool = False
    rows: Rows = field(default_factory=dict)
    merges: list[Area] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    widths: dict[int, int] = field(default_factory=dict)
    """In a text file, how many values each line has, empty ones included."""

    @property
    def area(self) -> Area:
        right = max((max(cells) for cells in self.rows.values()), default=0)
        return Area(0, 0, max(self.rows, default=0), right)


@dataclass
class Book:
    sheets: list[Sheet] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    """Each defined name, with its formula as Excel writes it: `'Round 1'!$A$1:$C$9`."""
    encoding: str = ""
    """Of a text file."""
    _cells: int = 0
    _characters: int = 0

    def add_sheet(self, name: str, hidden: bool = False) -> Sheet:
        self.sheets.append(Sheet(name, hidden))
        return self.sheets[-1]

    def put(self, sheet: Sheet, row: int, column: int, value: Cell) -> None:
        """Store a cell unless it is blank, refusing as soon as a limit is passed."""
        if isinstance(value, str) and (not value or value.isspace()):
            return
        if row not in sheet.rows:
            if len(sheet.rows) == limits.SHEET_ROWS:
                raise too_large(limits.SHEET_ROWS, _("filled rows"), sheet.name)
            sheet.rows[row] = {}
        sheet.rows[row][column] = value
        self._cells += 1
        if self._cells > MOST_CELLS:
            raise too_large(MOST_CELLS, _("filled cells"))

    def count_text(self, length: int) -> None:
        self._characters += length
        if self._characters > MOST_CHARACTERS:
            raise too_large(MOST_CHARACTERS, _("characters"))


def too_large(limit: int, things: str, sheet: str = "") -> NotAllowed:
    """`things` is a translated plural. The limit is the whole file's unless a sheet is named."""
    message = _("The file has more than the limit of {limit:,} {things}.")
    if sheet:
        message = _('The sheet "{sheet}" has more than the limit of {limit:,} {things}.')
    return NotAllowed(message.format(sheet=sheet, limit=limit, things=things))

"""Lines that would mislead the search for tables: second lines, and lines of labels."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fnexx.common.cells import Place, as_text
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell, Sheet, is_number
from fnexx.importing.recognisers.layout.headers import Glossary
from fnexx.importing.table import Heading, Located, Table
from fnexx.importing.vocabulary import RATINGS, Term, term_of, word_of

_LONGEST_ROSTER = 1_000
_READING = re.compile(r"[ぁ-ヿｦ-ﾟ\s]+|[(（].*[)）]")
_RATINGS = {word: word for word in RATINGS}
_BONUSES = {"street": "street", "city": "street", "wet": "wet", "rain": "wet"}
_FIELDS = {
    "chassis": _RATINGS,
    "engine": _RATINGS,
    "driver": _RATINGS | _BONUSES | {"number": "number", "nationality": "nationality"},
}
"""For each word that can open a line of labels: the labels that can follow, and their fields."""


def without(sheet: Sheet, hidden: list[tuple[int, int]]) -> Sheet:
    rows = dict(sheet.rows)
    for row, column in hidden:
        rows[row] = {at: cell for at, cell in rows[row].items() if at != column}
    return replace(sheet, rows={row: cells for row, cells in rows.items() if cells})


def second_lines(sheet: Sheet, glossary: Glossary) -> list["SecondLines"]:
    rows = sorted(sheet.rows) if len(sheet.rows) <= _LONGEST_ROSTER else []
    headers = [row for row in rows if len(_rating_columns(sheet, row)) > 1]
    ends = [*headers[1:], max(rows, default=0) + 1]
    return [SecondLines(sheet, *span, glossary) for span in zip(headers, ends, strict=False)]


def _rating_columns(sheet: Sheet, row: int) -> list[int]:
    return sorted(at for at, cell in sheet.rows.get(row, {}).items() if word_of(cell) in RATINGS)


class SecondLines:
    """Of a table of ratings, as far as the next. Its rated rows show where each record is."""

    def __init__(self, sheet: Sheet, header: int, end: int, glossary: Glossary) -> None:
        self.sheet, self.header, ratings = sheet, header, _rating_columns(sheet, header)
        self.headings = sheet.rows.get(header - 1, {}) | sheet.rows[header]
        left = right = ratings[0]
        while left - 1 in self.headings:
            left -= 1
        while right + 1 in self.headings:
            right += 1
        lines = {row: sheet.rows[row] for row in sorted(sheet.rows) if header < row < end}
        cut = {row: {at: c for at, c in lines[row].items() if left <= at <= right} for row in lines}
        self.rated = {row: cells for row, cells in cut.items() if cells.keys() & ratings}
        self.others = {row: cells for row, cells in cut.items() if cells and row not in self.rated}
        self.step, self.lines = self._find(glossary)
        self.hidden = [(row + self.step, at) for row, cells in self.lines.items() for at in cells]

    def add_to(self, table: Table, glossary: Glossary) -> None:
        if table.row == self.header and not table.view.sideways:
            for column in sorted(
                {at for _row, at in self.hidden if table.left <= at <= table.right}
            ):
                text = self._heading(column)
                term = (mapped := glossary.mapped(text)) or term_of(text) or Term("")
                table.headings.append(Heading(column, text, *term, "", bool(mapped), self.step))
                table.second = self.lines

    def _heading(self, column: int, is_headed: bool = True) -> str:
        """One that the report can name, and a user too."""
        own = is_headed and self.lines.get(self.header, {}).get(column)
        return as_text(
            own or _("{heading} 2nd line").format(heading=as_text(self.headings[column]))
        )

    def _find(self, glossary: Glossary) -> tuple[int, dict[int, dict[int, Cell]]]:
        """Which way the other lines lie, and each row's. None in an ordinary table."""
        rows = list(self.rated)
        above, beneath = (
            {row: self.others[row + step] for row in rows if row + step in self.others}
            for step in (-1, 1)
        )
        # A total at the end has no second line.
        is_usual = bool(beneath) and 3 * len(beneath) >= 2 * len(rows)
        if not rows or any(row + 1 in self.rated for row in rows[:-2]):
            return 1, {}
        if rows[0] == self.header + 2 and (between := above.get(rows[0])):
            if all(map(term_of, between.values())):
                return 1, {self.header: between} | beneath if is_usual else {}
            return -1, above if len(above) == len(rows) > 1 and self._are_readings(above) else {}
        cells = [(row, at, cell) for row, line in beneath.items() for at, cell in line.items()]
        # An unrated driver has a number of his own, or shares a team with one who is rated.
        are_records = any(
            is_number(cell) or any(line.get(at) == cell for line in self.rated.values())
            for _row, at, cell in cells
        )
        is_plain = (
            any(m.top < m.bottom and m.top in beneath for m in self.sheet.merges)
            or self._are_readings(beneath)
            or len({tuple(line.values()) for line in beneath.values()}) < len(beneath)
            or any(glossary.mapped(self._heading(at, False)) for _row, at, _cell in cells)
        )
        return 1, beneath if len(beneath) > 1 and is_usual and is_plain and not are_records else {}

    def _are_readings(self, lines: dict[int, dict[int, Cell]]) -> bool:
        """Kana, or something in brackets, beside names that are not all so themselves."""
        pairs = [(c, self.rated[row].get(at)) for row in lines for at, c in lines[row].items()]
        ours, theirs = (all(_READING.fullmatch(as_text(p[i])) for p in pairs) for i in (0, 1))
        return ours and not theirs


class LabelledLine(NamedTuple):
    """A line of a form that labels every value: Chassis | Arden | High | 4 | Medium | 5."""

    word: str
    place: Place
    values: dict[str, Located]
    hidden: list[tuple[int, int]]


def labelled_lines(sheet: Sheet) -> list[LabelledLine]:
    rows = sorted(sheet.rows) if len(sheet.rows) <= _LONGEST_ROSTER else []
    return [line for row in rows for line in _lines_in(sheet, row)]


def _lines_in(sheet: Sheet, row: int) -> Iterator[LabelledLine]:
    cells = sheet.rows[row]
    columns = sorted(cells)
    for start, opening in enumerate(columns):
        if not (known := _FIELDS.get(word := word_of(cells[opening]))):
            continue
        values: dict[str, Located] = {}
        for label, value in zip(columns[start::2], columns[start + 1 :: 2], strict=False):
            field = known.get(word_of(cells[label])) if values else "name"
            if not field or field in values or term_of(cells[value]):
                break
            values[field] = Located(cells[value], Place(sheet.name, row, value))
        if len(values.keys() & RATINGS) > 1:
            # "Chassis | Arden" stays in sight, since it also tells the form which chassis it uses.
            hidden = columns[start + 2 * (word != "driver") : start + 2 * len(values)]
            place = Place(sheet.name, row, opening)
            yield LabelledLine(word, place, values, [(row, column) for column in hidden])

"""Moving what would mislead the search for tables: second lines, and lines of labels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fnexx.common.cells import Place, as_text
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell, Sheet, is_number
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.vocabulary import RATINGS, term_of, word_of

_LONGEST_ROSTER = 1_000
_KANA = re.compile(r"[ぁ-ヿｦ-ﾟ\s()（）]+")
_RATINGS = {word: word for word in RATINGS}
_FIELDS = {
    "chassis": _RATINGS,
    "engine": _RATINGS,
    "driver": _RATINGS
    | {"street": "street", "wet": "wet", "rain": "wet"}
    | {"number": "number", "nationality": "nationality"},
}
"""For each word that can open such a line: the labels that can follow, and their fields."""


def fold_second_lines(sheet: Sheet) -> None:
    """Each goes beside its first line, as further columns. The sheet remembers where it was."""
    if len(sheet.rows) > _LONGEST_ROSTER:
        return
    headers = [row for row in sorted(sheet.rows) if len(_rating_columns(sheet, row)) > 1]
    for header, end in zip(headers, [*headers[1:], None], strict=False):
        _Ratings(sheet, header, end or max(sheet.rows) + 1).fold()


def _rating_columns(sheet: Sheet, row: int) -> list[int]:
    return sorted(at for at, cell in sheet.rows.get(row, {}).items() if word_of(cell) in RATINGS)


class _Ratings:
    """A table of ratings, as far as the next. Its rated rows show where each record is."""

    def __init__(self, sheet: Sheet, header: int, end: int) -> None:
        self.sheet, self.header, self.end = sheet, header, end
        self.ratings = _rating_columns(sheet, header)
        self.headings = sheet.rows.get(header - 1, {}) | sheet.rows[header]
        left = right = self.ratings[0]
        while left - 1 in self.headings:
            left -= 1
        while right + 1 in self.headings:
            right += 1
        self.columns = range(left, right + 1)
        below = (row for row in sorted(sheet.rows) if header < row < end)
        self.rated = [row for row in below if self._cells(row).keys() & self.ratings]

    def fold(self) -> None:
        pairs = self._pairs()
        columns = sorted({column for second in pairs.values() for column in self._cells(second)})
        places = dict(enumerate(columns, start=self.columns.stop))
        if any(self.sheet.rows[row].keys() & places for row in (self.header, *pairs)):
            return
        for target, column in places.items():
            for first, second in pairs.items():
                self.sheet.move((second, column), (first, target))
            if target not in self.sheet.rows[self.header]:
                self._make_heading(column, target, min(pairs.values()))
        if self.header in self.sheet.widths:
            self.sheet.widths[self.header] += len(places)

    def _make_heading(self, column: int, target: int, first_seen: int) -> None:
        """One that the report can name, and a mapping too."""
        heading = _("{heading} 2nd line").format(heading=as_text(self.headings[column]))
        self.sheet.rows[self.header][target] = heading
        self.sheet.origins[self.header, target] = (first_seen, column)

    def _pairs(self) -> dict[int, int]:
        """The other line of each row that has one. Empty for an ordinary table."""
        if not self.rated or any(row + 1 in self.rated for row in self.rated[:-2]):
            return {}
        beneath = self._neighbours(+1)
        if self.rated[0] == self.header + 2 and (between := self._cells(self.header + 1)):
            if all(map(term_of, between.values())):
                return {self.header: self.header + 1} | beneath if self._usual(beneath) else {}
            above = self._neighbours(-1)
            cells = (cell for row in above.values() for cell in self._cells(row).values())
            is_furigana = all(_KANA.fullmatch(as_text(cell)) for cell in cells)
            return above if is_furigana and len(above) == len(self.rated) > 1 else {}
        are_records = any(map(self._is_unrated_record, beneath.values()))
        return beneath if len(beneath) > 1 and self._usual(beneath) and not are_records else {}

    def _neighbours(self, step: int) -> dict[int, int]:
        beside = {row: row + step for row in self.rated if row + step not in self.rated}
        return {
            row: other for row, other in beside.items() if other < self.end and self._cells(other)
        }

    def _usual(self, pairs: dict[int, int]) -> bool:
        """A total at the end has no second line."""
        return bool(pairs) and 3 * len(pairs) >= 2 * len(self.rated)

    def _is_unrated_record(self, row: int) -> bool:
        """It has a number of its own, or shares a value, such as its team, with a rated row."""
        return any(
            is_number(cell) or any(self.sheet.rows[r].get(column) == cell for r in self.rated)
            for column, cell in self._cells(row).items()
        )

    def _cells(self, row: int) -> dict[int, Cell]:
        return {at: cell for at, cell in self.sheet.rows.get(row, {}).items() if at in self.columns}


class LabelledLine(NamedTuple):
    """A line of a form that labels every value: Chassis | Arden | High | 4 | Medium | 5."""

    word: str
    place: Place
    values: dict[str, Located]


def lift_labelled_lines(sheet: Sheet) -> list[LabelledLine]:
    """Takes them off the sheet, where they would pass for a table laid sideways."""
    if len(sheet.rows) > _LONGEST_ROSTER:
        return []
    lines = []
    for row in sorted(sheet.rows):
        for line, columns in list(_lines_in(sheet, row)):
            lines.append(line)
            # "Chassis | Arden" stays, since it also tells the team's form which chassis it uses.
            for column in columns if line.word == "driver" else columns[2:]:
                sheet.take(row, column)
    return lines


def _lines_in(sheet: Sheet, row: int) -> Iterator[tuple[LabelledLine, list[int]]]:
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
            place = Place(sheet.name, row, opening)
            yield LabelledLine(word, place, values), columns[start : start + 2 * len(values)]

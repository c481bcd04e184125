"""The lines of a form that label every value: Chassis | Arden | High | 4 | Medium | 5."""

from collections.abc import Iterator
from typing import NamedTuple

from fnexx.importing.cells.cells import Sheet
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.vocabulary import RATINGS, term_of, word_of
from fnexx.league.imports.batch import Place

_RATINGS = {word: word for word in RATINGS}
_FIELDS = {
    "chassis": _RATINGS,
    "engine": _RATINGS,
    "driver": _RATINGS
    | {"street": "street", "wet": "wet", "rain": "wet"}
    | {"number": "number", "nationality": "nationality"},
}
"""For each word that can open such a line: the labels that can follow, and their fields."""
_LONGEST_FORM = 1_000


class LabelledLine(NamedTuple):
    word: str
    place: Place
    values: dict[str, Located]


def lift_labelled_lines(sheet: Sheet) -> list[LabelledLine]:
    """Takes them off the sheet, where they would pass for a table laid sideways."""
    if len(sheet.rows) > _LONGEST_FORM:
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

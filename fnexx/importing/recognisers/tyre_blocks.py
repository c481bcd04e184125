"""One maker's tyres, as on a team's form: compounds against figures, with the maker close by."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile

from fnexx.common.cells import Place, as_text
from fnexx.importing.cells.cells import Sheet
from fnexx.importing.mapping import Part, Source, TableMapping, fixed
from fnexx.importing.recognisers.plans.plan import outline
from fnexx.importing.table import Heading, Located, Table, View
from fnexx.importing.vocabulary import TYRE_FIGURES, is_compound, word_of
from fnexx.league.roster.fields import TYRES

_FIGURES = (*TYRE_FIGURES, "weather")
_LABELS = ("tyre_maker", "maker")
_LABEL_AND_MAKER = re.compile(r"(.+?)\s*[:：(（]\s*(.+?)[)）]?")


def tyre_blocks(view: View) -> Iterator[TableMapping]:
    for row in view.filled:
        words = {at: word_of(cell) for at, cell in view.rows[row].items()}
        figures = sorted(at for at in words if words[at] in _FIGURES)
        if [*words.values()].count("grip") != 1:
            continue
        key = figures[0] - 1
        headings = [Heading(at, as_text(view.at(row, at)), words[at]) for at in figures]
        table = Table(view, row, [Heading(key, ""), *headings])
        lines = map(table.cells, count(row + 1))
        body = list(takewhile(lambda cells: len(cells) > 1, lines))
        table.body = list(range(row + 1, row + 1 + len(body)))
        compounds = [cells.get(key) for cells in body]
        is_one_set = len(set(compounds)) == len(body) > 1 and all(map(is_compound, compounds[:2]))
        if is_one_set and (maker := _maker(table)):
            sources = {heading.word: Source(heading.column) for heading in headings}
            part = Part(TYRES, {"maker": fixed(maker), "compound": Source(key)} | sources)
            yield replace(outline(table), parts=[part])


def _maker(table: Table) -> Located | None:
    """In the corner, at the head of a column of its own, or after a label just above."""
    view, row, key = table.view, table.row, table.left
    named = {view.shown(line, key - 1) for line in table.body if view.at(line, key - 1)}
    if named and word_of(view.at(row, key - 1)) in _LABELS:
        return named.pop() if len(named) == 1 else None
    corner = view.place(row, key)
    above = corner._replace(row=corner.row - 1)
    places = (corner, above, above._replace(column=above.column + 1))
    return next(filter(None, (_named_at(view.sheet, it, it == corner) for it in places)), None)


def _named_at(sheet: Sheet, place: Place, is_corner: bool) -> Located | None:
    cells = sheet.rows.get(place.row, {})
    if not isinstance(text := cells.get(place.column), str):
        return None
    if (both := _LABEL_AND_MAKER.fullmatch(text)) and word_of(both[1]) in _LABELS:
        return Located(both[2], place)
    is_labelled = is_corner or word_of(cells.get(place.column - 1)) in _LABELS
    return Located(text, place) if is_labelled and not word_of(text) else None

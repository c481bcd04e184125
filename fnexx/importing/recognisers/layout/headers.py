"""What each column's heading means, whether a row of them is a header, and where tables part."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from fnexx.common.cells import as_text, column_at
from fnexx.importing.cells.cells import Cell, is_number
from fnexx.importing.table import Heading, View
from fnexx.importing.vocabulary import (
    COMPOUNDS,
    GROUPS,
    KIND_OF,
    RATINGS,
    TYRE_FIGURES,
    Term,
    beside_round,
    is_compound,
    round_in,
    term_of,
    without_sprint,
    word_of,
)
from fnexx.league.roster.fields import RESULTS
from fnexx.league.roster.usage import consecutive
from fnexx.league.roster.values import value_in, word_key

_REFERENCE = re.compile(r"[A-Z]{1,3}|row[1-9]\d*")
_OF_A_ROUND = ("position", "grid", "points")
_FIGURES = (*RATINGS, *TYRE_FIGURES)
KIND = "kind"
"""The word for a column that says what each row is: a chassis, an engine, a driver."""

NAMING = (*KIND_OF, "name", "maker", "family_name", "race")
_DRIVER_DETAILS = (*RATINGS, "street", "wet", "team", "number", "position", "result")
# What makes a column of names a table in its own right.
_DETAILS = {
    "driver": _DRIVER_DETAILS,
    "team": ("chassis", "engine", "tyre_maker", "colour", "driver", "points"),
    "chassis": RATINGS,
    "engine": RATINGS,
    "tyre_maker": ("grip", *COMPOUNDS),
    "maker": ("grip", *COMPOUNDS, *RATINGS),
    "circuit": ("round", "length_km", "laps", "speed"),
    "name": (*_DRIVER_DETAILS, "chassis", "engine", "length_km", "laps", "grip"),
}
_SESSIONS = ("session", "sprint")
_PLACES_COMPARED = 30


class Glossary:
    """The vocabulary, overruled by the user's mapping."""

    def __init__(self, mapping: Mapping[str, Term]) -> None:
        self._by_text = {word_key(header): term for header, term in mapping.items()}
        self._mapping = mapping
        self._used: set[str] = set()
        self.names_letters = any(map(_REFERENCE.fullmatch, mapping))

    def mapped(self, cell: Cell | None, letters: str = "") -> Term | None:
        """A header's own text comes before its column's letter."""
        if not self._mapping:
            return None
        key = "" if cell is None else word_key(as_text(cell))
        if key in self._by_text:
            self._used.add(key)
            return self._by_text[key]
        if letters in self._mapping and word_key(letters) not in self._used:
            return self._mapping[letters]
        return None

    def knows(self, cell: Cell) -> bool:
        """Whether the cell is reason enough to try its row as a header. "Driver 1" is not."""
        is_worded = isinstance(cell, str) and not cell[-1].isdigit()
        return bool(self.mapped(cell) or (is_worded and term_of(cell)))

    def by_column(self, view: View) -> dict[int, Term]:
        """The columns that are named by their letters or, sideways, by their rows."""
        references = filter(_REFERENCE.fullmatch, self._mapping)
        named = (it for it in references if it.startswith("row") == view.sideways)
        return {column_at(it): self._mapping[it] for it in named}

    def unused(self) -> list[str]:
        """The mapped headers that no cell has held, column letters apart."""
        texts = (header for header in self._mapping if not _REFERENCE.fullmatch(header))
        return [header for header in texts if word_key(header) not in self._used]


def round_number(text: str) -> int | None:
    """The round that a heading of a season's grid stands for: 3, R3 or 第3戦."""
    first = next(iter(without_sprint(text).split()), "")
    return int(first) if first.isdecimal() and len(first) <= 3 else round_in(text)


def headings_in(view: View, row: int, glossary: Glossary) -> Iterator[Heading]:
    upper = view.rows.get(row - 1, {})
    centred = _centred_labels(view, row)
    over = ""
    columns = sorted({*view.rows[row], *upper, *_merged_down(view, row)})
    for previous, column in zip([-2, *columns], columns, strict=False):
        area = view.merge_at(row, column)
        cell = view.shown(row, column).raw if not area or area.left == column else None
        top = view.shown(row - 1, column).raw if not area or area.top == row else None
        top = centred.get(column, top)
        # Unmerged, a group's name stands over its first column only.
        carried = over if column == previous + 1 and not view.merge_at(row - 1, previous) else ""
        over = carried if top is None else as_text(top)
        if cell is None:
            # The upper row speaks for a column that has no lower heading, unless it is a title.
            cell, over = (top if len(upper) > 1 else None), ""
        if cell is not None:
            mapped = glossary.mapped(cell, view.reference(column))
            heading = _heading(column, as_text(cell), over, top is not None, mapped)
            # Name under Engine is the engine's, but a lone "Team" above it is only a title.
            is_owned = heading.word in ("name", "maker") and heading.group in KIND_OF
            yield (
                replace(heading, word=heading.group, group="")
                if is_owned and len(upper) > 1
                else heading
            )


def _centred_labels(view: View, row: int) -> dict[int, Cell]:
    """A lone, unmerged label over any of High, Medium and Low stands over all of them."""
    upper = view.rows.get(row - 1, {})
    labels: dict[int, Cell] = {}
    for columns in _sets_of_figures(view.rows[row]) if upper else ():
        over = [upper[column] for column in columns if column in upper]
        if len(over) == 1 and not any(view.merge_at(row - 1, column) for column in columns):
            labels |= dict.fromkeys(columns, over[0])
    return labels


def _sets_of_figures(cells: dict[int, Cell]) -> list[list[int]]:
    """The columns of each High-Medium-Low or Grip-Life-Fade, with any Name that leads it."""
    words = {column: word_of(cells[column]) for column in sorted(cells)}
    sets: list[list[int]] = []
    for column in (column for column, word in words.items() if word in _FIGURES):
        if sets and sets[-1][-1] == column - 1 and words[column] not in map(words.get, sets[-1]):
            sets[-1].append(column)
        else:
            sets.append([column])
    # A Name before only the first set is the driver's, whatever that set describes.
    if len(sets) > 1 and all(words.get(columns[0] - 1) == "name" for columns in sets[1:]):
        return [[c[0] - 1, *c] if words.get(c[0] - 1) == "name" else c for c in sets]
    return sets


def _merged_down(view: View, row: int) -> list[int]:
    """The columns whose heading is merged down from two rows above."""
    return [column for column in view.rows.get(row - 2, ()) if view.merge_at(row, column)]


def _heading(column: int, text: str, over: str, directly: bool, mapped: Term | None) -> Heading:
    if mapped:
        return Heading(column, text, *mapped, above=over, mapped=True)
    term = term_of(text)
    if term is None and directly and text.strip().startswith(("(", "（", "[")):
        text = f"{over} {text}"  # a unit under its heading
        term = term_of(text)
    if term is None and round_in(text) and (word := word_of(beside_round(text))) in _OF_A_ROUND:
        return Heading(column, text, word, above=text)  # R3 Pos is Pos under R3
    if term is None:
        return Heading(column, text, above=over)
    group = term.group or (word_of(over) if word_of(over) in GROUPS else "")
    return Heading(column, text, term.word, group, over)


def headers_in(view: View, row: int, glossary: Glossary) -> list[list[Heading]]:
    """The header of each table that could start on this row."""
    runs = _unbroken_runs(list(headings_in(view, row, glossary)))
    kept = (run for run in runs if _is_wording(view, row, run) and not _is_a_column(view, row, run))
    worded = [heading for run in kept for heading in run]
    blocks = map(_unbroken_runs, _split_at_repeats(worded))
    headers = (header for block in blocks for header in _joined(view, row, block))
    named = (_with_unheaded_names(view, row, header) for header in headers)
    return [header for header in named if _has_names(view, row, header)]


def grid_header(view: View, row: int, glossary: Glossary) -> list[Heading]:
    """Races over positions, known by their shape: places 1 and 2, and names that come again."""
    first, second = view.rows.get(row + 1, {}), view.rows.get(row + 2, {})
    corner = min(first, default=0)
    if not (_is_place(first.get(corner), 1) and _is_place(second.get(corner), 2)):
        return []
    if (label := view.shown(row, corner).raw) is not None and word_of(label) != "position":
        return []
    runs = _unbroken_runs([h for h in headings_in(view, row, glossary) if h.column > corner])
    races = runs[0] if runs and not any(heading.word for heading in runs[0]) else []
    lines = [view.rows[line] for line in view.between(row + 1, row + _PLACES_COMPARED)]
    names = [{line.get(race.column) for line in lines} - {None} for race in races[:2]]
    if len(names) < 2 or not _is_name(first.get(races[0].column)):
        return []
    # The second race may not have been run yet.
    come_again = 3 * len(names[0] & names[1]) >= len(names[1]) and len(names[0]) > 1
    return [Heading(corner, as_text(label or ""), "position"), *races] if come_again else []


@lru_cache(maxsize=512)
def _is_place(cell: Cell | None, place: int) -> bool:
    return value_in(RESULTS.field("position"), cell) == place


def _is_name(cell: Cell | None) -> bool:
    return isinstance(cell, str) and any(map(str.isalpha, cell)) and not cell[0].isdigit()


def _has_names(view: View, row: int, header: list[Heading]) -> bool:
    """A column of them, or a whole grid of them by position and round."""
    words = {heading.word for heading in header}
    # With Driver under it, Position is the first label of one race laid sideways.
    placed = any(h.word == "position" and not term_of(view.at(row + 1, h.column)) for h in header)
    is_grid = placed and any(round_number(heading.text) for heading in header)
    return (is_grid and not view.sideways) or bool(
        words.intersection((*NAMING, "compound", "reading", KIND))
    )


def _unbroken_runs(headings: list[Heading]) -> list[list[Heading]]:
    return consecutive(headings, lambda heading: heading.column)


def _is_wording(view: View, row: int, run: list[Heading]) -> bool:
    """False for a row of data that happens to hold a header's word, and for stray text."""
    if all(view.at(row, h.column) is None for h in run) and any(h.text.isdecimal() for h in run):
        return False  # only the figures of the row above
    if any(_is_a_session(view, row, heading) for heading in run):
        return False
    rounds = [*dict.fromkeys(n for h in run if not h.word and (n := round_number(h.text)))]
    counts_up = len(rounds) > 1 and rounds == list(range(rounds[0], rounds[0] + len(rounds)))
    if counts_up and (round_number(run[0].text) or any(h.word for h in run)):
        return True
    numbers = sum(is_number(view.at(row, heading.column)) for heading in run)
    return sum(bool(heading.word) for heading in run) > numbers


def _is_a_session(view: View, row: int, heading: Heading) -> bool:
    """The word race in a column of sessions, where beside a no it would pass for a header."""
    if heading.word != "race":
        return False
    above = view.at(row - 1, heading.column)
    return above == view.at(row, heading.column) is not None or word_of(above) in _SESSIONS


def _is_a_column(view: View, row: int, run: list[Heading]) -> bool:
    """Whether a sideways header is really one column of an upright table."""
    if not view.sideways:
        return False
    top = run[0].column
    in_header_row = term_of(view.at(row - 1, top)) and term_of(view.at(row, top))
    if row == view.filled[-1] or (in_header_row and view.at(row - 1, top + 1) is not None):
        return True
    # Positions run down from their heading just as a grid's rounds run across.
    tops = [top, *(heading.column for heading in run if heading.word == "position")]
    if any(term_of(view.at(row + 1, at)) and is_number(view.at(row, at + 1)) for at in tops):
        return True
    for heading in run:
        cells = (view.at(row + step, heading.column) for step in (1, 2))
        names = [as_text(cell) for cell in cells if cell is not None]
        are_headings = names and all(term_of(name) and not name[-1].isdigit() for name in names)
        are_values = heading.word == "compound" and all(
            word_of(n) in COMPOUNDS or is_compound(n) for n in names
        )
        if are_headings and heading.word in (*NAMING, "compound") and not are_values:
            return True
    return False


def _split_at_repeats(headings: list[Heading]) -> list[list[Heading]]:
    """Cut where a whole header starts over, as when a long list is set in two blocks."""
    blocks: list[list[Heading]] = []
    meanings = [(heading.word, heading.group) for heading in headings]
    start = 0
    for index, heading in enumerate(headings):
        opening = meanings[start : start + 2]
        again = meanings[index : index + 2] == opening and any(word for word, _group in opening)
        if not blocks or (again and _stands_alone(blocks[-1])):
            blocks.append([])
            start = index
        blocks[-1].append(heading)
    return blocks


def _joined(view: View, row: int, runs: list[list[Heading]]) -> list[list[Heading]]:
    """An empty column is only spacing, unless what follows it is a table or a list of its own."""
    pieces: list[list[Heading]] = []
    for run in runs:
        if pieces and not any(heading.word in NAMING for heading in run):
            pieces[-1] += run
        else:
            pieces.append(list(run))
    headers: list[list[Heading]] = []
    for piece in pieces:
        if headers and not (
            _stands_alone(headers[-1]) and _is_apart(view, row, headers[-1], piece)
        ):
            headers[-1] += piece
        else:
            headers.append(piece)
    return headers


def _is_apart(view: View, row: int, header: list[Heading], piece: list[Heading]) -> bool:
    """A list of teams beside the drivers gives itself away by having other rows than they do."""

    def rows_named(headings: list[Heading]) -> list[bool]:
        column = next(heading.column for heading in headings if heading.word in NAMING)
        return [view.shown(row + step, column).raw is not None for step in range(1, 40)]

    repeats = {h.word for h in header} & {h.word for h in piece} & set(NAMING)
    ours, theirs = rows_named(header), rows_named(piece)
    first_block = ours.index(False) if False in ours else len(ours)
    return _stands_alone(piece) or bool(repeats) or not all(theirs[:first_block])


def _stands_alone(headings: list[Heading]) -> bool:
    words = {heading.word for heading in headings}
    return any(words.intersection(_DETAILS.get(word, ())) for word in words)


def _with_unheaded_names(view: View, row: int, header: list[Heading]) -> list[Heading]:
    """Add the columns that need no heading: names in the corner, and what each row is."""
    words = {heading.word for heading in header}
    if len(words.intersection(RATINGS)) < 2 and len(words.intersection(COMPOUNDS)) < 2:
        return header
    first = min(h.column for h in header if h.word in (*RATINGS, *COMPOUNDS))
    below = view.between(row + 1, row + 8)
    for kind, name in ((first - 2, first - 1), (first - 1, first - 2)):
        named = (line for line in below if view.at(line, name) and is_number(view.at(line, first)))
        said = {word_of(view.at(line, kind)) for line in named}
        if len(said & {"driver", "chassis", "engine"}) > 1:
            by_column = {heading.column: heading for heading in header}
            for column, word in ((kind, KIND), (name, "name")):
                by_column[column] = replace(by_column.get(column, Heading(column, "")), word=word)
            return [by_column[column] for column in sorted(by_column)]
    if {"chassis", "engine"} <= {word_of(view.at(line, first - 1)) for line in below[:3]}:
        return [Heading(first - 1, "", KIND), *(h for h in header if h.column >= first)]
    corner = header[0].column - 1
    has_names = below and isinstance(view.at(below[0], corner), str) and "speed" not in words
    if has_names and header[0].word and words.intersection(NAMING) <= {"team"}:
        return [Heading(corner, "", "name"), *header]
    return header

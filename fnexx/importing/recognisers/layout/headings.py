"""What the heading of each column means, with any row above it and the user's mapping."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from fnexx.common.cells import as_text, column_letters
from fnexx.importing.cells.cells import Cell
from fnexx.importing.recognisers.layout.view import View
from fnexx.importing.recognisers.vocabulary import (
    GROUPS,
    KIND_OF,
    RATINGS,
    TYRE_FIGURES,
    Term,
    beside_round,
    round_in,
    term_of,
    word_of,
)
from fnexx.league.roster.value_words import word_key

SKIP = "skip"
"""The word for a column that the user wants left out."""

_REFERENCE = re.compile(r"[A-Z]{1,2}|row\d+")
_OF_A_ROUND = ("position", "grid", "points")
_FIGURES = (*RATINGS, *TYRE_FIGURES)


@dataclass(frozen=True)
class Heading:
    column: int
    text: str
    word: str = ""
    """Empty if the text is not in the vocabulary."""
    group: str = ""
    above: str = ""
    """The text over it, in a header of two rows."""
    mapped: bool = False


class Glossary:
    """The vocabulary, overruled by the user's mapping."""

    def __init__(self, mapping: Mapping[str, Term]) -> None:
        self._by_text = {word_key(header): term for header, term in mapping.items()}
        self._mapping = mapping
        self._used: set[str] = set()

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

    def unused(self) -> list[str]:
        """The mapped headers that no cell has held, column letters apart."""
        texts = (header for header in self._mapping if not _REFERENCE.fullmatch(header))
        return [header for header in texts if word_key(header) not in self._used]


def reference(view: View, column: int) -> str:
    return f"row{column + 1}" if view.sideways else column_letters(column)


def round_number(text: str) -> int | None:
    """The round that a heading of a season's grid stands for: 3, R3 or 第3戦."""
    first = text.split()[0] if text.split() else ""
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
            mapped = glossary.mapped(cell, reference(view, column))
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

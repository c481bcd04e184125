"""Knowing a later version of a file, so that what was said about it need not be said again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from fnexx.common.cells import as_shown
from fnexx.common.errors import Ambiguous, Remedy
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Book, Sheet
from fnexx.importing.mapping import TableMapping
from fnexx.importing.mapping_file import fixes_a_round
from fnexx.importing.table import View
from fnexx.league.imports.memory import Lesson, Mark

_CELLS_KEPT = 60
_SHARE_UNCHANGED = 0.7


def marked(lesson: Lesson, name: str, sheet: Sheet, table: TableMapping) -> Lesson:
    """With the header and the first cells of one of the file's tables, to know it by."""
    view = View(sheet, table.sideways)

    def marks(lines: range) -> list[Mark]:
        rows = view.between(lines.start, lines.stop - 1)
        cells = ((row, at) for row in rows for at in view.rows[row] if at in table.columns)
        kept = (view.shown(*cell) for cell in islice(cells, _CELLS_KEPT))
        return [(place.row, place.column, as_shown(raw)) for raw, place in kept]

    return replace(
        lesson, file=name, sheet=sheet.name, header=marks(table.header), cells=marks(table.lines)
    )


def recall(lessons: Iterable[Lesson], name: str, book: Book) -> Lesson | None:
    """The same headers are not enough: chassis and engines both have Name, High, Medium, Low."""
    for lesson in sorted(lessons, key=lambda lesson: lesson.file != name):
        # The next race's result is much like the last, and must not take its round.
        needed = 1 if fixes_a_round(lesson.tables) else _SHARE_UNCHANGED
        for sheet in (it for it in book.sheets if it.name == lesson.sheet or book.encoding):
            is_namesake = lesson.header and lesson.file == name
            is_alike = lesson.cells and _share(sheet, lesson.cells) >= needed
            if _share(sheet, lesson.header) == 1 and (is_namesake or is_alike):
                return lesson
    return None


def require_same_race(lesson: Lesson, book: Book) -> None:
    """A file that is filled in afresh for each race keeps its name, but not its round."""
    is_same = any(_share(sheet, lesson.cells) == 1 for sheet in book.sheets)
    if fixes_a_round(lesson.tables) and not is_same:
        message = _("{name} has changed since you said which round it is, and may be another race.")
        raise Ambiguous(message.format(name=lesson.file), Remedy("name-round"), field="round")


def _share(sheet: Sheet, marks: Sequence[Mark]) -> float:
    same = sum(as_shown(sheet.rows.get(row, {}).get(at)) == text for row, at, text in marks)
    return same / len(marks) if marks else 1

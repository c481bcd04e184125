"""The player's own names for new drivers: one a row, under a header or none."""

import re
from pathlib import Path

from fnexx.common.errors import Invalid, Refusal
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Book, Cell, Rows, is_number
from fnexx.importing.cells.delimited import read_delimited
from fnexx.importing.cells.opening import open_book
from fnexx.importing.vocabulary import word_of
from fnexx.league.winter.recruits import recruit
from fnexx.season.winter.paddock import Recruit

_SAME_AS = {"driver": "name", "country": "nationality"}
_JAPANESE = re.compile("[ぁ-ヿ一-鿿ｦ-ﾟ]")


def rookies_in_file(path: Path) -> list[Recruit]:
    if found := _rookies(open_book(path)):
        return found
    raise Invalid(_("{path} has no names in it.").format(path=path), field="rookies")


def rookies_in_text(text: str) -> list[Recruit]:
    """As typed, or pasted from a spreadsheet."""
    return _rookies(read_delimited(text.replace("、", ",").replace("，", ","), ""))


def _rookies(book: Book) -> list[Recruit]:
    rows = next((it.rows for it in book.sheets if it.rows and not it.hidden), {})
    header = next((row for row in sorted(rows) if "name" in _columns(rows[row])), None)
    found = []
    for row in sorted(rows):
        try:
            if header is None:
                found.append(_recruit(rows[row], _unnamed_columns(rows, row)))
            elif row > header and rows[row] != rows[header]:
                found.append(_recruit(rows[row], _named_columns(rows[header])))
        except Refusal as refusal:
            message = _("The list of rookies, line {number}: {cause}")
            cause = message.format(number=row + 1, cause=refusal.cause)
            raise Invalid(cause, field="rookies") from refusal
    return found


def _columns(header: dict[int, Cell]) -> dict[str, int]:
    words = {word_of(header[column]): column for column in sorted(header, reverse=True)}
    columns = {_SAME_AS.get(word, word): column for word, column in words.items()}
    for stand_in in {"name_ja", "family_name"} & columns.keys():
        columns.setdefault("name", columns[stand_in])
    return columns


def _named_columns(header: dict[int, Cell]) -> list[int]:
    columns = _columns(header)
    if "family_name" in columns:
        raise Invalid(_("Put the whole name in one column."))
    return [columns.get(field, -1) for field in Recruit._fields]


def _unnamed_columns(rows: Rows, row: int) -> list[int]:
    """Of only two, the second is a nationality, unless it alone is Japanese."""
    used = {column for cells in rows.values() for column in cells}
    columns = list(range(min(used), max(used) + 1))
    are_japanese = [bool(_JAPANESE.search(str(rows[row].get(at, "")))) for at in columns]
    if len(columns) == 2 and are_japanese != [False, True]:
        columns.insert(1, -1)
    return columns


def _recruit(cells: dict[int, Cell], columns: list[int]) -> Recruit:
    given = [cells.get(column, "") for column in columns]
    for cell in given:
        if not isinstance(cell, str) or is_number(cell):
            raise Invalid(_("It has a number, a date or an error where a name should be."))
    return recruit(*map(str, given))

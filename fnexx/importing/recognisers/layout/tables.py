"""Finding the tables on a sheet, wherever they stand and whichever way they run."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile

from fnexx.common.cells import Area
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell, Sheet, too_large
from fnexx.importing.recognisers.layout.headers import (
    KIND,
    NAMING,
    Glossary,
    grid_header,
    headers_in,
    round_number,
)
from fnexx.importing.recognisers.layout.unheaded import corner_table, told_table
from fnexx.importing.table import Table, View
from fnexx.importing.vocabulary import term_of

MOST_TABLES = 1_000
_SAMPLE_ROWS = 300


def find_tables(sheet: Sheet, glossary: Glossary, kind: str) -> list[Table]:
    """In reading order. Where two readings of the same cells compete, the fuller header wins."""
    views = (View(sheet), View(sheet, sideways=True))
    every = (table for view in views for table in _candidates(view, glossary))
    candidates = list(islice(every, MOST_TABLES + 1))
    if len(candidates) > MOST_TABLES:
        raise too_large(MOST_TABLES, _("header rows"), sheet.name)
    strong = [table for table in candidates if _weight(table) > 1]
    found: list[Table] = []
    for table in sorted(strong, key=lambda table: -_weight(table)):
        header = table.view.as_on_sheet(Area(table.row, table.left, table.row, table.right))
        if not any(_rivals(other, table, header) for other in found):
            table.body = _first_block(table)
            found.append(table)
    if not found:
        # A bare list of names, or a table with only one heading that we know.
        found = [table for table in candidates if not table.view.sideways][:1]
    for told in filter(None, (told_table(view, glossary, kind) for view in views)):
        # The user's word stands, unless the headers that were found bear it out.
        spans = (it.left <= told.left and told.right <= it.right for it in found)
        if not (any(it.row <= told.row for it in found) and (len(found) > 1 or any(spans))):
            found = [told]
    found = found or corner_table(views[0])
    _extend(found)
    return sorted((table for table in found if _holds_records(table)), key=lambda t: t.area)


def _candidates(view: View, glossary: Glossary) -> Iterator[Table]:
    for row in view.filled:
        if headings := grid_header(view, row, glossary):
            yield Table(view, row, headings, is_grid=True)
            continue
        under_words = row - 1 in view.rows and _counts_rounds(view.rows[row])
        if under_words or any(map(glossary.knows, view.rows[row].values())):
            for headings in headers_in(view, row, glossary):
                table = Table(view, row, headings)
                if not (_is_line_of_sessions(table) or _is_line_of_labels(table)):
                    yield table


def _counts_rounds(cells: dict[int, Cell]) -> bool:
    return list(cells.values())[:2] in ([1, 2], ["1", "2"], ["R1", "R2"], ["第1戦", "第2戦"])


def _weight(table: Table) -> int:
    rounds = {round_number(heading.text) for heading in table.headings if not heading.word}
    known = {(h.word, h.group) for h in table.headings if h.word and h.text}
    is_grid = {1, 2} <= rounds and bool(table.words & {"driver", "name", "position"})
    return len(known) + 10 * (KIND in table.words) + 2 * (is_grid or table.is_grid)


def _is_line_of_sessions(table: Table) -> bool:
    """Qualifying and Race on a line of their own are the titles of two tables."""
    is_bare = "sprint" not in table.words or any(map(term_of, table.cells(table.row + 1).values()))
    return {"race"} < table.words <= {"grid", "sprint", "race"} and is_bare


def _is_line_of_labels(table: Table) -> bool:
    """Team | Kestrel | Engine | Voltra is part of a form, with nothing beneath its labels."""
    labels, values = table.headings[::2], table.headings[1::2]
    if not values or any(h.word for h in values) or not all(h.word for h in labels):
        return False
    beneath = [table.view.at(table.row + 1, label.column) for label in labels]
    return all(cell is None or term_of(cell) for cell in beneath)


def _rivals(chosen: Table, table: Table, header: Area) -> bool:
    """Whether a header is really part of a table that has already been chosen."""
    if chosen.view is not table.view:
        return chosen.area.meets(header)
    beside = chosen.right < table.left or table.right < chosen.left
    return not beside and abs(chosen.row - table.row) <= 1


def _first_block(table: Table) -> list[int]:
    """The rows down to the first gap, which no table laid the other way can claim."""
    return list(takewhile(table.cells, range(table.row + 1, table.row + _SAMPLE_ROWS)))


def _extend(tables: list[Table]) -> None:
    """Run each table down, over any gaps, as far as the next one."""
    areas = [table.area for table in tables]
    tops: dict[tuple[View, int, int], list[int]] = defaultdict(list)
    for table in tables:
        if (span := (table.view, table.left, table.right)) not in tops:
            seen = map(table.view.as_on_sheet, areas)
            tops[span] = sorted(
                area.top - _upper_rows(other, table.view)
                for other, area in zip(tables, seen, strict=True)
                if area.left <= table.right and table.left <= area.right
            )
        following = tops[span][bisect_right(tops[span], table.row) :]
        bottom = following[0] - 1 if following else table.view.filled[-1]
        rows = table.view.between(table.row + 1, bottom)
        table.body = [row for row in rows if table.cells(row)]


def _upper_rows(table: Table, view: View) -> int:
    """1 if the row above a table's header is its title or its upper header, else 0."""
    above = table.cells(table.row - 1).values()
    worded = any(map(term_of, above)) and all(map(_is_wording, above))
    return int(
        table.view is view and ((worded and not _follows_a_record(table)) or len(above) == 1)
    )


def _follows_a_record(table: Table) -> bool:
    """The last line before a repeated header may hold a header's word too: Ann | DNF | Engine."""
    above, key = table.cells(table.row - 1), table.first(*NAMING)
    names = [h.column for h in table.headings if h.word == "driver"] or [key.column] if key else []
    is_named = any(column in above and not term_of(above[column]) for column in names)
    return is_named and bool(table.cells(table.row - 2)) and not term_of(above[min(above)])


def _is_wording(cell: Cell) -> bool:
    return isinstance(cell, str) and not any(map(str.isdigit, cell))


def _holds_records(table: Table) -> bool:
    """An empty upright table is still one: a template's sheet that is not filled in yet."""
    return bool(table.body) or not table.view.sideways

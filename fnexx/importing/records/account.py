"""The account of a sheet: every filled cell is in a table that was read, or is listed here."""

from collections import defaultdict
from collections.abc import Iterator

from fnexx.common.cells import Area, Place, as_shown
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.importing.cells.cells import Sheet
from fnexx.importing.mapping import RULES, STANDINGS
from fnexx.importing.records.interpreter import Interpreter
from fnexx.importing.table import Heading
from fnexx.importing.vocabulary import SKIP, round_in, term_of
from fnexx.league.imports.batch import Batch, Remark, Skip
from fnexx.league.roster.usage import spans

MOST_LISTED = 12
_TELLING = ("", "sprint", "pole")
"""The words of columns that are not left out without a warning."""


def account_for(sheet: Sheet, tables: list[Interpreter], batch: Batch) -> None:
    # Beside our own tables of house rules stand only our own explanations.
    if any(it.mapping.literal and it.counts[RULES.title] for it in tables):
        batch.read += map(_summary, tables)
        return
    for read in tables:
        mapping = read.mapping
        if mapping.unclear or all(part.kind is STANDINGS for part in mapping.parts):
            batch.skipped.append(_whole_table(read))
        else:
            batch.read.append(_summary(read))
            is_form = len(mapping.lines) == len(mapping.columns) == 1 and not read.used
            batch.skipped += [] if is_form else [*_lines(read), *_columns(read)]
            batch.warnings += mapping.doubtful_columns.values()
    if tables:
        batch.skipped += _outside(sheet, tables)
    else:
        why = _("no table is recognised. The sheet has: {headings}.") if sheet.rows else _("empty")
        why, area = why.format(headings=first_headings(sheet)), sheet.area
        is_data = sum(len(cells) > 1 for cells in sheet.rows.values()) > 1
        remedy = Remedy("name-columns") if is_data else None
        batch.skipped.append(Skip("", why, Place(sheet.name), area, remedy, is_data))


def first_headings(sheet: Sheet) -> str:
    """The wordiest of the first rows, which is likely to be the header."""
    rows = [sheet.rows[row].values() for row in sorted(sheet.rows)[:20]]
    wordiest = max(rows, key=lambda cells: sum(isinstance(c, str) for c in cells), default=())
    return comma_list([as_shown(cell) for cell in wordiest][:MOST_LISTED])


def _whole_table(read: Interpreter) -> Skip:
    table, why = read.table, read.mapping.unclear
    headings = comma_list([as_shown(h.text) for h in table.headings[:MOST_LISTED] if h.text])
    what = _("the table headed {headings}").format(headings=headings) if headings else ""
    if why:
        return Skip(what, why.cause, table.place(), table.area, why.remedy, is_data=True)
    reason = _("standings are worked out from results, so they are not imported.")
    remedy = Remedy("choose-kind", kinds=["drivers", "teams", "results"])
    return Skip(
        what,
        reason if read.mapping.parts else _("left out as asked"),
        table.place(),
        table.area,
        remedy,
    )


def _summary(read: Interpreter) -> Remark:
    found = [f"{_(title)} ({count})" for title, count in (+read.counts or +read.described).items()]
    notes = [comma_list(found) or _("a header with nothing under it"), *read.notes]
    hidden = [row + 1 for row in read.table.body if row in read.view.sheet.hidden_rows]
    if hidden and not read.view.sideways:
        message = ngettext(
            "hidden row {rows} is included", "hidden rows {rows} are included", len(hidden)
        )
        notes.append(message.format(rows=as_shown(spans(hidden))))
    return Remark("; ".join(notes), read.table.place())


def _lines(read: Interpreter) -> Iterator[Skip]:
    table, mapping = read.table, read.mapping
    for row in (row for row in table.body if row in mapping.skip):
        cells = table.cells(row)
        names = (
            at
            for at in cells
            if (at, 0) in read.fields and read.fields[at, 0].name in ("name", "driver")
        )
        column = next(names, min(cells))
        area = read.view.as_on_sheet(Area(row, table.left, row, table.right))
        what, place = f'"{as_shown(cells[column])}"', read.view.place(row, column)
        yield Skip(what, mapping.skip[row], place, area, is_data=row in mapping.doubtful_lines)


def _columns(read: Interpreter) -> Iterator[Skip]:
    table, view, mapping = read.table, read.view, read.mapping
    words = _('the row "{heading}"') if view.sideways else _('the column "{heading}"')
    for heading in table.headings:
        column, step = heading.column, heading.step
        rows = sorted(mapping.joined) if step else table.body
        is_read = (column, step) in read.fields if step else column in read.used
        filled = (
            row for row in rows if row not in mapping.skip and view.at(row, column) is not None
        )
        if not is_read and (first := next(filled, None)) is not None:
            doubt = mapping.doubtful_columns.get(column)
            reason, remedy = (doubt.message, doubt.remedy) if doubt else _why_unread(heading)
            place = view.place(first, column) if step else table.place(heading)
            area = view.as_on_sheet(Area(first, column, rows[-1], column))
            what = words.format(heading=as_shown(heading.text or view.reference(column)))
            yield Skip(what, reason, place, area, remedy, is_data=heading.word in _TELLING)


def _why_unread(heading: Heading) -> tuple[str, Remedy | None]:
    if heading.word == SKIP:
        return _("left out as asked"), None
    if heading.word == "date":
        return _("only a calendar's dates are read, and only if all are like 2027-04-06"), None
    if heading.word:
        return _("not a field of this table"), None
    if round_in(heading.text):
        return _("it names a round."), Remedy("read-as-results")
    return _("not a known header."), Remedy("map-header")


def _outside(sheet: Sheet, tables: list[Interpreter]) -> Iterator[Skip]:
    """What is left of each row, beside the tables, their values and those values' labels."""
    taken: defaultdict[int, set[int]] = defaultdict(set)
    next_headers: set[Place] = set()
    for read in tables:
        mapping, table = read.mapping, read.table
        # Where a column that is newer than the mapping begins.
        places = (read.view.place(line, mapping.columns.stop) for line in mapping.header)
        next_headers.update(places)
        has_seconds = any(heading.step for heading in mapping.headings)
        for line in (*mapping.header, *table.body, *(mapping.joined if has_seconds else ())):
            for at in table.cells(line):
                row, column = (at, line) if mapping.sideways else (line, at)
                taken[row].add(column)
        sources = (it for part in mapping.parts for chain in part.sources.values() for it in chain)
        for _raw, place in (value for source in sources for value in source.values.values()):
            taken[place.row].add(place.column)
    for row, cells in sorted(sheet.rows.items()):
        if not cells.keys() - taken[row]:
            continue
        columns = sorted(cells)
        left = [
            at
            for at, following in zip(columns, [*columns[1:], None], strict=True)
            if at not in taken[row] and not (following in taken[row] and term_of(cells[at]))
        ]
        if left:
            what, area = f'"{as_shown(cells[left[0]])}"', Area(row, left[0], row, left[-1])
            is_data = len(left) > 2 or (len(left) > 1 and not term_of(cells[left[0]]))
            place = Place(sheet.name, row, left[0])
            is_data |= place in next_headers
            yield Skip(what, _("outside any table"), place, area, is_data=is_data)

"""Telling a table's records from the notes, totals and headings among them."""

import re
from collections.abc import Iterator
from functools import cached_property

from fnexx.i18n import _
from fnexx.league import fields
from fnexx.league.importing.batch import Batch, Place, Remark
from fnexx.league.values import as_shown, as_text, is_blank
from fnexx.names import exact_key
from fnexx.sheets.reading.cells import Cell, Fault
from fnexx.sheets.reading.headers import Heading
from fnexx.sheets.reading.plans import Line, Plan, fits
from fnexx.sheets.reading.tables import Table
from fnexx.sheets.reading.view import Located
from fnexx.sheets.row_ids import ID_HEADING

_DITTO = frozenset(('"', "''", "”", "“", "″", "＂", "〃", "同上", "同", "々", "↑", "ditto"))
_SUMMARY = re.compile(
    r"(.*\s)?(totals?|subtotal|averages?|avg\.?|median|maximum|minimum)(\s*[(:].*)?"
    r"|(total|average|avg\.?)\s(of|for|per|ratings?).*|.*(合計|小計|総計|平均)値?\s*([(（:：].*)?"
    r"|(.*\s)?計|(最大|最小|最高|最低|中央)値?",
    re.IGNORECASE,
)
# These are also people's names, so they need more than the word to be taken for totals.
_MAYBE_SUMMARY = ("max", "min", "sum", "mean", "count", "best", "worst")
_NOTE = re.compile(r"\s*([※*＊(（【■◆●・↑→]|#\s|//|注|備考|notes?\b)|.*[:：。=]|.{41}", re.I | re.S)
_TYPED = ("integer", "decimal", "choice", "flag")


class LineReader:
    def __init__(self, table: Table, plan: Plan, batch: Batch) -> None:
        self.table, self.plan, self.batch, self.view = table, plan, batch, table.view
        self.columns = [heading.column for heading in table.headings]
        self.typed = {at: field for at, field in plan.fields.items() if field.type in _TYPED}
        self.is_ours = any(heading.text in (ID_HEADING, "name_ja") for heading in table.headings)
        """fnexx wrote the table, so a blank cell is meant, and every line is a record."""
        self._skipped: set[int] = set()

    def lines(self) -> Iterator[Line]:
        above: Line = {}
        for block in self._blocks():
            carried: Line = {}
            if reason := self._foreign(block):
                self._skip(block[0], reason, len(block))
                continue
            for row in block:
                line = self._line(row, above)
                self._fill_groups(line, carried or (above if self._spans_gaps else {}))
                if reason := self._reason_to_skip(row, line, block):
                    self._skip(row, reason)
                    is_heading = self._filled(row).keys() <= {h.column for h in self._groups}
                    carried = line if is_heading else carried
                elif self._is_aligned(row):
                    above = carried = line
                    yield line

    def _blocks(self) -> list[list[int]]:
        blocks: list[list[int]] = []
        for row in self.table.body:
            if row in self.plan.heading_rows:
                continue
            if blocks and blocks[-1][-1] == row - 1:
                blocks[-1].append(row)
            else:
                blocks.append([row])
        return blocks

    def _filled(self, row: int) -> dict[int, Cell]:
        return self.view.within(row, self.table.left, self.table.right)

    def _line(self, row: int, above: Line) -> Line:
        line = {column: self.view.shown(row, column) for column in self.columns}
        for column, cell in line.items():
            if cell.raw in _DITTO and column in above and not self.is_ours:
                line[column] = Located(above[column].raw, cell.place)
        return line

    # Groups: a team or a round written once, over all of its lines

    @cached_property
    def _groups(self) -> list[Heading]:
        return [] if self.is_ours else [h for h in self.plan.grouping if self._written_once(h)]

    @cached_property
    def _spans_gaps(self) -> bool:
        """On its side or in a list of results, a gap is only spacing."""
        return self.plan.parts[0].kind is fields.RESULTS and len(self.plan.parts) == 1

    def _written_once(self, heading: Heading) -> bool:
        """Whether a blank means "as above". Among teams that are written out, it means none."""
        if self.plan.fields[heading.column].refers_to != "teams":
            return True
        rows = [row for row in self.table.body if len(self._filled(row)) > 1 or self._leads(row)]
        teams = [self.view.at(row, heading.column) for row in rows]
        named = [team for team in teams if team is not None]
        if any(self.view.merge_at(row, heading.column) for row in rows):
            return False
        comes_first = heading.column < self.plan.key.column
        return len(set(named)) == len(named) and (comes_first or 3 * len(named) <= 2 * len(teams))

    def _leads(self, row: int) -> bool:
        return any(self.view.at(row, heading.column) is not None for heading in self.plan.grouping)

    def _fill_groups(self, line: Line, above: Line) -> None:
        """A group that starts anew, as a new round does, inherits nothing."""
        if not above or any(
            line[h.column].raw not in (None, above[h.column].raw) for h in self._groups
        ):
            return
        for heading in self._groups:
            if line[heading.column].raw is None and above[heading.column].raw is not None:
                line[heading.column] = above[heading.column]
                note = _('a blank under "{heading}" is read as the value before it')
                self.plan.assumed.append(note.format(heading=as_shown(heading.text)))

    # What is not a record

    def _has_figures(self, row: int) -> bool:
        return any(fits(field, self.view.at(row, column)) for column, field in self.typed.items())

    @cached_property
    def _usually_has_figures(self) -> bool:
        return any(map(self._has_figures, self.table.body))

    def _foreign(self, block: list[int]) -> str:
        """Why a block that follows a gap is not more of the table."""
        announced = block[0] == self.table.body[0] or block[0] - 1 in self.plan.heading_rows
        if self.is_ours or announced or not self._usually_has_figures:
            return ""
        if self._shares_a_name(block):
            return ""
        first = self._filled(block[0])
        words = [first.get(column) for column in self.typed if column != self.plan.key.column]
        wordy = len(set(words)) > 1 and all(isinstance(w, str) and not is_blank(w) for w in words)
        if wordy and len(block) > 1 and not self._has_figures(block[0]):
            return _("another table, whose headings are not recognised")
        if any(map(self._has_figures, block)) or any(self._fills_figures(row) for row in block):
            return ""
        return _("a note, apart from the table")

    def _fills_figures(self, row: int) -> bool:
        """Even if every figure is wrong, such a line is meant as a record."""
        filled = self._filled(row)
        return self.plan.key.column in filled and 2 * len(filled.keys() & self.typed) > len(
            self.typed
        )

    @cached_property
    def _teams(self) -> dict[int, set[Cell | None]]:
        """The names that the lines with figures refer to, by column."""
        columns = [column for column, field in self.plan.fields.items() if field.refers_to]
        rows = [row for row in self.table.body[:1000] if self._has_figures(row)]
        return {c: {self.view.at(row, c) for row in rows} - {None} for c in columns}

    def _shares_a_name(self, block: list[int]) -> bool:
        return any(self.view.at(block[0], at) in names for at, names in self._teams.items())

    def _reason_to_skip(self, row: int, line: Line, block: list[int]) -> str:
        name = line[self.plan.key.column].raw
        if self.is_ours:
            unused = all(is_blank(line[column].raw) for column in self.plan.fields)
            return _("empty") if unused else ""
        if self._is_summary(row, line):
            return _("a total or an average")
        if is_blank(name) or name == 0:
            return "" if self._needs_a_name(line) else _("no name")
        merged = self.view.merge_at(row, self.plan.key.column)
        if merged and len([c for c in self.columns if merged.left <= c <= merged.right]) > 1:
            return _("a note or a heading")
        if len(self._filled(row)) == 1 and not isinstance(name, Fault):
            return self._lone_text(row, line, block)
        return ""

    def _is_summary(self, row: int, line: Line) -> bool:
        name = line[self.plan.key.column].raw
        label = next(iter(self._filled(row).values())) if name is None else name
        if not isinstance(label, str) or len(label) > 60:
            return False
        label = label.strip()
        doubtful = label.casefold() in _MAYBE_SUMMARY
        if not doubtful and not _SUMMARY.fullmatch(label):
            return False
        references = [at for at in self._teams if at != self.plan.key.column]
        refers = any(not is_blank(self.view.at(row, column)) for column in references)
        if doubtful:
            return name is None or (not refers and self._sums_up(row))
        # A team may be called Total; a driver is not.
        return not refers or self.plan.parts[0].kind is fields.DRIVERS

    def _sums_up(self, row: int) -> bool:
        """Whether each number is the sum, the mean, the count or an extreme of those above it."""
        verdicts = []
        for column in self.typed:
            figure = _number(self.view.at(row, column))
            rows = (r for r in self.table.body if r < row and r not in self._skipped)
            above = [n for r in rows if (n := _number(self.view.at(r, column))) is not None]
            if figure is not None and len(above) > 1:
                total = sum(above)
                results = (total, total / len(above), len(above), max(above), min(above))
                verdicts.append(any(abs(figure - result) < 0.051 for result in results))
        return len(verdicts) > 1 and all(verdicts)

    def _needs_a_name(self, line: Line) -> bool:
        """Figures without a name are a mistake. A numbered, unused line of a form is not."""
        return any(
            fits(field, line[column].raw) and line[column].raw not in (0, "0")
            for column, field in self.typed.items()
            if field.needed
        )

    def _lone_text(self, row: int, line: Line, block: list[int]) -> str:
        text = as_text(line[self.plan.key.column].raw)
        if self.plan.key.column in self.typed:
            numbered = fits(self.typed[self.plan.key.column], text)
            return _("empty") if numbered else _("a note or a heading")
        if self.plan.parts[0].kind is fields.RESULTS:
            return _("no result")
        teams = {exact_key(as_text(name)) for names in self._teams.values() for name in names}
        opens_block = row == block[0] and row + 1 in block[1:2] and self._has_figures(row + 1)
        wordy = len(text.split()) > 4 or (re.search(r"\d{4}", text) and self._usually_has_figures)
        is_note = _NOTE.match(text) or wordy or exact_key(text) in teams
        return (
            _("a note or a heading")
            if is_note or (opens_block and row > self.table.body[0])
            else ""
        )

    def _is_aligned(self, row: int) -> bool:
        """In a text file, an unquoted comma pushes the rest of its line into the wrong columns."""
        widths = self.view.sheet.widths
        if self.view.sideways or not widths:
            return True
        width = max(widths[self.table.row], widths.get(self.table.row - 1, 0))
        if max(self.view.rows[row]) < width:
            return True
        message = _(
            "the row has more values than there are headings. Put quotation marks around"
            " any value that contains the separator"
        )
        self.batch.problems.append(Remark(self.view.place(row, width), message))
        return False

    def _skip(self, row: int, reason: str, count: int = 1) -> None:
        self._skipped.add(row)
        column, cell = min(self._filled(row).items())
        place: Place = self.view.place(row, column)
        message = _('"{text}": {reason}').format(text=as_shown(cell), reason=reason)
        if count > 1:
            message += " " + _("({count} rows)").format(count=count)
        self.batch.skipped.append(Remark(place, message))


def _number(cell: Cell | None) -> float | None:
    try:
        return float(as_text(cell).replace(",", "."))
    except ValueError:
        return None

"""A table's rows as its owner reads them, with ditto marks and unrepeated groups filled in."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from fnexx.common.cells import as_shown
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.exporting.workbooks.stamp import ID_HEADING
from fnexx.importing.recognisers.layout.headings import Heading
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import Line, TablePlan
from fnexx.importing.records.asides import Asides
from fnexx.league.imports.batch import Batch, Remark
from fnexx.league.roster import fields
from fnexx.league.roster.value_words import is_vacant
from fnexx.league.roster.values import is_blank

_DITTO = frozenset(('"', "''", "”", "“", "″", "＂", "〃", "同上", "同", "々", "↑", "ditto"))


class LineReader:
    def __init__(self, table: FoundTable, plan: TablePlan, batch: Batch) -> None:
        self.table, self.plan, self.batch, self.view = table, plan, batch, table.view
        marked = any(heading.text in (ID_HEADING, "name_ja") for heading in table.headings)
        self.is_ours = marked or batch.from_race_sheet
        """In our own export every cell means just what it says, a blank one too."""

    def lines(self) -> Iterator[Line]:
        """The records. Everything else is noted as skipped."""
        return self._literal_lines() if self.is_ours else self._human_lines()

    def _literal_lines(self) -> Iterator[Line]:
        for row in self.table.body:
            line = self._line(row, {})
            used = any(not is_blank(line[column].raw) for column in self.plan.fields)
            if used and self._is_aligned(row):
                yield line

    def _human_lines(self) -> Iterator[Line]:
        asides, above = Asides(self.table, self.plan), Line()
        # A gap ends a team, but in a list of results it is only spacing.
        spans_gaps = [part.kind for part in self.plan.parts] == [fields.RESULTS]
        for block in self._blocks():
            if reason := asides.reason_for_block(block):
                self._skip(block[0], reason, len(block))
                continue
            group = above if spans_gaps else {}
            for row in block:
                line = self._line(row, above)
                self._empty_vacancies(line)
                self._fill_groups(line, group)
                if self._groups and self.table.cells(row).keys() <= self._groups.keys():
                    group = line
                if reason := asides.reason_for_row(row, line):
                    self._skip(row, reason)
                elif self._is_aligned(row):
                    above = group = line
                    yield line

    def _blocks(self) -> Iterator[list[int]]:
        """The rows between one gap or heading and the next."""
        rows = (row for row in self.table.body if row not in self.plan.heading_rows)
        for _offset, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            yield [row for _index, row in run]

    def _line(self, row: int, above: Line) -> Line:
        line = {h.column: self.view.shown(row, h.column) for h in self.table.headings}
        for column, cell in line.items():
            if cell.raw in _DITTO and column in above:
                line[column] = Located(above[column].raw, cell.place)
        return line

    def _empty_vacancies(self, line: Line) -> None:
        for column, field in self.plan.fields.items():
            raw, place = line[column]
            is_name = field.is_name and column != self.plan.key.column
            if is_name and isinstance(raw, str) and is_vacant(raw):
                line[column] = Located("-", place)
                self.plan.assumed.append(_('"{text}" is read as none').format(text=as_shown(raw)))

    @cached_property
    def _groups(self) -> dict[int, Heading]:
        """The columns whose value is written once, over all of the lines that share it."""
        return {h.column: h for h in self.plan.grouping if self._written_once(h.column)}

    def _written_once(self, column: int) -> bool:
        """Among teams that are written out or merged, a blank means that there is none."""
        if self.plan.fields[column].refers_to != "teams":
            return True
        cells = [self.table.cells(row) for row in self.table.body]
        teams = [line.get(column) for line in cells if len(line) > 1 or column in line]
        named = [team for team in teams if team is not None]
        merges = (self.view.merge_at(row, column) for row in self.table.body)
        if len(set(named)) < len(named) or any(m and m.top < m.bottom for m in merges):
            return False
        return column < self.plan.key.column or 3 * len(named) <= 2 * len(teams)

    def _fill_groups(self, line: Line, above: Line) -> None:
        if not above:
            return
        is_results = self.plan.main.kind is fields.RESULTS
        if is_results and any(line[at].raw not in (None, above[at].raw) for at in self._groups):
            return  # a new round does not inherit the last one's circuit
        for column, heading in self._groups.items():
            has_name = line[self.plan.key.column].raw is not None
            if has_name and line[column].raw is None and above[column].raw is not None:
                line[column] = above[column]
                note = _('a blank under "{heading}" is read as the value before it')
                self.plan.assumed.append(note.format(heading=as_shown(heading.text)))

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
        self.batch.problems.append(Invalid(message, cell=self.view.place(row, width)))
        return False

    def _skip(self, row: int, reason: str, count: int = 1) -> None:
        cells = self.table.cells(row)
        column = self.plan.key.column if self.plan.key.column in cells else min(cells)
        cell = cells[column]
        message = _('"{text}": {reason}').format(text=as_shown(cell), reason=reason)
        if count > 1:
            message += " " + _("({count} rows)").format(count=count)
        self.batch.skipped.append(Remark(message, self.view.place(row, column)))

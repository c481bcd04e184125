"""Telling a table's records from the notes, totals and headings among them."""

import re
from bisect import bisect_left
from functools import cached_property

from fnexx.common.cells import as_text
from fnexx.common.i18n import _
from fnexx.common.values import Choice, Flag, Number
from fnexx.importing.cells.cells import Cell, Fault
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.plans.plan import Line, TablePlan
from fnexx.importing.recognisers.vocabulary import KIND_OF, word_of
from fnexx.importing.records.summaries import Summaries
from fnexx.league.roster import fields
from fnexx.league.roster.value_words import is_vacant
from fnexx.league.roster.values import fits, is_blank

_NOTE = re.compile(
    r"\s*([※*＊(（【■□◆◇●▼▽▶・↑→]|[-–—―─=＝]{2}|#\s|//|注|備考|notes?\b)|.*[:：。]|.{41}",
    re.IGNORECASE | re.DOTALL,
)
_EXAMPLE = re.compile(r"\s*([(（]?(記入)?例[)）:：]|e\.g\.|example:)", re.IGNORECASE)
_FIGURES = (Number, Choice, Flag)
_RATED = {"drivers", "chassis", "engines"}
_ROWS_COMPARED = 1_000


class Asides:
    """Each reason is a few words for the report. No reason means that the row is a record."""

    def __init__(self, table: FoundTable, plan: TablePlan) -> None:
        self.table, self.plan, self.view, self.key = table, plan, table.view, plan.key.column
        self.typed = {at: f for at, f in plan.fields.items() if isinstance(f.holds, _FIGURES)}
        self._is_one_name = self.key not in plan.lists
        self._summaries = Summaries(table, plan, self.typed)
        self._records: list[int] = []
        self._section = ""
        """The kind that the last heading among the rows announced."""

    def reason_for_block(self, block: list[int]) -> str:
        """For the rows between two gaps."""
        first = block[0]
        if self.view.sideways and not self._records and self._is_far_from_labels(block):
            return _("a note, apart from the table")
        before = self.table.body[max(bisect_left(self.table.body, first) - 1, 0)]
        announced = not self._records or before in self.plan.heading_rows
        if announced or any(self.view.at(first, at) in names for at, names in self._names.items()):
            return ""
        if not self._usually_has_figures:
            usual = min(len(self.table.cells(row)) for row in self._records[-3:])
            is_narrow = max(len(self.table.cells(row)) for row in block) < usual
            return _("a note, apart from the table") if is_narrow else ""
        words = [self.view.at(first, column) for column in self.typed if column != self.key]
        wordy = len(set(words)) > 1 and all(isinstance(w, str) and not is_blank(w) for w in words)
        if wordy and len(block) > 1 and not self._has_figures(first):
            return _("another table, whose headings are not recognised")
        if any(self._has_figures(row) or self._attempts_figures(row) for row in block):
            return ""
        return _("a note, apart from the table")

    def _is_far_from_labels(self, block: list[int]) -> bool:
        """On a form that is not filled in, the first thing on a label's line is another label."""
        labels = self.view.merge_at(self.table.row, self.key)
        is_bare = len(self.table.headings) > 1 and all(len(self.table.cells(r)) == 1 for r in block)
        return is_bare and block[0] - (labels.bottom if labels else self.table.row) > 2

    def reason_for_row(self, row: int, line: Line) -> str:
        """Ask about the rows in order."""
        if row in self.plan.passed_over:
            return self.plan.passed_over[row]
        cells = list(self.table.cells(row).values())
        if len(cells) == 1 and self._usually_has_figures and word_of(cells[0]) in KIND_OF:
            self._section = KIND_OF[word_of(cells[0])]
            return _("a note or a heading")
        if self._section in _RATED and self.plan.main.kind.name in _RATED - {self._section}:
            return _("under a heading for another kind. Give that part a header row of its own")
        if not (reason := self._reason(row, line)):
            self._records.append(row)
        return reason

    def _reason(self, row: int, line: Line) -> str:
        name = line[self.key].raw
        if self._summaries.include(row, line, self._records):
            return _("a total or an average")
        if is_blank(name) or name == 0:
            return "" if self._needs_a_name(line) else _("no name")
        if isinstance(name, Fault):
            return ""
        if _EXAMPLE.match(as_text(name)):
            return _("an example")
        if self.plan.main.kind is fields.DRIVERS and word_of(name) in ("chassis", "engine"):
            return _("a part among the drivers. Give the parts a table of their own")
        if len(self.table.cells(row)) == 1 and self._usually_has_details:
            return self._reason_for_lone_cell(row, as_text(name))
        is_note = self._reads_as_note(as_text(name)) and not self._has_figures(row)
        return _("a note or a heading") if is_note and not self._attempts_figures(row) else ""

    def _reason_for_lone_cell(self, row: int, text: str) -> str:
        """It is a record that lacks its values only if it stands right between two others."""
        follows = row - 1 in self._records[-1:] or row - 1 in self.plan.heading_rows
        if row in self.plan.listed_rows and follows and not self._reads_as_note(text):
            return ""
        if self.key in self.typed or self.plan.main.kind is fields.RESULTS:
            return _("nothing else on its line")
        if self._reads_as_note(text) or any(text in names for names in self._names.values()):
            return _("a note or a heading")
        between = row - 1 in self._records[-1:] and len(self.table.cells(row + 1)) > 1
        merged = self.view.merge_at(row, self.key)
        return "" if between and not merged else _("nothing else on its line")

    def _reads_as_note(self, text: str) -> bool:
        """A list of names may well be as long as a sentence."""
        return is_vacant(text) or bool(_NOTE.match(text[: None if self._is_one_name else 40]))

    def _needs_a_name(self, line: Line) -> bool:
        """Figures without a name are a mistake. A numbered, unused line of a form is not."""
        return any(
            fits(field, line[column].raw) and line[column].raw not in (0, "0")
            for column, field in self.typed.items()
            if field.needed
        )

    def _has_figures(self, row: int) -> bool:
        return any(fits(field, self.view.at(row, column)) for column, field in self.typed.items())

    def _attempts_figures(self, row: int) -> bool:
        """Even if every figure is wrong, such a line is meant as a record."""
        filled = self.table.cells(row).keys()
        return self.key in filled and 2 * len(filled & self.typed) > len(self.typed)

    @cached_property
    def _usually_has_figures(self) -> bool:
        return any(map(self._has_figures, self.table.body))

    @cached_property
    def _usually_has_details(self) -> bool:
        return any(len(self.table.cells(row)) > 1 for row in self.table.body)

    @cached_property
    def _names(self) -> dict[int, set[Cell | None]]:
        """The teams, parts and circuits that undoubted records refer to, by column."""
        rows = self.table.body[:_ROWS_COMPARED]
        sure = [row for row in rows if self._has_figures(row)] or rows[:1]
        columns = (column for column, field in self.plan.fields.items() if field.refers_to)
        return {column: {self.view.at(row, column) for row in sure} - {None} for column in columns}

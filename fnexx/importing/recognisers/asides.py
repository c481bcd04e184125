"""Telling a table's records from the notes, totals and headings among them."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import takewhile

from fnexx.common.cells import as_text
from fnexx.common.i18n import _
from fnexx.common.names import exact_key, loose_key
from fnexx.importing.cells.cells import Cell, Fault
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import Source, TableMapping
from fnexx.importing.recognisers.plans.plan import Plan
from fnexx.importing.table import Heading, View
from fnexx.importing.vocabulary import KIND_OF, word_of
from fnexx.league.roster import fields
from fnexx.league.roster.usage import consecutive
from fnexx.league.roster.values import fits, is_blank, is_vacant

_NOTE = re.compile(
    r"\s*([※*＊(（【■□◆◇●▼▽▶・↑→]|[-–—―─=＝]{2}|#\s|//|注|備考|notes?\b)|.*[:：。]",
    re.IGNORECASE | re.DOTALL,
)
_EXAMPLE = re.compile(r"\s*([(（]?(記入)?例[)）:：]|e\.g\.|example:)", re.IGNORECASE)
_RATED = {"drivers", "chassis", "engines"}
_SENTENCE = 41
_PROSE = re.compile(r"\b[a-z]+ [a-z]+\b|[ぁ-ん]")
"""What a sentence has, and a long name has not."""
_MOST_UNRATED = 10
_TOTAL = r"(?:sub-?)?totals?|averages?|avg\.?|median|maximum|minimum|combined"
_SUMMARY = re.compile(
    rf"(?:(?P<whose>.+)\s)?({_TOTAL}|計)(\s*[(:].*)?|(total|average|avg\.?)\s(of|for|per|ratings?).*"
    r"|sum|mean|count|overall|highest|lowest|st(an)?d(ard)?\.? ?dev.*|summe|gesamt|durchschnitt"
    r"|.*(合計|小計|総計|集計|平均)値?\s*([(（:：].*)?|(最大|最小|最高|最低|中央)値?|標準偏差|全体|人数",
    re.IGNORECASE,
)
# Total Racing may be a team and Max Power a driver, so these need more than their wording.
_MAYBE_SUMMARY = re.compile(
    rf"(?P<whose>.+?)(計|\W+({_TOTAL})\W*)|({_TOTAL})\W+(?P<of>.+)", re.IGNORECASE
)
_EXTREMES = ("max", "min", "best", "worst")
_MOST_COMPARED = 1_000


def leave_out_asides(plan: Plan) -> None:
    asides, mapping = Asides(plan), plan.mapping
    for block in consecutive((row for row in plan.table.body if row not in mapping.joined), int):
        apart = "" if plan.table.is_told else asides.reason_for_block(block)
        for row in (row for row in block if row not in mapping.skip):
            if reason := apart or asides.reason_for_row(row):
                mapping.skip[row] = reason
                if asides.may_be_data(row, reason):
                    mapping.doubtful_lines.add(row)


def leave_out_new_totals(mapping: TableMapping, view: View, clues: Clues) -> None:
    """A remembered mapping cannot know of them. A name that the season has is no total."""
    named = (at for (at, _step), it in mapping.fields.items() if it.name in ("name", "driver"))
    if mapping.literal or (key := min(named, default=None)) is None:
        return
    plan = Plan(mapping.table(view), Heading(key, ""))
    plan.mapping = mapping
    asides, known = Asides(plan), set[str]().union(*clues.names.values())
    for row in (row for row in plan.table.body if row not in mapping.skip):
        is_total = asides.reason_for_row(row) == _("a total or an average")
        if is_total and exact_key(as_text(view.at(row, key))) not in known:
            mapping.skip[row] = _("a total or an average")


class Asides:
    """Each reason is a few words for the report. No reason means that the row is a record."""

    def __init__(self, plan: Plan) -> None:
        self.table, self.plan, self.view = plan.table, plan, plan.table.view
        self.key, self.fields = plan.key.column, plan.fields
        self.typed = {at: f for at, f in self.fields.items() if f.is_figure}
        self.references = [at for at, f in self.fields.items() if f.refers_to and at != self.key]
        self._lists_names = any(
            s.split and s.column == self.key for s in plan.main.sources.values()
        )
        self._is_of_drivers = plan.main.kind is fields.DRIVERS and not self.table.is_told
        self._records: list[int] = []
        self._section = ""
        """The kind that the last heading among the rows announced."""

    def may_be_data(self, row: int, reason: str) -> bool:
        is_sure = reason in (_("a total or an average"), _("an example"), _("no name"))
        return not is_sure and (
            len(self.table.cells(row)) > 1 or reason == _("nothing else on its line")
        )

    def reason_for_block(self, block: list[int]) -> str:
        """For the rows between two gaps."""
        first = block[0]
        if self.view.sideways and not self._records and self._is_far_from_labels(block):
            return _("a note, apart from the table")
        before = self.table.body[max(bisect_left(self.table.body, first) - 1, 0)]
        announced = not self._records or before in self.plan.mapping.joined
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

    def reason_for_row(self, row: int) -> str:
        """Ask about the rows in order."""
        cells = list(self.table.cells(row).values())
        if len(cells) == 1 and self._usually_has_figures and word_of(cells[0]) in KIND_OF:
            self._section = KIND_OF[word_of(cells[0])]
            return _("a note or a heading")
        if self._section in _RATED and self.plan.main.kind.name in _RATED - {self._section}:
            return _("under a heading for another kind. Give that part a header row of its own")
        if not (reason := self._reason(row)):
            self._records.append(row)
        return reason

    def _reason(self, row: int) -> str:
        name = self.view.shown(row, self.key).raw
        if self._is_summary(row, name):
            return _("a total or an average")
        if is_blank(name) or name == 0:
            return "" if self._needs_a_name(row) else _("no name")
        if isinstance(name, Fault):
            return ""
        if _EXAMPLE.match(as_text(name)):
            return _("an example")
        if self._is_of_drivers and word_of(name) in ("chassis", "engine"):
            return _("a part among the drivers. Give the parts a table of their own")
        if len(self.table.cells(row)) == 1 and self._usually_has_details and not self.table.is_told:
            return self._reason_for_lone_cell(row, as_text(name))
        is_full = len(self.table.cells(row).keys() & self.fields) > 2
        is_note = self._reads_as_note(as_text(name)) and not self._has_figures(row)
        is_note = is_note and (not is_full or is_vacant(as_text(name)))
        return _("a note or a heading") if is_note and not self._attempts_figures(row) else ""

    def _reason_for_lone_cell(self, row: int, text: str) -> str:
        """It is a record that lacks its values only if it stands among others."""
        is_prose = len(text) >= _SENTENCE and _PROSE.search(text) and not self._lists_names
        is_note = self._reads_as_note(text) or is_prose
        follows = row - 1 in self._records[-1:] or row - 1 in self.plan.mapping.joined
        if row in self.plan.listed_rows and follows and not is_note:
            return ""
        if self.key in self.typed or self.plan.main.kind is fields.RESULTS:
            return _("nothing else on its line")
        if is_note or any(text in names for names in self._names.values()):
            return _("a note or a heading")
        below = takewhile(bool, map(self.table.cells, range(row + 1, row + _MOST_UNRATED)))
        between = row - 1 in self._records[-1:] and (
            any(len(cells) > 1 for cells in below)
            or len(self.table.cells(row - 2)) == 1 < len(self._records)
        )
        merged = self.view.merge_at(row, self.key)
        return "" if between and not merged else _("nothing else on its line")

    def _reads_as_note(self, text: str) -> bool:
        """A list of names may well be as long as a sentence."""
        return is_vacant(text) or bool(
            _NOTE.match(text[: _SENTENCE if self._lists_names else None])
        )

    def _needs_a_name(self, row: int) -> bool:
        """Figures without a name are a mistake. A numbered, unused line of a form is not."""
        return any(
            fits(field, raw := self.view.shown(row, column).raw) and raw not in (0, "0")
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
        rows = self.table.body[:_MOST_COMPARED]
        sure = [row for row in rows if self._has_figures(row)] or rows[:1]
        columns = (column for column, field in self.fields.items() if field.refers_to)
        return {column: {self.view.at(row, column) for row in sure} - {None} for column in columns}

    def _is_summary(self, row: int, name: Cell | None) -> bool:
        records = self._records
        label = next(iter(self.table.cells(row).values())) if name is None else name
        text = label.strip() if isinstance(label, str) and len(label) < 60 else ""
        found, maybe = _SUMMARY.fullmatch(text), _MAYBE_SUMMARY.fullmatch(text)
        if not (found or maybe or name is None or text.casefold() in _EXTREMES):
            return False
        refers = any(not is_blank(self.view.at(row, column)) for column in self.references)
        # A team may be called Total, and a driver Joe Average, but no driver is called Total.
        of_drivers = self.plan.main.kind in (fields.DRIVERS, fields.RESULTS)
        if found and (name is None or not refers or (of_drivers and not found["whose"])):
            return True
        if maybe and (of_drivers or name is None):
            whose = maybe["whose"] or maybe["of"]
            group = _run_before(row, records)
            # Among drivers who are rated alike, anyone is the average.
            differs = sum(self._differs(row, group, column) for column in self.typed) > 1
            return self._is_team(whose, row) or (differs and self._sums_up(row, group))
        return not refers and self._sums_up(row, records) and not self._has_record_after(row)

    def _is_team(self, whose: str, row: int) -> bool:
        """The line's own team, by a longer or a shorter name: Kestrel Racing for Kestrel."""
        source, team = self.plan.main.sources.get("team", Source()), None
        for line in range(row, max(row - _MOST_COMPARED, -1), -1):
            own = None if source.column is None else self.view.shown(line, source.column)
            said = own or source.values.get(line)
            if team := said and said.raw:
                break
        shorter, longer = sorted((_words(whose), _words(as_text(team or ""))), key=len)
        is_short_for = shorter and (set(shorter) <= set(longer) or shorter[0] == longer[0])
        return bool(is_short_for) or word_of(whose) == "team"

    def _differs(self, row: int, others: list[int], column: int) -> bool:
        return any(self.view.at(other, column) != self.view.at(row, column) for other in others)

    def _sums_up(self, row: int, records: list[int]) -> bool:
        """Whether each number is the sum, the mean or an extreme of those above it."""
        verdicts = []
        for column in self.typed if len(records) < _MOST_COMPARED else ():
            if (figure := _number(self.view.at(row, column))) is None:
                continue
            numbers = (_number(self.view.at(record, column)) for record in records)
            if len(above := [number for number in numbers if number is not None]) > 1:
                results = (sum(above), sum(above) / len(above), max(above), min(above))
                verdicts.append(any(abs(figure - result) < 0.051 for result in results))
        return len(verdicts) > 1 and all(verdicts)

    def _has_record_after(self, row: int) -> bool:
        name, at = self.view.at(row + 1, self.key), self.view.at
        is_plain = isinstance(name, str) and name.casefold() not in _EXTREMES
        more = is_plain and row + 1 <= self.table.body[-1] and not _SUMMARY.fullmatch(str(name))
        return more and any(fits(self.fields[c], at(row + 1, c)) for c in self.typed)


def _run_before(row: int, records: list[int]) -> list[int]:
    """The records since the last gap, heading or subtotal."""
    latest = enumerate(reversed(records[-_MOST_COMPARED:]), start=1)
    return [record for back, record in latest if record == row - back]


def _words(name: str) -> list[str]:
    """Katakana make a word of their own, since Japanese puts no space after them."""
    return [loose_key(word) for word in re.findall(r"[ァ-ヺー]+|[^\Wァ-ヺー]+", name)]


def _number(cell: Cell | None) -> float | None:
    try:
        return float(as_text(cell).replace(",", "."))
    except ValueError:
        return None

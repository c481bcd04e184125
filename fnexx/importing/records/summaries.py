"""Telling a total or an average from a record whose name only sounds like one."""

import re
from collections.abc import Iterable

from fnexx.common.cells import as_text
from fnexx.common.names import loose_key
from fnexx.importing.cells.cells import Cell
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.plans.plan import Line, TablePlan
from fnexx.importing.recognisers.vocabulary import word_of
from fnexx.league.roster import fields
from fnexx.league.roster.values import fits, is_blank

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


class Summaries:
    def __init__(self, table: FoundTable, plan: TablePlan, typed: Iterable[int]) -> None:
        self.table, self.plan, self.view, self.key = table, plan, table.view, plan.key.column
        self.typed = list(typed)
        self.references = [at for at, f in plan.fields.items() if f.refers_to and at != self.key]

    def include(self, row: int, line: Line, records: list[int]) -> bool:
        """`records` are the rows above that were taken for records."""
        name = line[self.key].raw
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
            return self._is_team(whose, line) or (differs and self._sums_up(row, group))
        return not refers and self._sums_up(row, records) and not self._has_record_after(row)

    def _is_team(self, whose: str, line: Line) -> bool:
        """The line's own team, by a longer or a shorter name: Kestrel Racing for Kestrel."""
        source = self.plan.main.sources.get("team")
        team = source(line).raw if source else None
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
        return more and any(fits(self.plan.fields[c], at(row + 1, c)) for c in self.typed)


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

"""Reading a table by its plan or a form by its labels, and saying what was and was not taken."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Ambiguous, Invalid, Remedy
from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.exporting.workbooks.stamp import ID_HEADING, exported_name, row_id
from fnexx.importing.recognisers.layout.headers import SKIP, Heading
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import Line, Part, TablePlan, fixed
from fnexx.importing.recognisers.vocabulary import KIND_OF, round_in
from fnexx.importing.records.asides import Asides
from fnexx.importing.records.collector import Collector
from fnexx.league.imports.batch import Batch, Item, Remark
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.league.roster.usage import consecutive, spans
from fnexx.league.roster.values import is_blank, is_tick, is_vacant

_DITTO = frozenset(('"', "''", "”", "“", "″", "＂", "〃", "同上", "同", "々", "↑", "ditto"))


def read_table(
    table: FoundTable, plan: TablePlan, league: str, collector: Collector
) -> list[Located]:
    """Returns the key cell of each line that was a record."""
    batch, main, ids = collector.batch, plan.main, table.first("id")
    batch.problems += [_clash(table, *headings) for headings in plan.clashes]
    reader = LineReader(table, plan, batch)
    counts: Counter[str] = Counter()
    # A header repeated down a list starts a new table, but a name may still appear only once.
    source = (table.view.sheet.name, *sorted(table.words))
    keys = []
    for whole in reader.lines():
        keys.append(whole[plan.key.column])
        for part, line in ((p, x) for p in plan.parts if p.applies(whole) for x in p.lines(whole)):
            clears = reader.is_ours or part.kind is fields.RESULTS
            item = collector.add(part, line, source, blanks_clear=clears and part.listed)
            counts[part.kind.title] += bool(item and part.listed)
            if item and ids and part is main:
                _identify(item, as_text(line[ids.column].raw), league, batch)
    _report_table(table, plan, +counts, batch)
    _report_unread_columns(table, plan, batch)
    return keys


def _identify(item: Item, tag: str, league: str, batch: Batch) -> None:
    # A race sheet's ids are bare, since its stamp has already vouched for the league.
    item.identity = int(tag) if batch.from_race_sheet and tag.isdecimal() else row_id(tag, league)
    item.exported_name = exported_name(tag)


def _clash(table: FoundTable, first: Heading, second: Heading) -> Ambiguous:
    cause = _('"{heading}" means the same as "{other}" at {place}. Rename one.').format(
        heading=as_shown(second.text), other=as_shown(first.text), place=table.place(first)
    )
    remedy = Remedy("skip-column", column=table.reference(second))
    return Ambiguous(cause, remedy, cell=table.place(second))


def _report_table(table: FoundTable, plan: TablePlan, counts: Counter[str], batch: Batch) -> None:
    found = [f"{_(title)} ({count})" for title, count in counts.items()] or [_("empty")]
    notes = [comma_list(found), *dict.fromkeys(plan.assumed)]
    for heading in table.headings:
        is_bonus = plan.fields.get(heading.column) is fields.DRIVERS.field("street")
        if is_bonus and (tick := next(filter(is_tick, table.sample(heading)), None)):
            message = _('"{tick}" under "{heading}" is read as a bonus of 1')
            notes.append(message.format(tick=as_shown(tick), heading=as_shown(heading.text)))
    hidden = [row + 1 for row in table.body if row in table.view.sheet.hidden_rows]
    if hidden and not table.view.sideways:
        message = ngettext(
            "hidden row {rows} is included", "hidden rows {rows} are included", len(hidden)
        )
        notes.append(message.format(rows=as_shown(spans(hidden))))
    batch.read.append(Remark("; ".join(notes), table.place()))


def _report_unread_columns(table: FoundTable, plan: TablePlan, batch: Batch) -> None:
    message = (
        _('the row "{heading}": {reason}')
        if table.view.sideways
        else _('the column "{heading}": {reason}')
    )
    for heading in table.headings:
        if heading.column not in plan.fields and heading.word != "id" and table.sample(heading):
            reason, remedy = _why_unread(heading)
            remark = message.format(heading=as_shown(heading.text), reason=reason)
            batch.skipped.append(Remark(remark, table.place(heading), remedy))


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


def read_forms(around: Surroundings, collector: Collector) -> None:
    """The records that a team's form gives outside any table."""

    def add(kind: Kind, values: dict[str, Located]) -> None:
        sources = {name: fixed(value) for name, value in values.items()}
        # Several teams may describe the engine that they share, but a driver is listed once.
        part = Part(kind, sources, listed=kind is fields.DRIVERS)
        collector.add(part, {}, around, blanks_clear=False)

    for word, place, values in around.labelled_lines:
        kind = ROSTER_KINDS[KIND_OF[word]]
        team = around.team_at(place) if kind is fields.DRIVERS else None
        add(kind, values | {"team": team} if team else values)
        collector.batch.read.append(Remark(f"{_(kind.title)} (1)", place))
    for form in around.forms():
        add(fields.TEAMS, form)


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

    def _blocks(self) -> list[list[int]]:
        """The rows between one gap or heading and the next."""
        rows = (row for row in self.table.body if row not in self.plan.heading_rows)
        return consecutive(rows, int)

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

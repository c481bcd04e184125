"""Reading a table by its plan or a form by its labels, and saying what was and was not taken."""

from collections import Counter

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Ambiguous, Remedy
from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.exporting.workbooks.stamp import exported_name, row_id
from fnexx.importing.recognisers.layout.headings import SKIP, Heading
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import Part, TablePlan, fixed
from fnexx.importing.recognisers.vocabulary import KIND_OF, round_in
from fnexx.importing.records.collector import Collector
from fnexx.importing.records.lines import LineReader
from fnexx.league.imports.batch import Batch, Item, Remark
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.league.roster.usage import spans
from fnexx.league.roster.values import is_tick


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

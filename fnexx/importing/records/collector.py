"""Turning a table's lines into checked records, each of which the file may give only once."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Ambiguous, Invalid, Remedy
from fnexx.common.i18n import _, sentences
from fnexx.common.names import exact_key
from fnexx.common.values import BadValue
from fnexx.importing.cells.cells import Fault, too_large
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import STANDINGS, Part
from fnexx.importing.records.shorthand import status_in, tidy_result
from fnexx.importing.table import Located
from fnexx.importing.vocabulary import without_sprint
from fnexx.league.imports.batch import Batch, Claim, Item
from fnexx.league.roster import fields
from fnexx.league.roster.fields import Field, Kind, Value
from fnexx.league.roster.values import parse_value, value_in

MOST_NAMES = 1_000
"""Of one kind in one file, reserves and former drivers included."""

_key_of = lru_cache(maxsize=4096)(exact_key)


class Collector:
    """Gathers a whole file's records into a batch."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self._known: dict[Hashable, tuple[Item, object]] = {}
        self._circuits: dict[str, int] = {}
        self._values: dict[tuple[object, ...], Value] = {}
        self._names: defaultdict[str, set[Value]] = defaultdict(set)

    def round_at(self, circuit: str, clues: Clues) -> float | None:
        """By the calendar or, in a season that has none yet, in the order of the file."""
        key = _key_of(without_sprint(circuit))
        order = self._circuits.setdefault(key, len(self._circuits) + 1)
        number = clues.round_at(key) if clues.rounds else order
        return float(number) if number else None

    def add(
        self, part: Part, cells: dict[str, Located], table: object, blanks_clear: bool
    ) -> Item | None:
        """`table` is anything that is equal for the lines of one table and for no others."""
        if part.kind is fields.RESULTS:
            tidy_result(cells)
        scored = cells.pop("points", None)
        points = scored and value_in(fields.RESULTS.field("points"), scored.raw)
        if part.kind is STANDINGS:
            names = {name: as_text(cell.raw) for name, cell in cells.items()}
            if scored and isinstance(points, float):
                self.batch.totals.append(Claim(names, points, scored.place))
            return None
        item = Item({}, {}, part.listed)
        for name, cell in cells.items():
            if cell.raw is not None or blanks_clear:
                self._read(part.kind, name, cell, item)
        key = [item.values.get(name) for name in part.kind.key]
        if None in key:
            self._report_missing_key(part, cells, item)
            return None
        if scored and isinstance(points, float):
            self.batch.scores.append(Claim(item.values, points, scored.place))
        key.append(item.values.get("session") == "sprint")
        identity = (part.kind.name, *(_key_of(k) if isinstance(k, str) else k for k in key))
        first, source = self._known.setdefault(identity, (item, table))
        if first is item:
            self.batch.items[part.kind.name].append(item)
        elif source == table and part.listed and first.listed:
            self._report_duplicate(part.kind, first, item)
        else:
            self._merge(part.kind, first, item)
        return first

    def _read(self, kind: Kind, name: str, cell: Located, item: Item) -> None:
        # Long tables repeat a few values many times over.
        seen = (kind.name, name, type(cell.raw), cell.raw)
        if seen not in self._values:
            try:
                self._values[seen] = parse_value(kind.field(name), cell.raw)
            except BadValue as problem:
                self.batch.problems.append(_refused(kind.field(name), cell, problem))
                return
            self._count_name(kind, name, self._values[seen])
        item.values[name], item.places[name] = self._values[seen], cell.place

    def _count_name(self, kind: Kind, field: str, value: Value) -> None:
        if named := kind.name if (field,) == kind.key == ("name",) else kind.field(field).refers_to:
            self._names[named].add(value)
            if len(self._names[named]) > MOST_NAMES:
                raise too_large(MOST_NAMES, _(fields.ROSTER_KINDS[named].title).lower())

    def _report_missing_key(self, part: Part, cells: dict[str, Located], item: Item) -> None:
        details = [n for n, value in item.values.items() if n not in part.kind.key and value]
        for name in part.kind.key:
            refused = cells[name].raw is not None and name not in item.values
            if item.values.get(name) is None and not refused and (part.listed or details):
                cause = _("{field} is missing").format(field=_(part.kind.field(name).label))
                self.batch.problems.append(Invalid(cause, field=name, cell=cells[name].place))

    def _report_duplicate(self, kind: Kind, first: Item, again: Item) -> None:
        key = kind.key[-1]
        named = [key] if kind is fields.RESULTS else kind.key
        message = _('"{value}" is a duplicate of {place}; expected each {kind} once').format(
            value=" ".join(as_shown(again.values[name]) for name in named),
            place=first.place(key),
            kind=_(kind.noun),
        )
        remedies = {"results": Remedy("name-session"), "drivers": Remedy("tell-apart")}
        remedy, cell = remedies.get(kind.name), again.place(key)
        self.batch.problems.append(
            Invalid(f"{message}." if remedy else message, remedy, field=key, cell=cell)
        )

    def _merge(self, kind: Kind, first: Item, again: Item) -> None:
        """Two tables may each tell part of a record, as long as they agree."""
        first.listed |= again.listed
        for name, value in again.values.items():
            earlier = first.values.get(name)
            if earlier is None:
                first.values[name], first.places[name] = value, again.places[name]
            elif value is not None and _key_of(str(value)) != _key_of(str(earlier)):
                message = _(
                    '{field} of {name} is "{value}" here, but "{other}" at {place}.'
                ).format(
                    field=_(kind.field(name).label),
                    name=" ".join(as_shown(first.values[key]) for key in kind.key),
                    value=as_shown(value),
                    other=as_shown(earlier),
                    place=first.places[name],
                )
                cell = again.places[name]
                remedy = Remedy("name-sheet") if first.places[name].sheet != cell.sheet else None
                self.batch.problems.append(Ambiguous(message, remedy, field=name, cell=cell))


def _refused(field: Field, cell: Located, problem: Invalid) -> Invalid:
    if field.name == "position" and status_in(cell.raw):
        message = _('found "{value}", but the status says that the driver finished')
        problem = Invalid(message.format(value=as_shown(cell.raw)), field=field.name)
    elif field.name == "position":
        expected = _("{number} or DNF").format(number=field.holds.expected())
        problem = BadValue(field.name, as_text(cell.raw), expected, _(field.label))
    return in_cell(problem, cell)


def in_cell(problem: Invalid, cell: Located) -> Invalid:
    """A refused value, with its cell and whatever keeps that cell from being what it seems."""
    note = ""
    if isinstance(cell.raw, Fault) and cell.raw.is_formula:
        note = _("The formula has no saved value: open the file in Excel and save it again.")
    elif isinstance(cell.raw, Fault):
        note = _("The cell shows an error.")
    elif not isinstance(cell.raw, str | float | int | None):
        note = _("The cell holds a date or a time.")
    return Invalid(sentences(problem.cause, note), field=problem.field, cell=cell.place)

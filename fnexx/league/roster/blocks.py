"""Changing many cells of one kind at once, as a paste does: all of them in one step, or none."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fnexx.common.errors import NotAllowed, NotFound, Refusal
from fnexx.common.i18n import N_, _, in_each_language, sentences
from fnexx.common.names import all_names, nearest
from fnexx.league.league import League, Step
from fnexx.league.roster import calendar, edits, fields, seats, shown_names
from fnexx.league.roster.editor import Edit, Editor, as_record
from fnexx.league.roster.edits import Key, Receipt, Typed
from fnexx.league.roster.fields import ROSTER_KINDS, Field, Kind, Value
from fnexx.league.roster.shown_names import OTHER_NAME
from fnexx.league.roster.step_labels import Words, subject_words, tell_change
from fnexx.league.roster.values import is_blank, is_vacant, parse_value
from fnexx.league.stored_season import StoredSeason


class Line(NamedTuple):
    key: Key | None
    """None for a new record."""
    typed: Typed
    """With its names as `shown_names` has them."""


class RefusedCell(NamedTuple):
    line: int
    field: str
    refusal: Refusal
    is_new_name: bool = False
    """It refers to a record that `add_named` would add."""


class BlockRefused(NotAllowed):
    def __init__(self, cells: Sequence[RefusedCell]) -> None:
        super().__init__(_("Nothing was saved."), problems=[cell.refusal for cell in cells])
        self.cells = cells


class Written(NamedTuple):
    receipt: Receipt
    """For the whole block."""
    new_keys: dict[int, Key]
    """By line, of the records that are new, or are now known by another key."""


def key_of(kind: Kind, row: Any) -> Key:
    if kind is fields.TYRES:
        return Key(row.maker_id, row.compound)
    return Key(row.round if kind is fields.CALENDAR else row.id)


def write(league: League, kind: Kind, lines: Sequence[Line], add_named: bool = False) -> Written:
    """With `add_named`, a team, part or circuit that a cell names is added if there is none."""
    step = Step("")
    with league.changing(step) as season:
        block = _Block(season, kind, len(lines), add_named)
        for index, line in enumerate(block.matched_by_name(lines)):
            block.write(index, line)
        if block.refused:
            raise BlockRefused(block.refused)
        receipt = block.finish(step)
    if len(lines) == 1 and len(lines[0].typed) == 1:  # in a pasted table, a sign is only a sign
        receipt.signed = edits.signed_edits(kind, lines[0].typed, receipt.edits)
    return Written(receipt, block.new_keys)


def adjust(league: League, kind: Kind, amounts: Sequence[tuple[Key, Typed]]) -> Receipt:
    """Raise or lower the numbers of several records."""
    step = Step("")
    with league.changing(step) as season:
        block = _Block(season, kind, len(amounts))
        for key, typed in amounts:
            row = edits.row_at(season, kind, key)
            block.change(row, edits.adjusted_record(season, kind, row, typed))
        return block.finish(step)


def remove(league: League, kind: Kind, keys: Sequence[Key]) -> list[str]:
    """Returns what was removed."""
    if len(keys) == 1:
        return [edits.remove(league, kind, keys[0])]
    details = {"count": len(keys), "kind": in_each_language(lambda: _(kind.title))}
    with league.changing(Step(N_("removing {count} rows of {kind}"), details, "remove")) as season:
        last_first = sorted(keys, key=lambda key: -key.id)  # a round renumbers those after it
        removed = [
            edits.remove_row(season, kind, edits.row_at(season, kind, k)) for k in last_first
        ]
        return removed[::-1]


class _Block:
    def __init__(self, season: StoredSeason, kind: Kind, size: int, add_named: bool = False):
        self._season, self._kind, self._editor = season, kind, Editor(season)
        self._size, self._add_named = size, add_named
        self._cars = seats.cars_by_team(season)
        self._added: list[Any] = []
        self._changed: list[tuple[Any, Words, list[Edit]]] = []
        self.refused: list[RefusedCell] = []
        self.new_keys: dict[int, Key] = {}

    def matched_by_name(self, lines: Sequence[Line]) -> Sequence[Line]:
        """Rows that come back in another order are the same records, and not new names for them."""
        if self._kind.key != ("name",):
            return lines
        old = [line for line in lines if line.key]
        rows = [self._editor.named(self._kind.name, str(it.typed.get("name", ""))) for it in old]
        if {row and Key(row.id) for row in rows} != {line.key for line in old}:
            return lines
        keys = (Key(row.id) for row in rows)
        return [Line(line.key and next(keys), line.typed) for line in lines]

    def write(self, index: int, line: Line) -> None:
        """Goes on after a refusal, so that every bad cell is told at once."""
        if line.key is None and all(map(is_blank, line.typed.values())):
            return
        if (record := self._read(index, line.typed)) is None:
            return
        try:
            row = line.key and edits.row_at(self._season, self._kind, line.key)
            if self._kind.key == ("name",):
                record = shown_names.as_stored(row, record)
            row = self.change(row, record) if row else self._add(record)
        except Refusal as refusal:
            is_placed = refusal.field in (line.typed if line.key else self._fields)
            field = str(refusal.field) if is_placed else next(iter(line.typed), self._kind.key[0])
            self.refused.append(RefusedCell(index, field, refusal))
            return
        if (key := key_of(self._kind, row)) != line.key:
            self.new_keys[index] = key

    def change(self, row: Any, record: dict[str, Value]) -> Any:
        season, kind = self._season, self._kind
        name = subject_words(season, kind, *key_of(kind, row))
        made = self._editor.update(kind, row, edits.whole_rename(row, record))
        if kind is fields.CALENDAR and record.get("round") not in (None, row.round):
            self._refuse_in_company()
            made.append(Edit(kind.field("round"), row.round, record["round"]))
            row = calendar.move(season, row.round, int(str(record["round"])))
        elif kind is fields.TYRES:
            row = self._renamed_tyre(row, record, made)
        if made:
            self._changed.append((row, name, made))
        return row

    def finish(self, step: Step) -> Receipt:
        season, kind = self._season, self._kind
        self._editor.check_size()
        self._label(step)
        made = [edit for _row, _name, each in self._changed for edit in each]
        receipt = Receipt(_(kind.title), made)
        if kind is fields.CALENDAR:
            rescored = self._rows_with("points_factor")
            receipt.rescores = any(row.round in season.played for row in rescored)
        else:
            receipt.first_round = season.first_open_round
        if kind is fields.DRIVERS:
            numbered = [*self._added, *self._rows_with("number", "role")]
            receipt.same_number = seats.same_number(season, numbered)
            if any(edit.field.name == "team" and edit.old for edit in made):
                receipt.uneven_teams = seats.uneven_teams(season, self._cars)
        return receipt

    @property
    def _fields(self) -> dict[str, Field]:
        return {OTHER_NAME if f.name == "name_ja" else f.name: f for f in self._kind.fields}

    def _read(self, index: int, typed: Typed) -> dict[str, Value] | None:
        record, known = {}, self._fields
        for name, raw in typed.items():
            if name not in known:
                message = _("A {kind} has no field called {name}.")
                raise NotFound(message.format(kind=_(self._kind.noun), name=name), field=name)
            try:
                record[name] = self._value(known[name], raw)
            except Refusal as refusal:
                self.refused.append(RefusedCell(index, name, refusal, type(refusal) is NotFound))
        return record if len(record) == len(typed) else None

    def _value(self, field: Field, raw: object) -> Value:
        try:
            if field.refers_to and self._size > 1:
                return self._whole_name(field, raw)
            return edits.checked_value(self._season, field, raw)
        except NotFound:
            if is_vacant(str(raw)):
                return None
            if not self._add_named:
                raise
        name = parse_value(field, raw)
        self._editor.create(ROSTER_KINDS[field.refers_to], {"name": name})
        return name

    def _whole_name(self, field: Field, raw: object) -> Value:
        """In a pasted table nobody checks each cell, and Lotus must not become Lotus Junior."""
        name = parse_value(field, raw)
        if name is None or self._editor.named(field.refers_to, str(name)):
            return name
        noun, rows = ROSTER_KINDS[field.refers_to].noun, self._season.of_kind(field.refers_to)
        cause = _('There is no {what} called "{typed}".').format(what=_(noun), typed=name)
        guess = nearest(str(name), (it for row in rows.values() for it in all_names(row)))
        hint = _('Did you mean "{name}"?').format(name=guess) if guess else ""
        raise NotFound(sentences(cause, hint))

    def _add(self, record: dict[str, Value]) -> Any:
        if self._kind is fields.CALENDAR:
            if record.get("round") not in (None, max(self._season.calendar, default=0) + 1):
                self._refuse_in_company()
            row = calendar.insert(self._editor, record)
        else:
            if self._kind is fields.TYRES:
                _require_tyre_key(record)
            row = self._editor.create(self._kind, record)
        self._added.append(row)
        return row

    def _renamed_tyre(self, tyre: Any, record: dict[str, Value], made: list[Edit]) -> Any:
        """Its maker and compound are its key, so another takes its place."""
        kind, before = fields.TYRES, as_record(self._season, fields.TYRES, tyre)
        after = before | {name: record[name] for name in kind.key if name in record}
        _require_tyre_key(after)
        if self._editor.existing(kind, after) is tyre:
            return tyre
        renamed = self._editor.create(kind, after)
        self._editor.remove(kind, tyre)
        made += [
            Edit(kind.field(n), before[n], after[n]) for n in kind.key if before[n] != after[n]
        ]
        return renamed

    def _refuse_in_company(self) -> None:
        """The other lines' keys would no longer mean the same rounds."""
        if self._size > 1:
            cause = _("Rounds move one at a time. Leave this column out, or keep its numbers.")
            raise NotAllowed(cause, field="round")

    def _rows_with(self, *names: str) -> list[Any]:
        return [
            row for row, _name, made in self._changed if any(e.field.name in names for e in made)
        ]

    def _label(self, step: Step) -> None:
        season, kind, count = self._season, self._kind, len(self._added) + len(self._changed)
        if count != 1:
            step.label = (
                N_("changing {count} rows of {kind}")
                if self._changed
                else N_("adding {count} rows to {kind}")
            )
            step.details = {"count": count, "kind": in_each_language(lambda: _(kind.title))}
        elif self._changed:
            tell_change(step, season, *self._changed[0][1:])
        else:
            name = subject_words(season, kind, *key_of(kind, self._added[0]))
            step.label, step.details = N_("adding {name}"), {"name": name}


def _require_tyre_key(record: dict[str, Value]) -> None:
    if record.get("maker") is None:
        raise NotAllowed(_("Say whose tyre it is."), field="maker")
    edits.require_compound_name(record.get("compound"))

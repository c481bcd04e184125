"""Bringing a file's drivers, teams, parts, circuits and calendar into a season."""

from collections import defaultdict
from typing import Any

from fnexx.common.errors import Invalid, Refusal
from fnexx.common.i18n import _
from fnexx.common.names import exact_key
from fnexx.league.imports.batch import Item, Outcome
from fnexx.league.races.entries import turns_in_force
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Editor, as_record
from fnexx.league.roster.fields import ROSTER_KINDS, Kind, Record, Value
from fnexx.league.roster.usage import reason_to_keep
from fnexx.league.roster.values import usual_word
from fnexx.league.stored_season import StoredSeason
from fnexx.race.rules.length import turn_count


class RosterImport:
    def __init__(self, season: StoredSeason, outcome: Outcome) -> None:
        self.editor, self.season, self.outcome = Editor(season), season, outcome
        self.problems: list[Refusal] = []
        """Noted against their cells and passed by, so that all are reported at once."""
        self._mentioned: defaultdict[str, dict[int, Any]] = defaultdict(dict)
        """The rows that the file describes or refers to. They are held, so ids stay unique."""
        self._former_names: dict[tuple[str, str], Any] = {}

    def apply(self, kind: Kind, items: list[Item]) -> None:
        rows = [self._existing(kind, item) for item in items]
        renames = self._renames(kind, items, rows)
        described: dict[int, Item] = {}
        for index, item in enumerate(items):
            row = renames.get(index) or rows[index] or self._existing(kind, item)
            first = item if row is None else described.setdefault(id(row), item)
            try:
                if first is not item and first.listed and item.listed:
                    raise Invalid(_("it is a duplicate of {place}").format(place=first.place()))
                record = self._resolved(kind, item.values)
                if row is None:
                    if kind is fields.CALENDAR:
                        self._drop_inherited_turns(None, record)
                    row = self.editor.create(kind, record)
                    self.outcome.kinds[kind.name].added[label(kind, record)] = record
                else:
                    self._change(kind, row, record, item)
            except Refusal as refusal:
                self.problems.append(refusal.at(item.place()))
                continue
            described[id(row)] = first
            self._mentioned[kind.name][id(row)] = row
            self._former_names.setdefault((kind.name, exact_key(item.exported_name)), row)

    def find_or_add(self, kind: str, name: str) -> Any:
        """The row that a reference means. One that nothing defines is created incomplete."""
        if (row := self._called(kind, name)) is None:
            row = self.editor.create(ROSTER_KINDS[kind], {"name": name})
            self.outcome.kinds[kind].undefined.append(name)
        self._mentioned[kind][id(row)] = row
        return row

    def remove_others(self, kind: Kind) -> None:
        """Make the file's list the whole list, but for what results or other records need."""
        changes = self.outcome.kinds[kind.name]
        for row in list(self.season.of_kind(kind).values()):
            if id(row) in self._mentioned[kind.name]:
                continue
            name = label(kind, as_record(self.season, kind, row))
            if not (reason_to_keep(self.season, kind, row) or self._is_of_another_maker(kind, row)):
                self.editor.remove(kind, row)
                changes.removed.append(name)
            elif kind is fields.DRIVERS and self.editor.update(kind, row, {"role": "reserve"}):
                changes.benched.append(name)
            else:
                changes.kept.append(name)

    def _is_of_another_maker(self, kind: Kind, row: Any) -> bool:
        """A list of one maker's tyres must not strip those of a rival that is in use."""
        if kind is not fields.TYRES:
            return False
        is_listed = any(it.maker_id == row.maker_id for it in self._mentioned[kind.name].values())
        return not is_listed and any(
            t.tyre_maker_id == row.maker_id for t in self.season.teams.values()
        )

    def _called(self, kind: str, name: str) -> Any:
        """Now, or before this file renamed it."""
        return self.editor.named(kind, name) or self._former_names.get((kind, exact_key(name)))

    def _existing(self, kind: Kind, item: Item) -> Any:
        values = dict(item.values)
        if kind is fields.TYRES:
            maker = self._called("tyre_makers", str(values["maker"]))
            values["maker"] = maker.name if maker else values["maker"]
        return self.editor.existing(kind, values)

    def _renames(self, kind: Kind, items: list[Item], rows: list[Any]) -> dict[int, Any]:
        """The rows that ids point to, for items whose names are new.

        A known name always beats an id, which may have been left behind by a sort or copied
        along with a row.
        """
        claimed = {id(row) for row in rows}
        found = {}
        for index, item in enumerate(items):
            row = self.season.of_kind(kind).get(item.identity) if item.identity else None
            if row is not None and rows[index] is None and id(row) not in claimed:
                claimed.add(id(row))
                found[index] = self._former_names[kind.name, exact_key(row.name)] = row
        return found

    def _resolved(self, kind: Kind, values: Record) -> dict[str, Value]:
        record, makers = dict(values), self.outcome.kinds["tyre_makers"]
        for field in kind.fields:
            if field.refers_to and record.get(field.name) is not None:
                record[field.name] = self.find_or_add(field.refers_to, str(record[field.name])).name
        if kind is fields.TYRES and record["maker"] in makers.undefined:
            # Its tyres are all that there is to say about a maker.
            makers.added[makers.undefined.pop()] = {}
        return record

    def _change(self, kind: Kind, row: Any, record: dict[str, Value], item: Item) -> None:
        name = label(kind, as_record(self.season, kind, row))
        if "name" in record and "name" in kind.key and item.identity != row.id:
            del record["name"]  # matched by name, so the season keeps its spelling
        if kind is fields.CIRCUITS and not item.listed:
            self._drop_computed_turns(row, record)
        if kind is fields.CALENDAR:
            self._drop_inherited_turns(row, record)
        edits = self.editor.update(kind, row, record)
        changes = self.outcome.kinds[kind.name]
        if edits:
            changes.changed.setdefault(name, []).extend(edits)
        else:
            changes.unchanged += 1

    def _drop_computed_turns(self, circuit: Any, record: dict[str, Value]) -> None:
        """A calendar lists the turns in force, which must not become the circuit's own."""
        laps = (circuit.laps, record.get("laps"))
        computed = [turn_count(n, self.season.rules) for n in laps if isinstance(n, int)]
        visits = (r for r in self.season.calendar.values() if r.circuit_id == circuit.id)
        own = [held.turns for held in visits if held.turns]
        if record.get("turns") in own + (computed if circuit.turns is None else []):
            del record["turns"]

    def _drop_inherited_turns(self, held: Any, record: dict[str, Value]) -> None:
        """Nor must they become the round's own."""
        if not (held and held.turns) and record.get("turns"):
            circuit = self.editor.named("circuits", str(record.get("circuit")))
            race = held and self.season.race(held.round)
            usual = circuit and turns_in_force(self.season, circuit)
            if record["turns"] in (usual, race and race.setup.venue.turns):
                del record["turns"]


def label(kind: Kind, record: Record) -> str:
    if kind is fields.TYRES:
        return f"{record['maker']} {usual_word(record['compound'])}"
    return str(record[kind.key[0]])

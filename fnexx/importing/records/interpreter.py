"""The one reader of tables. It follows a mapping, and guesses nothing."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.exporting.workbooks.stamp import exported_name, row_id
from fnexx.importing.cells.cells import Cell
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import POINTS, RULES, TROUBLE, Part, Source, TableMapping
from fnexx.importing.records.collector import Collector
from fnexx.importing.records.house_rules import read_rules
from fnexx.importing.records.readings import READINGS, SEPARATORS
from fnexx.importing.records.shorthand import plain_status
from fnexx.importing.table import Located, View
from fnexx.importing.vocabulary import SKIP, word_of
from fnexx.league.imports.batch import Item
from fnexx.league.roster.fields import DRIVERS, RESULTS
from fnexx.league.roster.usage import consecutive
from fnexx.league.roster.values import FLAGS, is_blank, is_tick, is_vacant, word_key

_DITTO = frozenset(('"', "''", "”", "“", "″", "＂", "〃", "同上", "同", "々", "↑", "ditto"))

Line = dict[int, Located]
"""A table's row, by column, with merged cells and ditto marks filled in."""


class Interpreter:
    def __init__(self, mapping: TableMapping, view: View, clues: Clues, into: Collector) -> None:
        self.mapping, self.view, self.clues, self.collector = mapping, view, clues, into
        self.table, self.fields = mapping.table(view), mapping.fields
        self.used = {at for at, step in self.fields if not step} | set(mapping.fill_down)
        self.used |= {part.when for part in mapping.parts if part.when is not None}
        self.used |= {heading.column for heading in self.table.every("id")}
        self.notes = dict.fromkeys(mapping.notes)
        self.counts: Counter[str] = Counter()
        self.described: Counter[str] = Counter()
        self._texts = {heading.column: as_shown(heading.text) for heading in mapping.headings}

    def run(self) -> None:
        mapping, batch = self.mapping, self.collector.batch
        batch.problems += mapping.problems
        # A header repeated down a list starts a new table, but a name may still appear only once.
        origin = (mapping.sheet, *sorted(self.table.words - {SKIP}))
        ids, rules = self.table.first("id"), []
        for row, line in self._lines():
            for part in (part for part in mapping.parts if self._applies(part, line)):
                for cells in self._records(part, row, line):
                    if part.kind in (POINTS, TROUBLE, RULES):
                        rules.append((part.kind, cells))
                        continue
                    clears = part.listed and (mapping.literal or part.kind is RESULTS)
                    item = self.collector.add(part, cells, origin, blanks_clear=clears)
                    (self.counts if part.listed else self.described)[part.kind.title] += bool(item)
                    if item and ids and part is mapping.parts[0]:
                        self._identify(item, as_text(line[ids.column].raw))
        self.counts.update(kind.title for kind, _cells in rules)
        read_rules(rules, mapping.literal, batch)

    def _identify(self, item: Item, tag: str) -> None:
        # A race sheet's ids are bare, since its stamp has already vouched for the league.
        is_bare = self.collector.batch.from_race_sheet and tag.isdecimal()
        item.identity = int(tag) if is_bare else row_id(tag, self.clues.league)
        item.exported_name = exported_name(tag)

    def _lines(self) -> Iterator[tuple[int, Line]]:
        mapping, above = self.mapping, Line()
        # A gap ends a team, but in a list of results it is only spacing.
        spans_gaps = all(part.kind is RESULTS for part in mapping.parts) and not any(
            self.fields[at, 0].name == "team" for at in mapping.fill_down if (at, 0) in self.fields
        )
        for block in consecutive(self.table.body, int):
            group = above if spans_gaps else {}
            for row in block:
                line = {column: self.view.shown(row, column) for column in self.used}
                if not mapping.literal:
                    self._spell_out(line, above)
                self._fill_down(line, group)
                if mapping.fill_down and self.table.cells(row).keys() <= {*mapping.fill_down}:
                    group = line
                said = (line[at].raw for at, step in self.fields if not step)
                is_unused = mapping.literal and all(map(is_blank, said))
                if row not in mapping.skip and not is_unused and self._is_aligned(row):
                    above = group = line
                    yield row, line

    def _spell_out(self, line: Line, above: Line) -> None:
        for column, (raw, place) in line.items():
            if raw in _DITTO and above:
                line[column] = Located(above[column].raw, place)
            elif isinstance(raw, str) and is_vacant(raw):
                field = self.fields.get((column, 0))
                if field and field.is_name:
                    line[column] = Located("-", place)
                    self._note(_('"{text}" is read as none'), text=as_shown(raw))

    def _fill_down(self, line: Line, above: Line) -> None:
        columns = self.mapping.fill_down if above else []
        is_results = bool(columns) and self.mapping.parts[0].kind is RESULTS
        if is_results and any(line[at].raw not in (None, above[at].raw) for at in columns):
            return  # a new round does not inherit the last one's circuit
        for column in columns:
            if line[column].raw is None and above[column].raw is not None:
                line[column] = above[column]
                self._note(_('a blank under "{heading}" is read as the value before it'), column)

    def _is_aligned(self, row: int) -> bool:
        """In a text file, an unquoted comma pushes the rest of its line into the wrong columns."""
        widths = [self.view.sheet.widths.get(line, 0) for line in self.mapping.header]
        width = max(*widths, self.mapping.columns.stop) if any(widths) else None
        if self.view.sideways or not width or max(self.view.rows[row]) < width:
            return True
        message = _(
            "the row has more values than there are headings. Put quotation marks around"
            " any value that contains the separator"
        )
        self.collector.batch.problems.append(Invalid(message, cell=self.view.place(row, width)))
        return False

    def _applies(self, part: Part, line: Line) -> bool:
        cell = True if part.when is None else line[part.when].raw
        return word_of(cell) == part.says if part.says else not is_blank(cell)

    def _records(self, part: Part, row: int, line: Line) -> list[dict[str, Located]]:
        """One for each name, where a cell may list several."""
        cells = {name: self._value(source, row, line) for name, source in part.sources.items()}
        if part.kind is DRIVERS and "street" in cells and is_tick(tick := cells["street"].raw):
            note = _('"{tick}" under "{heading}" is read as a bonus of 1')
            self._note(note, part.sources["street"].column, tick=as_shown(tick))
        for name, source in part.sources.items():
            if source.split:
                raw, place = cells[name]
                names = [
                    it for it in SEPARATORS[source.split].split(as_text(raw)) if not is_blank(it)
                ]
                if len(names) > 1:
                    note = _('a cell under "{heading}" that lists several names gives each of them')
                    self._note(note, source.column)
                    return [cells | {name: Located(it, place)} for it in names if not is_vacant(it)]
        return [cells]

    def _value(self, source: Source, row: int, line: Line) -> Located:
        if source.column is not None:
            cell = self._from_column(source, source.column, row, line)
        elif source.ticks:
            marks = (_marked(word, line[at]) for at, word in source.ticks.items())
            cell = Located(" + ".join(filter(None, marks)) or None, line[min(source.ticks)].place)
        else:
            starts = sorted(source.values)
            blank = Located(None, self.view.place(row, self.table.left))
            cell = source.values[starts[at - 1]] if (at := bisect_right(starts, row)) else blank
        if source.read and cell.raw is not None:
            cell = Located(self._reading(source.read, as_text(cell.raw), row), cell.place)
        if source.otherwise and is_blank(cell.raw):
            return other if (other := self._value(source.otherwise, row, line)).raw else cell
        return cell

    def _reading(self, name: str, text: str, row: int) -> Cell | None:
        if name == "round-of-circuit":
            return self.collector.round_at(text, self.clues)
        if name == "in-order":
            return float(sum(at <= row and at not in self.mapping.skip for at in self.table.body))
        return READINGS[name](text)

    def _from_column(self, source: Source, column: int, row: int, line: Line) -> Located:
        if source.step:
            other = self.view.shown(row + source.step, column)
            cell = other if row + source.step in self.mapping.joined else other._replace(raw=None)
        else:
            cell = line[column]
        if source.join is not None:
            pieces = [it for it in (cell, line[source.join]) if it.raw is not None]
            odd = next((it for it in pieces if not isinstance(it.raw, str)), None)
            return odd or Located(" ".join(str(it.raw).strip() for it in pieces), cell.place)
        return cell

    def _note(self, message: str, column: int | None = None, **facts: str) -> None:
        heading = self._texts.get(column or 0) or self.view.reference(column or 0)
        self.notes[message.format(heading=heading, **facts)] = None


def _marked(word: str, cell: Located) -> str:
    """Words in place of a tick are kept beside it: a cause, or something to be refused."""
    text = as_text(cell.raw).strip()
    flag = "no" if is_blank(cell.raw) else FLAGS.get(word_key(text))
    if flag == "no":
        return ""
    if plain_status(text):
        return text
    return word if flag or len(text) < 2 or text.isupper() else f"{word} ({text})"

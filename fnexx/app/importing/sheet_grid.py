"""A sheet as the page draws it: its cells, with what the import makes of each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fnexx.common.cells import Area, Place, as_shown
from fnexx.common.i18n import _, comma_list
from fnexx.importing.cells.cells import Fault, Sheet
from fnexx.importing.corrections import Shape, area_of, fields_by_cell, fields_by_column, outline
from fnexx.importing.mapping import KINDS
from fnexx.importing.mapping_file import Data
from fnexx.importing.reader import Proposal
from fnexx.importing.table import View

_FIRST_ROWS, _MOST_ROWS, _MOST_COLUMNS = 120, 400, 60


class Label(NamedTuple):
    """What a column is read as."""

    table: int
    column: str
    words: str
    choice: str


@dataclass
class Box:
    text: str = ""
    marks: set[str] = field(default_factory=set)
    label: Label | None = None
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class DrawnTable(NamedTuple):
    number: int
    shape: Shape
    kinds: list[str]


class SheetGrid:
    """Of a long sheet: the first rows, and then those that there is something to say about."""

    def __init__(self, sheet: Sheet, tables: Sequence[Data], proposal: Proposal) -> None:
        self.sheet, batch = sheet, proposal.batch
        self.boxes: defaultdict[tuple[int, int], Box] = defaultdict(Box)
        self.tables: list[DrawnTable] = []
        self.toggles: dict[int, tuple[int, bool]] = {}
        """For each row that is a line of a table: that table, and whether the row is read."""
        self.given: dict[str, str] = {}
        """What a cell is read as that speaks for a whole table, by its address."""
        self.reasons: defaultdict[int, list[str]] = defaultdict(list)

        refusal, outcome = proposal.refusal, proposal.outcome
        problems = [it for it in refusal.problems if self._is_here(it.cell)] if refusal else []
        warnings = [it for it in (outcome or batch).warnings if self._is_here(it.cell)]
        skips = [it for it in batch.skipped if it.cell.sheet == sheet.name]
        mine = [(index, it) for index, it in enumerate(tables) if it["sheet"] == sheet.name]
        areas = [area_of(outline(table, sheet), sheet) for _index, table in mine]
        places = [it.cell for it in problems] + [it.cell for it in warnings]
        told = [it for it in (*places, *(it.cell for it in skips)) if it and it.row >= 0]
        heads = [row for area in areas for row in range(area.top, area.top + 3)]
        wanted = [*(cell.row for cell in told), *heads]
        self.rows = _shown(sheet.rows, wanted, _FIRST_ROWS, _MOST_ROWS)
        filled = {column for row in self.rows for column in sheet.rows.get(row, ())}
        self.columns = _shown(filled, (it.column for it in told), _MOST_COLUMNS, 2 * _MOST_COLUMNS)
        # What is hidden stays so unless it is read, which a race sheet's keys are only by us.
        self._hide([] if batch.from_race_sheet else areas, told)

        for (index, table), area in zip(mine, areas, strict=True):
            self._draw(index, table, area)
        self._write_cells()
        for skip in skips:
            self._mark(skip.area, "skipped")
            if skip.area.top == skip.area.bottom:
                self.reasons[skip.area.top].append(skip.reason)
            else:
                self.boxes[max(skip.cell.row, 0), max(skip.cell.column, 0)].notes.append(
                    skip.reason
                )
        for problem in problems:
            if problem.cell and problem.cell.row >= 0:
                self.boxes[problem.cell[1:]].problems.append(problem.cause)
        for warning in warnings:
            if warning.cell and warning.cell.row >= 0:
                self.boxes[warning.cell[1:]].marks.add("doubted")

    def _hide(self, read: Sequence[Area], told: Sequence[Place]) -> None:
        sheet, rows, columns = self.sheet, {it.row for it in told}, {it.column for it in told}
        self.rows = [
            row
            for row in self.rows
            if row not in sheet.hidden_rows
            or row in rows
            or any(area.top <= row <= area.bottom for area in read)
        ]
        self.columns = [
            column
            for column in self.columns
            if not any(column in hidden for hidden in sheet.hidden_columns)
            or column in columns
            or any(area.left <= column <= area.right for area in read)
        ]

    def _write_cells(self) -> None:
        """As in Excel, a title or a footnote runs over the empty cells beside it."""
        merged = {(it.top, it.left) for it in self.sheet.merges if it.right > it.left}
        for row in self.rows:
            cells = self.sheet.rows.get(row, {})
            shown = [column for column in self.columns if column in cells]
            for column in shown:
                box, cell = self.boxes[row, column], cells[column]
                box.text = as_shown(cell, longest=200)
                if "inside" in box.marks and len(shown) > 1:
                    continue
                if isinstance(cell, Fault) and cell.is_formula:
                    box.text = "=…"
                elif column == shown[-1] or (row, column) in merged:
                    box.marks.add("spills")

    def _is_here(self, place: Place | None) -> bool:
        return place is not None and place.sheet == self.sheet.name

    def _mark(self, area: Area, mark: str) -> None:
        columns = [column for column in self.columns if area.left <= column <= area.right]
        for row in (row for row in self.rows if area.top <= row <= area.bottom):
            for column in columns:
                self.boxes[row, column].marks.add(mark)

    def _draw(self, index: int, table: Data, area: Area) -> None:
        lying, feeds = outline(table, self.sheet), fields_by_column(table)
        view = View(self.sheet, lying.sideways)
        kinds = [*dict.fromkeys(record["kind"] for record in table.get("record", ()))]
        self.tables.append(DrawnTable(index, Shape.of(table), kinds))
        self._mark(area, "inside")
        self._mark(area._replace(bottom=area.top), "top")
        self._mark(area._replace(top=area.bottom), "bottom")
        self._mark(area._replace(right=area.left), "left")
        self._mark(area._replace(left=area.right), "right")
        for line in lying.header:
            self._mark(
                view.as_on_sheet(Area(line, lying.columns[0], line, lying.columns[-1])), "head"
            )
        if not kinds:
            return
        for cell, (kind, name) in fields_by_cell(table).items():
            self.given[cell] = _(KINDS[kind].title) if name == "name" else _label(kind, name)
        if not feeds and fields_by_cell(table):
            return
        sorting = {record.get("when") for record in table["record"] if "says" in record}
        line = lying.header[-1] if lying.header else lying.lines[0]
        for column in lying.columns[:_MOST_COLUMNS]:
            fed = feeds.get(name := view.reference(column), [])
            words = _("What each row is") if name in sorting else _column_words(fed, kinds[0])
            choice = ".".join(fed[0]) if fed else ""
            self.boxes[view.place(line, column)[1:]].label = Label(index, name, words, choice)
        for row in () if lying.sideways else self.rows:
            if row in lying.lines and view.within(row, area.left, area.right):
                self.toggles.setdefault(row, (index, row not in lying.skip))


def _column_words(fed: list[tuple[str, str]], main_kind: str) -> str:
    # A column of teams also names the teams that the line describes, which goes without saying.
    telling = fed[:1] + [it for it in fed[1:] if it[1] != "name"]
    labels = [*dict.fromkeys(_label(*it) for it in telling)]
    if fed and (kind := fed[0][0]) != main_kind:
        labels[0] = f"{_(KINDS[kind].title)}: {labels[0]}"
    return comma_list(labels)


def _label(kind: str, name: str) -> str:
    return _(KINDS[kind].field(name).label)


def _shown(filled: Iterable[int], wanted: Iterable[int], first: int, most: int) -> list[int]:
    """The first filled lines with any short gaps between them, and then the `wanted` ones."""
    leading = sorted(filled)[:first]
    near = {line - gap for line in leading for gap in range(3) if line >= gap}
    last = max(filled, default=0)
    return sorted([*dict.fromkeys([*near, *(it for it in wanted if it <= last)])][:most])

"""What the cells around a table say about it: its title, and the labels of a form."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

from fnexx.common.cells import Area, Place
from fnexx.importing.cells.cells import Cell, Sheet
from fnexx.importing.recognisers.layout.headers import Glossary
from fnexx.importing.recognisers.layout.odd_lines import labelled_lines, second_lines, without
from fnexx.importing.recognisers.layout.tables import find_tables
from fnexx.importing.table import Heading, Located, Table
from fnexx.importing.vocabulary import term_of, topic_of, undecorated, word_of

_TEAM_FIELDS = ("chassis", "engine", "tyre_maker", "colour")
_LABELS = ("team", *_TEAM_FIELDS, "round", "circuit")
_ABOUT_A_TEAM = {*_TEAM_FIELDS, "team_detail", "nationality", "country"}
_LABEL_AND_VALUE = re.compile(r"([^:：]+)[:：](.+)")
_NO_TEAM_NAME = re.compile(
    r"(sheet|シート|tabelle|feuille?|hoja)?[\s\d()-]*|.*(\d{4}|season|シーズン|reserve|リザーブ|控え).*",
    re.IGNORECASE,
)
_VALUE_REACH = 3
_LINES_OF_LABELS = 6


class Label(NamedTuple):
    """Team | Kestrel in two cells, or "Team: Kestrel" in one."""

    word: str
    place: Place
    value: Located


class Surroundings:
    """A sheet's tables, and all that stands between them."""

    def __init__(self, sheet: Sheet, glossary: Glossary, kind: str, known: list[Label]) -> None:
        self.labelled_lines = labelled_lines(sheet)
        self.sheet = without(sheet, [at for line in self.labelled_lines for at in line.hidden])
        seconds = second_lines(self.sheet, glossary)
        self.sheet = without(self.sheet, [at for lines in seconds for at in lines.hidden])
        self.tables = find_tables(self.sheet, glossary, kind)
        for lines, table in product(seconds, self.tables):
            lines.add_to(table, glossary)
        for table in self.tables:
            _free_labels(table)
            if _ABOUT_A_TEAM.intersection(map(word_of, _second_column(table))):
                del table.body[1:]
        for table in self.tables[:-1]:
            _cut_at_labels(table)
        self.holds_records = bool(self.tables or self.labelled_lines)
        cars = [table for table in self.tables if len(self.tables) > 1 and _is_one_car(table)]
        self.tables = [table for table in self.tables if table not in cars]
        self._known = known + [label for table in cars for label in _as_labels(table)]
        self.find_labels()

    def find_labels(self) -> None:
        self.outside = _cells_outside(self.sheet, self.tables) if self.holds_records else {}
        self.labels = [*self._known, *self._labels()]

    def titles(self, table: Table) -> list[str]:
        """Nearest first, ending with the sheet's name."""
        return [*table.titles(), self.sheet.name]

    def topic(self, table: Table) -> str:
        return next(filter(None, map(topic_of, self.titles(table))), "")

    def table_before(self, table: Table) -> Table | None:
        """The nearest above it or, failing that, to its left."""
        area = table.area
        earlier = [other for other in self.tables if other.area < area]
        above = [t for t in earlier if t.area.left <= area.right and area.left <= t.area.right]
        return (above or earlier)[-1] if earlier else None

    def label(self, word: str, table: Table) -> Located | None:
        """The value of the nearest such label that does not come after the table."""
        return self._nearest(word, table.area)

    def team_at(self, place: Place) -> Located | None:
        """The team whose form this cell is on."""
        return self._nearest("team", Area(place.row, place.column, place.row, place.column))

    def _nearest(self, word: str, area: Area) -> Located | None:
        mine = [label for label in self.labels if label.word == word]
        before = [x for x in mine if x.place.row <= area.top and x.place.column <= area.right]
        if not (found := before or (mine if len(mine) == 1 else [])):
            return None
        return max(found, key=lambda label: label.place).value

    def forms(self) -> list[dict[str, Located]]:
        """The fields of each team that has a label, from the labels that follow it."""
        forms: dict[Located, dict[str, Located]] = {}
        for label in self.labels:
            if label.word in _TEAM_FIELDS and (team := self.team_at(label.place)):
                forms.setdefault(team, {"name": team}).setdefault(label.word, label.value)
        return list(forms.values())

    def _places(self, row: int) -> Iterator[Place]:
        return (Place(self.sheet.name, row, column) for column in self.outside[row])

    def note_form(self, table: Table, names: list[Located], word: str) -> None:
        """A table of one team, part or round is a piece of a form, and counts as a label."""
        if len(named := {name for name in names if name.raw is not None}) == 1:
            self.labels.append(Label(word, table.place(), *named))

    def _labels(self) -> Iterator[Label]:
        for place in chain.from_iterable(map(self._places, self.outside)):
            cells = self.sheet.rows[place.row]
            text = cells[place.column]
            if both := _label_in(text):
                yield Label(both[0], place, Located(both[1], place))
            elif word_of(text) in _LABELS:
                near = range(place.column + 1, place.column + 1 + _VALUE_REACH)
                at = next((place._replace(column=c) for c in near if c in cells), None)
                if at and at.column in self.outside[at.row] and not term_of(cells[at.column]):
                    yield Label(word_of(text), place, Located(cells[at.column], at))


def free_repeated_labels(pages: list[Surroundings]) -> None:
    """A column that is the same on the forms of different teams holds labels, known or not."""
    forms = defaultdict(list)
    for page in pages:
        for table in page.tables:
            if column := _second_column(table):
                forms[column].append((page, table))
    for alike in forms.values():
        if len({next(iter(t.cells(t.body[0]).values())) for _page, t in alike}) == len(alike) > 1:
            for _page, table in alike:
                del table.body[1:]
            for page in {page for page, _table in alike}:
                page.find_labels()


def take_teams_from_titles(pages: list[Surroundings]) -> None:
    """Several tables of drivers that name no team, each under a title of its own, are teams."""
    teamless = [
        (page, table)
        for page in pages
        if not any(label.word == "team" for label in page.labels)
        and not any("team" in table.words for table in page.tables)
        for table in page.tables
        if {"driver", "high"} <= table.words
    ]
    headed = [next(iter(table.titles()), "") for _page, table in teamless]
    for titles in (headed, [page.sheet.name for page, _table in teamless]):
        unfit = any(topic_of(title) or _NO_TEAM_NAME.fullmatch(title) for title in titles)
        if len(set(titles)) == len(titles) > 1 and not unfit:
            for (page, table), title in zip(teamless, titles, strict=True):
                name = Located(undecorated(title), table.place())
                page.labels.append(Label("team", table.place(), name))
            return


def _cells_outside(sheet: Sheet, tables: list[Table]) -> dict[int, list[int]]:
    """The columns of the cells that are in no table, by row, in reading order."""
    spans: dict[int, list[range]] = {}
    for table in tables:
        area = table.area
        upright = [table.row, *table.body]
        for row in range(area.top, area.bottom + 1) if table.view.sideways else upright:
            spans.setdefault(row, []).append(range(area.left, area.right + 1))
    outside = {}
    for row in sorted(sheet.rows):
        if columns := set(sheet.rows[row]).difference(*spans.get(row, ())):
            outside[row] = sorted(columns)
    return outside


def _free_labels(table: Table) -> None:
    """At either end of a sideways header, "Team: Kestrel" is a label, and a title no heading."""
    while (
        table.view.sideways and not table.headings[0].word and not table.sample(table.headings[0])
    ):
        del table.headings[0]
    for end in (0, -1) if table.view.sideways else ():
        while len(table.headings) > 1 and _is_label(table.headings[end]):
            del table.headings[end]


def _second_column(table: Table) -> tuple[Cell, ...]:
    """Of teams laid sideways. On a form it holds more labels: Team | Kestrel | Engine | Voltra."""
    is_form = table.view.sideways and table.words - _ABOUT_A_TEAM == {"team"}
    return tuple(table.cells(table.body[1]).values()) if is_form and table.body[1:] else ()


def _is_one_car(table: Table) -> bool:
    """A block of a form that gives a team's parts, apart from the team's name."""
    if table.words - _ABOUT_A_TEAM or not table.words.intersection(_TEAM_FIELDS):
        return False
    lines = [row for row in table.body if not all(map(term_of, table.cells(row).values()))]
    return len(lines) == 1 and lines == table.body[:1]


def _as_labels(table: Table) -> Iterator[Label]:
    for heading in table.headings:
        value = table.view.shown(table.body[0], heading.column)
        if heading.word in _TEAM_FIELDS and value.raw is not None:
            yield Label(heading.word, table.place(heading), value)


def _is_label(heading: Heading) -> bool:
    return not heading.word and _label_in(heading.text) is not None


def _label_in(cell: Cell) -> tuple[str, str] | None:
    """The word and the value of a cell that holds both."""
    both = _LABEL_AND_VALUE.fullmatch(cell.strip()) if isinstance(cell, str) else None
    return (word_of(both[1]), both[2].strip()) if both and word_of(both[1]) in _LABELS else None


def _cut_at_labels(table: Table) -> None:
    """End an upright table where the next form on its sheet begins: "Team: Mistral"."""
    for row in table.body[-_LINES_OF_LABELS:]:
        cells = list(table.cells(row).values())
        text = cells[0] if len(cells) <= 2 and isinstance(cells[0], str) else ""
        both = _label_in(text)
        is_label = (both[0] if both else word_of(text)) in ("team", "round") and (both or cells[1:])
        if is_label and not table.view.sideways:
            del table.body[table.body.index(row) :]
            return

"""Tables of house rules: points by position, the trouble table, and our own sheet of keys."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from fnexx.common.cells import as_text
from fnexx.common.i18n import LANGUAGES, translate
from fnexx.exporting.workbooks.roster_workbook import RULE_HEADERS, TROUBLE_HEADERS
from fnexx.importing.cells.cells import Sheet
from fnexx.importing.mapping import POINTS, RULES, TROUBLE, Part, Source, TableMapping, fixed
from fnexx.importing.recognisers.plans.plan import outline
from fnexx.importing.table import Heading, Located, Table, View
from fnexx.importing.vocabulary import names_sprint, word_of
from fnexx.league.roster.fields import RESULTS
from fnexx.league.roster.usage import consecutive
from fnexx.league.roster.values import value_in, word_key

_OURS = dict(
    zip(
        [f.name for f in (*TROUBLE.fields, *RULES.fields)],
        [*TROUBLE_HEADERS.values(), *RULE_HEADERS],
        strict=False,
    )
)
_THEIRS = {
    "dice": "roll 2d 2d6 出目 ダイス目 サイコロ",
    "name": "name event 内容 トラブル内容 名称",
    "effect": "result 効果 結果",
}
_FIELDS = {word_key(word): name for name, words in _THEIRS.items() for word in words.split()} | {
    word_key(translate(header, language)): name
    for name, header in _OURS.items()
    for language in LANGUAGES
}
_LONGEST = 1_000


def rule_tables(sheet: Sheet, is_ours: bool) -> Iterator[TableMapping]:
    for view in (View(sheet), View(sheet, sideways=True)) if len(sheet.rows) < _LONGEST else ():
        for row in view.filled:
            for run in consecutive(sorted(view.rows[row]), int):
                table = Table(view, row, [Heading(at, as_text(view.at(row, at))) for at in run])
                if parts := _points(table) or _keyed(table, is_ours):
                    below = range(row + 1, row + _LONGEST)
                    table.body = list((filter if is_ours else takewhile)(table.cells, below))
                    yield replace(outline(table), parts=parts, literal=is_ours)


def _points(table: Table) -> list[Part]:
    """Positions from 1 and their points, and nobody's name."""
    first, *others = table.headings
    words = [word_of(heading.text) or "sprint" * names_sprint(heading.text) for heading in others]
    if word_of(first.text) != "position" or not words or {*words} - {"points", "sprint", "race"}:
        return []
    winner = table.cells(table.row + 1)
    if value_in(RESULTS.field("position"), winner.get(first.column)) != 1 or len(
        table.view.rows[table.row]
    ) > 2 * len(table.headings):
        return []
    if not all(as_text(cell)[0].isdigit() for at, cell in winner.items() if at != first.column):
        return []
    parts = []
    for heading in others:
        sources = {"position": Source(first.column), "points": Source(heading.column)}
        if any(map(names_sprint, [heading.text, *(table.titles()[:1] or [table.view.sheet.name])])):
            sources["session"] = fixed(Located("sprint", table.place(heading)))
        parts.append(Part(POINTS, sources))
    return parts


def _keyed(table: Table, is_ours: bool) -> list[Part]:
    sources = {_FIELDS.get(word_key(h.text), ""): Source(h.column) for h in table.headings}
    kind = RULES if is_ours and {"key", "setting"} <= sources.keys() else TROUBLE
    if kind is TROUBLE:
        roll = (
            table.view.at(table.row + 1, sources["dice"].column or 0) if "dice" in sources else 0.0
        )
        # One die, or the sum of two, is some other table's.
        if (
            not sources.keys() & {"name", "effect"}
            or isinstance(roll, float)
            or len(as_text(roll)) < 3
        ):
            return []
    return [Part(kind, {f.name: sources[f.name] for f in kind.fields if f.name in sources})]

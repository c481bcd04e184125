"""Tables of house rules: points by position, the trouble table, and our own sheet of keys."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from fnexx.common.cells import as_text
from fnexx.common.i18n import LANGUAGES, _, translate
from fnexx.exporting.workbooks.stamp import RULE_HEADERS, TROUBLE_HEADERS
from fnexx.importing.cells.cells import Cell
from fnexx.importing.mapping import POINTS, RULES, TROUBLE, Part, Source, TableMapping, fixed
from fnexx.importing.recognisers.plans.plan import outline
from fnexx.importing.records.house_rules import dice_in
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
    "dice": "roll dice 2d 2d6 出目 ダイス ダイス目 サイコロ",
    "name": "name event trouble problem 内容 トラブル トラブル内容 名称",
    "effect": "result 効果 結果",
}
_FIELDS = {word_key(word): name for name, words in _THEIRS.items() for word in words.split()} | {
    word_key(translate(header, language)): name
    for name, header in _OURS.items()
    for language in LANGUAGES
}
_POINTS_TITLE = re.compile(r"(?i)points|scoring|ポイント|得点|配点")
_REMARKS = re.compile(r"(?i)notes?|remarks?|comments?|備考|メモ")


def rule_tables(view: View, is_ours: bool) -> Iterator[TableMapping]:
    for row in view.filled:
        for run in consecutive(sorted(view.rows[row]), int):
            table = Table(view, row, [Heading(at, as_text(view.at(row, at))) for at in run])
            table = _under_a_title(view, row, run[-2:]) or table
            below = range(table.row + 1, view.filled[-1] + 1)
            if parts := _points(table) or _keyed(table, is_ours):
                table.body = list((filter if is_ours else takewhile)(table.cells, below))
                mapping = replace(outline(table), parts=parts, literal=is_ours)
                if parts[0].kind is POINTS and not is_ours:
                    others = (it for it in table.body if not _place(view.at(it, table.left)))
                    mapping.skip = dict.fromkeys(others, _("not a position"))
                    mapping.doubtful_lines = {*mapping.skip}
                yield mapping


def _place(cell: Cell | None) -> object:
    return value_in(RESULTS.field("position"), cell)


def _under_a_title(view: View, row: int, columns: list[int]) -> Table | None:
    """Positions and points need no header where a title says what they are."""
    if not len(columns) == len(view.rows.get(row + 1, ())) == 2:
        return None
    headings = [Heading(columns[0], "", "position"), Heading(columns[1], "", "points")]
    first = Table(view, row, headings)
    places = [_place(view.at(line, first.left)) for line in (row, row + 1)]
    if places != [1, 2] or len(first.cells(row - 1)) > 1:
        return None
    is_titled = _POINTS_TITLE.search(" ".join([*first.titles()[:1], view.sheet.name]))
    return Table(view, row - 1, headings) if is_titled else None


def _points(table: Table) -> list[Part]:
    """Positions from 1 and their points, and nobody's name."""
    first, *others = table.headings
    if (first.word or word_of(first.text)) != "position":
        return []
    others = [heading for heading in others if not _REMARKS.fullmatch(heading.text)]
    words = {h.word or ("sprint" if names_sprint(h.text) else word_of(h.text)) for h in others}
    winner = table.cells(table.row + 1)
    is_alone = len(table.view.rows.get(table.row, ())) <= 2 * len(table.headings)
    are_scores = all(as_text(winner.get(h.column, 0.0))[0].isdigit() for h in others)
    is_table = words and words <= {"points", "sprint", "race"} and is_alone and are_scores
    if not is_table or _place(winner.get(first.column)) != 1:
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
        if "dice" not in sources or not sources.keys() & {"name", "effect"}:
            return []
        rolls = [table.view.at(table.row + step, sources["dice"].columns[0]) for step in (1, 2)]
        # One die, or the sum of two, is some other table's.
        if not any(dice_in(roll) and as_text(roll) not in ("11", "12") for roll in rolls):
            return []
    return [Part(kind, {f.name: sources[f.name] for f in kind.fields if f.name in sources})]

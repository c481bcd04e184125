"""Plans for tyres: a line for each tyre, or a grid of makers and compounds."""

import re
from dataclasses import replace
from functools import partial

from fnexx.common.cells import as_text
from fnexx.common.i18n import _
from fnexx.common.names import exact_key
from fnexx.importing.recognisers.layout.headers import Heading
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import (
    Part,
    TablePlan,
    Unclear,
    changed,
    filled,
    fixed,
    no_column,
)
from fnexx.importing.recognisers.vocabulary import (
    COMPOUNDS,
    KIND_OF,
    TYRE_FIGURES,
    is_compound,
    word_of,
)
from fnexx.league.roster import fields
from fnexx.league.roster.values import is_blank

_COMPOUND_AND_FIGURE = re.compile(r"(?i)(.+?)[\s・の]*(grip|life|fade|グリップ値?|ライフ|タレ)")
_FIGURES = re.compile(r"-?\d+/\d+(?:/\d+)?")
_MAKER_AND_COMPOUND = re.compile(r"(.+?)[\s・･/(（-]+([^\s・･/(（)）-]+)[)）]?")


def tyre_plan(table: FoundTable, around: Surroundings) -> TablePlan:
    key = table.first("maker", "tyre_maker", "name", "compound")
    if key is None:
        raise no_column("maker", _("Tyre makers").lower())
    plan = TablePlan(key)
    if _has_compounds_across(table):
        _compounds_across(table, plan, around)
    elif _lists_compounds(table, key):
        _makers_across(table, plan, around)
    else:
        _one_a_line(table, plan)
    return plan


def _has_compounds_across(table: FoundTable) -> bool:
    return any(
        h.word in COMPOUNDS or h.group in COMPOUNDS or is_compound(h.text) or is_compound(h.above)
        for h in table.headings
    )


def _lists_compounds(table: FoundTable, key: Heading) -> bool:
    cells = [as_text(cell) for cell in table.sample(key)]
    if key.word == "compound" and not any(is_compound(_halves(cell)[1]) for cell in cells):
        return bool(cells)
    return any(map(is_compound, cells))


def _one_a_line(table: FoundTable, plan: TablePlan) -> None:
    part = plan.add(fields.TYRES)
    others = (table.first(word) for word in ("compound", "type", "tyre_maker", "name"))
    if compound := next((h for h in others if h and h is not plan.key), None):
        plan.feed(part, "maker", plan.key)
        plan.feed(part, "compound", compound)
        plan.grouping.append(plan.key)
        plan.key = compound
    elif table.body and not any(
        is_compound(_halves(as_text(it))[1]) for it in table.sample(plan.key)
    ):
        raise no_column("compound", _("Tyres").lower())
    else:
        # As the game's author writes them: ヨコスカ・SOFT.
        plan.feed(part, "maker", plan.key, changed(plan.key, lambda text: _halves(text)[0]))
        part.sources["compound"] = changed(plan.key, lambda text: _halves(text)[1])
    _feed_figures(plan, part, table.headings)


def _halves(text: str) -> tuple[str, str]:
    found = _MAKER_AND_COMPOUND.fullmatch(text.strip())
    return (found[1], found[2]) if found else (text, "")


def _compounds_across(table: FoundTable, plan: TablePlan, around: Surroundings) -> None:
    columns: dict[str, list[Heading]] = {}
    for heading in table.headings:
        if heading is not plan.key and (compound := _compound_over(table, heading)):
            columns.setdefault(compound, []).append(heading)
    for compound, headings in columns.items():
        part = plan.add(fields.TYRES)
        plan.feed(part, "maker", plan.key)
        part.sources["compound"] = fixed(Located(compound, table.place(headings[0])))
        _feed_figures(plan, part, [replace(it, word=_figure_in(it)) for it in headings])
        if whole := next((it for it in headings if _is_whole(it)), None):
            _feed_cell(table, plan, part, whole, around)
        elif compound not in COMPOUNDS:  # which not every maker need have
            part.applies = filled(headings[0])


def _compound_over(table: FoundTable, heading: Heading) -> str:
    """The compound whose figure, or figures, a column holds."""
    if heading.word in TYRE_FIGURES and heading.above and word_of(heading.above) not in COMPOUNDS:
        return heading.above if word_of(heading.above) not in KIND_OF else ""
    if usual := next((it for it in (heading.group, heading.word) if it in COMPOUNDS), ""):
        return usual
    if found := _COMPOUND_AND_FIGURE.fullmatch(heading.text):
        return found[1]
    cells = [as_text(raw) for raw in table.sample(heading) if not is_blank(raw)]
    holds_figures = cells and all(_FIGURES.fullmatch(exact_key(cell)) for cell in cells)
    return heading.text if holds_figures or is_compound(heading.text) else ""


def _figure_in(heading: Heading) -> str:
    found = _COMPOUND_AND_FIGURE.fullmatch(heading.text)
    return word_of(found[2]) if found and not heading.mapped else heading.word


def _is_whole(heading: Heading) -> bool:
    """Whether the column is the compound's only one."""
    return _figure_in(heading) not in (*TYRE_FIGURES, "weather") and not heading.group


def _makers_across(table: FoundTable, plan: TablePlan, around: Surroundings) -> None:
    """The lines are compounds, and each maker stands over its own figures."""
    figures = [heading for heading in table.headings if heading.word in TYRE_FIGURES]
    makers = dict.fromkeys(heading.above for heading in figures)
    label = around.label("tyre_maker", table)
    if not label and (len(makers) < 2 or "" in makers):
        raise no_column("maker", _("Tyre makers").lower())
    for maker in makers:
        headings = [heading for heading in figures if heading.above == maker]
        part = plan.add(fields.TYRES)
        plan.feed(part, "compound", plan.key)
        named = label if label and len(makers) < 2 else Located(maker, table.place(headings[0]))
        part.sources["maker"] = fixed(named)
        _feed_figures(plan, part, [*headings, *filter(None, [table.first("weather")])])
        if len(makers) > 1:  # not every maker need have every compound
            part.applies = filled(headings[0])


def _feed_figures(plan: TablePlan, part: Part, headings: list[Heading]) -> None:
    for figure in (*TYRE_FIGURES, "weather"):
        found = [heading for heading in headings if heading.word == figure]
        plan.clashes += [(found[0], other) for other in found[1:]]
        if found:
            plan.feed(part, figure, found[0])


def _feed_cell(
    table: FoundTable, plan: TablePlan, part: Part, cell: Heading, around: Surroundings
) -> None:
    """A compound's one column: grip / life / fade, or the single figure that its title names."""
    part.applies = filled(cell)
    texts = [as_text(raw) for raw in table.sample(cell) if not is_blank(raw)]
    if not texts or any(re.search("[/／]", text) for text in texts):
        for index, figure in enumerate(TYRE_FIGURES):
            part.sources[figure] = changed(cell, partial(_figure, index))
        plan.fields[cell.column] = fields.TYRES.field("maker")
        return
    named = (word_of(title) for title in (cell.above, *around.titles(table)))
    if not (figure := next((word for word in named if word in TYRE_FIGURES), "")):
        raise Unclear(_("its numbers could be grip or life. Write which above the table"))
    plan.feed(part, figure, cell)


def _figure(index: int, text: str) -> str | None:
    figures = re.split("[/／]", text, maxsplit=len(TYRE_FIGURES) - 1)
    return figures[index] if index < len(figures) else None

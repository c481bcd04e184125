"""Plans for tyres: a line for each tyre, or a grid of makers and compounds."""

import re
from dataclasses import replace

from fnexx.common.cells import as_text
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _
from fnexx.importing.mapping import Source, fixed
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.plan import Plan, Unclear, column, no_column
from fnexx.importing.records.readings import halves
from fnexx.importing.table import Heading, Located, Table
from fnexx.importing.vocabulary import (
    COMPOUNDS,
    KIND_OF,
    TYRE_FIGURES,
    folded,
    is_compound,
    word_of,
)
from fnexx.league.roster.fields import TYRES
from fnexx.league.roster.values import is_blank

_COMPOUND_AND_FIGURE = re.compile(r"(?i)(.+?)[\s・の]*(grip|life|fade|グリップ値?|ライフ|タレ)")
_FIGURES = re.compile(r"-?\d+ ?/ ?\d+(?: ?/ ?\d+)?")


def tyre_plan(table: Table, around: Surroundings) -> Plan:
    if not (key := table.first("maker", "tyre_maker", "name", "compound")):
        raise no_column("maker", _("Tyre makers").lower())
    plan, cells = Plan(table, key), [as_text(cell) for cell in table.sample(key)]
    are_whole = any(is_compound(halves(cell)[1]) for cell in cells)
    others = (table.first(word) for word in ("compound", "type", "tyre_maker", "name"))
    compound = next((heading for heading in others if heading and heading is not key), None)
    figures = table.headings
    if not table.is_told and any(map(_is_of_a_compound, table.headings)):
        _compounds_across(plan, around)
    elif cells and ((key.word == "compound" and not are_whole) or any(map(is_compound, cells))):
        _makers_across(plan, around)
    elif compound:
        plan.add(TYRES, maker=column(key), compound=column(compound), **_figures(plan, figures))
        plan.mapping.fill_down.append(key.column)
        plan.key = compound
    elif are_whole or not table.body:
        named = {name: column(key, name) for name in ("maker", "compound")}
        plan.add(TYRES, True, None, **named, **_figures(plan, figures))
        around.note_form(table, [Located(halves(c)[0], table.place()) for c in cells], "tyre_maker")
    else:
        raise no_column("compound", _("Tyres").lower())
    return plan


def _is_of_a_compound(it: Heading) -> bool:
    return bool({it.word, it.group} & {*COMPOUNDS}) or is_compound(it.text) or is_compound(it.above)


def _compounds_across(plan: Plan, around: Surroundings) -> None:
    columns: dict[str, list[Heading]] = {}
    for heading in plan.table.headings:
        if heading is not plan.key and (compound := _compound_over(plan.table, heading)):
            found = None if heading.mapped else _COMPOUND_AND_FIGURE.fullmatch(heading.text)
            word = word_of(found[2]) if found else heading.word
            columns.setdefault(compound, []).append(replace(heading, word=word))
    for compound, headings in columns.items():
        only = (it for it in headings if it.word not in (*TYRE_FIGURES, "weather") and not it.group)
        whole = next(only, None)
        sources = _figures(plan, headings) | (
            _from_one_column(plan, whole, around) if whole else {}
        )
        # Not every maker need have a compound beyond the usual ones.
        when = whole or (None if compound in COMPOUNDS else headings[0])
        plan.add(
            TYRES,
            True,
            when,
            maker=column(plan.key),
            compound=plan.fixed(compound, headings[0]),
            **sources,
        )


def _compound_over(table: Table, heading: Heading) -> str:
    """The compound whose figure, or figures, a column holds."""
    if heading.word in TYRE_FIGURES and heading.above and word_of(heading.above) not in COMPOUNDS:
        return heading.above if word_of(heading.above) not in KIND_OF else ""
    if usual := next((it for it in (heading.group, heading.word) if it in COMPOUNDS), ""):
        return usual
    if found := _COMPOUND_AND_FIGURE.fullmatch(heading.text):
        return found[1]
    cells = [as_text(raw) for raw in table.sample(heading) if not is_blank(raw)]
    holds_figures = cells and all(_FIGURES.fullmatch(folded(cell)) for cell in cells)
    return heading.text if holds_figures or is_compound(heading.text) else ""


def _makers_across(plan: Plan, around: Surroundings) -> None:
    """The lines are compounds, and each maker stands over its own figures."""
    figures = plan.table.every(*TYRE_FIGURES)
    makers = dict.fromkeys(heading.above for heading in figures)
    label = around.label("tyre_maker", plan.table)
    if not makers or (not label and (len(makers) < 2 or "" in makers)):
        raise no_column("maker", _("Tyre makers").lower())
    for maker in makers:
        headings = [heading for heading in figures if heading.above == maker]
        named = fixed(label) if label and len(makers) < 2 else plan.fixed(maker, headings[0])
        sources = _figures(plan, headings + plan.table.every("weather"))
        when = headings[0] if len(makers) > 1 else None  # not every maker has every compound
        plan.add(TYRES, True, when, maker=named, compound=column(plan.key), **sources)


def _figures(plan: Plan, headings: list[Heading]) -> dict[str, Source]:
    found = (plan.pick([h for h in headings if h.word == it]) for it in (*TYRE_FIGURES, "weather"))
    return {heading.word: column(heading) for heading in found if heading}


def _from_one_column(plan: Plan, heading: Heading, around: Surroundings) -> dict[str, Source]:
    """Grip / life / fade, or the single figure that its title names."""
    texts = [as_text(raw) for raw in plan.table.sample(heading) if not is_blank(raw)]
    if not texts or any(re.search("[/／]", text) for text in texts):
        return {figure: column(heading, figure) for figure in TYRE_FIGURES}
    named = (word_of(title) for title in (heading.above, *around.titles(plan.table)))
    if not (figure := next((word for word in named if word in TYRE_FIGURES), "")):
        cause = _("its numbers could be grip or life. Write which above the table.")
        raise Unclear(cause, Remedy("edit-mapping"))
    return {figure: column(heading)}

"""A mapping for each table of a file, from all of the recognisers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from fnexx.common.cells import Place, as_shown
from fnexx.common.errors import NotFound, Refusal
from fnexx.common.i18n import _, comma_list
from fnexx.importing.cells.cells import Sheet
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import Part, TableMapping, fixed
from fnexx.importing.recognisers.asides import leave_out_asides
from fnexx.importing.recognisers.house_rules import rule_tables
from fnexx.importing.recognisers.layout.headers import Glossary
from fnexx.importing.recognisers.layout.odd_lines import without
from fnexx.importing.recognisers.layout.surroundings import (
    Label,
    Surroundings,
    free_repeated_labels,
    take_teams_from_titles,
)
from fnexx.importing.recognisers.plans.choosing import keep_one_season, plan_for
from fnexx.importing.recognisers.plans.plan import Unclear, outline
from fnexx.importing.recognisers.plans.results import find_sprints
from fnexx.importing.recognisers.tyre_blocks import tyre_blocks
from fnexx.importing.records.account import first_headings
from fnexx.importing.table import Located, Table, View
from fnexx.importing.vocabulary import KIND_OF, names_sprint, word_of
from fnexx.league.roster.fields import DRIVERS, ROSTER_KINDS, TEAMS, TYRES, Kind

_LONGEST = 1_000
"""Of a sheet that is searched for small tables."""
_FORM_PIECES = {"teams": "team", "chassis": "chassis", "engines": "engine", "calendar": "round"}


def propose(sheets: list[Sheet], clues: Clues, is_ours: bool) -> list[TableMapping]:
    glossary, mappings, pages = Glossary(clues.mapping), [], []
    for sheet in sheets:
        views = (View(sheet), View(sheet, sideways=True)) if len(sheet.rows) < _LONGEST else ()
        found = (it for view in views for it in (*rule_tables(view, is_ours), *tyre_blocks(view)))
        mappings += (small := [it for it in found if not _is_overruled(it, glossary, clues)])
        pages.append(_beside(small, sheet, glossary, clues))
    if unused := glossary.unused():
        seen = [Refusal(first_headings(sheet), cell=Place(sheet.name)) for sheet in sheets]
        message = _('The mapped header "{header}" is not in the file, which has:')
        raise NotFound(message.format(header=unused[0]), field="columns", problems=seen)
    free_repeated_labels(pages)
    take_teams_from_titles(pages)
    # A file's name speaks for its tables only if none of them speaks of a sprint itself.
    titles = [title for page in pages for table in page.tables for title in page.titles(table)]
    file_name = "" if any(map(names_sprint, titles)) else clues.file_name
    clues = replace(clues, file_name=file_name, sheet_count=sum(bool(p.tables) for p in pages))
    # A given kind overrules a lone table, but among several it settles only those that are unclear.
    shapes = {(page.sheet.name, *sorted(table.words)) for page in pages for table in page.tables}
    for sheet, around in zip(sheets, pages, strict=True):
        # A form's team must be known before its drivers are, wherever it stands.
        for table in sorted(around.tables, key=lambda table: "driver" in table.words):
            mapping = _mapping_of(table, around, clues, len(shapes) > 1 and not table.is_told)
            if not mapping.sideways:  # lines that were hidden from the search are not this table's
                lines = sheet.rows.keys() - {*table.body}
                mapping.joined |= {row for row in lines if row in mapping.lines}
            mappings.append(mapping)
        mappings += _forms(around)
    return mappings


def _beside(
    known: list[TableMapping], sheet: Sheet, glossary: Glossary, clues: Clues
) -> Surroundings:
    """The rest of a sheet. The maker of a block of tyres supplies the team whose form it is."""
    hidden, labels = [cell for mapping in known for cell in _cells_of(mapping, sheet)], []
    for part in (part for mapping in known for part in mapping.parts if part.kind is TYRES):
        maker = part.sources["maker"].values[0]
        labels.append(Label("tyre_maker", maker.place, maker))
        _sheet, row, column = maker.place
        is_labelled = word_of(sheet.rows[row].get(column - 1)) in ("tyre_maker", "maker")
        hidden += [(row, column), (row, column - is_labelled)]
    return Surroundings(without(sheet, hidden), glossary, clues.kind, labels)


def _is_overruled(mapping: TableMapping, glossary: Glossary, clues: Clues) -> bool:
    is_told = clues.kind and glossary.names_letters
    return bool(is_told) or any(glossary.mapped(heading.text) for heading in mapping.headings)


def _cells_of(mapping: TableMapping, sheet: Sheet) -> Iterator[tuple[int, int]]:
    view = View(sheet, mapping.sideways)
    for line in view.between((mapping.header or mapping.lines).start, mapping.lines.stop - 1):
        yield from (view.place(line, at)[1:] for at in view.rows[line] if at in mapping.columns)


def _mapping_of(
    table: Table, around: Surroundings, clues: Clues, is_one_of_many: bool
) -> TableMapping:
    plan = None
    with suppress(Unclear):
        plan = (
            plan_for(table, around, replace(clues, kind=""))
            if clues.kind and is_one_of_many
            else None
        )
    try:
        if not plan or plan.main.kind.name == "standings":
            plan = plan_for(table, around, clues)
        keep_one_season(plan, clues.season)
    except Unclear as reason:
        return replace(outline(table), unclear=reason)
    if plan.mapping.literal:
        plan.mapping.skip, plan.mapping.fill_down = {}, []
    else:
        leave_out_asides(plan)
    if table.is_told and (texts := [as_shown(h.text) for h in table.headings if h.text]):
        note = _("the line {headings} is taken as its header")
        plan.mapping.notes.append(note.format(headings=comma_list(texts)))
    find_sprints(plan, [*around.titles(table), clues.file_name])
    subject = next((part.kind.name for part in plan.mapping.parts if part.listed), "")
    if word := _FORM_PIECES.get(subject):
        rows = set(table.body) - plan.mapping.skip.keys() - plan.mapping.joined
        around.note_form(table, [table.view.shown(row, plan.key.column) for row in rows], word)
    return plan.mapping


def _forms(around: Surroundings) -> Iterator[TableMapping]:
    """The records that a team's form gives outside any table."""

    def mapping(kind: Kind, values: dict[str, Located], at: Place) -> TableMapping:
        # Several teams may describe the engine that they share, but a driver is listed once.
        part = Part(kind, {name: fixed(it) for name, it in values.items()}, kind is DRIVERS)
        cell = range(at.row, at.row + 1), range(at.column, at.column + 1)
        return TableMapping(at.sheet, *cell, parts=[part])

    for word, place, values, _hidden in around.labelled_lines:
        team = around.team_at(place) if word == "driver" else None
        yield mapping(
            ROSTER_KINDS[KIND_OF[word]], values | {"team": team} if team else values, place
        )
    for form in around.forms():
        cells = (value.place for value in form.values())
        yield mapping(
            TEAMS, form, next(at for at in cells if at.column in around.sheet.rows.get(at.row, ()))
        )

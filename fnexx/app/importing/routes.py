"""The import page's routes. Nothing is written until the last of them."""

from dataclasses import replace
from typing import cast

from flask import Blueprint, abort, current_app, request

from fnexx.app.addresses import season_address
from fnexx.app.forms import Reply, done
from fnexx.app.importing.drafts import Draft, Drafts
from fnexx.app.importing.sheet_grid import SheetGrid
from fnexx.app.transfers import on_disk, uploaded
from fnexx.app.workspace import frame, render, workspace
from fnexx.common import i18n, limits
from fnexx.common.cells import address, column_letters
from fnexx.common.i18n import _
from fnexx.importing import corrections
from fnexx.importing.cells.cells import Sheet
from fnexx.importing.clues import KINDS, Clues
from fnexx.importing.mapping import KINDS as RECORD_KINDS
from fnexx.importing.mapping_file import Data
from fnexx.importing.reader import Proposal, import_file
from fnexx.league.imports.batch import folded
from fnexx.views.imports import change_sections

routes = Blueprint("import", __name__, url_prefix="/seasons/<int:season_id>/import")
routes.record_once(lambda setup: setup.app.extensions.update(import_drafts=Drafts()))


@routes.get("")
def page(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        return render("import/choose", season=season)


@routes.post("")
def upload(season_id: int) -> Reply:
    name, content = uploaded("file", limits.FILE_BYTES)
    with workspace().reading(season_id) as season:
        # A season that waits for its drivers is to be the file's, not the sample's with additions.
        draft = Draft(name, content, replace=not season.drivers)
    return _turn_to(season_id, draft)


@routes.get("/<ticket>")
def preview(season_id: int, ticket: str) -> str:
    draft, proposal = _drafts()[ticket], _proposal(season_id, ticket)
    tables, sheet = _tables(draft, proposal), _sheet(proposal)
    outcome, refusal = proposal.outcome, proposal.refusal
    warnings = [*outcome.upsets, *outcome.warnings] if outcome else []
    remedies = {it.remedy.action for it in (*warnings, refusal) if it and it.remedy}
    with workspace().reading(season_id) as season:
        return render(
            "import/preview",
            season=season,
            here=_address(season_id, ticket),
            draft=draft,
            proposal=proposal,
            sheet_numbers={it.name: number for number, it in enumerate(proposal.book.sheets)},
            grid=SheetGrid(sheet, tables, proposal),
            kinds=KINDS,
            record_kinds=RECORD_KINDS,
            sections=[*change_sections(outcome)] if outcome else [],
            warnings=[*{str(it): it for it in warnings}.values()],
            skipped=folded(proposal.batch.skipped),
            has_results=any(corrections.Shape.of(it).kind == "results" for it in tables),
            loses_logs="replace-race" in remedies,
            is_recalled="read-afresh" in remedies,
            address=address,
            column_letters=column_letters,
        )


@routes.post("/<ticket>/options")
def set_options(season_id: int, ticket: str) -> Reply:
    form, draft = request.form, _drafts()[ticket]
    encoding, afresh = form.get("encoding") or None, "afresh" in form
    draft = replace(
        draft,
        mapping=None if afresh or encoding != draft.encoding else draft.mapping,
        replace="replace" in form,
        round=form.get("round", type=int),
        sprint="sprint" in form,
        encoding=encoding,
        afresh=draft.afresh or afresh,
    )
    return _turn_to(season_id, draft)


@routes.post("/<ticket>/<any(shape, column, line):what>")
def correct(season_id: int, ticket: str, what: str) -> Reply:
    draft, proposal, form = _drafts()[ticket], _proposal(season_id, ticket), request.form
    tables, sheet = [*_tables(draft, proposal)], _sheet(proposal)
    index = form.get("table", len(tables), type=int)
    table = tables[index] if index in range(len(tables)) else {}
    if what == "shape":
        cells = (form.get(box, "").strip().upper() for box in ("range", "header"))
        shape = corrections.Shape(form["kind"], next(cells), next(cells), "sideways" in form)
        with workspace().reading(season_id) as season:
            clues = Clues(round=draft.round, sprint=draft.sprint).with_season(season)
        table = corrections.with_shape(table, shape, sheet, clues)
    elif not table:
        abort(400)
    elif what == "column":
        kind, _dot, field = form["field"].partition(".")
        table = corrections.with_column(table, form["column"], kind, field)
    else:
        table = corrections.with_line_toggled(table, form.get("line", 1, type=int), sheet)
    tables[index : index + 1] = [table]
    return _turn_to(season_id, replace(draft, mapping=tables))


@routes.post("/<ticket>")
def write(season_id: int, ticket: str) -> Reply:
    draft, league = _drafts()[ticket], workspace().as_seen(season_id)
    _drafts().forget_preview()
    with on_disk(draft.name, draft.content) as path:
        outcome = import_file(league, path, confirmed="confirmed" in request.form, **draft.options)
    tallies = [heading.removesuffix(":") for heading, _lines in change_sections(outcome)]
    told = _("Imported {name}. Undo takes it back.").format(name=draft.name)
    return done(told, " · ".join(tallies), go=season_address(season_id))


def _turn_to(season_id: int, draft: Draft) -> Reply:
    ticket = _drafts().add(draft)
    _proposal(season_id, ticket)  # a file that cannot be opened is refused here, beside its form
    sheet = request.args.get("sheet", type=int)
    return done(go=_address(season_id, ticket) + (f"?sheet={sheet}" * (sheet is not None)))


def _proposal(season_id: int, ticket: str) -> Proposal:
    with workspace().reading(season_id):
        steps = frame().steps
    state = season_id, i18n.language(), steps and steps.version
    return _drafts().preview(ticket, workspace().league().narrowed(season_id), state)


def _tables(draft: Draft, proposal: Proposal) -> list[Data]:
    """A corrected mapping may be unfinished, and then the import has none to give back."""
    sheets = {sheet.name: sheet for sheet in proposal.book.sheets}
    return draft.mapping or [
        corrections.without_idle_records(table, sheets[table["sheet"]]) for table in proposal.tables
    ]


def _sheet(proposal: Proposal) -> Sheet:
    """By default the first with a problem, or else the first that is read."""
    sheets, number = proposal.book.sheets, request.args.get("sheet", -1, type=int)
    if number in range(len(sheets)):
        return sheets[number]
    problems = proposal.refusal.problems if proposal.refusal else ()
    places = [it.cell for it in problems] + [it.cell for it in proposal.batch.read]
    named = next((place.sheet for place in places if place), None)
    return next((it for it in sheets if it.name == named), sheets[0])


def _address(season_id: int, ticket: str) -> str:
    return f"{season_address(season_id)}/import/{ticket}"


def _drafts() -> Drafts:
    return cast(Drafts, current_app.extensions["import_drafts"])

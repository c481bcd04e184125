"""What the roster's pages send. Each route calls one operation, and answers with its notes."""

import json
from collections.abc import Iterable

from flask import Blueprint, abort, request

from fnexx.app.forms import Reply, stayed
from fnexx.app.roster.pages import kind_named
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _, comma_list
from fnexx.league.league import Overtaken
from fnexx.league.roster import blocks, edits, fields, merging
from fnexx.league.roster.blocks import BlockRefused, Line
from fnexx.league.roster.edits import Key, Receipt
from fnexx.views.roster import receipt_notes, receipt_warnings
from fnexx.views.roster_grid import key_text, read_key

changes = Blueprint("roster_changes", __name__, url_prefix="/seasons/<int:season_id>/roster")


@changes.post("/<name>/cells")
def write_cells(season_id: int, name: str) -> Reply:
    league, add_named = workspace().as_seen(season_id), "add_named" in request.form
    try:
        receipt, new_keys = blocks.write(league, kind_named(name), _lines(), add_named)
    except BlockRefused as block:
        cells = [
            {"line": cell.line, "field": cell.field, "reason": _reason(cell.refusal)}
            for cell in block.cells
        ]
        return {"cells": cells, "has_new_names": any(cell.is_new_name for cell in block.cells)}
    return _told([receipt]) | {"keys": {line: key_text(key) for line, key in new_keys.items()}}


@changes.post("/<name>/adjust")
def adjust(season_id: int, name: str) -> Reply:
    amount = request.form["amount"]
    amounts = [(key, dict.fromkeys(typed, amount)) for key, typed in _lines() if key]
    return _told([blocks.adjust(workspace().as_seen(season_id), kind_named(name), amounts)])


@changes.post("/<name>/remove")
def remove(season_id: int, name: str) -> Reply:
    keys = [line.key for line in _lines() if line.key]
    try:
        removed = blocks.remove(workspace().as_seen(season_id), kind_named(name), keys)
    except Overtaken:
        raise
    except Refusal as refusal:
        return {"refused": _reason(refusal)}
    return _told([], _("Removed {subject}.").format(subject=comma_list(removed)))


@changes.post("/drivers/transfer")
def transfer(season_id: int) -> Reply:
    seat = {name: request.form[name] for name in ("team", "role")}
    league = workspace().as_seen(season_id)
    return _told([edits.change(league, fields.DRIVERS, Key(_id("driver")), seat)])


@changes.post("/drivers/swap")
def swap(season_id: int) -> Reply:
    league, numbers = workspace().as_seen(season_id), "numbers" in request.form
    return _told(edits.swap(league, _id("driver"), _id("other"), numbers))


@changes.post("/<name>/merge")
def merge(season_id: int, name: str) -> Reply:
    league, kind = workspace().as_seen(season_id), kind_named(name)
    with league.reading() as season:
        ids = [merging.find(season, kind, request.form[which]) for which in ("gone", "kept")]
    gone, kept = merging.merge(league, kind, *ids)
    return _told([], _("{gone} is now part of {kept}.").format(gone=gone, kept=kept))


def _lines() -> list[Line]:
    """As JSON: for each row, its key or null, and the texts of its cells."""
    try:
        sent = json.loads(request.form["lines"])
        return [Line(read_key(key) if key else None, dict(cells)) for key, cells in sent]
    except (ValueError, TypeError, AttributeError):
        abort(400)


def _id(name: str) -> int:
    return request.form.get(name, 0, type=int)


def _reason(refusal: Refusal) -> str:
    return render("roster/reason", refusal=refusal)


def _told(receipts: Iterable[Receipt], *said: str) -> Reply:
    notes, warnings = list(said), []
    for receipt in receipts:
        notes += receipt_notes(receipt)
        warnings += receipt_warnings(receipt)
    return stayed(notes=render("roster/notes", notes=dict.fromkeys(notes), warnings=warnings))

"""The roster's pages. Each has a `state`, which its script asks for again after a change."""

from typing import Any

from flask import Blueprint, abort, request

from fnexx.app.forms import Reply, stayed
from fnexx.app.workspace import render, workspace
from fnexx.common.i18n import comma_list
from fnexx.common.names import local_name
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Editor
from fnexx.league.roster.edits import Key
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import WEATHERS
from fnexx.views.cast import team_liveries
from fnexx.views.roster_grid import grid, key_text
from fnexx.views.team_sheet import TeamSheet
from fnexx.views.words import compound_name, speed_name

pages = Blueprint("roster", __name__, url_prefix="/seasons/<int:season_id>/roster")

_FIRST_IN_THE_STRIP = ("drivers", "teams")


def kind_named(name: str) -> Kind:
    return ROSTER_KINDS.get(name) or abort(404)


@pages.get("/<name>")
def grid_page(season_id: int, name: str) -> str:
    kind = kind_named(name)
    with workspace().reading(season_id) as season:
        state = _grid_state(season, kind) | {"start": _linked_cell(season, kind)}
        return render("roster/grid", **_context(season), kind=kind, state=state)


@pages.get("/<name>/state")
def grid_state(season_id: int, name: str) -> Reply:
    steps = stayed()  # first, so that the version is never newer than the cells
    with workspace().reading(season_id) as season:
        return steps | _grid_state(season, kind_named(name))


@pages.get("/teams/<int:team_id>")
def team_page(season_id: int, team_id: int) -> str:
    with workspace().reading(season_id) as season:
        state = _team_state(season, team_id)
        liveries = team_liveries(season).values()
        return render(
            "roster/team", **_context(season), team_id=team_id, state=state, liveries=liveries
        )


@pages.get("/teams/<int:team_id>/state")
def team_state(season_id: int, team_id: int) -> Reply:
    steps = stayed()
    with workspace().reading(season_id) as season:
        return steps | _team_state(season, team_id)


def _context(season: StoredSeason) -> dict[str, Any]:
    kinds = [ROSTER_KINDS[name] for name in dict.fromkeys((*_FIRST_IN_THE_STRIP, *ROSTER_KINDS))]
    return {"season": season, "kinds": kinds, "local_name": local_name}


def _grid_state(season: StoredSeason, kind: Kind) -> dict[str, Any]:
    return {"grids": {kind.name: grid(season, kind)}, "parts": {}}


def _team_state(season: StoredSeason, team_id: int) -> dict[str, Any]:
    asked = request.args
    circuit_id = asked.get("circuit", type=int)
    sheet = TeamSheet(season, team_id, circuit_id, asked.get("tyre", ""), asked.get("weather", ""))
    context = _context(season) | {"sheet": sheet, "weathers": WEATHERS}
    context |= {"speed_name": speed_name, "comma_list": comma_list}
    parts = ("heading", "conditions", "values", "sharing")
    return {
        "grids": sheet.grids(),
        "parts": {part: render(f"roster/team_{part}", **context) for part in parts},
        "in_force": sheet.circuit and sheet.circuit.speed,
    }


def _linked_cell(season: StoredSeason, kind: Kind) -> dict[str, Any] | None:
    """The cell that `roster_address` names. A tyre that is not there yet is begun in a new row."""
    name, field = request.args.get("name", ""), request.args.get("field")
    if kind is fields.CALENDAR:
        return {"key": name, "field": field} if name else None
    row = Editor(season).named("tyre_makers" if kind is fields.TYRES else kind.name, name)
    if row is None:
        return None
    key = Key(row.id, request.args.get("compound") if kind is fields.TYRES else None)
    if kind is fields.TYRES and key not in season.tyres:
        begun = {"maker": local_name(row), "compound": compound_name(str(key.compound or ""))}
        return {"begun": begun, "field": field}
    return {"key": key_text(key), "field": field}

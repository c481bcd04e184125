"""The league's seasons: starting the first or another, switching and deleting."""

from datetime import date

from flask import Blueprint, redirect, request
from werkzeug import Response

from fnexx.app.addresses import season_address
from fnexx.app.forms import Reply, done
from fnexx.app.workspace import frame, render, workspace
from fnexx.common.errors import NotFound
from fnexx.common.i18n import _
from fnexx.league import seasons
from fnexx.league.presets import find_preset, presets
from fnexx.league.roster.fields import ROSTER_KINDS

# A workbook may hold only drivers, so the sample's circuits and parts stay until it replaces them.
_LEFT_OUT = {"workbook": ("drivers", "teams"), "empty": tuple(ROSTER_KINDS)}

pages = Blueprint("seasons", __name__)


@pages.get("/")
def entrance() -> Response:
    try:
        with workspace().league().reading(workspace().season_name) as season:
            return redirect(season_address(season.row.id))
    except NotFound:
        return redirect("/seasons")


@pages.get("/seasons")
def season_list() -> str:
    frame()  # before the seasons, so that a change in between makes the page stale
    context = {"presets": presets(), "path": workspace().path.absolute(), "year": date.today().year}
    try:
        with workspace().league().reading_all() as every:
            return render("seasons", seasons=every[::-1], **context)
    except NotFound:
        return render("seasons", seasons=[], **context)


@pages.post("/seasons")
def start() -> Reply:
    form = request.form
    origin = form.get("origin", "sample")
    plan = seasons.NewSeason(
        form["name"],
        seasons.read_seed(form.get("seed", "")),
        source=form["source"] if origin == "earlier" else None,
        without=_LEFT_OUT.get(origin, ()),
        rules=find_preset(form["preset"]).rules if form.get("preset") else None,
    )
    address = season_address(seasons.start(workspace().as_seen(create=True), plan).id)
    workspace().season_name = None
    return done(go=f"{address}/import" if origin == "workbook" else address)


@pages.post("/seasons/<int:season_id>/use")
def use(season_id: int) -> Reply:
    seasons.use(workspace().as_seen(), season_id)
    workspace().season_name = None
    return done(go=season_address(season_id))


@pages.post("/seasons/<int:season_id>/delete")
def delete(season_id: int) -> Reply:
    seasons.erase(workspace().as_seen(), season_id)
    workspace().season_name = None
    return done(_("The season is deleted. Undo brings it back."))

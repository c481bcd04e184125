"""The winter after a season, and the news of the one before it."""

from typing import Any

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from fnexx.app.addresses import season_address
from fnexx.app.winter import acts, screens
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import Refusal
from fnexx.common.names import local_name
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter import winters
from fnexx.league.winter.report import WinterReport, winter_before, winter_row
from fnexx.league.winter.roster import paddock_of
from fnexx.season.winter.state import STEPS
from fnexx.views.cast import team_liveries
from fnexx.views.winter.steps import step_name

winter_pages = Blueprint("winter", __name__, url_prefix="/seasons/<int:season_id>")


@winter_pages.get("/winter")
def winter_page(season_id: int, refusal: Refusal | None = None) -> str:
    with workspace().reading(season_id) as season:
        if winter_row(season, finished=False):
            context = screens.in_play(winters.under_way(season), request.args)
            return render("winter/page", **context, refusal=refusal, typed=request.form)
        winters.require_finished(season)
        return render(
            "winter/start",
            season=season,
            suggested=screens.name_after(season.name),
            teams=paddock_of(season).teams,
            steps={step: step_name(step) for step in STEPS},
            liveries=team_liveries(season).values(),
            local_name=local_name,
            refusal=refusal,
            typed=request.form,
        )


@winter_pages.post("/winter")
def settle_winter(season_id: int) -> Response | str:
    """The acts that lead to another page. They share the page's address, to be refused on it."""
    league, last, form = workspace().league(), _name(season_id), request.form
    try:
        match request.args.get("act"):
            case "run":
                return _to_news(winters.run(league, acts.plan_in(form, by_hand=False), last))
            case "end":
                return _to_season(winters.end(league, last, form["version"], form["name"]))
            case "abandon":
                winters.abandon(league, last)
                return redirect(season_address(season_id), 303)
            case _:
                winters.begin(league, acts.plan_in(form, by_hand=True), last)
                return redirect(request.path, 303)
    except Refusal as refusal:
        return winter_page(season_id, refusal)


@winter_pages.post("/winter/acts")
def act(season_id: int) -> dict[str, Any]:
    refusal = None
    try:
        seen = request.form["version"]
        with winters.sitting(workspace().league(), _name(season_id), seen) as play:
            acts.perform(play, request.form)
    except Refusal as refused:
        refusal = refused
    return screen(season_id, refusal)


@winter_pages.get("/winter/screen")
def screen(season_id: int, refusal: Refusal | None = None) -> dict[str, Any]:
    try:
        with workspace().reading(season_id) as season:
            # A dialog closes once its act is accepted.
            is_done = request.method == "POST" and refusal is None
            wanted = {"screen": request.args.get("screen", "")} if is_done else request.args
            context = screens.in_play(winters.under_way(season), wanted)
            page = render("winter/screen", **context, refusal=refusal, typed=request.form)
            return {"html": page}
    except Refusal:  # it has been ended, dropped or undone elsewhere
        return {"leave": "/"}


@winter_pages.get("/news")
@winter_pages.get("/news/<shown>")
def news_page(season_id: int, shown: str = screens.NEWS) -> str:
    if shown not in screens.SCREENS:
        abort(404)
    with workspace().reading(season_id) as season:
        return render("winter/page", **screens.story(season, winter_before(season), shown))


def winter_links(season: StoredSeason) -> dict[str, bool]:
    """Which of these pages a season's own page leads to."""
    return {
        "has_news": winter_row(season, finished=True) is not None,
        "is_wintering": winter_row(season, finished=False) is not None,
    }


def _name(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        return season.name


def _to_news(report: WinterReport) -> Response:
    return _to_season(report, "/news")


def _to_season(report: WinterReport, page: str = "") -> Response:
    workspace().season_name = None
    with workspace().league().reading(report.next_season) as season:
        return redirect(season_address(season.row.id) + page, 303)

"""The winter after a season, and the news of the one before it."""

from collections.abc import Mapping

from flask import Blueprint, abort, request

from fnexx.app.addresses import season_address
from fnexx.app.forms import Reply, done, stayed
from fnexx.app.winter import acts, screens
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import Refusal
from fnexx.common.names import local_name
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter import winters
from fnexx.league.winter.report import WinterReport, season_after, winter_before, winter_row
from fnexx.league.winter.roster import paddock_of
from fnexx.season.winter.state import STEPS
from fnexx.views.cast import team_liveries
from fnexx.views.winter.steps import step_name

winter_pages = Blueprint("winter", __name__, url_prefix="/seasons/<int:season_id>")


@winter_pages.get("/winter")
def winter_page(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        if winter_row(season, finished=False):
            return render("winter/page", **screens.in_play(winters.under_way(season), request.args))
        winters.require_finished(season)
        return render(
            "winter/start",
            season=season,
            successor=season_after(season),
            suggested=screens.name_after(season.name),
            teams=paddock_of(season).teams,
            steps={step: step_name(step) for step in STEPS},
            liveries=team_liveries(season).values(),
            local_name=local_name,
        )


@winter_pages.post("/winter")
def begin(season_id: int) -> Reply:
    winters.begin(workspace().as_seen(season_id), acts.plan_in(request.form, by_hand=True))
    return done()


@winter_pages.post("/winter/run")
def run(season_id: int) -> Reply:
    report = winters.run(workspace().as_seen(season_id), acts.plan_in(request.form, by_hand=False))
    return done(go=f"{_opened(report)}/news")


@winter_pages.post("/winter/end")
def end(season_id: int) -> Reply:
    league, form = workspace().league().narrowed(season_id), request.form
    return done(go=_opened(winters.end(league, seen=form["version"], name=form["name"])))


@winter_pages.post("/winter/abandon")
def abandon(season_id: int) -> Reply:
    winters.abandon(workspace().as_seen(season_id))
    return done(go=season_address(season_id))


@winter_pages.post("/winter/acts")
def act(season_id: int) -> Reply:
    """It goes by the winter's own version, since the league's stays the same within a sitting."""
    league = workspace().league().narrowed(season_id)
    try:
        with winters.sitting(league, seen=request.form["version"]) as play:
            acts.perform(play, request.form)
    except Refusal as refusal:
        return stayed(**_screen(season_id, request.args, refusal))
    return stayed(**_screen(season_id, {"screen": request.args.get("screen", "")}))


@winter_pages.get("/winter/screen")
def screen(season_id: int) -> Reply:
    return _screen(season_id, request.args)


@winter_pages.get("/news")
@winter_pages.get("/news/<shown>")
def news_page(season_id: int, shown: str = screens.NEWS) -> str:
    if shown not in screens.SCREENS:
        abort(404)
    with workspace().reading(season_id) as season:
        return render("winter/page", **screens.story(season, winter_before(season), shown))


def winter_links(season: StoredSeason) -> dict[str, object]:
    """Which of these pages a season's own page leads to."""
    return {
        "has_news": winter_row(season, finished=True) is not None,
        "is_wintering": winter_row(season, finished=False) is not None,
        "successor": None if season.remaining else season_after(season),
    }


def _screen(season_id: int, wanted: Mapping[str, str], refusal: Refusal | None = None) -> Reply:
    try:
        with workspace().reading(season_id) as season:
            context = screens.in_play(winters.under_way(season), wanted, refusal)
            return {"html": render("winter/screen", **context, typed=request.form)}
    except Refusal:  # it has been ended, dropped or undone elsewhere
        return {"leave": "/"}


def _opened(report: WinterReport) -> str:
    """The new season's address. The app opens on it from now on."""
    workspace().season_name = None
    with workspace().league().reading(report.next_season) as season:
        return season_address(season.row.id)

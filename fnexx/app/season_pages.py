"""The pages around the race: starting or picking a season, its standings, and its rounds."""

from typing import Any

from flask import Blueprint, redirect, request
from werkzeug import Response

from fnexx.app.addresses import season_address
from fnexx.app.forms import Reply, done
from fnexx.app.workspace import frame, render, workspace
from fnexx.common.errors import NotFound
from fnexx.exporting.report.championship import championships
from fnexx.exporting.report.rounds import RoundReport
from fnexx.league import seasons
from fnexx.league.hand_play.saving import is_playable
from fnexx.league.presets import find_preset, presets
from fnexx.league.races.entries import gaps
from fnexx.league.races.racing import next_race
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import RaceKey
from fnexx.views.cast import Cast

pages = Blueprint("seasons", __name__)


@pages.get("/")
def home() -> Response:
    try:
        with workspace().league().reading(workspace().season_name) as season:
            return redirect(season_address(season.row.id))
    except NotFound:
        return redirect("/seasons")


@pages.get("/seasons")
def season_list() -> str:
    frame()  # before the seasons are read
    path, context = workspace().path.absolute(), {"presets": presets()}
    try:
        with workspace().league().reading_all() as every:
            return render("seasons", seasons=every[::-1], path=path, **context)
    except NotFound:
        return render("seasons", seasons=[], path=path, **context)


@pages.post("/seasons")
def start_season() -> Reply:
    form = request.form
    rules = find_preset(form["preset"]).rules if form.get("preset") else None
    plan = seasons.NewSeason(form["name"], source=form.get("source") or None, rules=rules)
    return done(go=season_address(seasons.start(workspace().as_seen(create=True), plan).id))


@pages.post("/seasons/<int:season_id>/use")
def use_season(season_id: int) -> Reply:
    seasons.use(workspace().as_seen(), season_id)
    workspace().season_name = None
    return done(go=season_address(season_id))


@pages.get("/seasons/<int:season_id>")
def season_page(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        cast, number = Cast(season), season.next_round
        is_ready = number in season.phases or (number is None and season.calendar)
        return render(
            "home",
            **report_context(season, cast),
            championships=championships(season, cast),
            missing=[] if is_ready else gaps(season, [number] if number else []),
        )


@pages.get("/seasons/<int:season_id>/<race:key>")
def race_page(season_id: int, key: RaceKey) -> str:
    with workspace().reading(season_id) as season:
        context = report_context(season, Cast(season))
        if key not in context["rounds"]:
            season.result(*key)  # refuses, saying why
        can_reopen = season.race(*key) is not None and is_playable(season, *key)
        return render("past_round", **context, round=context["rounds"][key], can_reopen=can_reopen)


def report_context(season: StoredSeason, cast: Cast) -> dict[str, Any]:
    """What the report's templates need, with their links leading to the app's pages."""
    return {
        "season": season,
        "rounds": {key: RoundReport(season, cast, *key) for key in season.races_begun},
        "liveries": cast.liveries.values(),
        "whole_season": True,
        "link": f"{season_address(season.row.id)}/",
        "home": season_address(season.row.id),
        "next_race": next_race(season),
    }

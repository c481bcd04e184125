"""The pages around the race: starting or picking a season, its standings, and its rounds."""

from typing import Any

from flask import Blueprint, redirect, request
from werkzeug import Response

from fnexx.app.addresses import season_address
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import NotFound, Refusal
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
def season_list(refusal: Refusal | None = None) -> str:
    path = workspace().path.absolute()
    context = {"refusal": refusal, "typed": request.form, "presets": presets(), "liveries": ()}
    try:
        with workspace().league().reading_all() as every:
            return render("seasons", seasons=every[::-1], path=path, **context)
    except NotFound:
        return render("seasons", seasons=[], path=path, **context)


@pages.post("/seasons")
def start_season() -> Response | str:
    form = request.form
    try:
        rules = find_preset(form["preset"]).rules if form.get("preset") else None
        plan = seasons.NewSeason(form["name"], source=form.get("source") or None, rules=rules)
        started = seasons.start(workspace().league(create=True), plan)
    except Refusal as refusal:
        return season_list(refusal)
    return redirect(season_address(started.id), 303)


@pages.post("/seasons/<int:season_id>/use")
def use_season(season_id: int) -> Response:
    seasons.use(workspace().league(), season_id)
    workspace().season_name = None
    return redirect(season_address(season_id), 303)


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

"""Changing a result: penalties after the race, and typing in one that was played on paper."""

from typing import cast

from flask import Blueprint, abort, request

from fnexx.app.addresses import report_address
from fnexx.app.forms import Reply, done
from fnexx.app.result_pages import race_context, report_context
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.league.races import sanctions
from fnexx.league.races.typed_result import TypedLine, enter_result, has_rolls, lines_so_far
from fnexx.season.results import Action, RaceKey
from fnexx.views.cast import Cast
from fnexx.views.results import sanction_sentence
from fnexx.views.standings import leader_lines

pages = Blueprint("stewards", __name__, url_prefix="/seasons/<int:season_id>/<race:key>")


@pages.get("/penalties")
def penalties(season_id: int, key: RaceKey) -> str:
    with workspace().reading(season_id) as season:
        result = season.result(*key)
        teams = dict.fromkeys(line.team_id for line in result.placings if line.team_id)
        rulings = [(it, sanction_sentence(season, it)) for it in result.sanctions]
        return render(
            "results/penalties", **race_context(season, key), teams=teams, rulings=rulings
        )


@pages.post("/penalties")
def impose(season_id: int, key: RaceKey) -> Reply:
    form, league = request.form, workspace().as_seen(season_id)
    ruling = cast(Action, form["ruling"]), form.get("amount"), form.get("reason", "")
    try:
        sanction = sanctions.impose(league, key.round, _accused(), *ruling, key.sprint)
    except Refusal as refusal:
        if refusal.field in ("places", "points", "award"):  # which share one box
            refusal.field = "amount"
        raise
    with league.reading() as season:
        return done(sanction_sentence(season, sanction), *leader_lines(season))


@pages.post("/penalties/lift")
def lift(season_id: int, key: RaceKey) -> Reply:
    sanctions.lift(workspace().as_seen(season_id), key.round, _accused(), key.sprint)
    return done(_("The penalty is lifted."))


def _accused() -> sanctions.Accused:
    if driver := request.form.get("accused", type=lambda it: int(it.removeprefix("d"))):
        return sanctions.Accused("drivers", driver)
    team = request.form.get("accused", type=lambda it: int(it.removeprefix("t")))
    return sanctions.Accused("teams", team or abort(400))


@pages.get("/result")
def result_form(season_id: int, key: RaceKey) -> str:
    with workspace().reading(season_id) as season:
        lines, everyone = lines_so_far(season, key), Cast(season)
        return render(
            "results/typing",
            **report_context(season, everyone),
            key=key,
            lines=lines,
            drivers=everyone.drivers((it, season.drivers[it].team_id) for it in lines),
            loses_log=has_rolls(season, key),
        )


@pages.post("/result")
def type_result(season_id: int, key: RaceKey) -> Reply:
    form = request.form
    lines = {
        driver: TypedLine(
            position=form.get(f"position-{driver}", ""),
            status=form.get(f"status-{driver}", ""),
            grid=form.get(f"grid-{driver}", ""),
            cause=form.get(f"cause-{driver}", ""),
            fastest_lap=driver == form.get("fastest_lap", type=int),
        )
        for driver in form.getlist("driver", type=int)
    }
    warnings = enter_result(workspace().as_seen(season_id), key, lines, "confirmed" in form)
    return done(_("The result is saved."), *warnings, go=report_address(season_id, key))

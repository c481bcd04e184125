"""Reading results: the standings, each race with its replay and log, and the records."""

from itertools import groupby
from typing import Any

from flask import Blueprint, request

from fnexx.app.addresses import season_address
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import Refusal
from fnexx.exporting.report.championship import championships
from fnexx.exporting.report.rounds import RoundReport
from fnexx.league.hand_play.saving import is_playable
from fnexx.league.history import History
from fnexx.league.races.racing import next_race
from fnexx.league.rule_changes import with_points
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import RaceKey
from fnexx.season.standings import PRESETS
from fnexx.views import records
from fnexx.views.cast import Cast
from fnexx.views.results import log_table, turn_heading
from fnexx.views.standings import StandingsView

pages = Blueprint("results", __name__, url_prefix="/seasons/<int:season_id>")


@pages.get("/results")
def season_report(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        cast = Cast(season)
        both = championships(season, cast)
        return render("results/season", **report_context(season, cast), championships=both)


@pages.get("/standings")
def standings(season_id: int) -> str:
    """After any round, and under any points."""
    after, points = request.args.get("after", type=int), request.args.get("points", "").strip()
    with workspace().reading(season_id) as season:
        context = report_context(season, Cast(season)) | {"after": after, "points": points}
        try:
            system = with_points(season.rules, points).points if points else None
            views = [StandingsView(season, it, after, system) for it in ("drivers", "teams")]
        except Refusal as refusal:
            return render("results/standings", **context, views=[], refusal=refusal, tables=PRESETS)
        return render("results/standings", **context, views=views, refusal=None, tables=PRESETS)


@pages.get("/records")
def all_records(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        context = report_context(season, Cast(season))
    with workspace().league().reading_all() as every:
        history = History(every)
        drivers = history.everyone("drivers") if history.seasons else {}
        pair = [request.args.get(side, type=int) for side in ("driver", "rival")]
        duel = None
        if len(known := [it for it in dict.fromkeys(pair) if it and it in drivers]) == 2:
            duel = records.duels_table(history, [history.head_to_head(*known)])
        tables = records.record_tables(history) if history.seasons else []
        return render(
            "results/records", **context, tables=tables, drivers=drivers, pair=pair, duel=duel
        )


@pages.get("/<race:key>")
def race(season_id: int, key: RaceKey) -> str:
    with workspace().reading(season_id) as season:
        context = race_context(season, key)
        can_reopen = context["round"].race is not None and is_playable(season, *key)
        return render("results/race", **context, can_reopen=can_reopen)


@pages.get("/<race:key>/log")
def log(season_id: int, key: RaceKey) -> str:
    driver = request.args.get("driver", type=int)
    with workspace().reading(season_id) as season:
        if driver is not None:
            season.get("drivers", driver)
        rows = log_table(season, key, driver).rows
        turns = [
            (turn_heading(turn), [*lines]) for turn, lines in groupby(rows, lambda it: it["turn"])
        ]
        return render("results/log", **race_context(season, key), turns=turns, driver=driver)


def race_context(season: StoredSeason, key: RaceKey) -> dict[str, Any]:
    context = report_context(season, Cast(season))
    if key not in context["rounds"]:
        season.result(*key)  # refuses, saying why
    return context | {"round": context["rounds"][key]}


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

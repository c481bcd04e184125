"""The race screen's routes. Every act says which version of the race it was meant for."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import wraps
from typing import cast

from flask import Blueprint, current_app, redirect, request
from werkzeug import Response

from fnexx.app.addresses import report_address, season_address
from fnexx.app.forms import Reply
from fnexx.app.race import acts, panels
from fnexx.app.race.open_race import OpenRace, RaceKeeper
from fnexx.app.race.screen import screen
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import NotFound, Refusal
from fnexx.league.hand_play.saving import ChangedMeanwhile, is_playable
from fnexx.season.results import RaceKey

routes = Blueprint("race", __name__, url_prefix="/seasons/<int:season_id>/<race:key>/board")
routes.record_once(lambda setup: setup.app.extensions.update(race_keeper=RaceKeeper()))


def _replying(route: Callable[..., Reply]) -> Callable[..., Reply]:
    """For the page's script, to which a refusal is an ordinary answer."""

    @wraps(route)
    def reply(season_id: int, key: RaceKey, **more: str) -> Reply:
        try:
            return route(season_id, key, **more)
        except Refusal as refusal:
            if elsewhere := _elsewhere(season_id, key):
                return {"leave": elsewhere}
            return {"refusal": str(refusal)}

    return reply


@routes.get("")
def page(season_id: int, key: RaceKey) -> Response | str:
    if elsewhere := _elsewhere(season_id, key):
        return redirect(elsewhere)
    with _race(season_id, key, afresh=True) as race:  # names and colours may have been edited
        home = season_address(season_id)
        return render("race", race=race, screen=screen(race), liveries=race.liveries, home=home)


@routes.get("/screen")
@_replying
def latest(season_id: int, key: RaceKey) -> Reply:
    with _race(season_id, key) as race:
        return {} if race.saved.version == request.args.get("version") else {"screen": screen(race)}


@routes.post("/acts")
@_replying
def act(season_id: int, key: RaceKey) -> Reply:
    seen = request.form["version"]
    with suppress(ChangedMeanwhile), _race(season_id, key, seen) as race:
        if seen == race.saved.version:
            try:
                acts.perform(race.play, request.form)
            except Refusal as refusal:
                return {"refusal": str(refusal)}
            race.stop_odds()
            race.saved.save()
            return {"screen": screen(race)}
    with _race(season_id, key) as race:
        return {"isStale": True, "screen": screen(race)}


@routes.get("/panels/<name>")
@_replying
def panel(season_id: int, key: RaceKey, name: str) -> Reply:
    with _race(season_id, key) as race:
        try:
            return {"html": panels.panel(race, name, request.args)}
        except Refusal as refusal:
            return {"refusal": str(refusal)}


@routes.post("/odds/<any(start, stop):switch>")
@_replying
def odds(season_id: int, key: RaceKey, switch: str) -> Reply:
    with _race(season_id, key) as race:
        if race.odds:
            race.odds.stop()
        if switch == "start":
            race.start_odds()
        return {}


def _race(
    season_id: int, key: RaceKey, seen: str | None = None, afresh: bool = False
) -> AbstractContextManager[OpenRace]:
    keeper = cast(RaceKeeper, current_app.extensions["race_keeper"])
    return keeper.lend(season_id, key, seen, afresh)


def _elsewhere(season_id: int, key: RaceKey) -> str | None:
    """Where to go instead, if the race can no longer be played."""
    try:
        with workspace().reading(season_id) as season:
            if key in season.races and is_playable(season, *key):
                return None
            is_run = key in season.scored
            return report_address(season_id, key) if is_run else season_address(season_id)
    except NotFound:
        return season_address(season_id)  # which says what has become of it
    except Refusal:  # the file is busy or damaged, which whoever asked will say
        return None

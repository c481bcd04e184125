"""The forecasts that pages watch: `forecast.js` begins one, and then asks how far it has got."""

import hashlib
import pickle
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple, cast

from flask import Blueprint, current_app, request

from fnexx.app.forecast import Forecast
from fnexx.app.forms import Reply
from fnexx.app.workspace import render
from fnexx.common import limits
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.common.values import BadValue, Whole
from fnexx.league import forecasts
from fnexx.league.simulations import Inquiry, KeptRounds
from fnexx.season.odds import TitleOdds
from fnexx.season.sampling import Sample

Draw = Callable[[Sample], str]

_KEPT, _KEPT_EFFORT = 8, 1_000_000
"""The title odds of the largest league are that much effort a run, and about 100 MB."""
_LARGEST_SEED = 10**15
"""A typed number passes through a float, which is exact up to here."""


class Watched(NamedTuple):
    forecast: Forecast[Inquiry]
    draw: Draw


class Shelf:
    """The latest forecasts, so that Reload and Back find their figures again."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: dict[str, Watched] = {}
        self._rounds, self._title_seed = KeptRounds(), forecasts.fresh_seed()
        """The title's odds keep to one seed unless given another, or no round could serve twice."""

    def put(self, study: Inquiry, runs: int | None, seed: int | None, draw: Draw) -> str:
        # By all that the figures depend on, since the league's version misses a race's answers.
        name = hashlib.sha256(pickle.dumps((study, runs, seed))).hexdigest()
        if seed is None and isinstance(study, TitleOdds):
            seed = self._title_seed
        asked = forecasts.runs_for(study, runs, seed, effort=forecasts.WATCHED_EFFORT)
        with self._lock:
            same = self._kept.pop(name, None)
            for other in self._kept.values():  # their pages have most likely just been left
                other.forecast.rest()
            forecast = same.forecast if same else Forecast(study, asked, self._rounds)
            self._kept[name] = Watched(forecast, draw)
            forecast.go_on()
            while self._is_overfull():
                del self._kept[next(iter(self._kept))]
        return name

    def get(self, name: str) -> Watched | None:
        with self._lock:
            return self._kept.get(name)

    def _is_overfull(self) -> bool:
        efforts = [it.forecast.study.effort for it in self._kept.values()]
        return len(efforts) > _KEPT or (len(efforts) > 2 and sum(efforts) > _KEPT_EFFORT)


routes = Blueprint("forecasts", __name__, url_prefix="/forecasts/<name>")
routes.record_once(lambda setup: setup.app.extensions.update(forecasts=Shelf()))


def begin(study: Inquiry, draw: Draw) -> Reply:
    """With the form's `runs` and `seed`, if it gives them."""
    runs = _number("runs", _("Runs"), Whole(1, limits.RUNS))
    seed = _number("seed", _("Seed"), Whole(-_LARGEST_SEED, _LARGEST_SEED))
    return progress(_shelf().put(study, runs, seed, draw))


@routes.get("")
def progress(name: str) -> Reply:
    if (watched := _shelf().get(name)) is None:  # the server has been started again
        return {"isLost": True}
    try:
        found, done, total, is_running = watched.forecast.look()
    except Refusal as refusal:
        return {"refusal": refusal.cause}
    has_news = done and done != request.args.get("drawn", type=int)
    count = _("{done:,} of {total:,} runs, with seed {seed}")
    if total == 1:
        count = _("One run, with seed {seed}. ± means nothing until there are more.")
    return {
        "address": f"/forecasts/{name}",
        "state": "running" if is_running else "stopped" if done < total else "finished",
        "done": done,
        "total": total,
        "count": count.format(done=done, total=total, seed=watched.forecast.runs.seed),
        "chart": watched.draw(found) if has_news else None,
    }


@routes.post("/<any(stop, resume):position>")
def switch(name: str, position: str) -> Reply:
    if watched := _shelf().get(name):
        (watched.forecast.stop if position == "stop" else watched.forecast.go_on)()
    return progress(name)


def drawn_by(template: str, view: Callable[[Sample], object]) -> Draw:
    return lambda found: render(template, chart=view(found))


def _number(field: str, label: str, kind: Whole) -> int | None:
    if not (typed := request.form.get(field, "").strip()):
        return None
    if (number := kind.parse(typed)) is None:
        raise BadValue(field, typed, kind.expected(), label)
    return number


def _shelf() -> Shelf:
    return cast(Shelf, current_app.extensions["forecasts"])

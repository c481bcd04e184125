"""Race sheets, counters, the standings, the roster, the records and the report, as downloads."""

from flask import Blueprint, request

from fnexx.app.blog_page import has_winter
from fnexx.app.forms import Reply
from fnexx.app.transfers import offer
from fnexx.app.workspace import render, workspace
from fnexx.exporting import exports
from fnexx.exporting.saving import Export, find_libreoffice

pages = Blueprint("print", __name__, url_prefix="/seasons/<int:season_id>/print")


@pages.get("")
def page(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        makes_pdf = find_libreoffice() is not None
        return render("print", season=season, makes_pdf=makes_pdf, has_winter=has_winter(season))


@pages.post("/sheet")
def sheet(season_id: int) -> Reply:
    which: exports.Rounds = "all" if request.form.get("round") == "all" else _round()
    league = workspace().as_seen(season_id)
    return _offer(exports.sheet(league, _ending(), round=which, paper=_paper()))


@pages.post("/counters")
def counters(season_id: int) -> Reply:
    league = workspace().as_seen(season_id)
    return _offer(exports.counters(league, _ending(), round=_round(), paper=_paper()))


@pages.post("/standings")
def standings(season_id: int) -> Reply:
    return _offer(exports.standings(workspace().as_seen(season_id), _ending(), paper=_paper()))


@pages.post("/roster")
def roster(season_id: int) -> Reply:
    return _offer(exports.roster(workspace().as_seen(season_id)))


@pages.post("/report")
def report(season_id: int) -> Reply:
    return _offer(exports.report(workspace().as_seen(season_id), _ending(), round=_round()))


@pages.post("/records")
def records(season_id: int) -> Reply:
    return _offer(exports.records(workspace().as_seen(season_id), _ending(), paper=_paper()))


def _offer(made: Export) -> Reply:
    return offer(made.files, made.warnings)


def _round() -> int | None:
    return request.form.get("round", type=int)


def _ending() -> exports.Ending:
    return exports.Ending(request.form.get("ending", ""))


def _paper() -> str:
    return "letter" if request.form.get("paper") == "letter" else "a4"

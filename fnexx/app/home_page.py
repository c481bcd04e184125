"""A season's home: the next thing to do, and leaving rounds to the computer."""

from flask import Blueprint, request

from fnexx.app.addresses import report_address
from fnexx.app.forms import Reply, done, going_on
from fnexx.app.result_pages import report_context
from fnexx.app.winter.routes import winter_links
from fnexx.app.workspace import render, workspace
from fnexx.common.i18n import _
from fnexx.exporting.report.championship import championships
from fnexx.league.races import racing
from fnexx.league.races.entries import gaps
from fnexx.season.results import RaceKey
from fnexx.views.cast import Cast
from fnexx.views.standings import winners_lines

pages = Blueprint("home", __name__, url_prefix="/seasons/<int:season_id>")


@pages.get("")
def page(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        cast, number = Cast(season), season.next_round
        is_ready = number in season.phases or (number is None and season.calendar)
        return render(
            "home",
            **report_context(season, cast),
            **winter_links(season),
            championships=championships(season, cast) if season.scored else [],
            missing=[] if is_ready else gaps(season, [number] if number else []),
        )


@pages.post("/qualify")
def qualify(season_id: int) -> Reply:
    meeting, _just_run = racing.qualify(workspace().as_seen(season_id))
    return done(_("The grid is set."), go=report_address(season_id, RaceKey(meeting.round)))


@pages.post("/run")
def run(season_id: int) -> Reply:
    """One race to a request, so that stopping, or closing the tab, leaves nothing half done."""
    league = workspace().as_seen(season_id)
    with league.reading() as season:
        name, rounds = (
            season.name,
            racing.rounds_to_run(season, request.form.get("until", type=int)),
        )
    meeting = next(racing.run_rounds(league, name, rounds), None)
    with league.reading() as season:
        left = [number for number in rounds if number in season.remaining]
        lines = winners_lines(season, [meeting.round]) if meeting and not meeting.sprint else []
    total = request.form.get("total", len(rounds), type=int)
    if left:
        return going_on(1 - len(left) / total, lines, total=total)
    return done(*lines, go=report_address(season_id, RaceKey(rounds[0])) if total == 1 else "")

"""The odds of the title and of the next race, and a driver's tyre plans."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import Blueprint, request

from fnexx.app.forecast_routes import begin, drawn_by
from fnexx.app.forms import Reply
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import NotFound
from fnexx.common.i18n import N_, _
from fnexx.season.standings import Championship
from fnexx.views.cast import team_liveries
from fnexx.views.forecast_charts import odds_chart, strategy_chart

pages = Blueprint("odds", __name__, url_prefix="/seasons/<int:season_id>/odds")


class Question(NamedTuple):
    words: str
    championship: Championship
    is_of_a_race: bool


_QUESTIONS = {
    "drivers": Question(N_("Drivers' title"), "drivers", False),
    "teams": Question(N_("Teams' title"), "teams", False),
    "race": Question(N_("Next race: drivers"), "drivers", True),
    "race-teams": Question(N_("Next race: teams"), "teams", True),
    "strategy": Question(N_("Tyre strategy"), "drivers", True),
}


@pages.get("")
def page(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        teams: dict[str, dict[int, str | None]] = {}
        for driver in season.race_drivers:
            team = season.shown("teams", driver.team_id) or ""
            teams.setdefault(team, {})[driver.id] = season.shown("drivers", driver.id)
        return render(
            "odds",
            season=season,
            view=_view(request.args),
            views={name: _(question.words) for name, question in _QUESTIONS.items()},
            asked=request.args,
            teams=teams,
            liveries=team_liveries(season).values(),
        )


@pages.post("")
def odds(season_id: int) -> Reply:
    _words, championship, is_of_a_race = _QUESTIONS[_view(request.form)]
    with workspace().reading(season_id) as season:
        study, chart = odds_chart(season, championship, is_of_a_race)
    return begin(study, drawn_by("forecasts/bars", chart))


@pages.post("/strategy")
def strategy(season_id: int) -> Reply:
    with workspace().reading(season_id) as season:
        study, chart = strategy_chart(season, request.form.get("driver", 0, type=int))
    return begin(study, drawn_by("forecasts/bars", chart))


def _view(asked: Mapping[str, str]) -> str:
    if (view := asked.get("view", "drivers")) not in _QUESTIONS:
        raise NotFound(_("There is no such page."))
    return view

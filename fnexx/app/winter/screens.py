"""What the off-season's templates are given."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.common.names import local_name
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.play import WinterPlay
from fnexx.league.winter.report import WinterReport
from fnexx.season.winter.market import market
from fnexx.season.winter.paddock import Driver, Member, Team
from fnexx.season.winter.state import STEPS, Ask, Line
from fnexx.season.winter.teams import money_left
from fnexx.views.cast import team_liveries
from fnexx.views.winter import entry_list, lines
from fnexx.views.winter.news import news
from fnexx.views.winter.steps import step_guide, step_name

NEWS = "news"
SCREENS = (*STEPS, NEWS)


class Card(NamedTuple):
    """A step's lines about one team, maker or driver."""

    heading: str
    about: Member | None
    team: int | None
    lines: list[Line]
    is_asked: bool = False


def story(season: StoredSeason, report: WinterReport, screen: str) -> dict[str, Any]:
    """A screen of a winter that is finished, or of one so far."""
    liveries = team_liveries(season)
    return {
        "season": season,
        "report": report,
        "screen": screen,
        "screens": {step: step_name(step) for step in STEPS} | {NEWS: _("The winter's news")},
        "guide": next((step_guide(step) for step in STEPS if step == screen), ""),
        "liveries": liveries.values(),
        "livery": lambda team: liveries.get(team, liveries[None]).key,
        "cards": _cards(report, screen),
        "entries": entry_list.entries(report),
        "news": news(report) if screen == NEWS else {},
        "words": lines,
        "local_name": local_name,
        "play": None,
        "reached": NEWS,
    }


def in_play(
    play: WinterPlay, wanted: Mapping[str, str], refusal: Refusal | None = None
) -> dict[str, Any]:
    """`wanted` may name an earlier screen, and a line or the teams to open a dialog on."""
    winter, report = play.progress.winter, play.report()
    reached = NEWS if play.progress.is_over else winter.step
    earlier = SCREENS[: SCREENS.index(reached)]
    screen = wanted["screen"] if wanted.get("screen") in earlier else reached
    ask = play.question if screen == reached else None
    line = next((line for line in report.lines if line.key == wanted.get("line")), None)
    return story(play.season, report, screen) | {
        "play": play,
        "reached": reached,
        "ask": ask,
        "asked_team": ask.team if ask else None,
        "cards": _cards(report, screen, ask),
        "market": [entry_list.seat(report, it) for it in market(winter) if reached == "seats"],
        "money_left": lambda team: money_left(winter, team),
        "refusal": refusal,
        "line": line,
        "line_ask": line and play.asked(line.key),
        "taking_charge": "charge" in wanted,
    }


def name_after(name: str) -> str:
    """2028 after 2027, and "Year 10" after "Year 9". Empty where there is no number."""
    found = re.fullmatch(r"(.*?)(\d{1,9})(\D*)", name)
    return f"{found[1]}{int(found[2]) + 1:0{len(found[2])}}{found[3]}" if found else ""


def _cards(report: WinterReport, screen: str, ask: Ask | None = None) -> list[Card]:
    cards: dict[int | None, Card] = {}
    told: list[Line | Ask] = [line for line in report.lines if line.step == screen]
    for it in [*told, ask] if ask else told:
        about = _about(report, it)
        heading = local_name(about) if about else lines.subject_name(report.after, it)
        key = about.id if about else None
        card = cards.setdefault(key, Card(heading, about, _team_of(report, about), []))
        if isinstance(it, Line):
            card.lines.append(it)
        else:
            cards[key] = card._replace(is_asked=True)
    return list(cards.values())


def _about(report: WinterReport, it: Line | Ask) -> Member | None:
    if it.purpose == "first-pick":
        return None
    if it.purpose == "contract":  # it reads on from the team's signing
        return report.after.teams[report.after.drivers[it.subject].team or 0]
    return report.after.member(it.subject)


def _team_of(report: WinterReport, about: Member | None) -> int | None:
    if isinstance(about, Driver) and not about.is_new:
        return report.before.drivers[about.id].team
    return about.id if isinstance(about, Team) else None

"""What one run of the app works on, and how it turns that into pages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, cast

from flask import current_app, g, request
from jinja2 import Environment

from fnexx.app import addresses
from fnexx.app.remedies import way_out
from fnexx.common import i18n
from fnexx.common.errors import Refusal
from fnexx.common.resources import DATA
from fnexx.exporting.report.page import environment
from fnexx.league.league import League, Steps
from fnexx.league.stored_season import StoredSeason, current_season
from fnexx.views import words


class Frame(NamedTuple):
    """What the bar at the top of a page shows."""

    steps: Steps | None = None
    season_id: int | None = None
    season_name: str = ""


@dataclass
class Workspace:
    path: Path
    """Of the league file, which may not exist yet."""
    season_name: str | None = None
    """The season to open on, in place of the current one."""
    language: str = "en"
    """Until the browser has chosen one."""
    ways_to_start: Sequence[str] = ()
    """Commands, for a page to show once the server has gone."""
    launcher: str = ""
    """The file that was double-clicked, which the page then names instead."""
    is_quitting: Event = field(default_factory=Event)
    _league: League | None = field(default=None, init=False)

    def league(self, create: bool = False) -> League:
        if self._league is None or create:
            self._league = League(self.path, create=create)
        return self._league

    def open_afresh(self) -> None:
        """After another file has taken the league's place."""
        self._league = self.season_name = None

    def as_seen(self, season_id: int | None = None, create: bool = False) -> League:
        """For an operation, which is refused if the page that asks for it is out of date."""
        return self.league(create).narrowed(season_id, request.form.get("seen") or None)

    @contextmanager
    def reading(self, season_id: int | None) -> Iterator[StoredSeason]:
        """By default the current season."""
        with self.league().narrowed(season_id).reading() as season:
            # Read with the page's data, so that its version is that of what it shows.
            g.setdefault("frame", Frame(Steps.of(season.session), season.row.id, season.name))
            yield season


def workspace() -> Workspace:
    return cast(Workspace, current_app.extensions["workspace"])


def frame() -> Frame:
    """That of the season which this request has read, or else of the current one, if any."""
    if "frame" not in g:
        try:
            with workspace().league().database.transaction() as session:
                season, steps = current_season(session), Steps.of(session)
                g.frame = Frame(steps, season.id, season.name) if season else Frame(steps)
        except Refusal:  # no league yet, or a damaged one
            g.frame = Frame()
    return cast(Frame, g.frame)


def render(template: str, **context: Any) -> str:
    shell = {
        "language": i18n.language(),
        "ways_to_start": workspace().ways_to_start,
        "launcher": workspace().launcher,
        "help_address": addresses.help_address(request.endpoint),
        "liveries": (),
    }
    return _templates().get_template(f"{template}.html.jinja").render(shell | context)


@cache
def _templates() -> Environment:
    templates = environment(DATA / "app" / "templates")
    functions = [
        *(words.cause_name, words.compound_label, words.compound_name, words.laps_text),
        *(
            words.squares_text,
            words.turns_text,
            words.weather_name,
            words.status_name,
            frame,
            way_out,
        ),
        *(addresses.board_address, addresses.roster_address, addresses.season_address),
        addresses.report_address,
    ]
    templates.globals.update({function.__name__: function for function in functions})
    return templates

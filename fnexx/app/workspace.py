"""What one run of the app works on, and how it turns that into pages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, cast

from flask import current_app
from jinja2 import Environment

from fnexx.app import addresses
from fnexx.common import i18n
from fnexx.common.errors import NotFound, Remedy
from fnexx.common.i18n import _
from fnexx.common.resources import DATA
from fnexx.exporting.report.page import environment
from fnexx.league.league import League
from fnexx.league.stored_season import StoredSeason
from fnexx.views import words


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
    _league: League | None = field(default=None, init=False)

    def league(self, create: bool = False) -> League:
        if self._league is None or create:
            self._league = League(self.path, create=create)
        return self._league

    @contextmanager
    def reading(self, season_id: int) -> Iterator[StoredSeason]:
        with self.league().reading_all() as seasons:
            found = next((season for season in seasons if season.row.id == season_id), None)
            if found is None:
                raise NotFound(_("That season is no longer in the league."), Remedy("list-seasons"))
            yield found


def workspace() -> Workspace:
    return cast(Workspace, current_app.extensions["workspace"])


def render(template: str, **context: Any) -> str:
    shell = {"language": i18n.language(), "ways_to_start": workspace().ways_to_start}
    return _templates().get_template(f"{template}.html.jinja").render(shell | context)


@cache
def _templates() -> Environment:
    templates = environment(DATA / "app" / "templates")
    named = (words.cause_name, words.compound_label, words.compound_name, words.laps_text)
    more = (words.squares_text, words.turns_text, words.weather_name, addresses.board_address)
    templates.globals.update({function.__name__: function for function in (*named, *more)})
    return templates

"""Where a season, its races and the manual are in the app."""

from urllib.parse import urlencode

from werkzeug.routing import BaseConverter

from fnexx.season.results import RaceKey

HELP_TOPICS = {
    "seasons": "first-season",
    "home": "first-season#race",
    "race": "playing",
    "results": "league#the-title-fight",
    "results.all_records": "league#records",
    "results.race": "reports",
    "results.log": "rules",
    "stewards.penalties": "playing#after-the-flag",
    "stewards.result_form": "printing",
    "roster": "league#the-roster",
    "rules": "house-rules",
    "odds": "league#odds",
    "import": "importing",
    "print": "printing",
    "blog": "blog",
    "safety": "safety",
    "winter": "off-season",
    "careers": "league#records",
}
"""The manual's page for a route, or else for its blueprint."""


class RaceConverter(BaseConverter):
    """A race in an address, as the report's anchors name it."""

    regex = r"round-[0-9]{1,9}(?:-sprint)?"

    def to_python(self, value: str) -> RaceKey:
        return RaceKey(int(value.split("-")[1]), value.endswith("-sprint"))


def season_address(season_id: int | None) -> str:
    return f"/seasons/{season_id}"


def report_address(season_id: int | None, race: RaceKey) -> str:
    return f"{season_address(season_id)}/round-{race.round}{'-sprint' * race.sprint}"


def board_address(season_id: int | None, race: RaceKey) -> str:
    return f"{report_address(season_id, race)}/board"


def roster_address(season_id: int | None, kind: str = "drivers", **cell: object) -> str:
    """With `name`, `field` and, for a tyre, `compound`, it opens on that cell."""
    return f"{season_address(season_id)}/roster/{kind}{'?' * bool(cell)}{urlencode(cell)}"


def help_address(endpoint: str | None) -> str:
    route = endpoint or ""
    return f"/manual/{HELP_TOPICS.get(route) or HELP_TOPICS.get(route.partition('.')[0], '')}"

"""One driver's career, season by season."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from fnexx.common.i18n import _
from fnexx.common.table import Column, Row, Table
from fnexx.league.history import History
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.report import winter_before, winter_row
from fnexx.race.setup import SPEEDS
from fnexx.season.records import PastSeason
from fnexx.store.tables import Driver
from fnexx.views.winter.lines import line_text


class Stint(NamedTuple):
    """A season of a career, to draw."""

    team: int | None
    rating: int | None
    height: float
    """From 0 to 1, among the ratings of all who raced in the career's seasons."""


def stints(seasons: Sequence[StoredSeason], driver_id: int) -> list[Stint]:
    drivers = [season.drivers[driver_id] for season in seasons]
    field = [*drivers, *(driver for season in seasons for driver in season.race_drivers)]
    known = [rating for rating in map(_rating, field) if rating is not None]
    floor, top = min(known, default=0) - 1, max(known, default=0)
    return [
        Stint(it.team_id, rating, 0 if rating is None else (rating - floor) / (top - floor))
        for it, rating in zip(drivers, map(_rating, drivers), strict=True)
    ]


def _rating(driver: Driver) -> int | None:
    ratings = [getattr(driver, speed) for speed in SPEEDS]
    return None if None in ratings else round(fmean(ratings))


def career_table(history: History, driver_id: int) -> Table:
    raced = {season.name: season for season in history.seasons}
    rows = [
        {**_in_roster(season, driver_id), **_results(raced.get(season.name), driver_id)}
        | {"winter": _growth(season, driver_id)}
        for season in history.stored
        if driver_id in season.drivers
    ]
    columns = [
        Column("season", _("Season")),
        Column("team", _("Team")),
        Column("age", _("Age")),
        *map(Column, SPEEDS, (_("High"), _("Medium"), _("Low"))),
        Column("position", _("Position")),
        Column("points", _("Points")),
        Column("wins", _("Wins")),
        Column("podiums", _("Podiums")),
        Column("winter", _("The off-season before")),
    ]
    return Table(columns, rows, history.shown("drivers", driver_id))


def _in_roster(season: StoredSeason, driver_id: int) -> Row:
    driver = season.drivers[driver_id]
    facts = {name: getattr(driver, name) for name in ("role", "age", *SPEEDS)}
    return {"season": season.name, "team": season.shown("teams", driver.team_id), **facts}


def _results(season: PastSeason | None, driver_id: int) -> Row:
    table = season.table("drivers") if season else []
    if (row := next((row for row in table if row.id == driver_id), None)) is None:
        return dict.fromkeys(("position", "points", "wins", "podiums"))
    wins, podiums = row.finishes[1], sum(row.finishes[place] for place in (1, 2, 3))
    return {"position": row.position, "points": row.points, "wins": wins, "podiums": podiums}


def _growth(season: StoredSeason, driver_id: int) -> str | None:
    """The roll that gave the season's ratings."""
    if winter_row(season, finished=True) is None:
        return None
    report = winter_before(season)
    for line in report.lines:
        is_theirs = report.new_ids.get(line.subject, line.subject) == driver_id
        if is_theirs and line.purpose in ("ageing", "rookie-rating", "stand-in"):
            return line_text(report.after, line)
    return None

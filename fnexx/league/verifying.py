"""Checking a league: the file's integrity, then every logged race against its own answers."""

from typing import Literal, NamedTuple

from fnexx.common.errors import Refusal, Remedy
from fnexx.common.i18n import _
from fnexx.league.league import League
from fnexx.league.races.log import LoggedRace
from fnexx.league.races.storing import placings
from fnexx.league.stored_season import StoredSeason
from fnexx.race.weekend import ENGINE_VERSION, Difference, replay
from fnexx.season.results import RaceKey
from fnexx.store import health
from fnexx.store.database import raw
from fnexx.store.packing import unpack

Verdict = Literal["ok", "imported", "older-rules", "differs", "unreadable"]


class Finding(NamedTuple):
    round: int
    verdict: Verdict
    difference: Difference | Literal["grid", "result"] | None = None
    sprint: bool = False

    @property
    def is_fault(self) -> bool:
        return self.verdict in ("differs", "unreadable")


def check_file(league: League, logs_too: bool = True) -> None:
    """`check_round` can say which log is damaged, so a caller of that may leave the logs to it."""
    with league.database.transaction() as session:
        fault = health.first_fault(raw(session))
        if not fault:
            excused = set() if logs_too else {"race_log"}
            fault = min(health.unreadable_tables(raw(session)) - excused, default=None)
    if fault:
        raise Refusal(_("The file is damaged ({fault}).").format(fault=fault), Remedy("restore"))


def check_round(season: StoredSeason, number: int, sprint: bool = False) -> Finding:
    return _check(season, number, sprint)._replace(sprint=sprint)


def _check(season: StoredSeason, number: int, sprint: bool) -> Finding:
    if not (race := season.race(number, sprint)):
        return Finding(number, "imported")
    try:
        season.car_names(race.setup)
        unpack(race.row.play)
        is_older = race.progress["engine"] != ENGINE_VERSION
        difference = _first_difference(season, race, forgiving=is_older)
    except Exception:  # whatever the damage made of it
        return Finding(number, "unreadable")
    if difference is None:
        return Finding(number, "ok")
    return Finding(number, "older-rules") if is_older else Finding(number, "differs", difference)


def _first_difference(
    season: StoredSeason, race: LoggedRace, forgiving: bool
) -> Difference | Literal["grid", "result"] | None:
    number, setup, events, grid = race.row.round, race.setup, race.events, race.grid
    try:
        weekend, difference = replay(setup, season.row.seed, number, race.progress, events)
    except Exception:
        if forgiving:  # an older engine's answers need not even have today's shape
            return "result"
        raise
    if difference:
        return difference
    if weekend.phase != "qualifying" and weekend.grid != grid:
        return "grid"
    stored = season.flagged.get(RaceKey(number, setup.sprint), [])
    return "result" if placings(weekend) != stored else None

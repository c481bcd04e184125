"""Gathering a league for a simulation of many seasons, and running it on every core."""

from collections.abc import Callable
from functools import partial

from fnexx.common import limits
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.common.parallel import map_chunks
from fnexx.league.forecasts import calendar_under
from fnexx.league.races.entries import tyre_range
from fnexx.league.simulations import Runs
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.roster import paddock_of
from fnexx.race.ruleset import Ruleset
from fnexx.season.winter.long_run import Date, Era, LongRun


def long_run(season: StoredSeason, seasons: int, rules: Ruleset) -> LongRun:
    """From the start of this season, with today's field."""
    if not 1 <= seasons <= limits.SEASONS:
        message = _("{seasons} seasons cannot be simulated. Ask for 1 to {limit}.")
        raise Invalid(message.format(seasons=seasons, limit=limits.SEASONS), field="seasons")
    paddock = paddock_of(season)
    rounds = zip(calendar_under(season, rules), season.calendar.values(), strict=True)
    calendar = [Date(setup.venue, row.points_factor, row.sprint) for setup, row in rounds]
    tyres = {maker.id: tyre_range(season, maker.id) for maker in paddock.makers_of("tyres")}
    return LongRun(paddock, rules, calendar, tyres, seasons)


def play_out(
    study: LongRun, runs: Runs, progress: Callable[[int], object] = lambda runs: None
) -> list[Era]:
    chunks = map_chunks(partial(study.eras, runs.seed), runs.total, 1, runs.jobs, progress)
    return [era for chunk in chunks for era in chunk]

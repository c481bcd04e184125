"""Who must pre-qualify: the order of the teams so far, or last season's before round 1."""

from dataclasses import replace

from fnexx.league.league import all_seasons
from fnexx.league.stored_season import StoredSeason, oldest_first
from fnexx.race.rules.qualifying import pre_qualifiers
from fnexx.race.setup import RaceSetup


def with_pre_qualifiers(season: StoredSeason, number: int, setup: RaceSetup) -> RaceSetup:
    if not setup.rules.qualifying.pre_qualifying:
        return setup
    teams = [*_placed_teams(season, number), *season.teams]
    return replace(setup, pre_qualifiers=pre_qualifiers(setup, teams))


def _placed_teams(season: StoredSeason, number: int) -> list[int]:
    if any(played < number for played in season.played):
        return [row.id for row in season.standings("teams", after=number - 1)]
    rows = (row for row in all_seasons(season.session) if not row.is_demo)
    seasons = [StoredSeason(season.session, row) for row in rows if row.id != season.row.id]
    in_order = oldest_first(sorted([*seasons, season], key=lambda it: it.row.id))
    earlier = in_order[: in_order.index(season)]
    last = next((it for it in reversed(earlier) if it.played), None)
    return [row.id for row in last.standings("teams")] if last else []

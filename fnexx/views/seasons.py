"""Whole seasons, in brief."""

from collections.abc import Iterable

from fnexx.common.i18n import _
from fnexx.common.table import Column, Table
from fnexx.league.stored_season import StoredSeason


def season_summary(season: StoredSeason) -> str:
    return _(
        "Started season {season} with seed {seed}. Drivers: {drivers}, teams: {teams}, "
        "rounds: {rounds}."
    ).format(
        season=season.name,
        seed=season.row.seed,
        drivers=len(season.drivers),
        teams=len(season.teams),
        rounds=len(season.calendar),
    )


def seasons_table(stored: Iterable[StoredSeason]) -> Table:
    rows = [
        {
            "name": season.name,
            "current": season.is_current,
            "played": len(season.played),
            "rounds": len(season.calendar),
            "leader": season.shown("drivers", season.leader),
            "seed": season.row.seed,
            "demo": season.row.is_demo,
        }
        for season in stored
    ]
    columns = [
        Column("current", "", lambda row: "*" if row["current"] else ""),
        Column("name", _("Season")),
        Column("played", _("Rounds"), lambda row: f"{row['played']}/{row['rounds']}"),
        Column("leader", _("Leader")),
        Column("seed", _("Seed")),
    ]
    return Table(columns, rows)


def winners_lines(season: StoredSeason, rounds: Iterable[int]) -> list[str]:
    return [
        _("Round {round}, {circuit}: {winner}").format(
            round=number,
            circuit=season.circuit_name(number),
            winner=season.shown("drivers", season.result(number).winner) or _("no finishers"),
        )
        for number in rounds
    ]

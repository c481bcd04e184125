"""The league's records as tables."""

from collections.abc import Sequence
from dataclasses import asdict

from fnexx.common.i18n import _, comma_list
from fnexx.common.table import Column, Row, Table
from fnexx.league.history import History
from fnexx.season import records
from fnexx.season.records import Career, Duel, PastSeason, When
from fnexx.season.standings import Championship


def careers_table(
    history: History, championship: Championship, only: Sequence[Career] | None = None
) -> Table:
    who, header = ("driver", _("Driver")) if championship == "drivers" else ("team", _("Team"))
    rows = [
        {who: history.shown(championship, career.id), **asdict(career)}
        for career in (records.careers(history.seasons, championship) if only is None else only)
    ]
    for row in rows:
        del row["id"]
    columns = [
        Column(who, header),
        Column("titles", _("Titles")),
        Column("starts", _("Starts")),
        Column("wins", _("Wins")),
        Column("podiums", _("Podiums")),
        Column("poles", _("Poles")),
        Column("points", _("Points")),
    ]
    if any(row["sprint_wins"] for row in rows):
        columns.insert(-1, Column("sprint_wins", _("Sprint wins")))
    title = _("Drivers' careers") if championship == "drivers" else _("Teams' careers")
    return Table(columns, rows, title)


def champions_table(history: History) -> Table:
    columns = [
        Column("season", _("Season")),
        Column("driver", _("Champion"), lambda row: row["driver"] or _("(still open)")),
        Column("points", _("Points")),
        Column("team", _("Champion team")),
        Column("team_points", _("Points")),
    ]
    rows = [_champions_row(history, season) for season in history.seasons]
    return Table(columns, rows, _("Champions"))


def _champions_row(history: History, season: PastSeason) -> Row:
    def crowned(championship: Championship) -> tuple[str | None, float | None]:
        rows = season.champions(championship)
        names = [history.shown_in(season.name, championship, row.id) for row in rows]
        return (comma_list(names), rows[0].points) if rows else (None, None)

    (driver, points), (team, team_points) = crowned("drivers"), crowned("teams")
    return {
        "season": season.name,
        "driver": driver,
        "points": points,
        "team": team,
        "team_points": team_points,
    }


def circuits_table(history: History) -> Table:
    rows = []
    for circuit, winners in records.circuit_winners(history.seasons).items():
        best, wins = records.most_wins(winners)
        rows.append(
            {
                "circuit": history.shown("circuits", circuit),
                "races": len(winners),
                "most_wins": comma_list([history.shown("drivers", driver) for driver in best]),
                "wins": wins,
                "latest_winner": winners[-1] and history.shown("drivers", winners[-1]),
            }
        )
    columns = [
        Column("circuit", _("Circuit")),
        Column("races", _("Races")),
        Column("latest_winner", _("Latest winner")),
        Column("wins", _("Wins")),
        Column("most_wins", _("Most wins")),
    ]
    return Table(columns, rows, _("Circuit winners"))


def duels_table(history: History, duels: Sequence[Duel]) -> Table:
    rows = [
        {
            "driver": history.shown("drivers", duel.drivers[0]),
            "rival": history.shown("drivers", duel.drivers[1]),
            "races": duel.races,
            "ahead": duel.race[0],
            "behind": duel.race[1],
            "ahead_on_grid": duel.grid[0],
            "behind_on_grid": duel.grid[1],
        }
        for duel in duels
    ]
    columns = [
        Column("driver", _("Driver")),
        Column("rival", _("Rival")),
        Column("races", _("Races")),
        Column("race", _("In races"), lambda row: "{ahead}-{behind}".format(**row)),
        Column(
            "grid", _("On the grid"), lambda row: "{ahead_on_grid}-{behind_on_grid}".format(**row)
        ),
    ]
    return Table(columns, rows, _("Head to head"))


def streaks_table(history: History) -> Table:
    words = {
        "wins": _("Wins"),
        "podiums": _("Podiums"),
        "points": _("Points finishes"),
        "poles": _("Poles"),
        "finishes": _("Finishes"),
    }
    rows = [
        {
            "streak": streak.kind,
            "driver": history.shown("drivers", streak.driver_id),
            "races": streak.length,
            "from": _when(streak.first),
            "to": _when(streak.last),
        }
        for streak in records.longest_streaks(history.seasons)
    ]
    columns = [
        Column("streak", _("In a row"), lambda row: words[row["streak"]]),
        Column("driver", _("Driver")),
        Column("races", _("Races")),
        Column("from", _("From")),
        Column("to", _("To")),
    ]
    return Table(columns, rows, _("Longest streaks"))


def _when(when: When) -> str:
    return _("{season} R{round}").format(season=when.season, round=when.round)


def hall_of_fame_table(history: History) -> Table:
    table = careers_table(history, "drivers", history.hall_of_fame())
    return Table([*table.columns, Column("seasons", _("Seasons"))], table.rows, _("Hall of fame"))


def record_tables(history: History) -> list[Table]:
    return [
        champions_table(history),
        careers_table(history, "drivers"),
        careers_table(history, "teams"),
        circuits_table(history),
        duels_table(history, records.team_mate_duels(history.seasons)),
        streaks_table(history),
        *([hall_of_fame_table(history)] if history.hall_of_fame() else []),
    ]

"""The league as pandas DataFrames, in long form. No everyday command may import this.

Each column's type is stated, or a gap would turn positions into floats and an empty frame would
have no types at all. Names are those of the row's season, in the language in force.
"""

from collections.abc import Iterable, Mapping

import pandas as pd

from fnexx.league.history import History
from fnexx.league.league import League
from fnexx.season.standings import Championship, points_for, scale

_TYPES = {
    **dict.fromkeys(
        ("season", "circuit", "driver", "team", "status", "cause", "session"), "string"
    ),
    **dict.fromkeys(("round", "turn", "position", "grid", "laps_down", "retired_on"), "Int64"),
    **dict.fromkeys(("wins", "driver_id", "team_id"), "Int64"),
    **dict.fromkeys(("points", "points_factor"), "float64"),
    **dict.fromkeys(("fastest_lap", "pole"), "bool"),
}


def results(league: League) -> pd.DataFrame:
    """A row a driver a race, after sanctions. Demos count only in a league of demos."""
    columns = "season round circuit driver team position status grid points fastest_lap"
    columns += " laps_down retired_on cause points_factor driver_id team_id session pole"
    with league.reading_all() as stored:
        rows = (
            line._asdict()
            | {
                "season": season.name,
                "round": number,
                "session": "sprint" if sprint else "race",
                "pole": line.on_pole and not sprint,
                "circuit": season.shown("circuits", season.calendar[number].circuit_id),
                "driver": season.shown("drivers", line.driver_id),
                "team": season.shown("teams", line.team_id),
                "points": points_for(line, scale(season.rules.points, sprint), result.factor),
                "points_factor": result.factor,
            }
            for season in History(stored).stored or stored
            for (number, sprint), result in season.scored.items()
            for line in result.placings
        )
        return _frame(columns.split(), rows)


def standings(league: League, championship: Championship = "drivers") -> pd.DataFrame:
    """A row for each driver or team after each round that has been run."""
    who = championship.removesuffix("s")
    with league.reading() as season:
        rows = (
            {"round": number, "position": row.position, who: season.shown(championship, row.id)}
            | {"points": row.points, "wins": row.finishes[1]}
            for number in season.played
            for row in season.standings(championship, after=number)
        )
        return _frame(["round", "position", who, "points", "wins"], rows)


def positions(league: League, round: int, sprint: bool = False) -> pd.DataFrame:
    """A row for each running car after each completed turn. Turn 0 is the grid.

    Of a paper race, only the positions that were written down.
    """
    with league.reading() as season:
        race = season.paper(round, sprint) or season.logged(round, sprint)
        drivers, teams = (
            [season.shown(kind, it) for it in race.ids(kind)] for kind in ("drivers", "teams")
        )
        rows = (
            {"turn": board.turn, "position": position, "driver": drivers[car], "team": teams[car]}
            for board in race.timeline.boards
            for car, position in board.places.items()
        )
        return _frame(["turn", "position", "driver", "team"], rows)


def _frame(columns: list[str], rows: Iterable[Mapping[str, object]]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=columns).astype({key: _TYPES[key] for key in columns})

"""Both championships as one CSV table, for Excel or a script."""

from fnexx.common.table import Column, Row, Table
from fnexx.exporting.workbooks.standings.layout import CHAMPIONSHIPS, SeasonLayout
from fnexx.league.stored_season import StoredSeason
from fnexx.season.standings import Championship, Standing, tidy


def standings_csv(season: StoredSeason) -> bytes:
    """With a byte order mark, without which Excel takes UTF-8 for the local code page."""
    layout = SeasonLayout(season)
    rows = [_row(layout, which, row) for which in CHAMPIONSHIPS for row in layout.tables[which]]
    keys = ("championship", "position", "driver", "team", "points")
    text = Table([Column(key, key) for key in keys], rows).render("csv")
    return f"{text}\n".encode("utf-8-sig")


def _row(layout: SeasonLayout, which: Championship, standing: Standing) -> Row:
    is_driver = which == "drivers"
    return {
        "championship": which,
        "position": standing.position,
        "driver": layout.name(which, standing.id) if is_driver else None,
        "team": layout.name("teams", standing.team_id if is_driver else standing.id),
        "points": standing.points,
        "wins": standing.finishes[1],
        "dropped": tidy(sum(standing.scores[number] for number in standing.dropped)),
        "deducted": tidy(standing.deducted),
    } | {f"round_{number}": standing.scores.get(number) for number in layout.columns}

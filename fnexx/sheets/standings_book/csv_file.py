"""Both championships as one CSV table, for Excel or a script."""

from fnexx.league.book import SeasonBook
from fnexx.season.standings import Championship, Standing, tidy
from fnexx.sheets.standings_book.layout import CHAMPIONSHIPS, SeasonLayout
from fnexx.text.table import Column, Row, Table


def standings_csv(book: SeasonBook) -> bytes:
    """With a byte order mark, without which Excel takes UTF-8 for the local code page."""
    season = SeasonLayout(book)
    rows = [_row(season, which, row) for which in CHAMPIONSHIPS for row in season.tables[which]]
    keys = ("championship", "position", "driver", "team", "points")
    text = Table([Column(key, key) for key in keys], rows).render("csv")
    return f"{text}\n".encode("utf-8-sig")


def _row(season: SeasonLayout, which: Championship, standing: Standing) -> Row:
    is_driver = which == "drivers"
    return {
        "championship": which,
        "position": standing.position,
        "driver": season.name(which, standing.id) if is_driver else None,
        "team": season.name("teams", standing.team_id if is_driver else standing.id),
        "points": standing.points,
        "wins": standing.finishes[1],
        "dropped": tidy(sum(standing.scores[number] for number in standing.dropped)),
        "deducted": tidy(standing.deducted),
    } | {f"round_{number}": standing.scores.get(number) for number in season.columns}

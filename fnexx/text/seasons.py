"""Whole seasons, in brief."""

from collections.abc import Iterable

from fnexx.i18n import _
from fnexx.league.book import SeasonBook
from fnexx.text.table import Column, Table


def season_summary(book: SeasonBook) -> str:
    return _(
        "Started season {season} with seed {seed}. Drivers: {drivers}, teams: {teams}, "
        "rounds: {rounds}."
    ).format(
        season=book.name,
        seed=book.season.seed,
        drivers=len(book.drivers),
        teams=len(book.teams),
        rounds=len(book.calendar),
    )


def seasons_table(books: Iterable[SeasonBook]) -> Table:
    rows = [
        {
            "name": book.name,
            "current": book.is_current,
            "played": len(book.played),
            "rounds": len(book.calendar),
            "leader": book.shown("drivers", book.leader),
            "seed": book.season.seed,
            "demo": book.season.is_demo,
        }
        for book in books
    ]
    columns = [
        Column("current", "", lambda row: "*" if row["current"] else ""),
        Column("name", _("Season")),
        Column("played", _("Rounds"), lambda row: f"{row['played']}/{row['rounds']}"),
        Column("leader", _("Leader")),
        Column("seed", _("Seed")),
    ]
    return Table(columns, rows)


def winners_lines(book: SeasonBook, rounds: Iterable[int]) -> list[str]:
    return [
        _("Round {round}, {circuit}: {winner}").format(
            round=number,
            circuit=book.circuit_name(number),
            winner=book.shown("drivers", book.result(number).winner) or _("no finishers"),
        )
        for number in rounds
    ]

"""A round's log: its events, then the rulings made after the flag."""

from collections.abc import Iterator
from itertools import groupby

from fnexx.errors import Refusal
from fnexx.i18n import _
from fnexx.league.book import StoredSeason
from fnexx.league.races.frozen import LoggedRace
from fnexx.text.events import log_rows
from fnexx.text.results import round_title, sanction_log_rows
from fnexx.text.table import Column, Table, printable


def log_table(season: StoredSeason, race: LoggedRace, driver_id: int | None = None) -> Table:
    number, entered = race.row.round, race.ids("drivers")
    if driver_id is not None and driver_id not in entered:
        raise Refusal(
            _("{name} did not take part in round {round}.").format(
                name=season.shown("drivers", driver_id), round=number
            )
        )
    car = None if driver_id is None else entered.index(driver_id)
    rows = log_rows(race.events, race.setup, race.names(), race.names("teams"), car)
    sanctions = season.results[number].sanctions if number in season.results else ()
    concerning = [s for s in sanctions if driver_id in (None, s.driver_id)]
    last_turn = race.events[-1].turn if race.events else 0
    return Table(
        [Column("turn", _("Turn")), Column("text", _("Event"))],
        [*rows, *sanction_log_rows(season, concerning, last_turn)],
        round_title(season, number),
    )


def log_lines(table: Table) -> Iterator[str]:
    """Under a heading a turn: sentences this long read badly in a column."""
    yield table.title
    for turn, rows in groupby(table.rows, key=lambda row: row["turn"]):
        yield "\n" + (_("Turn {turn}").format(turn=turn) if turn else _("Qualifying"))
        yield from (f"  {printable(row['text'])}" for row in rows)

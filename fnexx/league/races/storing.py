"""Writing and erasing a race's log and result. `log.LoggedRace` reads the log."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlmodel import col, delete, insert

from fnexx.league.races.log import pack_setup
from fnexx.league.stored_season import StoredSeason
from fnexx.race.events import to_list
from fnexx.race.questions import Answer
from fnexx.race.weekend import Weekend
from fnexx.season.results import Placing, as_placings
from fnexx.store.packing import ListPacker, pack, unpack
from fnexx.store.tables import RACE_TABLES, InRace, RaceLog, Result


class PackedLog(NamedTuple):
    """The columns of a `RaceLog` that change as the round goes on."""

    phase: str
    grid: bytes
    progress: bytes
    events: bytes


class LogPacker:
    """Packs one weekend as often as wanted, at the cost of what has happened since last time."""

    def __init__(self, weekend: Weekend) -> None:
        self._weekend = weekend
        self._answers = ListPacker("answers", Answer.to_list)
        self._events = ListPacker(as_data=to_list)

    def pack(self) -> PackedLog:
        weekend = self._weekend
        return PackedLog(
            weekend.phase,
            pack([] if weekend.phase == "qualifying" else weekend.grid),
            self._answers.pack(weekend.answers, **weekend.bearings()),
            self._events.pack(weekend.events),
        )


def store_race(
    season: StoredSeason, weekend: Weekend, log: PackedLog | None = None, play: bytes | None = None
) -> None:
    """Store the round as far as it has come.

    `log` is for a caller that has packed it already. `play`, if given, replaces `RaceLog.play`.
    """
    sprint = weekend.setup.sprint
    row = season.log_row(weekend.round, sprint) or RaceLog(
        season_id=season.row.id,
        sprint=sprint,
        round=weekend.round,
        phase=weekend.phase,
        setup=pack_setup(weekend.setup),
        play=pack(None),
    )
    row.phase, row.grid, row.progress, row.events = log or LogPacker(weekend).pack()
    row.play = play or row.play
    season.session.add(row)
    if weekend.phase == "finished":
        store_result(season, weekend.round, placings(weekend), sprint)
    season.refresh()


def stored_play(season: StoredSeason, number: int, sprint: bool = False) -> Any:
    """What `store_race` was last given as `play`, if anything, unpacked."""
    row = season.log_row(number, sprint)
    return unpack(row.play) if row else None


def placings(weekend: Weekend) -> list[Placing]:
    return as_placings(weekend.setup, weekend.classification)


def store_result(
    season: StoredSeason, number: int, lines: Iterable[Placing], sprint: bool = False
) -> None:
    """Write the classification of a round that has none, in finishing order."""
    where = {"season_id": season.row.id, "round": number, "sprint": sprint}
    rows = [where | line._asdict() | {"sequence": index} for index, line in enumerate(lines)]
    season.session.flush()
    season.session.connection().execute(insert(Result), rows)


def erase_race(
    season: StoredSeason,
    number: int,
    sprint: bool = False,
    tables: Iterable[type[InRace]] = RACE_TABLES,
) -> None:
    """Remove a race's log, result, sheet and rulings, or some of them. It stays on the calendar."""
    for table in tables:
        in_round = (col(table.season_id) == season.row.id, col(table.round) == number)
        season.session.exec(delete(table).where(*in_round, col(table.sprint) == sprint))

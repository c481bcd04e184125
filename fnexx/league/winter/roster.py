"""From a season's roster to a winter's paddock, and from there to the next season's roster."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from fnexx.league.races.entries import gaps, refuse_gaps, tyre_gaps
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Editor, as_record
from fnexx.league.roster.fields import Record
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.report import winter_before, winter_row
from fnexx.race.setup import SPEEDS, Ratings
from fnexx.season.winter.paddock import RATED_PARTS, Driver, Maker, Paddock, Part, Team, by_id
from fnexx.store.tables import Named

_KINDS: dict[Part, str] = {"chassis": "chassis", "engine": "engines"}
_COLUMNS: dict[Part, str] = {
    "chassis": "chassis_id",
    "engine": "engine_id",
    "tyres": "tyre_maker_id",
}
_SAME_IN_BOTH = ("age", "contract", "number", "nationality", "street", "wet")


def paddock_of(season: StoredSeason) -> Paddock:
    """Unrated reserves and makers, and teams without a car, take no part and stay as they are."""
    refuse_gaps(gaps(season, season.calendar))
    drivers = (
        Driver(
            **_named(row),
            **{name: getattr(row, name) for name in _SAME_IN_BOTH},
            ratings=ratings,
            team=row.team_id,
            is_reserve=row.role == "reserve",
        )
        for row in season.drivers.values()
        if (ratings := _ratings(row))
    )
    ranges = winter_before(season).after.ranges if winter_row(season, finished=True) else {}
    return Paddock(by_id(drivers), by_id(_teams(season)), by_id(_makers(season)), ranges)


def _teams(season: StoredSeason) -> Iterator[Team]:
    seats = Counter(driver.team_id for driver in season.race_drivers)
    places = {row.id: row.position for row in season.standings("teams")}
    for row in season.teams.values():
        if seats[row.id]:
            yield Team(
                **_named(row),
                place=places.get(row.id, len(places) + 1),
                seats=seats[row.id],
                suppliers={part: getattr(row, column) for part, column in _COLUMNS.items()},
                balance=row.balance,
            )


def _makers(season: StoredSeason) -> Iterator[Maker]:
    for part in RATED_PARTS:
        for row in season.of_kind(_KINDS[part]).values():
            if ratings := _ratings(row):
                yield Maker(**_named(row), part=part, ratings=ratings)
    for row in season.tyre_makers.values():
        if not any(tyre_gaps(season, row.id)):
            yield Maker(**_named(row), part="tyres")


def _named(row: Named) -> dict[str, Any]:
    return {"id": row.id, "name": row.name, "name_ja": row.name_ja}


def _ratings(row: Named) -> Ratings | None:
    found = [getattr(row, speed) for speed in SPEEDS]
    return None if None in found else Ratings(*found)


def write_roster(paddock: Paddock, last: StoredSeason, new: StoredSeason) -> dict[int, int]:
    """`new` is a copy of `last` without its drivers. Returns the ids that the new drivers get."""
    editor = Editor(new)
    for maker in paddock.makers.values():
        if kind := _KINDS.get(maker.part):
            row = new.of_kind(kind)[maker.id]
            editor.update(fields.ROSTER_KINDS[kind], row, maker.ratings._asdict())
    for team in paddock.teams.values():
        record: Record = {
            column.removesuffix("_id"): paddock.makers[team.suppliers[part]].name
            for part, column in _COLUMNS.items()
        }
        editor.update(fields.TEAMS, new.teams[team.id], {**record, "balance": team.balance})
    seated = [driver for team in paddock.teams.values() for driver in paddock.seated(team)]
    new_ids = {}
    for driver in (*seated, *(it for it in paddock.staying() if not it.has_seat)):
        row = editor.create(
            fields.DRIVERS, _record(driver, new), None if driver.is_new else driver.id
        )
        if driver.is_new:
            new_ids[driver.id] = row.id
    for row in last.drivers.values():
        if row.id not in paddock.drivers:
            editor.create(fields.DRIVERS, as_record(last, fields.DRIVERS, row), row.id)
    new.refresh()
    return new_ids


def _record(driver: Driver, season: StoredSeason) -> Record:
    return {
        **{name: getattr(driver, name) for name in ("name", "name_ja", *_SAME_IN_BOTH)},
        **driver.ratings._asdict(),
        "team": season.teams[driver.team].name if driver.team else None,
        "role": "reserve" if driver.is_reserve else "race",
    }

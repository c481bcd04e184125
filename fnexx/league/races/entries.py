"""From the season's records to a race's set-up, or to the list of what is still missing."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

from fnexx.common import limits
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _, comma_list
from fnexx.common.names import local_name
from fnexx.league.roster import fields
from fnexx.league.roster.commands import command_line, option
from fnexx.league.roster.editor import column
from fnexx.league.stored_season import StoredSeason
from fnexx.race.rules.length import turn_count
from fnexx.race.setup import COMPOUNDS, Entry, RaceSetup, Ratings, Speed, Tyre, Venue
from fnexx.season.results import running_order
from fnexx.store import tables

_PLACEHOLDERS = {"name": "NAME", "choice": "high|medium|low"}


class Gap(NamedTuple):
    """Something that stops a race, and the command that mends it."""

    what: str
    command: str

    def __str__(self) -> str:
        return f"{self.what}\n    {self.command}"


def gaps(season: StoredSeason, rounds: Iterable[int]) -> list[Gap]:
    """All that is missing before these rounds can be run."""
    found = driver_gaps(season, season.race_drivers)
    if not season.race_drivers:
        found.append(Gap(_("There are no race drivers."), "fnexx import FILE"))
    if not season.calendar:
        found.append(Gap(_("The calendar is empty."), "fnexx add calendar CIRCUIT"))
    for number in rounds:
        if (circuit_id := season.round(number).circuit_id) is None:
            what = _("Round {round} has no circuit.").format(round=number)
            found.append(Gap(what, f"fnexx set calendar {number} --circuit NAME"))
        else:
            found += row_gaps(fields.CIRCUITS, season.circuits[circuit_id])
    return list(dict.fromkeys(found))


def driver_gaps(season: StoredSeason, drivers: Iterable[tables.Driver]) -> list[Gap]:
    found: list[Gap] = []
    for driver in drivers:
        found += row_gaps(fields.DRIVERS, driver)
        if driver.team_id is not None:
            found += _team_gaps(season, season.teams[driver.team_id])
    return list(dict.fromkeys(found))


def row_gaps(kind: fields.Kind, row: tables.Named) -> list[Gap]:
    empty = [f for f in kind.fields if f.needed and getattr(row, column(f)) is None]
    if not empty:
        return []
    what = _("The {kind} {name} lacks: {fields}.").format(
        kind=_(kind.noun),
        name=local_name(row),
        fields=comma_list([_(f.label).lower() for f in empty]),
    )
    blanks = " ".join(f"{option(f)} {_PLACEHOLDERS.get(f.type, 'N')}" for f in empty)
    return [Gap(what, f"{command_line('set', kind.name, local_name(row))} {blanks}")]


def _team_gaps(season: StoredSeason, team: tables.Team) -> Iterator[Gap]:
    yield from row_gaps(fields.TEAMS, team)
    if team.chassis_id is not None:
        yield from row_gaps(fields.CHASSIS, season.chassis[team.chassis_id])
    if team.engine_id is not None:
        yield from row_gaps(fields.ENGINES, season.engines[team.engine_id])
    if team.tyre_maker_id is None:
        return
    maker = local_name(season.tyre_makers[team.tyre_maker_id])
    for compound in COMPOUNDS:
        tyre = season.tyres.get((team.tyre_maker_id, compound))
        if not tyre or tyre.grip is None or tyre.life is None:
            what = _("{maker}'s {compound} tyre needs a grip and a life.")
            line = command_line("set" if tyre else "add", "tyres", maker)
            yield Gap(
                what.format(maker=maker, compound=compound),
                f"{line} --compound {compound} --grip N --life N",
            )


def refuse_gaps(found: list[Gap]) -> None:
    if found:
        heading = _("The season is not ready to race. Still missing:")
        raise Refusal("\n".join([heading, *(f"  {gap}" for gap in found)]))


def race_setup(season: StoredSeason, number: int) -> RaceSetup:
    """A round's frozen set-up if it has begun here, else the one that it would get now."""
    if race := season.race(number):
        return race.setup
    refuse_gaps(gaps(season, [number]))
    if len(season.race_drivers) > limits.ENTRIES:
        raise Refusal(_("A race has at most {limit} entries.").format(limit=limits.ENTRIES))
    circuit = season.circuits[cast(int, season.round(number).circuit_id)]
    cars = [entry(season, driver) for driver in season.race_drivers]
    drivers = [car.driver_id for car in cars]
    order = running_order(drivers, season.rules.qualifying, number, season.classifications)
    return RaceSetup(season.rules, venue(season, circuit), tuple(cars[index] for index in order))


def entry(season: StoredSeason, driver: Any) -> Entry:
    """The car of a driver who has no gaps."""
    team: Any = season.teams[driver.team_id]
    tyres: dict[Any, Any] = {name: season.tyres[team.tyre_maker_id, name] for name in COMPOUNDS}
    return Entry(
        driver_id=driver.id,
        team_id=team.id,
        chassis_id=team.chassis_id,
        engine_id=team.engine_id,
        tyre_maker_id=team.tyre_maker_id,
        driver=_ratings(driver),
        street=driver.street,
        wet=driver.wet,
        chassis=_ratings(season.chassis[team.chassis_id]),
        engine=_ratings(season.engines[team.engine_id]),
        tyres={name: Tyre(tyre.grip, tyre.life, tyre.fade) for name, tyre in tyres.items()},
    )


def venue(season: StoredSeason, circuit: tables.Circuit) -> Venue:
    """The venue of a circuit that has no gaps."""
    return Venue(
        circuit_id=circuit.id,
        length_km=cast(float, circuit.length_km),
        laps=cast(int, circuit.laps),
        speed=cast(Speed, circuit.speed),
        street=circuit.street,
        rain=circuit.rain,
        turns=cast(int, turns_in_force(season, circuit)),
    )


def turns_in_force(season: StoredSeason, circuit: tables.Circuit) -> int | None:
    return circuit.turns or (turn_count(circuit.laps, season.rules) if circuit.laps else None)


def _ratings(row: Any) -> Ratings:
    return Ratings(row.high, row.medium, row.low)

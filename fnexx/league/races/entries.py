"""From the season's records to a race's set-up, or to the list of what is still missing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, cast

from fnexx.common import limits
from fnexx.common.errors import NotAllowed, Refusal, Remedy
from fnexx.common.i18n import _, comma_list
from fnexx.common.names import local_name
from fnexx.league.races.pre_qualifying import with_pre_qualifiers
from fnexx.league.roster import fields
from fnexx.league.roster.editor import column
from fnexx.league.roster.values import compound_among, usual_word
from fnexx.league.stored_season import StoredSeason
from fnexx.race.rules.driving_value import value_terms
from fnexx.race.rules.length import turn_count
from fnexx.race.rules.referee import require_compound
from fnexx.race.rules.sprint import sprint_setup
from fnexx.race.setup import (
    Compound,
    Entry,
    RaceSetup,
    Ratings,
    Speed,
    Tyre,
    Venue,
    Weather,
)
from fnexx.season.results import running_order
from fnexx.store import tables


def gaps(season: StoredSeason, rounds: Iterable[int]) -> list[Refusal]:
    """All that is missing before these rounds can be run."""
    found = driver_gaps(season, season.race_drivers)
    if not season.race_drivers:
        found.append(Refusal(_("There are no race drivers."), Remedy("import")))
    if not season.calendar:
        found.append(Refusal(_("The calendar is empty."), Remedy("add-round")))
    for number in rounds:
        if (circuit_id := season.round(number).circuit_id) is None:
            what = _("Round {round} has no circuit.").format(round=number)
            found.append(_gap(what, "calendar", number, ["circuit"]))
        else:
            found += row_gaps(fields.CIRCUITS, season.circuits[circuit_id])
    return _distinct(found)


def driver_gaps(season: StoredSeason, drivers: Iterable[tables.Driver]) -> list[Refusal]:
    found: list[Refusal] = []
    for driver in drivers:
        found += row_gaps(fields.DRIVERS, driver)
        if driver.team_id is not None:
            found += _team_gaps(season, season.teams[driver.team_id])
    return _distinct(found)


def row_gaps(kind: fields.Kind, row: tables.Named) -> list[Refusal]:
    empty = [f for f in kind.fields if f.needed and getattr(row, column(f)) is None]
    if not empty:
        return []
    what = _("The {kind} {name} lacks: {fields}.").format(
        kind=_(kind.noun),
        name=local_name(row),
        fields=comma_list([_(f.label).lower() for f in empty]),
    )
    return [_gap(what, kind.name, local_name(row), [field.name for field in empty])]


def _team_gaps(season: StoredSeason, team: tables.Team) -> Iterator[Refusal]:
    yield from row_gaps(fields.TEAMS, team)
    if team.chassis_id is not None:
        yield from row_gaps(fields.CHASSIS, season.chassis[team.chassis_id])
    if team.engine_id is not None:
        yield from row_gaps(fields.ENGINES, season.engines[team.engine_id])
    if team.tyre_maker_id is not None:
        yield from tyre_gaps(season, team.tyre_maker_id)


def tyre_gaps(season: StoredSeason, maker_id: int) -> Iterator[Refusal]:
    maker, tyres = local_name(season.tyre_makers[maker_id]), season.tyres_of(maker_id)
    for tyre in tyres:
        if tyre.grip is None or tyre.life is None:
            what = _("{maker}'s {compound} tyre needs a grip and a life.")
            what = what.format(maker=maker, compound=usual_word(tyre.compound))
            yield _gap(what, "tyres", maker, ["grip", "life"], compound=tyre.compound)
    if not any(tyre.weather == "fine" for tyre in tyres):
        what = _("{maker} needs a tyre for fine weather.").format(maker=maker)
        if (maker_id, "soft") in season.tyres:
            yield _gap(what, "tyres", maker, ["weather"], compound="soft")
        else:
            yield _gap(what, "tyres", maker, ["grip", "life"], is_new=True, compound="soft")


def _gap(what: str, kind: str, name: object, empty: list[str], **more: object) -> Refusal:
    remedy = Remedy("fill-in", kind=kind, name=name, fields=empty, **more)
    return Refusal(what, remedy, field=empty[0])


def _distinct(found: list[Refusal]) -> list[Refusal]:
    """A team's gap is met once for each of its drivers."""
    return list({gap.cause: gap for gap in found}.values())


def refuse_gaps(found: list[Refusal]) -> None:
    if found:
        heading = _("The season is not ready to race. Still missing:")
        raise NotAllowed(heading, problems=found)


def race_setup(season: StoredSeason, number: int, sprint: bool = False) -> RaceSetup:
    """A race's frozen set-up if it has begun here, else the one that it would get now."""
    if race := season.race(number, sprint):
        return race.setup
    if sprint:
        grand_prix = season.race(number)
        return sprint_setup(race_setup(season, number), grand_prix.grid if grand_prix else ())
    refuse_gaps(gaps(season, [number]))
    if len(season.race_drivers) > limits.ENTRIES:
        raise NotAllowed(_("A race has at most {limit} entries.").format(limit=limits.ENTRIES))
    cars = [entry(season, driver) for driver in season.race_drivers]
    drivers = [car.driver_id for car in cars]
    order = running_order(drivers, season.rules.qualifying, number, season.classifications)
    setup = RaceSetup(
        season.rules, round_venue(season, number), tuple(cars[index] for index in order)
    )
    return with_pre_qualifiers(season, number, setup)


def entry(season: StoredSeason, driver: Any) -> Entry:
    """The car of a driver who has no gaps."""
    team: Any = season.teams[driver.team_id]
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
        tyres=tyre_range(season, team.tyre_maker_id),
    )


def tyre_range(season: StoredSeason, maker_id: int) -> dict[Compound, Tyre]:
    """The tyres of a maker that has no gaps."""
    tyres: list[Any] = season.tyres_of(maker_id)
    return {it.compound: Tyre(it.grip, it.life, it.fade, it.weather) for it in tyres}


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


def round_venue(season: StoredSeason, number: int) -> Venue:
    """The venue of a round that has no gaps."""
    held = season.round(number)
    place = venue(season, season.circuits[cast(int, held.circuit_id)])
    return replace(place, turns=held.turns or place.turns)


def driving_value(
    season: StoredSeason, driver_id: int, circuit_id: int, tyre: str | None, weather: Weather
) -> tuple[Entry, Venue, Compound, dict[str, int]]:
    """A car, a venue, a compound (by default the first) and the terms of the value when new."""
    driver, circuit = season.get("drivers", driver_id), season.get("circuits", circuit_id)
    refuse_gaps([*driver_gaps(season, [driver]), *row_gaps(fields.CIRCUITS, circuit)])
    car, place = entry(season, driver), venue(season, circuit)
    compound = (compound_among(tyre, car.tyres) or tyre) if tyre else next(iter(car.tyres))
    require_compound(car, compound)
    return car, place, compound, value_terms(car, place, season.rules, compound, weather)


def turns_in_force(season: StoredSeason, circuit: tables.Circuit) -> int | None:
    return circuit.turns or (turn_count(circuit.laps, season.rules) if circuit.laps else None)


def _ratings(row: Any) -> Ratings:
    return Ratings(row.high, row.medium, row.low)

"""A paper race as stored. Its grid, finishes and retirements are those of its result."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmodel import Session, select

from fnexx.race.outcome import Finish
from fnexx.race.paper import CarFacts, Note, PaperRace, RaceFacts
from fnexx.season.results import Placing, RaceKey
from fnexx.store.packing import pack, unpack
from fnexx.store.tables import PaperCarRow, PaperRaceRow


def paper_race(
    facts: RaceFacts, cars: Mapping[int, CarFacts], placings: Sequence[Placing]
) -> PaperRace:
    """`cars` is by driver."""
    return PaperRace(
        facts,
        [cars.get(line.driver_id, CarFacts()) for line in placings],
        [Finish(car, *line[2:-1]) for car, line in enumerate(placings)],
        {"drivers": [it.driver_id for it in placings], "teams": [it.team_id for it in placings]},
    )


def by_driver(race: PaperRace) -> dict[int, CarFacts]:
    return {key: car for key, car in zip(race.ids("drivers"), race.cars, strict=True) if key}


def read_paper(
    session: Session, season_id: int, race: RaceKey
) -> tuple[RaceFacts, dict[int, CarFacts]] | None:
    key = {"season_id": season_id, **race._asdict()}
    if not (row := session.get(PaperRaceRow, key)):
        return None
    facts = RaceFacts(**_unpacked(row.facts))
    facts.notes = [Note(*note) for note in facts.notes]
    cars = session.exec(select(PaperCarRow).filter_by(**key))
    return facts, {car.driver_id: CarFacts(**_unpacked(car.facts)) for car in cars}


def store_paper(
    session: Session, season_id: int, race: RaceKey, facts: RaceFacts, cars: Mapping[int, CarFacts]
) -> None:
    """For a race that has none."""
    key = {"season_id": season_id, **race._asdict()}
    session.add(PaperRaceRow(**key, facts=pack(vars(facts))))
    session.add_all(
        PaperCarRow(**key, driver_id=driver_id, facts=pack(vars(car)))
        for driver_id, car in cars.items()
        if car != CarFacts()
    )


def _unpacked(blob: bytes) -> dict[str, Any]:
    """JSON has made text of the turns and attempts that are keys."""
    return {
        name: {int(key): it for key, it in value.items()} if isinstance(value, dict) else value
        for name, value in unpack(blob).items()
    }

"""A race as stored: its frozen set-up, answers, events and grid."""

from functools import cached_property
from typing import Any

from fnexx.league.rulesets import stored_rules
from fnexx.race.events import Event, from_list
from fnexx.race.outcome import Qualifier
from fnexx.race.setup import USUAL_COMPOUNDS, Entry, RaceSetup, Ratings, Tyre, Venue, Weather
from fnexx.race.timeline import Timeline
from fnexx.store.packing import pack, unpack
from fnexx.store.tables import RaceLog

ID_FIELDS = {
    "drivers": "driver_id",
    "teams": "team_id",
    "chassis": "chassis_id",
    "engines": "engine_id",
    "tyre_makers": "tyre_maker_id",
}
"""The field of an `Entry` that refers to each kind."""


class LoggedRace:
    """Unpacks each part when it is first asked for. Lists by car follow `setup.entries`."""

    def __init__(self, row: RaceLog) -> None:
        self.row = row

    @cached_property
    def setup(self) -> RaceSetup:
        data = unpack(self.row.setup)
        entries = tuple(map(_entry, data["entries"]))
        grid = tuple(_grid(data.get("grid", ())))
        rules, venue = stored_rules(data["rules"]), Venue(**data["venue"])
        pre_qualifiers = tuple(data.get("pre_qualifiers", ()))
        return RaceSetup(rules, venue, entries, self.row.sprint, grid, pre_qualifiers)

    @cached_property
    def events(self) -> list[Event]:
        return list(map(from_list, unpack(self.row.events)))

    @cached_property
    def grid(self) -> list[Qualifier]:
        """Empty until qualifying is over."""
        return _grid(unpack(self.row.grid))

    @cached_property
    def progress(self) -> dict[str, Any]:
        return dict(unpack(self.row.progress))

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.events)

    @property
    def distance(self) -> int:
        return self.setup.venue.turns

    @property
    def knockout(self) -> bool:
        return self.setup.rules.qualifying.format == "knockout"

    def qualified(self, line: Qualifier) -> bool:
        return line.position is not None

    def ids(self, kind: str) -> list[int]:
        return [getattr(entry, ID_FIELDS[kind]) for entry in self.setup.entries]


def pack_setup(setup: RaceSetup) -> bytes:
    return pack(
        {
            "rules": setup.rules.to_mapping(),
            "venue": vars(setup.venue),
            "entries": [vars(entry) for entry in setup.entries],
            "pre_qualifiers": setup.pre_qualifiers,
        }
        | ({"grid": setup.grid} if setup.grid else {})
    )


def _grid(stored: Any) -> list[Qualifier]:
    return [Qualifier(car, slot, tuple(attempts), best) for car, slot, attempts, best in stored]


def _entry(data: dict[str, Any]) -> Entry:
    ratings = {part: Ratings(*data[part]) for part in ("driver", "chassis", "engine")}
    tyres = {compound: _tyre(compound, *tyre) for compound, tyre in data["tyres"].items()}
    data.update(ratings, tyres=tyres)
    return Entry(**data)


def _tyre(compound: str, grip: int, life: int, fade: int, weather: Weather | None = None) -> Tyre:
    """An older log has the usual four, without their weather."""
    return Tyre(grip, life, fade, weather or USUAL_COMPOUNDS[compound])

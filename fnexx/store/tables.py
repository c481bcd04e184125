"""The league file's tables. A change here needs a migration: see docs/architecture.md."""

from typing import Any

from sqlalchemy import CheckConstraint, ForeignKeyConstraint, LargeBinary
from sqlmodel import Field, SQLModel

from fnexx.common import limits
from fnexx.race.outcome import STATUSES
from fnexx.race.setup import SPEEDS, WEATHERS

SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
}
# Exported workbooks carry ids, so one that was handed out must never mean something else.
_IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


def _in_season(column: str, table: str, key: str = "id") -> ForeignKeyConstraint:
    return ForeignKeyConstraint(["season_id", column], [f"{table}.season_id", f"{table}.{key}"])


def _one_of(column: str, choices: tuple[str, ...]) -> CheckConstraint:
    return CheckConstraint(f"{column} IN {choices!r}", name=column)


def _ratings(*columns: str) -> list[CheckConstraint]:
    return [CheckConstraint(f"abs({name}) <= {limits.RATING}", name=name) for name in columns]


def _blob() -> Any:
    return Field(sa_type=LargeBinary)


class LeagueRow(SQLModel, table=True):
    """The only row of its table."""

    __tablename__ = "league"
    uid: str = Field(primary_key=True)
    """Tells this league's exports from another's."""
    current_season_id: int | None = None
    """No foreign key: redo may delete the season that was switched to meanwhile."""


class Change(SQLModel, table=True):
    """One step of undo: see `store.journal`."""

    id: int | None = Field(default=None, primary_key=True)
    label: str
    sitting: str | None = None
    undone: bool = False
    rows: bytes = _blob()


class KnownFile(SQLModel, table=True):
    """A file that was imported with the user's help."""

    __tablename__ = "known_file"
    name: str = Field(primary_key=True)
    lesson: str
    """A `league.imports.memory.Lesson`, as JSON."""


class Season(SQLModel, table=True):
    __table_args__ = _IDS_NEVER_REUSED
    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    seed: int
    rules: str
    """The ruleset, as JSON."""
    is_demo: bool = False


class Identity(SQLModel, table=True):
    """A driver, team, part or circuit across seasons. Even its name belongs to a season."""

    __table_args__ = _IDS_NEVER_REUSED
    id: int = Field(default=None, primary_key=True)
    kind: str


class InSeason(SQLModel):
    season_id: int = Field(primary_key=True, foreign_key="season.id")


class Named(InSeason):
    id: int = Field(primary_key=True, foreign_key="identity.id")
    name: str
    name_ja: str | None = None
    sequence: int = 0
    """Its place in the season's list."""


class Rated(Named):
    high: int | None = None
    medium: int | None = None
    low: int | None = None


class Chassis(Rated, table=True):
    __table_args__ = (*_ratings(*SPEEDS),)


class Engine(Rated, table=True):
    __table_args__ = (*_ratings(*SPEEDS),)


class TyreMaker(Named, table=True):
    __tablename__ = "tyre_maker"


class Tyre(InSeason, table=True):
    __table_args__ = (
        _in_season("maker_id", "tyre_maker"),
        _one_of("weather", WEATHERS),
        *_ratings("grip", "life", "fade"),
    )
    maker_id: int = Field(primary_key=True)
    compound: str = Field(primary_key=True)
    weather: str = "fine"
    """What it is made for."""
    grip: int | None = None
    life: int | None = None
    fade: int = 1


class Team(Named, table=True):
    __table_args__ = (
        _in_season("chassis_id", "chassis"),
        _in_season("engine_id", "engine"),
        _in_season("tyre_maker_id", "tyre_maker"),
    )
    chassis_id: int | None = None
    engine_id: int | None = None
    tyre_maker_id: int | None = None
    colour: str | None = None
    balance: int | None = None
    """What its last accounts left."""


class Driver(Rated, table=True):
    __table_args__ = (
        _in_season("team_id", "team"),
        _one_of("role", ("race", "reserve")),
        *_ratings(*SPEEDS, "street", "wet"),
    )
    team_id: int | None = None
    number: int | None = None
    nationality: str | None = None
    role: str = "race"
    street: int = 0
    wet: int = 0
    age: int | None = None
    contract: int | None = None
    """The seasons left, this one included."""


class Circuit(Named, table=True):
    __table_args__ = (
        _one_of("speed", SPEEDS),
        CheckConstraint(f"laps BETWEEN 1 AND {limits.LAPS}", name="laps"),
    )
    country: str | None = None
    length_km: float | None = None
    laps: int | None = None
    speed: str | None = None
    street: bool = False
    rain: int = 0
    turns: int | None = None


class Round(InSeason, table=True):
    __tablename__ = "calendar"
    __table_args__ = (
        _in_season("circuit_id", "circuit"),
        CheckConstraint(f"round BETWEEN 1 AND {limits.ROUNDS}", name="round"),
    )
    round: int = Field(primary_key=True)
    circuit_id: int | None = None
    points_factor: float = 1.0
    name: str | None = None
    date: str | None = None
    sprint: bool = False
    turns: int | None = None


class InRace(InSeason):
    """Belongs to a round's Grand Prix, or to its sprint."""

    round: int = Field(primary_key=True)
    sprint: bool = Field(default=False, primary_key=True)


class RaceLog(InRace, table=True):
    """A race begun or finished here; an imported one has none. Blobs are `store.packing`'s."""

    __tablename__ = "race_log"
    __table_args__ = (
        _in_season("round", "calendar", "round"),
        _one_of("phase", ("qualifying", "grid", "racing", "finished")),
    )
    phase: str
    setup: bytes = _blob()
    grid: bytes = _blob()
    play: bytes = _blob()
    """What the player has arranged for a race by hand: managed cars, standing orders."""
    progress: bytes = _blob()
    events: bytes = _blob()


class Result(InRace, table=True):
    """A line of a classification as the flag fell. Rulings are applied on reading."""

    __table_args__ = (
        _in_season("round", "calendar", "round"),
        _in_season("driver_id", "driver"),
        _in_season("team_id", "team"),
        _one_of("status", STATUSES),
        CheckConstraint("position >= 1", name="position"),
    )
    driver_id: int = Field(primary_key=True)
    team_id: int | None = None
    sequence: int
    position: int | None = None
    status: str
    grid: int | None = None
    fastest_lap: bool = False
    laps_down: int = 0
    retired_on: int | None = None
    cause: str | None = None
    pole: bool | None = None
    """Only where grid slot 1 does not tell."""


class PaperRaceRow(InRace, table=True):
    """What a race sheet said of an imported race, beyond its result."""

    __tablename__ = "paper_race"
    __table_args__ = (_in_season("round", "calendar", "round"),)
    facts: bytes = _blob()
    """A `race.paper.RaceFacts`, packed."""


class PaperCarRow(InRace, table=True):
    """The same for one of its cars. A row each, so that a merge of drivers finds them."""

    __tablename__ = "paper_car"
    __table_args__ = (_in_season("round", "calendar", "round"), _in_season("driver_id", "driver"))
    driver_id: int = Field(primary_key=True)
    facts: bytes = _blob()
    """A `race.paper.CarFacts`, packed."""


class SanctionRow(InRace, table=True):
    """The referee's decision after a race, against a driver or (points only) a team."""

    __tablename__ = "ruling"
    __table_args__ = (
        _in_season("round", "calendar", "round"),
        _in_season("driver_id", "driver"),
        _in_season("team_id", "team"),
        _one_of("action", ("disqualify", "demote", "deduct", "award")),
    )
    sequence: int = Field(primary_key=True)
    action: str
    driver_id: int | None = None
    team_id: int | None = None
    amount: float = 0
    reason: str


class WinterRow(InSeason, table=True):
    """The winter under way after a season or, once finished, the one that made it."""

    __tablename__ = "winter"
    finished: bool = Field(primary_key=True)
    content: bytes = _blob()


ROSTER_TABLES: dict[str, type[InSeason]] = {
    "chassis": Chassis,
    "engines": Engine,
    "tyre_makers": TyreMaker,
    "tyres": Tyre,
    "teams": Team,
    "drivers": Driver,
    "circuits": Circuit,
    "calendar": Round,
}
PAPER_TABLES: tuple[type[InRace], ...] = (PaperRaceRow, PaperCarRow)
RACE_TABLES: tuple[type[InRace], ...] = (RaceLog, Result, SanctionRow, *PAPER_TABLES)

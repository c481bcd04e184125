"""The drivers, teams and makers that a winter works on. No two of them share an id."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from fnexx.common import limits
from fnexx.race.setup import Ratings

Part = Literal["chassis", "engine", "tyres"]
RATED_PARTS: tuple[Part, ...] = ("chassis", "engine")
PARTS: tuple[Part, ...] = (*RATED_PARTS, "tyres")


class Recruit(NamedTuple):
    """A name that waits for a new driver."""

    name: str
    name_ja: str | None = None
    nationality: str | None = None


@dataclass(kw_only=True)
class Member:
    id: int
    name: str
    name_ja: str | None = None


@dataclass(kw_only=True)
class Rated(Member):
    ratings: Ratings = field(default=Ratings(0, 0, 0))

    def __post_init__(self) -> None:
        self.ratings = Ratings(*self.ratings)

    @property
    def rating(self) -> int:
        return round(sum(self.ratings) / len(self.ratings))

    def shift(self, *amounts: int) -> None:
        """By one amount, or by one for each speed class."""
        each = amounts * 3 if len(amounts) == 1 else amounts
        moved = (old + amount for old, amount in zip(self.ratings, each, strict=True))
        self.ratings = Ratings(*(max(-limits.RATING, min(new, limits.RATING)) for new in moved))


@dataclass(kw_only=True)
class Maker(Rated):
    part: Part


@dataclass(kw_only=True)
class Team(Member):
    place: int
    """In last season's championship."""
    seats: int
    suppliers: dict[Part, int]
    """A part is missing while the team looks for a new deal."""
    balance: int | None = None
    """What the last accounts left."""
    budget: int | None = None


@dataclass(kw_only=True)
class Driver(Rated):
    """One who arrives this winter has an id below zero."""

    team: int | None = None
    is_reserve: bool = False
    age: int | None = None
    contract: int | None = None
    number: int | None = None
    nationality: str | None = None
    street: int = 0
    wet: int = 0
    fate: Literal["stays", "retires", "leaves"] = "stays"

    @property
    def is_new(self) -> bool:
        return self.id < 0

    @property
    def has_seat(self) -> bool:
        return self.fate == "stays" and self.team is not None and not self.is_reserve


@dataclass
class Paddock:
    drivers: dict[int, Driver]
    teams: dict[int, Team]
    makers: dict[int, Maker]
    ranges: dict[str, list[int]] = field(default_factory=dict)
    """The lowest and highest rating of each kind that has a scale of its own: see `scale`."""

    def member(self, member_id: int) -> Member:
        return self.drivers.get(member_id) or self.teams.get(member_id) or self.makers[member_id]

    def makers_of(self, part: Part) -> list[Maker]:
        return [maker for maker in self.makers.values() if maker.part == part]

    def customers(self, maker: Maker) -> list[Team]:
        return [team for team in self.teams.values() if team.suppliers.get(maker.part) == maker.id]

    def staying(self) -> list[Driver]:
        return [driver for driver in self.drivers.values() if driver.fate == "stays"]

    def seated(self, team: Team) -> list[Driver]:
        return [it for it in self.drivers.values() if it.team == team.id and it.has_seat]

    def strength(self, driver: Driver) -> int:
        """Driver + chassis + engine, for one who has a seat."""
        suppliers = self.teams[driver.team or 0].suppliers
        return driver.rating + sum(self.makers[suppliers[part]].rating for part in RATED_PARTS)

    def copy(self) -> Self:
        return type(self)(
            by_id(map(replace, self.drivers.values())),
            by_id(replace(team, suppliers=dict(team.suppliers)) for team in self.teams.values()),
            by_id(map(replace, self.makers.values())),
            dict(self.ranges),
        )

    def to_mapping(self) -> dict[str, Any]:
        kinds = {kind: [vars(it) for it in getattr(self, kind).values()] for kind in _KINDS}
        return kinds | {"ranges": self.ranges}

    @classmethod
    def from_mapping(cls, data: dict[str, Any]) -> Self:
        kinds = {kind: by_id(build(**it) for it in data[kind]) for kind, build in _KINDS.items()}
        return cls(**kinds, ranges=data["ranges"])


_KINDS: dict[str, Any] = {"drivers": Driver, "teams": Team, "makers": Maker}


def by_id(members: Iterable[Any]) -> dict[int, Any]:
    return {member.id: member for member in members}

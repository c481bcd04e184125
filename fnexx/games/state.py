"""What every game's rules provide. Seats are counted from 0 here, and from 1 on screen."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from fnexx.games.luck import Luck

MoveT = TypeVar("MoveT")
EventT = TypeVar("EventT")


@dataclass(frozen=True)
class Standing:
    """How one seat finished."""

    score: int
    winner: bool
    details: Mapping[str, object]
    """Further columns of the result."""
    features: Mapping[str, int]
    """How much each skill or good did for this seat, for a match to count."""


class State(ABC, Generic[MoveT, EventT]):
    """A game in progress. All chance comes from the `Luck` that it is handed."""

    has_secrets = False

    def __init__(self, players: int) -> None:
        self.players = players
        self.seat = 0
        """Whose decision is next."""
        self.turns = 0
        self.over = False
        self.events: list[EventT] = []

    @abstractmethod
    def apply(self, move: MoveT, luck: Luck) -> None:
        """Play a move, or raise a `Refusal` that explains it and change nothing."""

    @abstractmethod
    def standings(self) -> list[Standing]:
        """The result of a finished game, seat by seat."""

    def forced(self) -> MoveT | None:
        """The move to make without asking, when there is nothing to decide."""
        return None

    def seen_by(self, seat: int) -> Self:
        """The game as far as `seat` may know it. Bots and screens are given nothing else."""
        return self

    @property
    def round(self) -> int:
        return self.turns // self.players + 1

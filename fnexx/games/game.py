"""A game: its luck, rules, bots and words. Seats count from 0 here, and from 1 on screen."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any, Generic, Self, TypeVar

from fnexx.common.table import Column, Row, Table
from fnexx.games.settings import Document

T = TypeVar("T")
MoveT = TypeVar("MoveT")
EventT = TypeVar("EventT")
StateT = TypeVar("StateT")
Names = Sequence[str]
"""What to call each seat."""
# One short of 80 columns, because some terminals add an empty line after a full one.
WIDTH = 79


def fresh_seed() -> int:
    return SystemRandom().randrange(1_000_000)


class Luck:
    """Seeded chance, built on `Random.random()`: the one sequence that Python keeps stable."""

    def __init__(self, *seed: object) -> None:
        self.fraction = Random("/".join(map(str, seed))).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, things: Iterable[T], count: int) -> list[T]:
        left = list(things)
        return [left.pop(self.below(len(left))) for _draw in range(count)]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return self.sample(things, len(things))

    def best(self, options: Iterable[T], value: Callable[[T], float]) -> T:
        """The option of highest value, with ties left to chance."""
        valued = [(round(value(option), 9), option) for option in options]
        top = max(worth for worth, _option in valued)
        return self.choice([option for worth, option in valued if worth == top])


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


class Words(ABC, Generic[StateT, MoveT, EventT]):
    """Everything a person reads and types in one game."""

    @abstractmethod
    def rules(self, settings: Any) -> str: ...

    @abstractmethod
    def help(self, view: StateT) -> str:
        """How to type the move that is due."""

    @abstractmethod
    def screen(self, view: StateT, names: Names) -> str:
        """What the seat to move needs for its decision."""

    @abstractmethod
    def parse(self, line: str, view: StateT) -> MoveT:
        """The move that a lower-case, half-width line means, or a `Refusal`."""

    @abstractmethod
    def spell(self, move: MoveT) -> str:
        """A line that `parse` reads back. Saved games hold these."""

    @abstractmethod
    def describe(self, event: EventT, state: StateT, names: Names, viewer: int | None) -> str:
        """An event, without what `viewer` could not see. `None` sees everything."""

    @abstractmethod
    def columns(self) -> list[Column]:
        """The result's columns for `Standing.details`."""

    @abstractmethod
    def feature_headers(self) -> tuple[str, str]:
        """What `Standing.features` are, and what their amounts count."""

    @abstractmethod
    def feature_name(self, feature: str, settings: Any) -> str: ...

    def ending(self, state: StateT, names: Names) -> str:
        """What to show ahead of the result."""
        return ""


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    players: range
    usual_bots: tuple[str, ...]
    read_settings: Callable[[Document], Any]
    start: Callable[[Any, int, Luck], State[Any, Any]]
    """A new game, from the settings and the number of players."""
    bots: Mapping[str, Callable[[Any, Luck], Any]]
    """Each turns a seat's view into its move."""
    words: Words[Any, Any, Any]
    variant: str | None = None


def grid(columns: Sequence[Column], rows: Sequence[Row]) -> str:
    return Table(columns, rows).render("table", WIDTH)


def plain(text: str) -> str:
    """What was typed, whatever the IME and the shift key were doing."""
    return unicodedata.normalize("NFKC", text).lower()


def items(text: str) -> list[str]:
    """The parts of a list such as `A, K z`."""
    return re.findall(r"[^\s,、]+", plain(text))

"""A game as the table knows it: its rules, its bots and its words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fnexx.common.table import Column
from fnexx.games.luck import Luck
from fnexx.games.settings import Document
from fnexx.games.state import EventT, MoveT, State

StateT = TypeVar("StateT")
Names = Sequence[str]
"""What to call each seat."""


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

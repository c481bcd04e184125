"""The errors that a user is meant to see, as data that each front end words in its own way."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from fnexx.common.cells import Place

# fmt: off
Action = Literal[
    # The league file
    "start-league", "start-season", "restore", "list-backups", "name-backup", "overwrite",
    "one-job", "confirm",
    # Seasons and races
    "list-seasons", "use-season", "next-season", "run-round", "finish-qualifying", "show-result",
    "undo-races", "give-reason",
    "finish-season", "begin-winter", "resume-winter",
    # The roster
    "list", "add", "add-round", "set", "set-or-merge", "fill-in", "name-compound", "make-reserve",
    "drop-round", "respell-circuit", "adjust", "swap",
    # Rules
    "show-rules", "export-rules", "load-rules",
    # Importing
    "import", "name-encoding", "name-sheet", "name-round", "choose-kind", "read-as-results",
    "map-header", "skip-column", "describe-table", "export-editable", "renew-sheet",
    "name-league", "import-into", "start-year", "replace-race", "merge", "import-again",
    "race-own-field", "import-sprint", "name-columns", "map-column", "edit-mapping", "tell-apart",
    "name-session", "sheets-as-rounds", "set-trouble", "set-factor", "set-rule", "replace-calendar",
    "read-afresh", "was-a-sprint", "correct-or-map",
    # The other games
    "list-games", "write-game-settings", "play-one-game",
]
# fmt: on


class Remedy:
    """What would get round a refusal: a command in the terminal, a link or a button in the app."""

    def __init__(self, action: Action, **facts: Any) -> None:
        self.action, self.facts = action, facts


class Refusal(Exception):
    """A request that cannot be met, and has changed nothing. Its words name no command."""

    def __init__(
        self,
        cause: str,
        remedy: Remedy | None = None,
        *,
        field: str | None = None,
        cell: Place | None = None,
        problems: Sequence["Refusal"] = (),
        candidates: Sequence[str] = (),
    ) -> None:
        super().__init__(cause)
        self.cause, self.remedy, self.field, self.cell = cause, remedy, field, cell
        self.problems = problems
        """Where several things are wrong at once, each of them. `cause` is then their heading."""
        self.candidates = candidates
        """The names that may have been meant."""

    def __str__(self) -> str:
        heading = f"{self.cell}: {self.cause}" if self.cell else self.cause
        return "\n  ".join([heading, *map(str, self.problems)])

    def at(self, cell: Place) -> Self:
        """For a caller that knows which cell the refused value came from."""
        self.cell = cell
        return self


class NotFound(Refusal):
    """A name, number or file that leads to nothing."""


class Ambiguous(Refusal):
    """It could mean several things."""


class Invalid(Refusal):
    """A value that its field can never hold."""


class NotAllowed(Refusal):
    """Understood, but against a rule of the game or the league as things stand."""

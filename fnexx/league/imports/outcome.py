"""What an import did, or would do."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fnexx.common.errors import Remedy
from fnexx.league.imports.batch import Batch, Remark
from fnexx.league.roster.editor import Edit
from fnexx.league.roster.fields import Record


@dataclass
class Changes:
    """To the records of one kind, each under its name."""

    added: dict[str, Record] = field(default_factory=dict)
    changed: dict[str, list[Edit]] = field(default_factory=dict)
    unchanged: int = 0
    undefined: list[str] = field(default_factory=list)
    """Named by the file but not described, and so created incomplete."""
    removed: list[str] = field(default_factory=list)
    benched: list[str] = field(default_factory=list)
    """Drivers missing from a replacing list, who have results and so became reserves."""
    kept: list[str] = field(default_factory=list)
    """Anything else that is missing from a replacing list but still in use."""

    def __bool__(self) -> bool:
        return any((self.added, self.changed, self.undefined, self.removed, self.benched))


class RoundChange(NamedTuple):
    round: int
    action: Literal["added", "corrected", "unchanged"]
    circuit: str = ""
    entries: int = 0
    winner: str | None = None
    lines: Sequence[tuple[str, list[Edit]]] = ()
    """For a correction: each driver whose line changed."""
    joined: Sequence[str] = ()
    dropped: Sequence[str] = ()


@dataclass
class Outcome:
    season: str
    dry_run: bool
    batch: Batch
    """What was read from the file, and what was skipped."""
    kinds: defaultdict[str, Changes] = field(default_factory=lambda: defaultdict(Changes))
    rounds: list[RoundChange] = field(default_factory=list)
    rules: Mapping[str, tuple[object, object]] = field(default_factory=dict)
    """Each key that changed, with its old and new value."""
    warnings: list[Remark] = field(default_factory=list)

    def warn(self, message: str, remedy: Remedy | None = None, **facts: object) -> None:
        self.warnings.append(Remark(message.format(**facts), remedy=remedy))

    @property
    def changes_anything(self) -> bool:
        raced = any(change.action != "unchanged" for change in self.rounds)
        return bool(raced or self.rules or any(self.kinds.values()))

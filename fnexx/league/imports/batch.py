"""What was read from a file, checked value by value; and what importing it did, or would do."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from fnexx.common.cells import Area, Place
from fnexx.common.errors import Invalid, Refusal, Remedy
from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.league.imports.memory import Lesson
from fnexx.league.imports.typed_race import TypedRace
from fnexx.league.roster.editor import Edit
from fnexx.league.roster.fields import Record, Value
from fnexx.season.results import RaceKey

_MOST_PROBLEMS_LISTED = 200
_MOST_UNFOLDED = 4


class Remark(NamedTuple):
    """Something to tell the file's owner that does not stop the import."""

    message: str
    cell: Place | None = None
    remedy: Remedy | None = None

    def __str__(self) -> str:
        return f"{self.cell}: {self.message}" if self.cell else self.message


class Skip(NamedTuple):
    """Cells that were left out."""

    what: str
    reason: str
    cell: Place
    area: Area
    remedy: Remedy | None = None
    is_data: bool = False
    """It looks like more than a title, a note or a total."""

    @property
    def message(self) -> str:
        return f"{self.what}: {self.reason}" if self.what else self.reason

    def __str__(self) -> str:
        return f"{self.cell}: {self.message}"


def folded(skips: Sequence[Skip]) -> list[Skip]:
    """Many that have one reason become one, which names the first few and counts the places."""
    groups: defaultdict[object, list[Skip]] = defaultdict(list)
    for skip in skips:
        groups[skip.reason, skip.is_data].append(skip)
    lines = []
    for group in groups.values():
        if len(group) <= _MOST_UNFOLDED:
            lines += group
            continue
        named = [*dict.fromkeys(skip.what or skip.cell.sheet for skip in group)]
        most = 3 * _MOST_UNFOLDED if group[0].is_data else _MOST_UNFOLDED
        things = comma_list(named[:most] + ["…"] * (len(named) > most))
        what = _("{things} (in {count} places)").format(things=things, count=len(group))
        lines.append(group[0]._replace(what=what))
    return lines


class Claim(NamedTuple):
    """Points that the file gives to a driver or a team."""

    whose: Record
    points: float
    cell: Place


@dataclass(slots=True)
class Item:
    """One record. A field that the file says nothing about is absent from `values`."""

    values: dict[str, Value]
    places: dict[str, Place]
    listed: bool = True
    """False if it is only described beside something else, as an engine is beside its team."""
    identity: int | None = None
    """The id that an export gave it."""
    exported_name: str = ""

    @property
    def race(self) -> RaceKey:
        """Of a line of a result."""
        return RaceKey(cast(int, self.values["round"]), self.values.get("session") == "sprint")

    def place(self, name: str = "") -> Place:
        """Where a field's value stands, or else where the record does."""
        return self.places.get(name) or next(iter(self.places.values()))


@dataclass
class Batch:
    items: defaultdict[str, list[Item]] = field(default_factory=lambda: defaultdict(list))
    """By the name of their kind."""
    rules: dict[str, object] = field(default_factory=dict)
    encoding: str = ""
    from_race_sheet: bool = False
    typed_races: dict[RaceKey, TypedRace] = field(default_factory=dict)
    """What a race sheet says outside its result boxes."""
    read: list[Remark] = field(default_factory=list)
    """Each table that was found, and anything assumed in reading it."""
    skipped: list[Skip] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    scores: list[Claim] = field(default_factory=list)
    """In one race."""
    totals: list[Claim] = field(default_factory=list)
    lesson: Lesson | None = None
    """What the user said about the file, to be remembered in place of what it `forgets`."""
    forgets: Lesson | None = None
    problems: list[Refusal] = field(default_factory=list)
    """Each has its cell."""


def refuse_problems(problems: list[Refusal]) -> None:
    """Each of them once, in the order of the cells, in one refusal."""
    if not (distinct := {(problem.cell, problem.cause): problem for problem in problems}):
        return
    heading = ngettext(
        "Nothing was imported, because of {count} problem:",
        "Nothing was imported, because of {count} problems:",
        len(distinct),
    )
    listed = [distinct[key] for key in sorted(distinct)[:_MOST_PROBLEMS_LISTED]]
    if len(listed) < len(distinct):
        heading = _("Nothing was imported, because of {count} problems. The first {listed} are:")
    raise Invalid(heading.format(count=len(distinct), listed=len(listed)), problems=listed)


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
    taken: Sequence[tuple[str, int]] = ()
    """Each topic of a race sheet that is new or has changed, and how much of it there is now."""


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
    upsets: list[Remark] = field(default_factory=list)
    """Each stored race whose winner changes. These are told before anything else."""

    def warn(self, message: str, remedy: Remedy | None = None, **facts: object) -> None:
        self.warnings.append(Remark(message.format(**facts), remedy=remedy))

    @property
    def changes_anything(self) -> bool:
        raced = any(change.action != "unchanged" for change in self.rounds)
        return bool(raced or self.rules or any(self.kinds.values()))

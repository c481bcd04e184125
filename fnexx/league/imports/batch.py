"""What was read from a file, checked value by value but not yet set against a season."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from fnexx.common.errors import Refusal
from fnexx.common.i18n import _, ngettext
from fnexx.league.roster.fields import Value
from fnexx.league.roster.values import as_shown

_MOST_PROBLEMS_LISTED = 200


def column_letters(column: int) -> str:
    higher, last = divmod(column, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


class Place(NamedTuple):
    """A cell, counted from 0, or with no row the sheet itself."""

    sheet: str
    row: int = -1
    column: int = -1

    def __str__(self) -> str:
        sheet = as_shown(self.sheet)
        return sheet if self.row < 0 else f"{sheet}!{address(self.row, self.column)}"


class Remark(NamedTuple):
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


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
    read: list[Remark] = field(default_factory=list)
    """Each table that was found, and anything assumed in reading it."""
    skipped: list[Remark] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)


def refuse_problems(problems: list[Remark]) -> None:
    """All of them in one refusal, in the order of the cells."""
    if not (problems := sorted(set(problems))):
        return
    heading = ngettext(
        "Nothing was imported, because of {count} problem:",
        "Nothing was imported, because of {count} problems:",
        len(problems),
    ).format(count=len(problems))
    lines = [str(problem) for problem in problems[:_MOST_PROBLEMS_LISTED]]
    if unlisted := len(problems) - len(lines):
        lines.append(_("… and {count} more").format(count=unlisted))
    raise Refusal("\n  ".join([heading, *lines]))

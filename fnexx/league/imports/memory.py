"""What the league has been told about how to read its owner's files."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlmodel import select

from fnexx.league.stored_season import StoredSeason
from fnexx.store.tables import KnownFile

Mark = tuple[int, int, str]
"""A cell's row, column and text."""


@dataclass
class Lesson:
    file: str
    kind: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    tables: list[dict[str, Any]] = field(default_factory=list)
    """Those of a whole mapping, if one was given."""

    # What the file is known by.
    sheet: str = ""
    header: list[Mark] = field(default_factory=list)
    cells: list[Mark] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.kind or self.columns or self.tables)


def lessons(season: StoredSeason) -> list[Lesson]:
    return [Lesson(**json.loads(row.lesson)) for row in season.session.exec(select(KnownFile))]


def remember(season: StoredSeason, lesson: Lesson | None, instead_of: Lesson | None) -> None:
    session = season.session
    if instead_of and not (lesson and lesson.file == instead_of.file):
        session.delete(session.get(KnownFile, instead_of.file))
    if lesson:
        text = json.dumps(asdict(lesson), default=str)
        session.merge(KnownFile(name=lesson.file, lesson=text))

"""The league's real seasons, gathered for its records."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from sqlmodel import select

from fnexx import names
from fnexx.i18n import _
from fnexx.league.book import SeasonBook
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.title import title_fight
from fnexx.season.records import PastSeason
from fnexx.season.standings import Championship
from fnexx.store.tables import ROSTER_TABLES, Named

_CHAMPIONSHIPS: tuple[Championship, ...] = ("drivers", "teams")


class History:
    """Demo seasons, and races outside the championship, stay out."""

    def __init__(self, books: Sequence[SeasonBook]) -> None:
        self.books = _oldest_first([book for book in books if not book.season.is_demo])
        self._latest: dict[str, dict[int, Named]] = {}

    @cached_property
    def seasons(self) -> list[PastSeason]:
        return [_past(book) for book in self.books if any(r.factor for r in book.results.values())]

    def shown(self, kind: str, row_id: int) -> str:
        """The name by which the latest season knows it."""
        return self._rows(kind)[row_id].shown

    def shown_in(self, season: str, kind: str, row_id: int) -> str:
        book = next(book for book in self.books if book.name == season)
        table: Any = ROSTER_TABLES[kind]
        return str(book.session.get_one(table, {"season_id": book.season.id, "id": row_id}).shown)

    def find(self, kind: str, typed: str) -> int:
        """By any name that it has had."""
        spellings = {row_id: row.spellings() for row_id, row in self._rows(kind).items()}
        for book in self.books:
            for row in book.of_kind(kind).values():
                spellings[row.id] += row.spellings()
        return names.find(typed, spellings, spellings.__getitem__, _(ROSTER_KINDS[kind].noun))

    def _rows(self, kind: str) -> dict[int, Named]:
        if kind not in self._latest and self.books:
            table: Any = ROSTER_TABLES[kind]
            age = {book.season.id: index for index, book in enumerate(self.books)}
            session = self.books[0].session
            keys = session.exec(select(table.id, table.season_id).where(table.season_id.in_(age)))
            latest = dict(sorted(keys, key=lambda key: age[key[1]]))
            self._latest[kind] = {
                row_id: session.get_one(table, {"season_id": season, "id": row_id})
                for row_id, season in latest.items()
            }
        return self._latest.get(kind, {})


def _oldest_first(books: list[SeasonBook]) -> list[SeasonBook]:
    """By year where every name holds one, since old seasons are often imported late."""
    years = [re.search(r"(?<!\d)\d{4}(?!\d)", book.name) for book in books]
    if not all(years):
        return books
    year_of = {book.name: int(year[0]) for book, year in zip(books, years, strict=True) if year}
    return sorted(books, key=lambda book: year_of[book.name])


def _past(book: SeasonBook) -> PastSeason:
    circuits = {number: row.circuit_id for number, row in book.calendar.items()}
    finished = circuits.keys() <= book.results.keys()
    clinched = {
        championship: [row.id for row in title_fight(book, championship).champions()]
        for championship in _CHAMPIONSHIPS
        if not finished
    }
    results = list(book.results.values())
    return PastSeason(book.name, book.rules.points, results, circuits, finished, clinched)

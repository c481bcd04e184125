"""The league's real seasons, gathered for its records."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from sqlmodel import select

from fnexx.common import names
from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _
from fnexx.common.names import all_names, local_name
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.stored_season import StoredSeason, oldest_first
from fnexx.league.title import title_fight
from fnexx.race.ruleset.keys import OffSeason
from fnexx.season.records import Career, Duel, PastSeason, careers, head_to_head
from fnexx.season.standings import Championship
from fnexx.store.tables import ROSTER_TABLES, Named

_CHAMPIONSHIPS: tuple[Championship, ...] = ("drivers", "teams")


class History:
    """Demo seasons, and races outside the championship, stay out."""

    def __init__(self, stored: Sequence[StoredSeason]) -> None:
        self.stored = oldest_first([season for season in stored if not season.row.is_demo])
        self._latest: dict[str, dict[int, Named]] = {}

    @cached_property
    def seasons(self) -> list[PastSeason]:
        return [
            _past(season) for season in self.stored if any(r.factor for r in season.scored.values())
        ]

    def shown(self, kind: str, row_id: int) -> str:
        """The name by which the latest season knows it."""
        return local_name(self._rows(kind)[row_id])

    def everyone(self, kind: str) -> dict[int, str]:
        return {row_id: local_name(row) for row_id, row in self._rows(kind).items()}

    def shown_in(self, name: str, kind: str, row_id: int) -> str:
        season = next(season for season in self.stored if season.name == name)
        table: Any = ROSTER_TABLES[kind]
        return local_name(season.session.get_one(table, {"season_id": season.row.id, "id": row_id}))

    def find(self, kind: str, typed: str) -> int:
        """By any name that it has had."""
        spellings = {row_id: all_names(row) for row_id, row in self._rows(kind).items()}
        for season in self.stored:
            for row in season.of_kind(kind).values():
                spellings[row.id] += all_names(row)
        return names.find(typed, spellings, spellings.__getitem__, _(ROSTER_KINDS[kind].noun))

    def head_to_head(self, first: int, second: int) -> Duel:
        if first == second:
            name = self.shown("drivers", first)
            raise NotAllowed(_("Both names already mean {name}.").format(name=name))
        return head_to_head(self.seasons, first, second)

    def greats(self, rules: OffSeason) -> list[Career]:
        """The careers that earn a place in the hall of fame, whether or not they are over."""
        return [
            career
            for career in careers(self.seasons, "drivers")
            if career.titles >= rules.fame_titles or career.wins >= rules.fame_wins
        ]

    def hall_of_fame(self) -> list[Career]:
        """The greats who are no longer in the latest season, by its rules."""
        if not self.stored:
            return []
        latest = self.stored[-1]
        return [it for it in self.greats(latest.rules.offseason) if it.id not in latest.drivers]

    def _rows(self, kind: str) -> dict[int, Named]:
        if kind not in self._latest and self.stored:
            table: Any = ROSTER_TABLES[kind]
            age = {season.row.id: index for index, season in enumerate(self.stored)}
            session = self.stored[0].session
            keys = session.exec(select(table.id, table.season_id).where(table.season_id.in_(age)))
            latest = dict(sorted(keys, key=lambda key: age[key[1]]))
            self._latest[kind] = {
                row_id: session.get_one(table, {"season_id": season_id, "id": row_id})
                for row_id, season_id in latest.items()
            }
        return self._latest.get(kind, {})


def _past(season: StoredSeason) -> PastSeason:
    circuits = {number: row.circuit_id for number, row in season.calendar.items()}
    finished = circuits.keys() <= season.results.keys()
    clinched = {
        championship: [row.id for row in title_fight(season, championship).champions()]
        for championship in _CHAMPIONSHIPS
        if not finished
    }
    results = list(season.scored.values())
    return PastSeason(season.name, season.rules.points, results, circuits, finished, clinched)

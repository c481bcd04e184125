"""What the user and the season can tell about a file that does not say it itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from fnexx.common.names import all_names, exact_key
from fnexx.common.values import BadValue, Choice
from fnexx.importing.vocabulary import KIND_OF, SKIP, Term, term_of
from fnexx.league.roster.fields import RESULTS, ROSTER_KINDS
from fnexx.league.stored_season import StoredSeason
from fnexx.race.ruleset import Ruleset

KINDS = ROSTER_KINDS | {RESULTS.name: RESULTS}


@dataclass(frozen=True)
class Clues:
    kind: str = ""
    sheets: Sequence[str] = ()
    mapping: Mapping[str, Term] = field(default_factory=dict)
    round: int | None = None
    sprint: bool = False

    names: Mapping[str, set[str]] = field(default_factory=dict)
    """For each kind, the `exact_key` of every name in the season."""
    rounds: Mapping[str, list[int]] = field(default_factory=dict)
    """The rounds that each circuit holds or each name titles, by its `exact_key`."""
    league: str = ""
    season_id: int = 0
    season: str = ""
    rules: Ruleset | None = None

    file_name: str = ""
    sheet_count: int = 1

    def round_at(self, circuit: str) -> int | None:
        """The round of a circuit that the calendar visits once."""
        rounds = self.rounds.get(exact_key(circuit), [])
        return rounds[0] if len(rounds) == 1 else None

    def with_season(self, season: StoredSeason) -> Self:
        names = {
            kind: {
                exact_key(name) for row in season.of_kind(kind).values() for name in all_names(row)
            }
            for kind in KIND_OF.values()
        }
        rounds: dict[str, list[int]] = {}
        for number, held in season.calendar.items():
            spellings = all_names(season.circuits[held.circuit_id]) if held.circuit_id else []
            for key in set(map(exact_key, filter(None, [*spellings, held.name]))):
                rounds.setdefault(key, []).append(number)
        known = replace(self, names=names, rounds=rounds, league=season.league_uid)
        return replace(known, season_id=season.row.id, season=season.name, rules=season.rules)


def header_mapping(columns: Mapping[str, str]) -> dict[str, Term]:
    """Each header's field is written as any header for it could be."""
    mapping = {}
    for header, name in columns.items():
        skipped = name.strip().lower() in (SKIP, "ignore", "")
        if not (term := Term(SKIP) if skipped else term_of(name)):
            known = dict.fromkeys(field.name for kind in KINDS.values() for field in kind.fields)
            raise BadValue("columns", name, Choice(*known, SKIP).expected(), f'"{header}"')
        mapping[header.strip()] = term
    return mapping

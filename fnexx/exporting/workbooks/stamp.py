"""The marks by which an import knows one of our own workbooks, and each row in it."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Self

from fnexx.common.i18n import N_
from fnexx.league.stored_season import StoredSeason

FORMAT = 1
ID_HEADING = "fnexx id"

# The defined names of what is typed on a race sheet. `_N` follows each in a set of rounds.
RESULT, SPRINT_RESULT = "fnexx_result", "fnexx_sprint"
QUALIFYING = "fnexx_qualifying"
CHART, SPRINT_CHART = "fnexx_chart", "fnexx_sprint_chart"
NOTES, SPRINT_NOTES = "fnexx_notes", "fnexx_sprint_notes"
# All but the result boxes begin with a hidden row of keys. Under the key `id` a hidden column has
# each row's driver or one of these words, so that an import needs neither layout nor language.
HEADER_ROW, WEATHER_ROW, SAFETY_CAR_ROW = "header", "weather", "safety_car"
RATINGS = "fnexx_ratings"
"""The team sheet, whose hidden last column has each row's numbers as they were printed."""

RULE_HEADERS = (N_("Key"), N_("Setting"), N_("Whose rule"), N_("Meaning"))
TROUBLE_HEADERS = {
    "roll": N_("Dice"),
    "name": N_("Trouble"),
    "effect": N_("Effect"),
    "amount": N_("Amount"),
    "penalty": N_("Penalty"),
    "safety_car": N_("Safety car"),
}
_PREFIX = "fnexx_stamp_"
_CONSTANT = re.compile(r'(?:of:)?=?"(.*)"', re.DOTALL)
_LEAGUE_LETTERS = 8
_TAG = re.compile(r"(?P<league>\w+):(?P<id>\d{1,18}):?(?P<name>.*)")


@dataclass(frozen=True)
class Stamp:
    """Kept in defined names, which Excel, LibreOffice and Google Sheets all preserve."""

    kind: str
    """roster, sheet, counters, standings or records."""
    league: str
    season_id: int
    season: str
    round: int | None = None
    format: int = FORMAT

    @classmethod
    def of(cls, kind: str, season: StoredSeason, round: int | None = None) -> Self:
        return cls(kind, season.league_uid, season.row.id, season.name, round)

    @classmethod
    def read(cls, defined_names: Mapping[str, str]) -> Self | None:
        """From a workbook's defined names and their formulas."""
        found = {
            name.removeprefix(_PREFIX): constant[1].replace('""', '"')
            for name, formula in defined_names.items()
            if name.startswith(_PREFIX) and (constant := _CONSTANT.fullmatch(formula))
        }
        try:
            return cls(
                kind=found["kind"],
                league=found["league"],
                season_id=int(found["season_id"]),
                season=found["season"],
                round=int(found["round"]) if "round" in found else None,
                format=int(found["format"]),
            )
        except (KeyError, ValueError):
            return None

    def defined_names(self) -> dict[str, str]:
        values = {key: str(value) for key, value in asdict(self).items() if value is not None}
        return {_PREFIX + k: '"{}"'.format(v.replace('"', '""')) for k, v in values.items()}


def row_tag(row_id: int, league: str, name: str) -> str:
    """For the hidden column by which a corrected name comes back as a rename.

    It names its league, so it stays safe when rows are pasted into another workbook. It also
    keeps the name as exported, which the other sheets go on using after this one is corrected.
    """
    return f"{league[:_LEAGUE_LETTERS]}:{row_id}:{name}"


def row_id(tag: str, league: str) -> int | None:
    """None for a tag from another league, and for anything else that stands in such a column."""
    found = _TAG.fullmatch(tag)
    return int(found["id"]) if found and found["league"] == league[:_LEAGUE_LETTERS] else None


def exported_name(tag: str) -> str:
    found = _TAG.fullmatch(tag)
    return found["name"] if found else ""

"""The mark by which an import knows one of our own workbooks, and what it may change.

It is kept in defined names, which Excel, LibreOffice and Google Sheets all preserve.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openpyxl import Workbook

    from fnexx.league.stored_season import StoredSeason

FORMAT = 1
_PREFIX = "fnexx_stamp_"
_CONSTANT = re.compile(r'(?:of:)?=?"(.*)"', re.DOTALL)


@dataclass(frozen=True)
class Stamp:
    kind: str
    """roster, sheet, standings or records."""
    league: str
    season_id: int
    season: str
    round: int | None = None
    format: int = FORMAT

    @classmethod
    def of(cls, kind: str, season: StoredSeason, round: int | None = None) -> Stamp:
        return cls(kind, season.league_uid, season.row.id, season.name, round)

    @classmethod
    def read(cls, defined_names: Mapping[str, str]) -> Stamp | None:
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

    def write(self, workbook: Workbook) -> None:
        from openpyxl.workbook.defined_name import DefinedName

        for key, value in asdict(self).items():
            if value is not None:
                formula = '"{}"'.format(str(value).replace('"', '""'))
                workbook.defined_names.add(
                    DefinedName(_PREFIX + key, attr_text=formula, hidden=True)
                )

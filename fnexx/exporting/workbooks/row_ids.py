"""The hidden column by which a corrected name comes back as a rename.

Each id names its league, so it stays safe when rows are pasted into another workbook. It also
keeps the name as exported, which the other sheets go on using after this one is corrected.
"""

import re

ID_HEADING = "fnexx id"
_LEAGUE_LETTERS = 8
_TAG = re.compile(r"(?P<league>\w+):(?P<id>\d{1,18}):?(?P<name>.*)")


def row_tag(row_id: int, league: str, name: str) -> str:
    return f"{league[:_LEAGUE_LETTERS]}:{row_id}:{name}"


def row_id(tag: str, league: str) -> int | None:
    """None for a tag from another league, and for anything else that stands in such a column."""
    found = _TAG.fullmatch(tag)
    return int(found["id"]) if found and found["league"] == league[:_LEAGUE_LETTERS] else None


def exported_name(tag: str) -> str:
    found = _TAG.fullmatch(tag)
    return found["name"] if found else ""

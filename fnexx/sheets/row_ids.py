"""The hidden column by which a corrected name comes back as a rename.

Each id names its league, so it stays safe when rows are pasted into another workbook.
"""

ID_HEADING = "fnexx id"
_LEAGUE_LETTERS = 8


def row_tag(row_id: int, league: str) -> str:
    return f"{league[:_LEAGUE_LETTERS]}:{row_id}"


def row_id(tag: str, league: str) -> int | None:
    """None for a tag from another league, and for anything else that stands in such a column."""
    owner, _colon, number = tag.partition(":")
    return int(number) if owner == league[:_LEAGUE_LETTERS] and number.isdecimal() else None

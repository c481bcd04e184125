"""The sample league that a new season starts from."""

import tomllib
from functools import cache

from fnexx.league.roster.fields import Record
from fnexx.resources import DATA


@cache
def sample_records() -> dict[str, list[Record]]:
    """By the name of their kind."""
    return tomllib.loads((DATA / "sample-league.toml").read_text(encoding="utf-8"))

"""The sample league that a new season starts from."""

import tomllib
from functools import cache

from fnexx.common.resources import DATA
from fnexx.league.roster.fields import Record


@cache
def sample_records() -> dict[str, list[Record]]:
    """By the name of their kind."""
    return tomllib.loads((DATA / "sample-league.toml").read_text(encoding="utf-8"))

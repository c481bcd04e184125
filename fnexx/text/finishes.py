"""A finish as a season's grid of results shows it."""

from fnexx.i18n import pgettext
from fnexx.season.results import Placing


def finish_mark(line: Placing) -> int | str:
    """The position, or the letters that stand for having none."""
    if line.position:
        return line.position
    return {"retired": retired_mark(), "finished": "NC"}.get(line.status, line.status.upper())


def retired_mark() -> str:
    return pgettext("short for retired", "Ret")

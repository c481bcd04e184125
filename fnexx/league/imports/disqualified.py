"""A car that took the flag and was then disqualified, which is a penalty and no part of a race."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from fnexx.common.i18n import _
from fnexx.league.imports.batch import Item


def struck_out(lines: Sequence[Item]) -> list[Item]:
    """Those disqualified from a place into which nobody has been moved up yet."""
    held = {
        cast(int, line.values["position"])
        for line in lines
        if line.values.get("position")
        and line.values.get("status") in (None, "finished", "retired")
    }
    return [
        line
        for line in lines
        if line.values.get("status") == "dsq"
        and isinstance(position := line.values.get("position"), int)
        and position not in held
        and position <= max(held, default=0)
    ]


def as_flagged(line: Item, has_retired: bool) -> Item:
    status = "retired" if has_retired else "finished"
    return replace(line, values=line.values | {"status": status, "cause": None})


def reason_for(line: Item) -> str:
    return str(line.values.get("cause") or _("no reason given"))

"""What a race leaves behind: its events, its grid and its classification."""

from typing import Any, Literal, NamedTuple, get_args

Status = Literal["finished", "retired", "dsq", "dns", "dnq", "nc"]
STATUSES: tuple[Status, ...] = get_args(Status)


class Event(NamedTuple):
    """One thing that happened, as data that survives JSON; `events.py` lists the kinds."""

    turn: int
    """Qualifying is turn 0."""
    kind: str
    car: int | None
    data: dict[str, Any]


class Qualifier(NamedTuple):
    car: int
    position: int | None
    """The grid slot, or None for a car that did not qualify."""
    attempts: tuple[int | None, ...]
    """Each attempt's total; None is a failed attempt."""
    best: int | None
    """The total that decided its place."""


class Finish(NamedTuple):
    car: int
    position: int | None
    status: Status
    grid: int | None
    fastest_lap: bool
    laps_down: int
    retired_on: int | None
    cause: str | None
    """Why it retired: a key that `text.events.cause_name` puts into words."""

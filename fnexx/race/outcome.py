"""What a race leaves behind besides its events: its grid and its classification."""

from typing import Literal, NamedTuple, get_args

Status = Literal["finished", "retired", "dsq", "dns", "dnq", "nc"]
STATUSES: tuple[Status, ...] = get_args(Status)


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
    """Why it retired: a key that `views.words.cause_name` puts into words."""

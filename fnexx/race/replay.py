"""Checking that a stored race still follows from its stored answers."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from fnexx.race.outcome import Event
from fnexx.race.setup import RaceSetup
from fnexx.race.weekend import Weekend


class Difference(NamedTuple):
    what: Literal["event", "answer"]
    turn: int
    stored: Any
    """The Event or Answer in the record; None if the record has no more events."""
    replayed: Any
    """The Event, or the Question, that the engine has in its place; None if it has no more."""


class Replay(NamedTuple):
    weekend: Weekend
    """As far as the answers led: compare its `grid` and `classification` with the stored ones."""
    difference: Difference | None
    """The first, if there is any."""


def replay(
    setup: RaceSetup, seed: int, round: int, progress: Mapping[str, Any], events: Sequence[Event]
) -> Replay:
    weekend = Weekend(setup, seed, round)
    misfit = weekend.replay(progress, events)
    # After a misfit, the events that were never reached are not what went wrong.
    reached = events[: len(weekend.events)] if misfit else events
    for stored, replayed in zip_longest(reached, weekend.events):
        if stored != replayed:
            return Replay(weekend, Difference("event", (stored or replayed).turn, stored, replayed))
    if misfit:
        return Replay(weekend, Difference("answer", misfit.turn, misfit, weekend.question))
    return Replay(weekend, None)

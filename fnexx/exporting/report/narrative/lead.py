"""Who led a race, and how the lead changed hands. The leader is whoever ends a turn in front."""

from itertools import pairwise
from typing import Literal, NamedTuple

from fnexx.race.events import (
    Burst,
    Drop,
    Event,
    Overtake,
    PitStop,
    RulingMade,
    TeamOrder,
    TroubleRoll,
)
from fnexx.race.timeline import Timeline

How = Literal["pass", "orders", "stop", "retirement", "trouble", "somehow", "unseen"]
"""It is unseen where paper has no leader for the turn before."""


class Change(NamedTuple):
    turn: int
    was: int
    leader: int
    how: How
    event: Event | None = None
    """The pass, order, stop or trouble, if there is a log."""


class Lead:
    def __init__(self, timeline: Timeline, by_turn: dict[int, list[Event]]) -> None:
        self._timeline, self._by_turn = timeline, by_turn
        self.by_turn = {it.turn: it.leader for it in timeline.boards if it.leader is not None}
        """Wherever it is known, from the grid on."""
        self.changes = [
            self._change(turn, was, leader)
            if turn == before + 1
            else Change(turn, was, leader, "unseen")
            for (before, was), (turn, leader) in pairwise(self.by_turn.items())
            if leader != was
        ]
        self.is_whole = bool(timeline.turns) and self._is_known_from(0)
        last = self.changes[-1] if self.changes and timeline.is_finished else None
        self.decisive = last if last and self._is_known_from(last.turn - 1) else None
        """By which the first past the flag went in front for good."""

    @property
    def deciding_turn(self) -> int | None:
        if self.decisive:
            return self.decisive.turn
        return self._timeline.turns if self.is_whole and self._timeline.is_finished else None

    def last_sightings(self) -> set[int]:
        """On paper, the last turns on which a leader is known to have held on before a gap."""
        unseen = (it.turn for it in self.changes if it.how == "unseen")
        seen = {max(turn for turn in self.by_turn if turn < later) for later in unseen}
        return seen - {0, 1, *(it.turn for it in self.changes)}

    def has_led(self, car: int, before: int) -> bool:
        return any(leader == car and 0 < turn < before for turn, leader in self.by_turn.items())

    def turns_led(self, car: int) -> int:
        return sum(leader == car for turn, leader in self.by_turn.items() if turn)

    def _is_known_from(self, first: int) -> bool:
        return all(turn in self.by_turn for turn in range(first, self._timeline.turns + 1))

    def _change(self, turn: int, was: int, leader: int) -> Change:
        return Change(turn, was, leader, *self._cause(turn, was, leader))

    def _cause(self, turn: int, was: int, leader: int) -> tuple[How, Event | None]:
        events, timeline = self._by_turn.get(turn, []), self._timeline
        passes = [e for e in events if isinstance(e, Overtake | TeamOrder) and e.position == 1]
        if passes and (passes[-1].car, passes[-1].other) == (leader, was):
            return "orders" if isinstance(passes[-1], TeamOrder) else "pass", passes[-1]
        if was in timeline.retirements and timeline.retirements[was].turn == turn:
            return "retirement", None
        if not timeline.is_logged:
            has_stopped = any((stop.turn, stop.car) == (turn, was) for stop in timeline.stops)
            return "stop" if has_stopped else "somehow", None
        if any(isinstance(event, RulingMade) and event.action == "move" for event in events):
            return "somehow", None
        for before, event in pairwise([None, *events]):
            if isinstance(event, PitStop | Drop | Burst) and event.car == was and event.places:
                if isinstance(event, PitStop):
                    return "stop", event
                if isinstance(before, TroubleRoll):
                    return "trouble", before
        return "somehow", None

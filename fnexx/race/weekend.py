"""One race weekend, a question at a time: the engine's face to everything that records a race."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, Self

from fnexx.common.errors import NotAllowed, Refusal
from fnexx.common.i18n import _
from fnexx.race import asks, dice
from fnexx.race.asks import Ask, Steps
from fnexx.race.autopilot.driver import AutoDriver
from fnexx.race.events import Event
from fnexx.race.outcome import Finish, Qualifier
from fnexx.race.questions import Answer, Question, Source, checked_answer, question
from fnexx.race.rules.referee import Ruling
from fnexx.race.rules.turns import classification, whole_turn
from fnexx.race.setup import RaceSetup
from fnexx.race.state import Phase, Race

ENGINE_VERSION = 1
"""Raise it with any change that could make stored answers play out differently."""


class Checkpoint(NamedTuple):
    """The state at the start of a turn, and how many answers and events came before it."""

    race: Race
    answers: int
    events: int

    def to_mapping(self) -> dict[str, Any]:
        return {"race": self.race.to_mapping(), "answers": self.answers, "events": self.events}

    @classmethod
    def from_mapping(cls, setup: RaceSetup, stored: Mapping[str, Any]) -> Self:
        return cls(Race.from_mapping(setup, stored["race"]), stored["answers"], stored["events"])


class Weekend:
    def __init__(self, setup: RaceSetup, seed: int, round: int) -> None:
        self.setup, self.seed, self.round = setup, seed, round
        self.answers: list[Answer] = []
        self.events: list[Event] = []
        self._events_before: list[int] = []
        self.resumed_from_checkpoint = False
        self._driver = AutoDriver(setup)
        self._rerolls: dict[int, int] = {}
        # Where replays begin: the first roll, unless an upgrade made earlier answers unplayable.
        self._origin = Checkpoint(Race.new(setup), 0, 0)
        self._checkpoints: list[Checkpoint] = []
        self._settled = 0
        self._restart()

    @classmethod
    def resume(
        cls,
        setup: RaceSetup,
        seed: int,
        round: int,
        progress: Mapping[str, Any],
        events: Iterable[Event],
    ) -> Self:
        """Carry on from `progress()`: at the same question, or else at the start of its turn."""
        events = list(events)
        weekend = cls(setup, seed, round)
        stored = Checkpoint.from_mapping(setup, progress["checkpoint"])
        if (
            weekend.replay(progress, events) is not None
            or weekend._checkpoints[-1].to_mapping() != stored.to_mapping()
            or weekend._asked() != progress["question"]
        ):
            weekend.answers = [Answer.from_list(answer) for answer in progress["answers"]]
            weekend.events, weekend._origin = events, stored
            weekend._restart()
            weekend.resumed_from_checkpoint = True
        return weekend

    def progress(self) -> dict[str, Any]:
        """All that `resume` needs besides the events, as JSON-safe data."""
        return {"answers": [answer.to_list() for answer in self.answers]} | self.bearings()

    def bearings(self) -> dict[str, Any]:
        """The part of `progress()` that does not grow with the race."""
        return {
            "engine": ENGINE_VERSION,
            "question": self._asked(),
            "rerolls": [list(reroll) for reroll in self._rerolls.items()],
            "checkpoint": self._checkpoints[-1].to_mapping(),
            "origin": self._origin.to_mapping() if self._origin.answers else None,
        }

    @property
    def phase(self) -> Phase:
        return self._race.phase

    @property
    def turn(self) -> int:
        """The turn in play or, between turns, the next one. Qualifying is 0."""
        return self._race.turn

    @property
    def question(self) -> Question | None:
        return question(self._race, self._ask) if self._ask else None

    @property
    def state(self) -> Race:
        """A copy of the race as it stands."""
        return self._race.copy()

    @property
    def live(self) -> Race:
        """The race itself, for a quick look. It changes with each answer."""
        return self._race

    @property
    def this_turn(self) -> tuple[Race, tuple[Any, ...]]:
        """How this turn began and what has been answered since, for `Simulator.play`."""
        start = self._checkpoints[-1]
        return start.race, tuple(answer.value for answer in self.answers[start.answers :])

    @property
    def turn_start(self) -> Race:
        """A copy of the race as this turn began, rulings included, for `Simulator.play`."""
        return self._turn_start.copy()

    @property
    def grid(self) -> list[Qualifier]:
        return self._race.grid[:]

    @property
    def classification(self) -> list[Finish]:
        return classification(self._race) if self.phase == "finished" else []

    def suggestion(self) -> Any:
        """The automatic driver's choice; None for a roll, whose dice are not to be peeked at."""
        if self._ask is None or self._ask[0].dice:
            return None
        choice = self._driver.choose(self._race, self._ask)
        return "stay" if self._ask[0] is asks.PIT and isinstance(choice, int) else choice

    def answer(self, value: object = None, *, by_player: bool = False) -> Answer:
        """Answer the question, or refuse and change nothing.

        None takes the automatic dice or choice; `by_player` says that the player asked for that.
        """
        if self._ask is None:
            raise NotAllowed(_("The race is over."))
        if value is None:
            return self._send(None, "accepted" if by_player else "auto")
        return self._send(checked_answer(self._race, self._ask, value), "player")

    def run_qualifying(self) -> None:
        while self.phase == "qualifying":
            self._send(None, "auto")

    def run_to_flag(self) -> None:
        while self._ask:
            self._send(None, "auto")

    @property
    def earliest_answer(self) -> int:
        """The fewest answers that `rewind` can keep."""
        return max(self._origin.answers, self._settled)

    def settle_qualifying(self) -> None:
        """Put qualifying beyond `rewind`, once a sprint has started from its grid."""
        self._settled = sum(answer.turn == 0 for answer in self.answers)

    def events_before(self, number: int) -> int:
        """How many events there were when an answer, from `earliest_answer` on, was given."""
        return self._events_before[number - self._origin.answers]

    def rewind(self, keep: int) -> None:
        """Go back to the question of `answers[keep]`. The automatic dice will be the same."""
        if keep < self.earliest_answer:
            raise NotAllowed(_("The race cannot go back any further."))
        # From the start of that turn, so that a late undo costs what an early one does.
        self._checkpoints = [c for c in self._checkpoints if c.answers <= keep]
        checkpoint = self._checkpoints.pop()
        kept = self.answers[checkpoint.answers : keep]
        self._play_from(checkpoint)
        for answer in kept:
            self._send(answer.value, answer.source)

    def repeat(self, answers: Iterable[Answer]) -> None:
        """Give answers again, each as from its own source. Refuses the first that does not fit."""
        for answer in answers:
            if self._ask is None:
                raise NotAllowed(_("The race is over."))
            self._send(checked_answer(self._race, self._ask, answer.value), answer.source)

    def branch(self, keep: int) -> Self:
        """Another weekend, that has had only so many of this one's answers."""
        other = copy(self)
        other.answers, other.events = self.answers[:], self.events[:]
        other._events_before = self._events_before[:]
        other.rewind(keep)
        return other

    def reroll(self) -> int:
        """Give new automatic dice to the last turn that used any, and return that turn.

        The race goes back to the first of those rolls.
        """
        automatic = [
            (number, answer.turn)
            for number, answer in enumerate(self.answers)
            if number >= self.earliest_answer and answer.source != "player"
            if answer.is_roll
        ]
        if not automatic:
            raise NotAllowed(_("No automatic dice have been rolled yet."))
        turn = automatic[-1][1]
        self._rerolls[turn] = self._rerolls.get(turn, 0) + 1
        self.rewind(next(number for number, rolled_on in automatic if rolled_on == turn))
        return turn

    def replay(self, progress: Mapping[str, Any], events: Sequence[Event]) -> Answer | None:
        """Start again with the answers in `progress`. Returns the first that no longer fits."""
        answers = [Answer.from_list(answer) for answer in progress["answers"]]
        self._rerolls = dict(progress["rerolls"])
        if progress["origin"]:
            self._origin = Checkpoint.from_mapping(self.setup, progress["origin"])
        self.answers, self.events = answers[:], list(events)
        self._restart()
        for answer in answers[self._origin.answers :]:
            if self._ask is None or self._asked() != [answer.turn, answer.purpose, answer.car]:
                return answer
            try:
                self.repeat([answer])
            except Refusal:
                return answer
        return None

    def _restart(self) -> None:
        self._checkpoints = []
        self._play_from(self._origin)

    def _play_from(self, checkpoint: Checkpoint) -> None:
        del self.answers[checkpoint.answers :], self.events[checkpoint.events :]
        del self._events_before[checkpoint.answers - self._origin.answers :]
        self._race = checkpoint.race.copy()
        self._race.events = self.events
        self._steps = self._play()
        self._advance(None)

    def _play(self) -> Steps[None]:
        race = self._race
        while True:
            self._turn_start = race.copy()
            checkpoint = Checkpoint(self._turn_start, len(self.answers), len(self.events))
            self._checkpoints.append(checkpoint)
            if race.phase == "finished":
                return
            rerolls = self._rerolls.get(race.turn, 0)
            self._dice = dice.stream(self.seed, self.round, race.turn, rerolls, self.setup.sprint)
            yield from whole_turn(race)

    def _send(self, value: object, source: Source) -> Answer:
        assert self._ask is not None
        purpose, car, _other, _detail = self._ask
        if purpose.dice and not isinstance(value, Ruling):
            drawn = dice.roll(self._dice, purpose.dice)  # typed dice use up their draw too
            value = value or drawn
        elif value is None:
            value = self.suggestion()
        answer = Answer(self._race.turn, purpose.name, car.index if car else None, value, source)
        self.answers.append(answer)
        self._events_before.append(len(self.events))
        self._advance(value)
        return answer

    def _advance(self, value: object) -> None:
        self._ask: Ask | None
        try:
            self._ask = self._steps.send(value)
        except StopIteration:
            self._ask = None
        if self._ask and self._ask[0] is asks.REFEREE:
            self._turn_start = self._race.copy()

    def _asked(self) -> list[Any] | None:
        if self._ask is None:
            return None
        purpose, car, _other, _detail = self._ask
        return [self._race.turn, purpose.name, car.index if car else None]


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

"""A weekend in the player's hands. Each act plays on to the next prompt, and can be undone."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from fnexx.common.errors import NotAllowed, NotFound
from fnexx.common.i18n import _
from fnexx.league.hand_play.correcting import Correction
from fnexx.league.hand_play.orders import Order, require_later_turn, with_order
from fnexx.league.hand_play.pit_wall import PitWall
from fnexx.race.events import (
    Attempt,
    FlyingLap,
    LeaderRoll,
    Overtake,
    PitStop,
    StartRoll,
    TeamOrder,
    TroubleRoll,
    is_incident,
)
from fnexx.race.questions import Answer, Question, checked_dice
from fnexx.race.rules.referee import Ruling
from fnexx.race.weekend import Weekend
from fnexx.store.packing import ListPacker

_ROLLING_MEANS = {"attack": "challenge", "battle": "battle"}
_WORTH_SEEING = (
    Attempt,
    StartRoll,
    LeaderRoll,
    Overtake,
    TeamOrder,
    PitStop,
    FlyingLap,
    TroubleRoll,
)


class Bookmark(NamedTuple):
    """How to come back to where the player acted: keep so many answers, and then give `then`."""

    answers: int
    wall: PitWall | None
    """As it was before, if the act changed it."""
    then: Sequence[Answer] = ()

    def to_list(self) -> list[Any]:
        then = [[answer.to_list() for answer in self.then]] if self.then else []
        return [self.answers, self.wall and self.wall.to_mapping(), *then]

    @classmethod
    def from_list(cls, stored: list[Any]) -> Self:
        answers, wall, *then = stored
        given = [Answer.from_list(answer) for answer in then[0]] if then else ()
        return cls(answers, wall and PitWall.from_mapping(wall), given)


class HandPlay:
    def __init__(self, weekend: Weekend, stored: Any = None, qualifying_only: bool = False) -> None:
        """`stored` is an earlier `pack()`, unpacked, or None if not yet played by hand."""
        self.weekend, self.qualifying_only = weekend, qualifying_only
        self.pauses_in_qualifying = qualifying_only
        self.wall, stored = stored_wall(stored), stored or {}
        self._bookmarks = [
            bookmark
            for bookmark in map(Bookmark.from_list, stored.get("bookmarks", ()))
            if weekend.earliest_answer <= bookmark.answers
            if bookmark.answers <= len(weekend.answers) or not weekend.resumed_from_checkpoint
        ]
        is_as_left = stored.get("undone_at") == len(weekend.answers)
        is_as_left &= not weekend.resumed_from_checkpoint  # its answers may no longer fit
        self._undone = [
            [*map(Bookmark.from_list, undone)]
            for undone in (stored["undone"] if is_as_left else ())
        ]
        """For each undo, the way forward again, and then the bookmarks that it took."""
        self._packer = ListPacker("bookmarks", Bookmark.to_list)

    def pack(self) -> bytes:
        undone = [[bookmark.to_list() for bookmark in step] for step in self._undone]
        redo = {"undone": undone, "undone_at": len(self.weekend.answers)} if undone else {}
        return self._packer.pack(self._bookmarks, wall=self.wall.to_mapping(), **redo)

    @property
    def question(self) -> Question | None:
        """What the weekend is waiting for; None at the flag, or on the grid if that is the goal."""
        if self.qualifying_only and self.weekend.phase != "qualifying":
            return None
        return self.weekend.question

    @property
    def asked(self) -> Question | None:
        """The question if it is the player's to answer. None in a pause, as between turns."""
        question = self.question
        return question if question and self.wall.asks(self.weekend, question) else None

    @property
    def dice_wanted(self) -> int:
        """How many dice `roll` would take now. At a choice to attack or battle, they mean yes."""
        if (question := self.asked) is None:
            return 0
        has_dice = self.wall.dice != "auto" or self.wall.rolls_for(question.car)
        return question.dice or (2 if has_dice and question.purpose in _ROLLING_MEANS else 0)

    @property
    def awaits_a_decision(self) -> bool:
        """Whether the player has a choice to make that skipping or watching would stop for."""
        question = self.question
        return question is not None and self._ends_a_skip(question, lambda: False)

    @property
    def is_unclaimed(self) -> bool:
        """Whether the player has yet to take charge of anything, or to act."""
        return self.wall == PitWall() and not (self._bookmarks or self._undone)

    @property
    def can_undo(self) -> bool:
        return bool(self._bookmarks)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def trial(self) -> "HandPlay":
        """A copy, without the history, on which acts can be tried out."""
        other = HandPlay(self.weekend.branch(len(self.weekend.answers)), None, self.qualifying_only)
        other.wall, other.pauses_in_qualifying = self.wall, self.pauses_in_qualifying
        return other

    def begin(self, wall: PitWall) -> None:
        """Take charge as `wall` says, and play on to the first prompt."""
        if self._bookmarks and wall != self.wall:
            self._mark(Bookmark(len(self.weekend.answers), self.wall))
        self.wall = wall
        if self.question and not self._is_prompt(self.question):
            self._undone.clear()
        self._play_on(self._is_prompt)

    # Acts. One that is refused changes nothing.

    def answer(self, value: object = None) -> None:
        """Dice, a choice or a ruling. None is Enter: a standing order, or the automatic answer."""
        self._answer(value)
        self._play_on(self._is_prompt)

    def roll(self, dice: Sequence[int]) -> None:
        """Give dice, and with them the choice that they imply, as one act."""
        if (question := self.asked) is None or not self.dice_wanted:
            raise NotAllowed(_("No dice are wanted now."))
        if question.dice:
            self._answer(dice)
        else:
            checked = checked_dice(dice, self.dice_wanted)
            self._answer(_ROLLING_MEANS[question.purpose])
            self.weekend.answer(checked)
        self._play_on(self._is_prompt)

    def arrange(self, wall: PitWall) -> None:
        if wall != self.wall:
            self._mark(Bookmark(len(self.weekend.answers), self.wall))
            self.wall = wall
            self._play_on(self._is_prompt)

    def give(self, orders: Iterable[Order], as_well: bool = False) -> None:
        """An order about the very question that is being asked answers it."""
        question, given = self.asked, self.wall.orders
        orders = list(orders)
        for order in orders:
            given = with_order(given, order, as_well)
        self._mark(Bookmark(len(self.weekend.answers), self.wall))
        self.wall = replace(self.wall, orders=given)
        if question and PitWall(orders=tuple(orders)).ordered(self.weekend, question) is not None:
            self.wall.answer_unasked(self.weekend, question)
        self._play_on(self._is_prompt)

    def cancel(
        self, kinds: Collection[str], cars: Collection[int] | None = None, turn: int | None = None
    ) -> list[Order]:
        """Take back the standing orders of these kinds, for any car and turn unless given."""
        standing = self.wall.standing_orders(self.weekend)
        gone = [
            order
            for order in standing
            if order.kind in kinds and turn in (None, order.turn)
            if cars is None or order.car in cars
        ]
        if not gone:
            raise NotFound(_("There is no such order to cancel."))
        self.arrange(replace(self.wall, orders=tuple(o for o in standing if o not in gone)))
        return gone

    def rule(self, ruling: Ruling) -> None:
        """At any moment. A note that comes after the flag is logged just before it."""
        weekend = self.weekend
        if weekend.phase == "finished" and ruling.action == "note":
            number, last = len(weekend.answers) - 1, weekend.answers[-1]
            trial = weekend.branch(number)
            self._rewrite(number, [trial.answer(ruling), last])
            return
        was_paused = self.asked is None
        self._answer(ruling)
        # A pause in mid-turn stays one, but the safety car's die must not be left waiting.
        if not was_paused or ruling.action == "safety-car":
            self._play_on(self._is_prompt)

    def correct(self, correction: Correction) -> None:
        """Apply what `correcting.correction` has just worked out."""
        self._rewrite(correction.number, correction.answers)
        self._play_on(self._is_prompt)

    def watch(self) -> None:
        """Play by itself until there is something to see, or a choice that is not routine."""
        events, seen = self.weekend.events, len(self.weekend.events)

        def stops_at(question: Question) -> bool:
            is_new_check = question.purpose in ("attempt", "start", "leader", "attack")
            return self._ends_a_skip(question, lambda: True) or (
                is_new_check and any(isinstance(event, _WORTH_SEEING) for event in events[seen:])
            )

        self._answer(None)
        self._play_on(stops_at)

    def play_turn(self) -> None:
        """In a pause, play on and ask as usual. At a question, skip the rest of the turn."""
        if self.asked:
            self.skip_turn()
        else:
            self.answer()

    def skip_turn(self) -> None:
        self._skip(lambda: True)

    def skip_to_turn(self, turn: int) -> None:
        require_later_turn(self.weekend, turn)
        self._skip(lambda: self.weekend.turn >= turn)

    def skip_to_incident(self) -> None:
        events, seen = self.weekend.events, len(self.weekend.events)
        from_qualifying = self.weekend.phase == "qualifying"
        self._skip(lambda: from_qualifying or any(map(is_incident, events[seen:])))

    def finish(self) -> None:
        self._answer(None)
        self._play_on(lambda question: False)

    def undo(self) -> None:
        if not self._bookmarks:
            raise NotAllowed(_("There is nothing to undo in this round."))
        bookmark = self._bookmarks.pop()
        self._undone.append([self._return_to(bookmark), bookmark])

    def redo(self) -> None:
        if not self._undone:
            raise NotAllowed(_("There is nothing to redo in this round."))
        forward, *bookmarks = self._undone.pop()
        self._return_to(forward)
        self._bookmarks += bookmarks

    def undo_turn(self, turn: int | None = None) -> None:
        """Back to the pause before a turn: the one given, or else the last that has begun."""
        pauses = {
            answer.turn: number
            for number, answer in reversed(list(enumerate(self.weekend.answers)))
            if answer.purpose == "referee" and number >= self.weekend.earliest_answer
        }
        if turn is not None and turn not in pauses:
            raise NotAllowed(_("Turn {turn} has not been played.").format(turn=turn))
        if pauses:
            self._rewind(pauses[turn or max(pauses)])
        elif self._bookmarks:
            self._rewind(self._bookmarks[0].answers)
        else:
            self.undo()

    def reroll(self) -> int:
        """Play the last turn that used automatic dice again, with new ones. Returns that turn."""
        turn = self.weekend.reroll()
        self._forget_from(len(self.weekend.answers) + 1)
        self._undone.clear()
        self._play_on(self._is_prompt)
        return turn

    def _answer(self, value: object) -> None:
        question, before = self.question, len(self.weekend.answers)
        if question is None:
            raise NotAllowed(_("The race is over."))
        if value is None:
            value = self.wall.ordered(self.weekend, question)
        self.weekend.answer(value, by_player=True)
        self._mark(Bookmark(before, None))

    def _skip(self, has_arrived: Callable[[], bool]) -> None:
        """Roll and race automatically, as far as the first pause at which `has_arrived`."""
        self._answer(None)
        self._play_on(lambda question: self._ends_a_skip(question, has_arrived))

    def _ends_a_skip(self, question: Question, has_arrived: Callable[[], bool]) -> bool:
        """A choice that is not routine, such as tyres, ends one early."""
        if question.purpose == "referee":
            return has_arrived()
        is_routine = question.dice or question.purpose in _ROLLING_MEANS
        return not is_routine and self.wall.asks(self.weekend, question)

    def _play_on(self, stops_at: Callable[[Question], bool]) -> None:
        while (question := self.question) and not stops_at(question):
            self.wall.answer_unasked(self.weekend, question)

    def _is_prompt(self, question: Question) -> bool:
        if question.purpose == "referee" or self.wall.asks(self.weekend, question):
            return True
        return self.pauses_in_qualifying and self._is_qualifying_pause(question)

    def _is_qualifying_pause(self, question: Question) -> bool:
        """Between two runs of attempts, and before the first for a player who only watches."""
        if not self.weekend.answers:
            return not self.wall.managed
        if question.purpose != "attempt":
            return False
        earlier = (e.attempt for e in reversed(self.weekend.events) if isinstance(e, Attempt))
        return bool(next(earlier, question.context["attempt"]) != question.context["attempt"])

    def _mark(self, bookmark: Bookmark) -> None:
        self._bookmarks.append(bookmark)
        self._undone.clear()

    def _rewrite(self, number: int, answers: Sequence[Answer]) -> None:
        self._mark(self._return_to(Bookmark(number, None, answers)))

    def _return_to(self, bookmark: Bookmark) -> Bookmark:
        """Returns the way back."""
        back = Bookmark(bookmark.answers, self.wall, self.weekend.answers[bookmark.answers :])
        self.wall = bookmark.wall or self.wall
        if back.then:
            self.weekend.rewind(bookmark.answers)
        self.weekend.repeat(bookmark.then)
        return back

    def _rewind(self, answers: int) -> None:
        forward = self._return_to(Bookmark(answers, None))
        self._undone.append([forward, *self._forget_from(answers)])

    def _forget_from(self, answers: int) -> list[Bookmark]:
        forgotten: list[Bookmark] = []
        while self._bookmarks and self._bookmarks[-1].answers >= answers:
            forgotten.append(self._bookmarks.pop())
            self.wall = forgotten[-1].wall or self.wall
        return forgotten[::-1]


def stored_wall(stored: Any) -> PitWall:
    return PitWall.from_mapping(stored["wall"]) if stored else PitWall()

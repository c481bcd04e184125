"""A weekend in the player's hands. Each act plays on to the next prompt, and can be undone."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from fnexx.common.errors import NotAllowed, NotFound
from fnexx.common.i18n import _
from fnexx.league.hand_play.orders import Order, require_later_turn, with_order
from fnexx.league.hand_play.pit_wall import PitWall
from fnexx.race.dice import Dice
from fnexx.race.events import Attempt, is_incident
from fnexx.race.questions import Question
from fnexx.race.rules.referee import Ruling
from fnexx.race.weekend import Weekend
from fnexx.store.packing import ListPacker

_ROUTINE_CHOICES = ("attack", "battle")


class Bookmark(NamedTuple):
    """A prompt at which the player acted."""

    answers: int
    """How many answers the weekend had."""
    wall: PitWall | None
    """As it was before, if the act changed it."""

    def to_list(self) -> list[Any]:
        return [self.answers, self.wall and self.wall.to_mapping()]


class HandPlay:
    def __init__(self, weekend: Weekend, stored: Any = None, qualifying_only: bool = False) -> None:
        """`stored` is an earlier `pack()`, unpacked, or None if not yet played by hand."""
        self.weekend, self.qualifying_only = weekend, qualifying_only
        self.wall = stored_wall(stored)
        self._bookmarks = [
            Bookmark(answers, wall and PitWall.from_mapping(wall))
            for answers, wall in (stored["bookmarks"] if stored else ())
            if weekend.earliest_answer <= answers <= len(weekend.answers)
        ]
        self._packer = ListPacker("bookmarks", Bookmark.to_list)

    def pack(self) -> bytes:
        return self._packer.pack(self._bookmarks, wall=self.wall.to_mapping())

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
    def may_challenge_with_dice(self) -> bool:
        question = self.asked
        return question is not None and question.purpose == "attack" and self.wall.dice != "auto"

    def begin(self, wall: PitWall) -> None:
        """Take charge as `wall` says, and play on to the first prompt."""
        if self._bookmarks and wall != self.wall:
            self._bookmarks.append(Bookmark(len(self.weekend.answers), self.wall))
        self.wall = wall
        self._play_on(self._is_prompt)

    # Acts. One that is refused changes nothing.

    def answer(self, value: object = None) -> None:
        """Dice, a choice or a ruling. None is Enter: a standing order, or the automatic answer."""
        self._answer(value)
        self._play_on(self._is_prompt)

    def challenge_with(self, dice: Dice) -> None:
        """Challenge and roll, in one act."""
        self._answer("challenge")
        self.weekend.answer(dice)
        self._play_on(self._is_prompt)

    def arrange(self, wall: PitWall) -> None:
        if wall != self.wall:
            self._bookmarks.append(Bookmark(len(self.weekend.answers), self.wall))
            self.wall = wall
            self._play_on(self._is_prompt)

    def give(self, orders: Iterable[Order], as_well: bool = False) -> None:
        """An order about the very question that is being asked answers it."""
        question, given = self.asked, self.wall.orders
        orders = list(orders)
        for order in orders:
            given = with_order(given, order, as_well)
        self._bookmarks.append(Bookmark(len(self.weekend.answers), self.wall))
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
        if self.question is None or self.question.purpose != "referee":
            raise NotAllowed(_("The referee rules between the turns of the race."))
        self.answer(ruling)

    def play_turn(self) -> None:
        """In a pause, play on and ask as usual. At a question, skip the rest of the turn."""
        if self.asked:
            self._skip(lambda: True)
        else:
            self.answer()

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
        answers, wall = self._bookmarks.pop()
        self.wall = wall or self.wall
        if answers < len(self.weekend.answers):
            self.weekend.rewind(answers)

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
        self._play_on(self._is_prompt)
        return turn

    def _answer(self, value: object) -> None:
        question, before = self.question, len(self.weekend.answers)
        if question is None:
            raise NotAllowed(_("The race is over."))
        if value is None:
            value = self.wall.ordered(self.weekend, question)
        self.weekend.answer(value, by_player=True)
        self._bookmarks.append(Bookmark(before, None))

    def _skip(self, has_arrived: Callable[[], bool]) -> None:
        """Roll and race automatically, as far as the first pause at which `has_arrived`.

        A choice that is not routine, such as tyres, ends the skip early.
        """

        def stops_at(question: Question) -> bool:
            if question.purpose == "referee":
                return has_arrived()
            is_routine = question.dice or question.purpose in _ROUTINE_CHOICES
            return not is_routine and self.wall.asks(self.weekend, question)

        self._answer(None)
        self._play_on(stops_at)

    def _play_on(self, stops_at: Callable[[Question], bool]) -> None:
        while (question := self.question) and not stops_at(question):
            self.wall.answer_unasked(self.weekend, question)

    def _is_prompt(self, question: Question) -> bool:
        if question.purpose == "referee" or self.wall.asks(self.weekend, question):
            return True
        return self.qualifying_only and self._is_qualifying_pause(question)

    def _is_qualifying_pause(self, question: Question) -> bool:
        """Between two runs of attempts, and before the first for a player who only watches."""
        if not self.weekend.answers:
            return not self.wall.managed
        if question.purpose != "attempt":
            return False
        earlier = (e.attempt for e in reversed(self.weekend.events) if isinstance(e, Attempt))
        return bool(next(earlier, 1) != question.context["attempt"])

    def _rewind(self, answers: int) -> None:
        self.weekend.rewind(answers)
        self._forget_from(answers)

    def _forget_from(self, answers: int) -> None:
        while self._bookmarks and self._bookmarks[-1].answers >= answers:
            self.wall = self._bookmarks.pop().wall or self.wall


def stored_wall(stored: Any) -> PitWall:
    return PitWall.from_mapping(stored["wall"]) if stored else PitWall()

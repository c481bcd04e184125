"""Changing an earlier roll, and keeping whatever came after it that still fits.

A later answer fits if the same turn asks the same of the same car, in whatever order. The reply
to a challenge stays with the challenger, whoever is now ahead: it was rolled for that check.
"""

from collections import defaultdict, deque
from contextlib import suppress
from typing import NamedTuple

from fnexx.common.errors import NotFound, Refusal
from fnexx.common.i18n import _
from fnexx.league.hand_play.pit_wall import PitWall
from fnexx.race.questions import Answer, Question
from fnexx.race.weekend import Weekend


class Correction(NamedTuple):
    number: int
    """Of the corrected roll, in `Weekend.answers`."""
    answers: list[Answer]
    """What takes the place of the answers from there on."""
    kept: int
    dropped: list[Answer]
    """Those of the player's that no longer fit."""
    rolled_anew: list[Answer]
    """Automatic dice, for rolls that are the player's and that the correction has brought about."""


class _Earlier(NamedTuple):
    answer: Answer
    question: Question
    conditions: object


def correction(weekend: Weekend, wall: PitWall, number: int, dice: object) -> Correction:
    """What would come of it. The weekend is left as it is."""
    if not weekend.earliest_answer <= number < len(weekend.answers) or not (
        weekend.answers[number].is_roll
    ):
        raise NotFound(_("There is no such roll to correct."))
    trial, earlier = weekend.branch(number), []
    for answer in weekend.answers[number:]:
        assert trial.question
        earlier.append(_Earlier(answer, trial.question, _conditions(trial)))
        trial.repeat([answer])
    trial.rewind(number)
    trial.answer(dice)
    fitting = _Fitting(trial, wall, earlier[1:])
    fitting.play(last_turn=weekend.answers[-1].turn)

    given = [(n, it.answer) for n, it in enumerate(earlier[1:]) if it.answer.is_worth_keeping]
    dropped = [answer for n, answer in given if n not in fitting.kept]
    answers = trial.answers[number : fitting.end]
    return Correction(number, answers, len(given) - len(dropped), dropped, fitting.rolled_anew)


class _Fitting:
    def __init__(self, trial: Weekend, wall: PitWall, earlier: list[_Earlier]) -> None:
        self._trial, self._wall, self._earlier = trial, wall, earlier
        self._rulings = deque(n for n, it in enumerate(earlier) if it.answer.is_ruling)
        self._by_slot = defaultdict[object, deque[int]](deque)
        for n, it in enumerate(earlier):
            if not it.answer.is_ruling:
                self._by_slot[_slot(it.question)].append(n)
        self._last_answer = max((slot[-1] for slot in self._by_slot.values()), default=-1)
        self.kept: set[int] = set()
        self.rolled_anew: list[Answer] = []
        self.end = len(trial.answers)
        """Just past the last answer that found its place. What follows is the player's again."""

    def play(self, last_turn: int) -> None:
        trial, rolled_anew = self._trial, []
        while (question := trial.question) and question.turn <= last_turn:
            waiting = self._by_slot[_slot(question)]
            if self._ruling_is_due(question, waiting):
                self._keep(self._rulings.popleft())
            elif not (waiting and self._take(waiting.popleft(), question)):
                self._wall.answer_unasked(trial, question)
                if question.dice and self._wall.rolls_for(question.car):
                    rolled_anew.append((len(trial.answers) - 1, trial.answers[-1]))
        trial.rewind(self.end)
        self.rolled_anew = [it for n, it in rolled_anew if n < self.end]
        while self._rulings:
            self._keep_at_the_end(self._rulings.popleft())

    def _ruling_is_due(self, question: Question, waiting: deque[int]) -> bool:
        if not self._rulings:
            return False
        n = self._rulings[0]
        if waiting:
            return n < waiting[0]
        # A question that a ruling made pointless has no answer of its own to wait for.
        return n < self._last_answer and _slot(self._earlier[n].question) == _slot(question)

    def _keep_at_the_end(self, n: int) -> None:
        """If the race is now over sooner, a note goes in just before the flag."""
        trial = self._trial
        if trial.question or self._earlier[n].answer.value.action != "note":
            self._keep(n)
            return
        last = trial.answers[-1]
        trial.rewind(len(trial.answers) - 1)
        self._keep(n)
        trial.repeat([last])
        self.end = len(trial.answers)

    def _take(self, n: int, question: Question) -> bool:
        answer, asked, conditions = self._earlier[n]
        is_as_before = (asked, conditions) == (question, _conditions(self._trial))
        if answer.by_player or answer.is_roll or is_as_before:
            return self._keep(n)
        self._wall.answer_unasked(self._trial, question)  # the driver thinks again
        self.end = len(self._trial.answers)
        return True

    def _keep(self, n: int) -> bool:
        with suppress(Refusal):
            self._trial.repeat([self._earlier[n].answer])
            self.kept.add(n)
            self.end = len(self._trial.answers)
        return n in self.kept


def _slot(question: Question) -> object:
    if question.purpose in ("reply", "defence"):
        return question.turn, "reply", question.other
    return question.turn, question.purpose, question.car


def _conditions(weekend: Weekend) -> object:
    """What an automatic choice rests on, besides its question."""
    return weekend.live.weather, weekend.live.safety_car

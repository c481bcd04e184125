"""Answering a winter's questions: from the player's script where it can, and else from a seed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from fnexx.race.dice import Dice, roll
from fnexx.race.ruleset.keys import OffSeason
from fnexx.season.winter import careers, market, teams
from fnexx.season.winter.paddock import Paddock, Recruit
from fnexx.season.winter.state import STEPS, Answer, Ask, StepName, Steps, Winter

_RULES = {
    "money": teams.money,
    "development": teams.development,
    "suppliers": teams.suppliers,
    "ageing": careers.ageing,
    "retirement": careers.retirement,
    "rookies": careers.rookies,
    "seats": market.seats,
    "accounts": teams.accounts,
}


@dataclass
class Script:
    """All that the player has said. With the paddock, it decides the whole winter."""

    seed: int | str
    skipped: Collection[str] = ()
    managed: Collection[int] = ()
    dice: Literal["auto", "managed", "all"] = "auto"
    answers: dict[str, Dice | int] = field(default_factory=dict)
    """By the question's key."""
    delegated: set[str] = field(default_factory=set)
    """The questions, or whole steps, that are left to the computer."""
    seen: set[str] = field(default_factory=lambda: set(STEPS))
    """The winter waits at the end of any other step."""

    def answer(self, ask: Ask) -> Answer | None:
        """None if the player has yet to give it."""
        given = self.answers.get(ask.key)
        if isinstance(given, tuple) and len(given) == ask.dice:
            return Answer(given, "player")
        if isinstance(given, int) and given in ask.allowed:
            return Answer(given, "player" if self._chooses(ask) else "ruling")
        if self._is_players(ask) and self.delegated.isdisjoint((ask.key, ask.step)):
            return None
        # A stream for each question, so that overruling one outcome shifts no other dice.
        random = Random(f"winter/{self.seed}/{ask.key}")
        return Answer(roll(random, ask.dice) if ask.dice else ask.default)

    def _chooses(self, ask: Ask) -> bool:
        return ask.is_choice and ask.team in self.managed

    def _is_players(self, ask: Ask) -> bool:
        rolls = self.dice == "all" or (self.dice == "managed" and ask.team in self.managed)
        return rolls if ask.dice else self._chooses(ask)


@dataclass
class Progress:
    winter: Winter
    answered: dict[str, Ask] = field(default_factory=dict)
    question: Ask | None = None
    is_over: bool = False
    """If not, and there is no question, it waits at the end of a step."""


def play(
    paddock: Paddock, rules: OffSeason, recruits: Iterator[Recruit], script: Script
) -> Progress:
    """From the start, as far as the script reaches. The paddock is left as it is."""
    winter = Winter(paddock, rules, recruits)
    progress = Progress(winter)
    for step in STEPS:
        winter.step = step
        if step == "accounts":  # last winter's debts and funds have had their effect
            for team in winter.paddock.teams.values():
                team.balance = None
        _answer(_step(winter, step, script), script, progress)
        if progress.question or (step not in script.seen and step not in script.skipped):
            return progress
    progress.is_over = True
    return progress


def _step(winter: Winter, step: StepName, script: Script) -> Steps[None]:
    if step not in script.skipped:
        yield from _RULES[step](winter)
    elif step == "seats":
        yield from market.fill_seats(winter)


def _answer(steps: Steps[None], script: Script, progress: Progress) -> None:
    try:
        ask = next(steps)
        while answer := script.answer(ask):
            progress.answered[ask.key] = ask
            ask = steps.send(answer)
        progress.question = ask
    except StopIteration:
        return

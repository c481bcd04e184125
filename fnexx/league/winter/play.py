"""A winter by hand: the player's acts, from which it is played again after each one."""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fnexx.common.errors import Invalid, NotAllowed, NotFound
from fnexx.common.i18n import _, ngettext
from fnexx.league.hand_play.pit_wall import DiceMode
from fnexx.league.history import History
from fnexx.league.league import all_seasons
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.recruits import keys_of, names_in_league, recruits
from fnexx.league.winter.report import WinterReport
from fnexx.league.winter.roster import paddock_of
from fnexx.race.dice import Dice, every_roll
from fnexx.season.winter.paddock import Recruit
from fnexx.season.winter.playing import Progress, Script, play
from fnexx.season.winter.state import STEPS, Ask
from fnexx.store.packing import pack

Act = list[Any]
"""A word and its details, as they are stored."""


@dataclass
class Saved:
    """All that is stored of a winter under way. The rest is read from the last season."""

    name: str
    seed: int
    skipped: list[str]
    rookies: list[Any]
    acts: list[Act] = field(default_factory=list)
    undone: list[Act] = field(default_factory=list)
    saves: int = 0

    def packed(self) -> bytes:
        return pack(vars(self))


class WinterPlay:
    """Lives within one transaction. An act that is refused changes nothing."""

    def __init__(self, season: StoredSeason, saved: Saved) -> None:
        self.season, self.saved = season, saved
        self._paddock, self._taken = paddock_of(season), names_in_league(season.session)
        self._replay()

    @property
    def question(self) -> Ask | None:
        return self.progress.question

    @property
    def version(self) -> str:
        """Differs after any act, and after an edit of the last season that changes the winter."""
        shown = repr((self.saved, self.question, self.progress.winter.lines))
        return f"{zlib.crc32(shown.encode()):08x}"

    def report(self) -> WinterReport:
        """So far."""
        winter = self.progress.winter
        gone = [it.id for it in winter.paddock.drivers.values() if it.fate != "stays"]
        famous = [key for key in gone if key in self._famous] if self.progress.is_over else []
        names = self.season.name, self.saved.name
        return WinterReport(
            *names, self.saved.seed, winter.before, winter.paddock, winter.lines, famous
        )

    @cached_property
    def _famous(self) -> set[int]:
        session = self.season.session
        history = History([StoredSeason(session, row) for row in all_seasons(session)])
        return {career.id for career in history.greats(self.season.rules.offseason)}

    # Answering

    def roll(self, dice: Dice) -> None:
        if self.question is None or not self.question.dice:
            raise NotAllowed(_("No roll is asked for just now."))
        self._answer_with_dice(self.question, dice)

    def choose(self, option: int) -> None:
        if self.question is None or not self.question.is_choice:
            raise NotAllowed(_("No choice is asked for just now."))
        self.overrule(self.question.key, option)

    def go(self) -> None:
        """Leave the question to the computer or, at the end of a step, go on to the next."""
        self._require_more()
        step = self.progress.winter.step
        self._do(
            ["delegate", [self.question.key], []] if self.question else ["delegate", [], [step]]
        )

    def finish_step(self) -> None:
        if self.question is None:
            self.go()
        else:
            self._do(["delegate", [self.question.step], []])

    def finish(self) -> None:
        self._require_more()
        self._do(["delegate", list(STEPS), list(STEPS)])

    def skip(self) -> None:
        """The step in hand, with whatever it has done so far."""
        self._require_more()
        self._do(["skip", self.progress.winter.step])

    # Overruling

    def asked(self, key: str) -> Ask:
        """The question in hand, or one that has been answered."""
        if self.question and self.question.key == key:
            return self.question
        if key not in self.progress.answered:
            raise NotFound(_("This off-season has no such roll or decision."))
        return self.progress.answered[key]

    def overrule(self, key: str, outcome: int) -> None:
        """Later answers stand wherever their questions are still asked and they still fit."""
        allowed = self.asked(key).allowed
        if outcome in allowed:
            self._do(["answer", key, outcome])
        elif isinstance(allowed, range):
            message = _("That outcome must be a whole number from {low} to {high}.")
            raise Invalid(message.format(low=allowed[0], high=allowed[-1]), field="outcome")
        else:
            raise NotAllowed(_("That is not among the choices."), field="outcome")

    def correct(self, key: str, dice: Dice) -> None:
        if not (ask := self.asked(key)).dice:
            raise NotAllowed(_("No dice were rolled for that."))
        self._answer_with_dice(ask, dice)

    def rename(self, driver_id: int, to: Recruit) -> None:
        """A nationality that is left out stays."""
        drivers = self.progress.winter.paddock.drivers
        if driver_id not in drivers or not drivers[driver_id].is_new:
            raise NotAllowed(_("Only a driver who arrives this off-season can be renamed here."))
        others = (Recruit(it.name, it.name_ja) for it in drivers.values() if it.id != driver_id)
        if keys_of(to) & self._taken.union(*map(keys_of, others)):
            message = _("The league already has, or has had, a driver called {name}.")
            raise NotAllowed(message.format(name=to.name), field="name")
        nationality = to.nationality or drivers[driver_id].nationality
        self._do(["rename", -driver_id - 1, to.name, to.name_ja, nationality])

    def take_charge(self, managed: Collection[int], dice: DiceMode) -> None:
        """From now on: what the computer has settled is not asked again."""
        if not set(managed) <= self._paddock.teams.keys():
            raise NotAllowed(_("Only a team that has a car can be managed."), field="managed")
        if dice == "managed" and not managed:
            raise NotAllowed(
                _("To roll for your own teams, choose a team to manage."), field="dice"
            )
        if (set(managed), dice) != (set(self.script.managed), self.script.dice):
            self._do(["charge", sorted(managed), dice, self._settled()])

    def undo(self) -> None:
        if not self.saved.acts:
            raise NotAllowed(_("There is nothing to undo."))
        self.saved.undone.append(self.saved.acts.pop())
        self._replay()

    def redo(self) -> None:
        if not self.saved.undone:
            raise NotAllowed(_("There is nothing to redo."))
        self.saved.acts.append(self.saved.undone.pop())
        self._replay()

    def _settled(self) -> list[str]:
        """Nothing is settled before the first act, so a charge taken then covers the first step."""
        return list(self.progress.answered) if self.saved.acts else []

    def _answer_with_dice(self, ask: Ask, dice: Dice) -> None:
        if dice not in every_roll(ask.dice):
            message = ngettext(
                "That roll is {count} die, from 1 to 6.",
                "That roll is {count} dice, each from 1 to 6.",
                ask.dice,
            )
            raise Invalid(message.format(count=ask.dice), field="dice")
        self._do(["answer", ask.key, list(dice)])

    def _require_more(self) -> None:
        if self.progress.is_over:
            raise NotAllowed(_("Every step of the off-season has been played."))

    def _do(self, act: Act) -> None:
        self.saved.acts.append(act)
        self.saved.undone.clear()
        self._replay()

    def _replay(self) -> None:
        # With the season's name, so that one seed used every year does not age a driver alike.
        seed = f"{self.saved.seed}/{self.season.name}"
        self.script, renamed = _script(seed, self.saved.skipped, self.saved.acts)
        racing = [driver.name for driver in self._paddock.drivers.values()]
        own = [Recruit(*listed) for listed in self.saved.rookies]
        names = recruits(seed, self._taken, racing, own, renamed)
        self.progress: Progress = play(
            self._paddock, self.season.rules.offseason, names, self.script
        )


def _script(
    seed: str, skipped: list[str], acts: Sequence[Act]
) -> tuple[Script, dict[int, Recruit]]:
    script, renamed = Script(seed, skipped, seen=set()), {}
    for act in acts:
        match act:
            case ["answer", key, given]:
                script.answers[key] = given if isinstance(given, int) else tuple(given)
            case ["delegate", questions, steps]:
                script.delegated.update(questions)
                script.seen.update(steps)
            case ["skip", step]:
                script.skipped = [*script.skipped, step]
            case ["charge", managed, dice, settled]:
                script.managed, script.dice = managed, dice
                script.delegated.update(settled)
            case ["rename", arrival, *names]:
                renamed[arrival] = Recruit(*names)
    return script, renamed

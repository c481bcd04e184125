"""`rolls` and `correct`. The weekend's rolls are numbered from 1, in the order they were made."""

from collections.abc import Callable, Iterator, Sequence

from fnexx.cli.play import typed
from fnexx.cli.play.order_words import order_words
from fnexx.cli.play.screen import Screen
from fnexx.common.errors import NotFound, Refusal
from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.league.hand_play.correcting import Correction, correction
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.race.questions import Answer
from fnexx.views.events import describe, dice_text
from fnexx.views.rolls import LoggedRoll, answer_words, entries, roll_words

_MOST_LISTED = 8


class RollCommands:
    def __init__(self, saved: SavedPlay, screen: Screen) -> None:
        self._play, self._line_up, self._screen = saved.play, saved.line_up, screen
        self._weekend = saved.play.weekend
        self.by_verb: dict[str, Callable[[str], None]] = {
            "rolls": self._rolls,
            "correct": self._correct,
        }

    def _rolls(self, words: str) -> None:
        asked, numbers = order_words(words, self._line_up), self._numbers()
        cars = set(self._line_up.find(asked.name)) if asked.name else None
        turn = asked.turn
        if turn is None:
            turn = self._weekend.answers[numbers[-1]].turn if numbers else 0
        found = [
            rolls
            for _event, rolls in entries(self._weekend, turn)
            if any(cars is None or roll.car in cars for roll in rolls)
        ]
        if not found:
            raise Refusal(_("The log has nothing on that yet."))
        labels = {number: label for label, number in enumerate(numbers, start=1)}
        self._screen.head(turn)
        for rolls in found:
            listed = [f"{labels[roll.number]}: {self._roll(roll)}" for roll in rolls]
            self._screen.say(comma_list(listed), "  ")
        last = found[-1][-1]
        example = {"number": labels[last.number], "dice": "35246"[: len(last.dice)]}
        self._screen.say(_("To change one: `correct {number} {dice}`.").format(**example))

    def _roll(self, roll: LoggedRoll) -> str:
        driver = "" if roll.car is None else f"{self._line_up.names[roll.car]} "
        return driver + roll_words(roll.purpose, roll.dice)

    def _correct(self, words: str) -> None:
        number, digits = self._meant(typed.digit_groups(words))
        was = self._weekend.answers[number]
        found = correction(self._weekend, self._play.wall, number, [*map(int, digits)])
        for line, indent in self._preview(was, found):
            self._screen.say(line, indent)
        if not self._screen.confirm(_("Correct it?"), default=not found.dropped):
            self._screen.say(_("Left as it was."))
            return
        self._play.correct(found)
        self._screen.retell()
        self._screen.say(_("Corrected."))

    def _meant(self, groups: list[str]) -> tuple[int, str]:
        """Which answer, and its new dice. Dice alone are for the last roll that was typed."""
        numbers, answers = self._numbers(), self._weekend.answers
        if groups[1:]:
            if not 1 <= int(groups[0]) <= len(numbers):
                message = _("There is no roll {number}. `rolls` lists them.")
                raise NotFound(message.format(number=groups[0]))
            return numbers[int(groups[0]) - 1], "".join(groups[1:])
        given = [number for number in numbers if answers[number].source == "player"]
        if not (groups and given):
            raise Refusal(
                _("Give the roll's number and its dice, as in `correct 12 35`. `rolls` lists them.")
            )
        return given[-1], groups[0]

    def _preview(self, was: Answer, found: Correction) -> Iterator[tuple[str, str]]:
        names, trial = self._line_up.names, self._weekend.branch(found.number)
        trial.repeat(found.answers)
        number = next(n for n, it in enumerate(found.answers, found.number) if it.is_roll)
        change = _("{roll} becomes {dice}.")
        dice = dice_text(trial.answers[number].value)
        yield change.format(roll=answer_words(was, names), dice=dice), ""
        for event, rolls in entries(trial, was.turn):
            if event and any(roll.number == number for roll in rolls):
                yield describe(event, trial.setup, names), "  "
        if found.kept:
            kept = ngettext(
                "{count} later answer is kept.", "{count} later answers are kept.", found.kept
            )
            yield kept.format(count=found.kept), ""
        yield from self._listed(_("Dropped, as no longer fitting:"), found.dropped)
        yield from self._listed(_("Now needed, and rolled for you:"), found.rolled_anew)

    def _listed(self, heading: str, answers: Sequence[Answer]) -> Iterator[tuple[str, str]]:
        if answers:
            yield heading, ""
        for answer in answers[:_MOST_LISTED]:
            yield answer_words(answer, self._line_up.names), "  "
        if more := answers[_MOST_LISTED:]:
            line = _("and {count} more, up to turn {turn}")
            yield line.format(count=len(more), turn=more[-1].turn), "  "

    def _numbers(self) -> list[int]:
        return [number for number, answer in enumerate(self._weekend.answers) if answer.is_roll]

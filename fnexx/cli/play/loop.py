"""Ask, act, save, and ask again."""

from collections.abc import Sequence
from contextlib import suppress

from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.play import asking, dice_line, typed
from fnexx.cli.play.commands import Commands
from fnexx.cli.play.screen import Screen
from fnexx.cli.play.typed import Unrecognised
from fnexx.cli.play.vocabulary import meaning
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.league.hand_play.pit_wall import DiceMode
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.race.rules.referee import LONGEST_NOTE

_ON_TO_THE_RESULTS = ("", "results", "turn", "incident", "finish")
_LONGEST_LINE = 2 * LONGEST_NOTE


class Loop:
    def __init__(self, saved: SavedPlay, terminal: Terminal) -> None:
        self._saved, self._play, self._terminal = saved, saved.play, terminal
        self._screen = Screen(saved, terminal)
        self._commands = Commands(saved, self._screen)

    def run(self, manage: Sequence[str], dice: DiceMode | None) -> None:
        """To the flag or, in qualifying, the grid, unless the player leaves before."""
        weekend = self._play.weekend
        self._screen.retell(weekend.turn)
        cars = frozenset(car for name in manage for car in self._saved.line_up.find(name))
        self._saved.begin(cars if manage else None, dice)
        try:
            self._welcome()
            with suppress(EOFError):
                self._converse()
            if not self._saved.is_over:
                self._saved.require_untouched()
        except KeyboardInterrupt:
            self._screen.say("")
        if not self._saved.is_over:
            self._farewell()

    def _converse(self) -> None:
        was_refused = False
        while True:
            self._screen.catch_up()
            if self._play.question is None and not self._may_think_again():
                return
            line = self._screen.prompt(again=was_refused)
            if meaning(line) == "quit" and not self._names_an_option(line):
                return
            if self._play.question is None and meaning(line) in _ON_TO_THE_RESULTS:
                return
            was_refused = not self._obey(line)
            if not was_refused:
                self._saved.save()

    def _names_an_option(self, line: str) -> bool:
        """`q` leaves the race, unless it is the name of a tyre on offer."""
        options = self._play.asked.options if self._play.asked else ()
        return typed.plain(line) != "quit" and typed.plain(line) in (
            typed.plain(str(it)) for it in options
        )

    def _obey(self, line: str) -> bool:
        """Act on a line, or give a hint and return False."""
        try:
            if len(line) > _LONGEST_LINE:
                raise Unrecognised
            if not typed.plain(line):
                self._play.answer()
            elif (value := self._as_answer(line)) is not None:
                self._play.answer(value)
            elif typed.digit_groups(line):
                self._roll(line)
            else:
                self._commands.run(line)
        except Unrecognised:
            were_digits = bool(typed.digit_groups(line))
            if not (were_digits or self._commands.knows(line)):
                self._screen.say(asking.not_understood(line, self._commands.resembled_by(line)))
            self._screen.say(asking.hint(self._play, self._saved.line_up.names, were_digits))
        except Refusal as refusal:
            self._screen.say(str(refusal))
        else:
            return True
        return False

    def _roll(self, line: str) -> None:
        if not (reading := dice_line.reading(line, self._play)):
            raise Unrecognised
        for act in reading.acts:
            dice_line.give(self._play, act)
        if reading.unused:
            self._saved.save()
            self._screen.catch_up()
            message = _("Not used, as it does not fit what comes next: {digits}")
            self._screen.say(message.format(digits=reading.unused), stressed=True)

    def _as_answer(self, line: str) -> object | None:
        question, line_up = self._play.asked, self._saved.line_up
        if question is None:
            return None
        # Part of a name picks a team-mate, but `undo` must not pick Facundo.
        is_command = self._commands.knows(line) and not line_up.is_whole_name(line)
        if question.purpose == "first_in" and is_command:
            return None
        return typed.answer(line, question, line_up)

    def _may_think_again(self) -> bool:
        """A slip at the last prompt must not cost a race: `fnexx undo` takes a whole sitting."""
        wall = self._play.wall
        took_part = bool(wall.managed or wall.dice_exceptions) or wall.dice == "all"
        return took_part and self._terminal.has_keyboard and self._play.weekend.phase == "finished"

    def _welcome(self) -> None:
        saved, screen = self._saved, self._screen
        screen.say(
            _("{season}, round {round}: {circuit}").format(
                season=saved.meeting.season, round=saved.meeting.round, circuit=saved.circuit
            )
        )
        if saved.is_resumed and self._play.asked:
            screen.catch_up()  # first, so that a long turn does not push the board off the screen
        screen.charge()
        if self._play.wall.managed:
            screen.say(_("Enter takes what stands in [brackets]. `help` lists the commands."))
        else:
            screen.say(_("`manage NAME` takes charge of a driver or team. `help` lists the rest."))
        if saved.has_later_edits:
            screen.say(
                _(
                    "Ratings or rules have changed since this round began. "
                    "The changes apply from the next race."
                )
            )
        if saved.is_resumed and self._play.asked:
            screen.board()

    def _farewell(self) -> None:
        command = "qualify" if self._play.qualifying_only else "race"
        self._screen.say(
            _(
                "Saved. `fnexx {command} --play` resumes here, and `fnexx {command}` finishes."
            ).format(command=command)
        )

"""The commands that can be typed at a prompt. Each takes the rest of its line."""

from collections.abc import Callable
from functools import partial

from fnexx.cli.play import rulings, typed
from fnexx.cli.play.help import help_lines
from fnexx.cli.play.order_words import order_words, turn_number
from fnexx.cli.play.roll_commands import RollCommands
from fnexx.cli.play.screen import Screen
from fnexx.cli.play.team_commands import TeamCommands
from fnexx.cli.play.vocabulary import spellings
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.common.names import nearest
from fnexx.league.hand_play.pit_wall import PitWall
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.race.events import involves
from fnexx.views.events import describe

_MAY_BE_SHORTENED = ("turn", "incident", "help")
"""Between turns. `finish` is not, so that no stray key can end a race."""
_NEAR_ENOUGH = 0.7


class Commands:
    def __init__(self, saved: SavedPlay, screen: Screen) -> None:
        self._saved, self._screen = saved, screen
        self._play, self._line_up = saved.play, saved.line_up
        self._weekend = saved.play.weekend
        self._bare: dict[str, Callable[[], object]] = {
            "turn": self._play.play_turn,
            "incident": self._play.skip_to_incident,
            "finish": self._finish,
            "redo": self._redo,
            "reroll": self._reroll,
            "grid": self._grid,
            "board": partial(screen.board, whole=True),
            "orders": screen.arrangements,
            "odds": self._odds,
        }
        self._with_words: dict[str, Callable[[str], None]] = {
            "until": self._until,
            "undo": self._undo,
            "log": self._log,
            **TeamCommands(saved, screen).by_verb,
            **RollCommands(saved, screen).by_verb,
            **{verb: partial(self._rule, verb) for verb in rulings.VERBS},
            "help": self._help,
        }

    def knows(self, line: str) -> bool:
        verb, rest = typed.command(line)
        return verb in self._with_words or (verb in self._bare and not rest)

    def resembled_by(self, line: str) -> str | None:
        """The command that an unknown one may be a slip for."""
        known = (word for verb in (*self._bare, *self._with_words) for word in spellings(verb))
        guess = nearest(typed.command(line)[0], known, cutoff=_NEAR_ENOUGH)
        return guess if guess != line.strip() else None

    def run(self, line: str) -> None:
        verb, rest = typed.command(line)
        if verb and not rest and not self._play.asked:
            verb = next((whole for whole in _MAY_BE_SHORTENED if whole.startswith(verb)), verb)
        if verb in self._bare and not rest:
            self._bare[verb]()
        elif verb in self._with_words:
            self._with_words[verb](rest)
        else:
            raise typed.Unrecognised

    # Pace

    def _until(self, words: str) -> None:
        if (turn := turn_number(words)) is None:
            raise Refusal(_("Say which turn to skip to, as in `until 12`."))
        self._play.skip_to_turn(turn)

    def _finish(self) -> None:
        self._play.finish()
        self._screen.retell()
        if self._play.qualifying_only:
            self._screen.pole()

    def _undo(self, words: str) -> None:
        wall, (first, rest) = self._play.wall, typed.command(words)
        turn = turn_number(rest if first == "turn" else words)
        if not words:
            self._play.undo()
        elif (first == "turn" and not rest) or (first.startswith("turn") and turn):
            self._play.undo_turn(turn)
        else:
            raise Refusal(_("Type `undo` for one step, `undo turn`, or `undo turn 12`."))
        self._stepped(_("Taken back."), wall)

    def _redo(self) -> None:
        wall = self._play.wall
        self._play.redo()
        self._stepped(_("Done again."), wall)

    def _stepped(self, message: str, wall: PitWall) -> None:
        """`wall` is as it was before the step."""
        self._screen.retell()
        self._screen.say(message)
        if self._play.wall != wall:
            self._screen.arrangements()

    def _reroll(self) -> None:
        wall = self._play.wall
        turn = self._play.reroll()
        self._screen.retell(turn)
        message = _("Turn {turn} has new dice.") if turn else _("Qualifying has new dice.")
        self._screen.say(message.format(turn=turn))
        if self._play.wall != wall:
            self._screen.arrangements()

    # Looking

    def _help(self, topic: str) -> None:
        everything = help_lines("all")
        fits = not topic and self._screen.has_room_for(len(everything))
        self._screen.lines(everything if fits else help_lines(topic))

    def _grid(self) -> None:
        if self._weekend.phase == "qualifying":
            raise Refusal(_("Qualifying is not over yet."))
        self._screen.grid()

    def _log(self, words: str) -> None:
        asked, events = order_words(words, self._line_up), self._weekend.events
        cars = self._line_up.find(asked.name) if asked.name else None
        turn = asked.turn if asked.turn is not None or not events else events[-1].turn
        found = [
            event
            for event in events
            if event.turn == turn and (cars is None or any(involves(event, car) for car in cars))
        ]
        if not found:
            raise Refusal(_("The log has nothing on that yet."))
        for event in found:
            self._screen.say(describe(event, self._weekend.setup, self._line_up.names), "  ")

    def _odds(self) -> None:
        from fnexx.league import forecasts  # slow to import, and seldom wanted
        from fnexx.views.odds import live_table

        odds = forecasts.live_odds(self._weekend)
        runs = forecasts.runs_for(odds, jobs=1, effort=forecasts.QUICK_EFFORT)
        found = forecasts.simulate(odds, runs)
        table = live_table(odds, found, runs.total, self._weekend.state, self._line_up.names)
        self._screen.lines([table.render("table")])

    # The referee

    def _rule(self, verb: str, words: str) -> None:
        is_after_the_flag = self._play.question is None
        self._play.rule(rulings.read_ruling(verb, words, self._line_up))
        if is_after_the_flag:  # the note is not the latest event, so the commentary would miss it
            self._screen.skip_commentary()
            self._screen.say(_("Noted."))

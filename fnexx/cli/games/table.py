"""The loop at which people play any of the games in a terminal, with bots or each other."""

from pathlib import Path

from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.remedies import worded
from fnexx.common.errors import NotAllowed, Refusal
from fnexx.common.i18n import N_, _
from fnexx.common.narrow import narrow_text
from fnexx.common.table import printable
from fnexx.games import saves
from fnexx.games.game import Standing
from fnexx.games.in_play import HUMAN, GameInPlay
from fnexx.games.text import plain

_COMMANDS = N_("At any prompt: rules, help, hint, show, undo, save [FILE], quit (which saves).")


class Console(Terminal):
    """Folds a long line between words, where the terminal would cut through one."""

    def say(self, text: str) -> None:
        size = self.size
        super().say(narrow_text(text, size.columns - 1) if size else text)


class GameTable:
    def __init__(self, in_play: GameInPlay, console: Console, path: Path | None = None) -> None:
        self.in_play = in_play
        self.console = console
        self.path = path
        """Once a game has a file, the file follows every move."""
        self.words = in_play.game.words
        self.names = [f"#{number} {kind}" for number, kind in enumerate(in_play.setup.seats, 1)]
        people = [seat for seat, kind in enumerate(in_play.setup.seats) if kind == HUMAN]
        self.viewer = people[0] if people else None
        """Whose secrets the screen may show. With only bots at the table, everyone's."""
        self.passes_keyboard = len(people) > 1 and in_play.state.has_secrets
        self.handed_over = False
        self.told = in_play.decisions[-1].events if in_play.decisions else 0
        self.leaving = False

    def play(self) -> list[Standing] | None:
        """Play to the end and give the result, unless somebody leaves first."""
        self._introduce()
        try:
            while not self.leaving and not self._play_bots():
                self._decision()
        except EOFError:
            self._quit("")
        except KeyboardInterrupt:
            if self.viewer is None:
                raise
            self.console.say("")
            self._quit("")
        return None if self.leaving else self.in_play.state.standings()

    def _introduce(self) -> None:
        setup = self.in_play.setup
        self.console.say(_("{game}, seed {seed}").format(game=_(setup.game.title), seed=setup.seed))
        if self.viewer is not None:
            self.console.say(_(_COMMANDS))

    def _play_bots(self) -> bool:
        self.in_play.play_on()
        self._keep()
        state = self.in_play.state
        if state.over:
            self._tell_news()
            ending = self.words.ending(state, self.names)
            self.console.say(f"\n{ending}\n" if ending else "")
        return state.over

    def _decision(self) -> None:
        """Ask the person to move, until the game has gone forward or back."""
        if self._must_hand_over():
            self._hide_hand()
        else:
            self.viewer = self.in_play.state.seat
            self._tell_news()
        self._show("")
        moves = len(self.in_play.moves)
        while not self.leaving and len(self.in_play.moves) == moves:
            line = self.console.ask(f"{self.names[self.in_play.state.seat]}> ").strip()
            try:
                self._obey(line)
            except Refusal as refusal:
                self.console.say(printable(worded(refusal)))

    def _obey(self, line: str) -> None:
        commands = {
            "rules": self._rules,
            "help": self._help,
            "?": self._help,
            "hint": self._hint,
            "show": self._show,
            "undo": self._undo,
            "save": self._save,
            "quit": self._quit,
            "exit": self._quit,
            "q": self._quit,
        }
        word, *rest = line.split(maxsplit=1) or [""]
        if command := commands.get(plain(word)):
            command("".join(rest))
        elif self._must_hand_over():
            self._take_keyboard()
        elif not line:
            self._help("")
        else:
            self.in_play.play(self.words.parse(plain(line), self.in_play.view()))
            if not self.passes_keyboard:
                self._tell_news()  # at once, because a bot may think for a few seconds

    def _must_hand_over(self) -> bool:
        holding = self.handed_over and self.viewer == self.in_play.state.seat
        return self.passes_keyboard and not holding

    def _hide_hand(self) -> None:
        if self.handed_over:
            self.console.clear()
            self.handed_over = False
            self._introduce()

    def _take_keyboard(self) -> None:
        self.viewer, self.handed_over = self.in_play.state.seat, True
        own = [decision for decision in self.in_play.decisions if decision.seat == self.viewer]
        self.told = own[-1].events if own else 0
        self._tell_news()
        self._show("")

    def _tell_news(self) -> None:
        state = self.in_play.state
        if news := state.events[self.told :]:
            lines = (self.words.describe(event, state, self.names, self.viewer) for event in news)
            self.console.say("\n".join(lines))
        self.told = len(state.events)

    def _show(self, _argument: str) -> None:
        state = self.in_play.state
        who = self.names[state.seat]
        if self._must_hand_over():
            self.console.say(_("Pass the keyboard to {who}, then press Enter.").format(who=who))
            return
        heading = _("Round {round}: {who}").format(round=state.round, who=who)
        self.console.say(f"\n== {heading} ==\n{self.words.screen(self.in_play.view(), self.names)}")

    def _rules(self, _argument: str) -> None:
        self.console.say(self.words.rules(self.in_play.settings))

    def _help(self, _argument: str) -> None:
        self.console.say(f"{self.words.help(self.in_play.view())}\n{_(_COMMANDS)}")

    def _hint(self, _argument: str) -> None:
        if self._must_hand_over():
            self._show("")
            return
        move = self.words.spell(self.in_play.choice_of("strong"))
        self.console.say(_("The strong bot would type: {move}").format(move=move))

    def _undo(self, _argument: str) -> None:
        self.in_play = self.in_play.undone()
        self.told = len(self.in_play.state.events)
        if self._must_hand_over():
            self._hide_hand()
        who = self.names[self.in_play.state.seat]
        self.console.say(_("Took back the last move of {who}.").format(who=who))

    def _save(self, typed: str) -> None:
        # Windows puts quotes around a copied path.
        named = Path(printable(typed).strip('"')) if typed else None
        path = named or self.path or saves.free_path(self.in_play.setup)
        if path != self.path and saves.taken(path):
            raise NotAllowed(_("{path} already exists. Choose another name.").format(path=path))
        saves.save(self.in_play, path)
        self.path = path
        quoted = f'"{path}"' if " " in str(path) else path
        # On a line of its own, a command is never folded.
        self.console.say(_("Saved. To carry on:") + f"\n  fnexx games resume {quoted}")

    def _quit(self, _argument: str) -> None:
        self._hide_hand()
        if self.path or self.in_play.decisions:
            self._save("")
        else:
            self.console.say(_("You had made no move, so there is nothing to save."))
        self.leaving = True

    def _keep(self) -> None:
        try:
            if self.path:
                saves.save(self.in_play, self.path)
        except Refusal as refusal:
            self.console.say(f"{refusal} " + _("Type save FILE to keep the game elsewhere."))

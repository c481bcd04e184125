"""`fnexx games tycoon|area-race|traders|resume`: one game at the table, or a match of bots."""

import sys
from pathlib import Path
from typing import Any

import click

from fnexx.cli.kit import output
from fnexx.cli.kit.base import command, stacked
from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.remedies import worded
from fnexx.common.errors import NotAllowed, Refusal, Remedy
from fnexx.common.i18n import N_, _
from fnexx.common.narrow import narrow_text
from fnexx.common.paths import with_home
from fnexx.common.table import printable
from fnexx.games import catalogue, match, reports, saves, settings
from fnexx.games.game import Game, Standing, fresh_seed, items, plain
from fnexx.games.in_play import HUMAN, GameInPlay, Setup
from fnexx.games.settings import Document

_COMMANDS = N_("At any prompt: rules, help, hint, show, undo, save [FILE], quit (which saves).")
FILE: dict[str, Any] = {"metavar": "FILE", "type": click.Path(path_type=Path, readable=False)}

seed_option = click.option(
    "--seed", type=int, metavar="N", help=N_("The same seed gives the same dice and cards.")
)
force_option = click.option("--force", is_flag=True, help=N_("Replace the file if it exists."))
rules_option = click.option(
    "--rules", **FILE, help=N_("Your own numbers, in a file from `fnexx games settings`.")
)
deck_option = click.option(
    "--deck",
    "--rules",
    "rules",
    **FILE,
    help=N_("Your own deck, in a file from `fnexx games settings traders`."),
)
variant_option = click.option(
    "--variant",
    type=click.Choice([g.variant for g in catalogue.GAMES if g.variant], case_sensitive=False),
    help=N_("Which Sea Traders. Default: central-market."),
)
_table_options = stacked(
    click.option(
        "--seats",
        metavar="A,B,...",
        help=N_("Each is human, random, greedy or strong. Default: you against bots."),
    ),
    seed_option,
    click.option("--save", **FILE, help=N_("Keep the game in this file as it goes.")),
    force_option,
    click.option(
        "--games", type=int, metavar="N", help=N_("Play a match between bots, seats rotating.")
    ),
    click.option(
        "--report",
        type=click.Choice(reports.MATCH_REPORTS, case_sensitive=False),
        help=N_("Print only this table of a match. Default for JSON and CSV: players."),
    ),
    click.option(
        "--jobs",
        type=click.IntRange(min=1),
        metavar="N",
        help=N_("How many cores a match uses. Default: all."),
    ),
    output.format_option,
)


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
        named = Path(with_home(printable(typed).strip('"'))) if typed else None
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


@command(
    "tycoon",
    N_("Play Dwevo Profit TYCOON: buy dice, roll them and grow rich."),
    [
        "fnexx games tycoon --seats human,strong",
        "fnexx games tycoon --seats strong,strong --games 400 --rules my.toml",
    ],
)
@_table_options
@rules_option
@click.option("--target", type=int, metavar="G", help=N_("Win with more than this. Default: 30."))
def tycoon(target: int | None, **options: Any) -> None:
    _play(catalogue.find("tycoon"), {} if target is None else {"target": target}, **options)


@command(
    "area-race",
    N_("Play Dwevo Area Acquisition Race: claim squares on a board of dice."),
    ["fnexx games area-race", "fnexx games area-race --seats strong,greedy --games 100"],
)
@_table_options
@rules_option
def area_race(**options: Any) -> None:
    _play(catalogue.find("area-race"), {}, **options)


@command(
    "traders",
    N_("Play Sea Traders: collect goods for majorities and pairs."),
    [
        "fnexx games traders --variant port-city --seats human,human,strong",
        "fnexx games traders --games 400 --deck my.toml",
    ],
)
@variant_option
@_table_options
@deck_option
def traders(variant: str | None, **options: Any) -> None:
    _play(catalogue.find("traders", variant), {}, **options)


@command(
    "resume",
    N_("Carry on with a saved game, by default the latest."),
    ["fnexx games resume", "fnexx games resume saved-games/tycoon-7.json"],
)
@click.argument("path", required=False, metavar="[FILE]", type=FILE["type"])
@output.format_option
def resume(path: Path | None, format: str) -> None:
    path = path or saves.latest()
    _sit(saves.load(path), path, format)


def check_free(path: Path, force: bool) -> None:
    if saves.taken(path) and not force:
        raise NotAllowed(_("{path} already exists.").format(path=path), Remedy("overwrite"))


def _play(
    game: Game,
    overrides: Document,
    rules: Path | None,
    seats: str | None,
    seed: int | None,
    save: Path | None,
    force: bool,
    games: int | None,
    report: str | None,
    jobs: int | None,
    format: str,
) -> None:
    document = settings.load(game.name, rules, game.read_settings) | overrides
    if seats is None:
        kinds = [HUMAN if games is None else "greedy", *game.usual_bots]
    else:
        kinds = items(seats)
    setup = Setup(game, tuple(kinds), fresh_seed() if seed is None else seed, document)
    if games is not None:
        if save:
            raise click.UsageError(_("A match cannot be saved. Its --seed repeats it."))
        _play_match(setup, games, jobs, report, format)
        return
    if report:
        raise click.UsageError(_("--report is for a match. Add --games N."))
    in_play = GameInPlay(setup)
    if save:
        check_free(save, force)
        saves.save(in_play, save)
    _sit(in_play, save, format)


def _sit(in_play: GameInPlay, path: Path | None, format: str) -> None:
    if standings := GameTable(in_play, Console(err=format != "table"), path).play():
        columns = in_play.game.words.columns()
        output.show(reports.result(in_play.setup.seats, standings, columns), format)


def _play_match(
    setup: Setup, games: int, jobs: int | None, report: str | None, format: str
) -> None:
    try:
        with output.progress(games, _("Games")) as advance:
            tables = reports.match_tables(match.play(setup, games, jobs, advance), setup)
    except KeyboardInterrupt:
        output.warn("\n" + _("Stopped before the end of the match. Try fewer --games."))
        sys.exit(130)
    heading = _("{game}, seed {seed}. Games: {count}, with the seats rotating.")
    output.tell(heading.format(game=_(setup.game.title), seed=setup.seed, count=games), format)
    for_people = format in ("table", "markdown")
    for name in [report] if report else tables if for_people else ["players"]:
        if for_people:
            output.tell("")
        output.show(tables[name], format)

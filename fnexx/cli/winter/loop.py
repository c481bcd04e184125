"""A winter by hand: show what has happened, ask, and save."""

from collections.abc import Sequence

from fnexx.cli.kit.output import with_scope
from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.play import typed
from fnexx.cli.remedies import worded
from fnexx.cli.winter import answers, printing
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _
from fnexx.league.league import League
from fnexx.league.winter import winters
from fnexx.league.winter.report import WinterReport
from fnexx.season.winter.playing import Progress
from fnexx.season.winter.state import Line, StepName
from fnexx.views.winter.steps import step_guide

_HELP = (
    N_("35: your dice. Several rolls may share a line."),
    N_("Enter: leave this to the computer, or go on."),
    N_("step, finish: leave it the rest of the step, or of the winter."),
    N_("omit: skip this step."),
    N_("overrule 12 -1: set the outcome of line 12."),
    N_("correct 12 35: change the dice of line 12."),
    N_("rename 12 Name, Japanese name, nationality: for the new driver of line 12."),
    N_("manage TEAM, TEAM; dice auto, managed or all: what is yours to answer."),
    N_("board, log: the entry list so far; every line so far."),
    N_("undo, redo, quit. Every answer is already saved."),
)


class Loop:
    def __init__(self, league: League, last_season: str, terminal: Terminal) -> None:
        self._league, self._last, self._terminal = league, last_season, terminal
        self._told: set[str] = set()
        self._step: str | None = None

    def run(self) -> WinterReport | None:
        """None if the player leaves before the next season starts."""
        say = self._terminal.say
        say(_("The off-season is all house rules. `help` lists the commands."))
        shown = None
        while True:
            with self._league.reading(self._last) as season:
                play = winters.under_way(season)
                progress, report, version = play.progress, play.report(), play.version
            if shown != version:
                self._show(progress, report)
            shown = version
            try:
                line = self._terminal.ask("> ").strip()
            except EOFError:
                line = "quit"
            match typed.command(line):
                case "quit", "":
                    say(with_scope(_("Saved. `fnexx offseason --play` resumes the off-season.")))
                    return None
                case "help", "":
                    say("\n".join(f"  {_(item)}" for item in _HELP))
                case "board", "":
                    say(printing.board(report, self._terminal))
                case "log", "":
                    self._told, self._step, shown = set(), None, None
                case _:
                    try:
                        if progress.is_over and not line:
                            return winters.end(self._league, self._last, version)
                        with winters.sitting(self._league, self._last, version) as play:
                            answers.obey(play, line)
                    except Refusal as refusal:
                        say(worded(refusal))

    def _show(self, progress: Progress, report: WinterReport) -> None:
        say = self._terminal.say
        self._tell(report, report.lines)
        if progress.is_over:
            say(f"\n{printing.outlook(report, self._terminal)}\n")
            words = _("Enter starts season {season}. Until then, anything can be overruled.")
            say(words.format(season=report.next_season))
            return
        self._enter(progress.winter.step)
        if progress.question:
            say(printing.asked(report.after, progress.question))
        else:
            say(_("That ends this step. Enter goes on."))

    def _tell(self, report: WinterReport, lines: Sequence[Line]) -> None:
        """The lines that are new, or that a correction has changed."""
        texts = [printing.told(report.after, line) for line in lines]
        marks = [f"{line.key} {text}" for line, text in zip(lines, texts, strict=True)]
        for index, line in enumerate(lines):
            if marks[index] not in self._told:
                self._enter(line.step)
                self._terminal.say(f"{index + 1:>4}  {texts[index]}")
        self._told = set(marks)

    def _enter(self, step: StepName) -> None:
        if step != self._step:
            self._terminal.say(f"\n{printing.step_heading(step)}\n{step_guide(step)}")
        self._step = step

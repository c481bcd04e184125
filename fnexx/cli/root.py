"""The `fnexx` command itself: its global options and the index of its commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from fnexx import __version__
from fnexx.cli.kit import language
from fnexx.cli.kit.base import Group, LazyCommands
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _
from fnexx.common.text import harmless

COMMANDS: LazyCommands = {
    "app": ("app:app", N_("Play in the browser, on a board that stays in view.")),
    "demo": ("season:demo", N_("Play a sample season and write its exports.")),
    "status": ("standings:status", N_("Show where the season stands and what to do next.")),
    "season": ("season:season_", N_("Start, list, switch, run or delete seasons.")),
    "offseason": ("winter.command:offseason", N_("Play the winter that leads to the next season.")),
    "qualify": ("racing:qualify", N_("Run qualifying for the next round.")),
    "race": ("racing:race", N_("Run the next race, automatically or by hand.")),
    "results": ("results:results", N_("Show a round's result.")),
    "log": ("results:log", N_("Show every roll of a round, with its arithmetic.")),
    "standings": ("standings:standings", N_("Show the championship.")),
    "penalty": ("results:penalty", N_("Rule on a finished race.")),
    "records": ("standings:records", N_("Show champions and careers over all seasons.")),
    "undo": ("safety:undo", N_("Take back the last change.")),
    "redo": ("safety:redo", N_("Do again what undo took back.")),
    "list": ("roster:list_", N_("List drivers, teams, parts, circuits or the calendar.")),
    "add": ("roster:add", N_("Add a driver, team, part, circuit or round.")),
    "set": ("roster:set_", N_("Change or rename one.")),
    "adjust": ("roster:adjust", N_("Raise or lower its numbers by an amount.")),
    "swap": ("roster:swap", N_("Swap two drivers' seats.")),
    "remove": ("roster:remove", N_("Remove one.")),
    "merge": ("roster:merge", N_("Make two spellings one driver, team or circuit.")),
    "rules": ("rules:rules", N_("Show or change the season's ruleset.")),
    "turns": ("rules:turns", N_("Work out a race's turns from its laps.")),
    "value": ("rules:value", N_("Work out a driving value, term by term.")),
    "import": ("importing:import_", N_("Read drivers, teams or results from a spreadsheet.")),
    "export": ("export:export", N_("Write sheets, counters, standings, reports or blog posts.")),
    "odds": ("simulation:odds", N_("Simulate the chances of the title or the next race.")),
    "strategy": ("simulation:strategy", N_("Rank a driver's tyre plans for the next race.")),
    "balance": ("simulation:balance", N_("Measure what a ruleset produces.")),
    "backup": ("safety:backup", N_("Copy the league file.")),
    "restore": ("safety:restore", N_("Bring the league back from a backup.")),
    "verify": ("safety:verify", N_("Check the league file and replay its races.")),
    "games": ("games:games", N_("Play the Dwevo games and Sea Traders.")),
}


@contextmanager
def _harmless_errors() -> Iterator[None]:
    """Click's own errors quote what was typed, just as refusals do."""
    try:
        yield
    except click.ClickException as error:
        error.message = harmless(error.message)  # type: ignore[misc]
        raise


class App(Group):
    @_harmless_errors()
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        language.choose(args)
        return super().parse_args(ctx, args)

    @_harmless_errors()
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            from fnexx.cli.kit.output import with_scope
            from fnexx.cli.remedies import worded

            raise click.ClickException(with_scope(worded(refusal))) from refusal
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            from fnexx.common.files import explain

            where = error.filename or _("the output")
            message = _("Cannot use {path}: {cause}.").format(path=where, cause=explain(error))
            raise click.ClickException(message) from error
        except KeyboardInterrupt:
            click.echo("\n" + _("Stopped. Whatever had finished is saved."), err=True)
            ctx.exit(130)


@click.group(
    "fnexx",
    cls=App,
    lazy=COMMANDS,
    help=N_("Referee and record keeper for F-NeXX, a solo F1-style dice racing game."),
    examples=["fnexx demo", "fnexx season new 2027", "fnexx race --help"],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--db", metavar="FILE", help=N_("The league file. Default: FNEXX_DB, else seasons/fnexx.db.")
)
@click.option("--season", metavar="NAME", help=N_("Work on this season, not the current one."))
@click.option(
    "--lang",
    metavar="en|ja",
    expose_value=False,
    help=N_("The language. Default: FNEXX_LANG, else the system's."),
)
@click.version_option(__version__, message="%(prog)s %(version)s", help=N_("Show the version."))
def app(db: str | None, season: str | None) -> None:
    """Commands that need the league read these options through `context.pass_league`."""

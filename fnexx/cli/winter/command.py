"""`fnexx offseason`."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import forget_season, pass_league
from fnexx.cli.kit.output import format_option, show, tell
from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.next_step import next_step
from fnexx.cli.winter.answers import teams_named
from fnexx.cli.winter.loop import Loop
from fnexx.cli.winter.printing import outlook, step_heading, told
from fnexx.common.i18n import N_, _
from fnexx.common.table import as_json
from fnexx.importing.rookie_list import rookies_in_file
from fnexx.league.hand_play.pit_wall import DICE_MODES, DiceMode
from fnexx.league.league import League
from fnexx.league.winter import winters
from fnexx.league.winter.report import WinterReport, winter_before, winter_row
from fnexx.season.winter.state import STEPS
from fnexx.views.winter.lines import lines_table


@command(
    "offseason",
    N_(
        "Play the winter after this season into a new season NAME: money, suppliers, careers "
        "and seats, all by our house rules. Without NAME, take up the one under way."
    ),
    [
        "fnexx offseason 2028",
        "fnexx offseason 2028 --play --manage Abramovich --dice managed",
        "fnexx offseason 2028 --seed 1 --skip suppliers --rookies rookies.csv",
    ],
)
@click.argument("name", required=False)
@click.option("--seed", type=int, metavar="N", help=N_("The same seed gives the same winter."))
@click.option("--play", is_flag=True, help=N_("Play step by step, saving as you go."))
@click.option(
    "--manage",
    metavar="TEAM",
    multiple=True,
    help=N_("With --play: choose this team's suppliers and drivers. Repeat it, or say all."),
)
@click.option(
    "--dice",
    type=click.Choice(DICE_MODES, case_sensitive=False),
    help=N_("With --play: whose dice you type. Default: auto, which is nobody's."),
)
@click.option(
    "--skip",
    type=click.Choice(STEPS, case_sensitive=False),
    multiple=True,
    help=N_("Leave out this step. It can be repeated."),
)
@click.option(
    "--rookies",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=N_("A sheet of names for new drivers: name, Japanese name, nationality."),
)
@click.option("--show", "shows", is_flag=True, help=N_("Show the winter that made this season."))
@click.option("--abandon", is_flag=True, help=N_("Drop the winter under way."))
@format_option
@pass_league
def offseason(
    league: League,
    name: str | None,
    seed: int | None,
    play: bool,
    manage: Sequence[str],
    dice: DiceMode | None,
    skip: Sequence[str],
    rookies: Path | None,
    shows: bool,
    abandon: bool,
    format: str,
) -> None:
    if not play and (manage or dice):
        raise click.UsageError(_("--manage and --dice are for playing by hand. Add --play."))
    if shows + abandon + bool(name or play or skip or rookies or seed is not None) > 1:
        raise click.UsageError(_("--show and --abandon each stand alone."))
    if abandon:
        winters.abandon(league)
        tell(_("The off-season is dropped. `fnexx undo` brings it back."), format)
        return
    with league.reading() as season:
        if shows:
            _show(winter_before(season), format)
            return
        if name is None and winter_row(season, finished=False) is None:
            raise click.UsageError(_("Name the new season: `fnexx offseason NAME`."))
        managed = teams_named(season, manage)
    own = rookies_in_file(rookies) if rookies else ()
    plan = winters.Plan(name, seed, skip, own, managed, dice)
    if report := _by_hand(league, plan, format) if play else winters.run(league, plan):
        if format != "table" or not play:
            _show(report, format)
        forget_season()
        with league.reading(report.next_season) as season:
            begun = _("Season {season} is now the current one (off-season seed {seed}).")
            begun = begun.format(season=season.name, seed=report.seed)
            tell(f"\n{begun}\n{next_step(season)}", format)
    elif format == "json":
        click.echo(as_json([]))


def _by_hand(league: League, plan: winters.Plan, format: str) -> WinterReport | None:
    return Loop(league, winters.begin(league, plan), Terminal(err=format != "table")).run()


def _show(report: WinterReport, format: str) -> None:
    if format != "table":
        show(lines_table(report.after, report.lines), format)
        return
    for step, lines in groupby(report.lines, lambda line: line.step):
        click.echo("\n".join([step_heading(step), *(told(report.after, it) for it in lines), ""]))
    click.echo(outlook(report, Terminal(err=False)))

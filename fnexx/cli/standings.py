"""`fnexx standings`."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, tell
from fnexx.common.i18n import N_, _
from fnexx.common.table import plain
from fnexx.league.league import League
from fnexx.league.rule_changes import with_points
from fnexx.season.standings import Championship
from fnexx.views.standings import StandingsView

championship_argument = click.argument(
    "championship", type=click.Choice(["drivers", "teams"], case_sensitive=False), default="drivers"
)


@command(
    "standings",
    N_("Show the drivers' or the teams' championship, and who can still win it."),
    ["fnexx standings teams --after 9", "fnexx standings --points 10-6-4-3-2-1"],
)
@championship_argument
@click.option("--after", type=int, metavar="ROUND", help=N_("As it stood after this round."))
@click.option(
    "--points",
    metavar="SYSTEM",
    help=N_("As it would stand under a preset (see `rules points`) or a table such as 12,9,7."),
)
@format_option
@pass_league
def standings(
    league: League, championship: Championship, after: int | None, points: str | None, format: str
) -> None:
    with league.reading() as season:
        system = with_points(season.rules, points).points if points else None
        show_standings(StandingsView(season, championship, after, system), format)
    if system:
        note = _("Scored as {table}, for this view only. The season is unchanged.")
        tell(note.format(table="-".join(map(plain, system.table))), format)


def show_standings(view: StandingsView, format: str) -> None:
    show(view.table(), format)
    if format == "table" and (lines := view.title_lines()):
        tell("\n" + "\n".join(lines))

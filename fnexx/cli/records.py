"""`fnexx records`."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, warn
from fnexx.common.i18n import N_, _
from fnexx.common.table import Table
from fnexx.league.history import History
from fnexx.league.league import League
from fnexx.season.records import team_mate_duels
from fnexx.views import records as tables

_VIEWS = ("drivers", "teams", "champions", "circuits", "head-to-head", "streaks")


@command(
    "records",
    N_(
        "Show records over all seasons but demos: by default, the drivers' careers. "
        "head-to-head compares two named drivers, or else all team-mates."
    ),
    ["fnexx records champions", "fnexx records head-to-head Chapman Bellandi"],
)
@click.argument("view", type=click.Choice(_VIEWS, case_sensitive=False), default="drivers")
@click.argument("drivers", metavar="[DRIVER DRIVER]", nargs=-1)
@format_option
@pass_league
def records(league: League, view: str, drivers: tuple[str, ...], format: str) -> None:
    if drivers and (view != "head-to-head" or len(drivers) != 2):
        raise click.UsageError(_("Only head-to-head takes names, and it takes two."))
    with league.reading_all() as stored:
        history = History(stored)
        show(_table(history, view, drivers), format)
        if not history.seasons:
            warn(_("No races yet. Demo seasons stay out of the records."))


def _table(history: History, view: str, drivers: tuple[str, ...]) -> Table:
    match view:
        case "drivers" | "teams":
            return tables.careers_table(history, view)
        case "champions":
            return tables.champions_table(history)
        case "circuits":
            return tables.circuits_table(history)
        case "streaks":
            return tables.streaks_table(history)
    if not drivers:
        return tables.duels_table(history, team_mate_duels(history.seasons))
    first, second = (history.find("drivers", name) for name in drivers)
    return tables.duels_table(history, [history.head_to_head(first, second)])

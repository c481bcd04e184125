"""`fnexx merge`."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import tell
from fnexx.cli.roster import kind_argument
from fnexx.i18n import N_, _
from fnexx.league.league import League
from fnexx.league.roster import merging
from fnexx.league.roster.fields import Kind


@command(
    "merge",
    N_(
        "Make two spellings one driver, team or circuit, with one history in every season. "
        "B keeps its name and values, and takes from A only those that it lacks."
    ),
    ['fnexx merge drivers "J. Chapman" "John Bull Chapman"'],
)
@kind_argument
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@pass_league
def merge(league: League, kind: Kind, first: str, second: str) -> None:
    gone, kept = merging.merge(league, kind, first, second)
    tell(_("{gone} is now part of {kept}. `fnexx undo` parts them.").format(gone=gone, kept=kept))

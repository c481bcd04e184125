"""`fnexx import`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from fnexx.cli.import_report import report
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import confirm, tell, yes_option
from fnexx.cli.roster import kind_named
from fnexx.common import limits
from fnexx.common.i18n import N_, _
from fnexx.common.values import BadValue
from fnexx.importing.reader import import_file
from fnexx.league.imports.applying import LogsAtStake
from fnexx.league.league import League


def _kind(ctx: click.Context, param: click.Parameter, word: str | None) -> str:
    if word and word.lower() in ("result", "results"):
        return "results"
    return kind_named(word).name if word else ""


def _columns(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        header, _equals, field = pair.replace("＝", "=").rpartition("=")
        if not header.strip():
            raise BadValue("--map", pair, "HEADER=FIELD")
        columns[header] = field
    return columns


@command(
    "import",
    N_(
        "Read drivers, teams, parts, circuits, a calendar or results from an Excel, OpenDocument"
        " or CSV file, as it is. Any problem is listed by its cell, and then nothing is imported."
    ),
    [
        "fnexx import league.xlsx --dry-run",
        "fnexx import ratings.csv --as engines --map Power=high",
        "fnexx import monza.csv --round 12",
        "fnexx import league.xlsx --dry-run --save-mapping league.toml",
    ],
)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help=N_("Show what would change, and write nothing."))
@click.option(
    "--replace",
    is_flag=True,
    help=N_("Make the file the season's whole list of each kind, or replace a race run here."),
)
@click.option(
    "--as",
    "kind",
    metavar="KIND",
    callback=_kind,
    help=N_(
        "Read tables as drivers, teams, chassis, engines, tyres, circuits, calendar or results."
    ),
)
@click.option("--sheet", "sheets", metavar="NAME", multiple=True, help=N_("Read only this sheet."))
@click.option(
    "--map",
    "columns",
    metavar="HEADER=FIELD",
    multiple=True,
    callback=_columns,
    help=N_("Say which field a header or a column letter holds, or `skip` to leave it out."),
)
@click.option("--encoding", metavar="NAME", help=N_("A text file's encoding, such as cp932."))
@click.option(
    "--round",
    type=click.IntRange(1, limits.ROUNDS),
    metavar="N",
    help=N_("The round of a result that does not name one."),
)
@click.option("--sprint", is_flag=True, help=N_("The file's results are those of sprints."))
@click.option(
    "--save-mapping",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=N_("Write how the file was read to this TOML file, to correct it there."),
)
@click.option(
    "--mapping",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=N_("Read the file exactly as this mapping says."),
)
@click.option("--afresh", is_flag=True, help=N_("Forget what was said about this file before."))
@yes_option
@pass_league
def import_(league: League, file: Path, yes: bool, **options: Any) -> None:
    run = partial(import_file, league, file, **options)
    try:
        outcome = run(confirmed=yes)
    except LogsAtStake as question:
        # Asked outside the transaction, so that waiting for an answer locks nothing.
        confirm(question.cause, yes)
        outcome = run(confirmed=True)
    if saved := options["save_mapping"]:
        tell(_("The mapping is in {path}. Edit it, then import with --mapping.").format(path=saved))
    report(league, outcome)

"""`fnexx import`."""

from dataclasses import replace as with_changes
from pathlib import Path

import click

from fnexx.cli.import_report import ImportReport, import_report
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import confirm, tell, warn, yes_option
from fnexx.cli.roster import kind_named
from fnexx.common import limits
from fnexx.common.i18n import N_
from fnexx.importing.clues import Clues, header_mapping
from fnexx.importing.reader import read_file
from fnexx.league.imports.applying import LogsAtStake, Options, import_batch
from fnexx.league.imports.outcome import Outcome
from fnexx.league.league import League
from fnexx.league.stored_season import StoredSeason


def _kind(ctx: click.Context, param: click.Parameter, word: str | None) -> str:
    if word and word.lower() in ("result", "results"):
        return "results"
    return kind_named(word).name if word else ""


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
    "pairs",
    metavar="HEADER=FIELD",
    multiple=True,
    help=N_("Say which field a header or a column letter holds, or `skip` to leave it out."),
)
@click.option("--encoding", metavar="NAME", help=N_("A text file's encoding, such as cp932."))
@click.option(
    "--round",
    type=click.IntRange(1, limits.ROUNDS),
    metavar="N",
    help=N_("The round of a result that does not name one."),
)
@yes_option
@pass_league
def import_(
    league: League,
    file: Path,
    dry_run: bool,
    replace: bool,
    kind: str,
    sheets: tuple[str, ...],
    pairs: tuple[str, ...],
    encoding: str | None,
    round: int | None,
    yes: bool,
) -> None:
    with league.reading() as season:
        clues = Clues(kind, sheets, header_mapping(pairs), encoding, round).with_season(season)
    batch = read_file(file, clues)
    options = Options(dry_run, replace, confirmed=yes)

    def describe(season: StoredSeason, outcome: Outcome) -> ImportReport:
        return import_report(season, batch, outcome, dry_run)

    try:
        report = import_batch(league, batch, file.name, options, describe)
    except LogsAtStake as question:
        # Asked outside the transaction, so that waiting for an answer locks nothing.
        confirm(str(question), yes)
        report = import_batch(
            league, batch, file.name, with_changes(options, confirmed=True), describe
        )
    tell(report.account)
    for warning in report.warnings:
        warn(warning)
    tell(report.ending)

"""`fnexx export sheet`."""

from pathlib import Path

import click

from fnexx.cli.kit import export_files
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _
from fnexx.common.names import exact_key
from fnexx.exporting.workbooks.pdf import in_format_of
from fnexx.exporting.workbooks.race_sheet import race_sheets
from fnexx.league.league import League
from fnexx.league.stored_season import StoredSeason

_ENDINGS = (".xlsx", ".pdf")
_ALL = "all"


def _round_or_all(
    ctx: click.Context, param: click.Parameter, typed: str | None
) -> int | str | None:
    if typed is None or exact_key(typed) == _ALL:
        return typed and _ALL
    try:
        return int(typed)
    except ValueError:
        raise click.BadParameter(_("Give a round's number, or all.")) from None


@command(
    "sheet",
    N_(
        "Write a race sheet to print and play on, filled in if the race has been run.\n\n"
        "With --round all, each round gets a file in a folder, unless -o names one .xlsx or "
        ".pdf file for them all."
    ),
    [
        "fnexx export sheet",
        "fnexx export sheet --round 7 -o ricard.pdf",
        "fnexx export sheet --round all --paper letter",
    ],
)
@click.option(
    "--round",
    "which",
    metavar="N|all",
    callback=_round_or_all,
    help=N_("By default the next round, or the last once the season is over."),
)
@export_files.paper_option
@export_files.export_options
@pass_league
def sheet(
    league: League, which: int | str | None, paper: str, output: Path | None, force: bool
) -> None:
    with league.reading() as season:
        files = _files(season, which, output)
        workbooks = {path: race_sheets(season, rounds, paper) for path, rounds in files.items()}
    export_files.save({path: in_format_of(path, made) for path, made in workbooks.items()}, force)


def _files(
    season: StoredSeason, which: int | str | None, output: Path | None
) -> dict[Path, list[int]]:
    """Each file to write, with the rounds that it holds."""

    def path(number: int, chosen: Path | None = None) -> Path:
        return export_files.target(chosen, season.name, f"round-{number:02}", _ENDINGS)

    if not season.calendar:
        raise Refusal(_("The calendar is empty. `fnexx add calendar CIRCUIT` adds a round."))
    if isinstance(which, int) or which is None:
        number = (season.next_round or max(season.calendar)) if which is None else which
        return {path(number, output): [season.round(number).round]}
    if output and output.suffix and not output.is_dir():
        return {export_files.target(output, season.name, "sheets", _ENDINGS): list(season.calendar)}
    folder = output or export_files.target(None, season.name, "sheets", [""])
    return {folder / path(number).name: [number] for number in season.calendar}

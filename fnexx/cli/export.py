"""`fnexx export`."""

from pathlib import Path

import click

from fnexx.cli.kit.base import group, stacked
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import tell, warn
from fnexx.common.i18n import N_, _
from fnexx.common.names import exact_key, quoted
from fnexx.common.text import harmless
from fnexx.exporting import exports
from fnexx.exporting.saving import Export
from fnexx.league.league import League

_paper_option = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help=N_("The paper to lay the pages out for."),
)


export_options = stacked(
    click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help=N_("Where to write. Its ending picks the format."),
    ),
    click.option(
        "--force", is_flag=True, help=N_("Replace the file even if it holds changes of yours.")
    ),
    pass_league,
)


def save(made: Export, force: bool = False, format: str = "table") -> list[Path]:
    def announce(path: Path) -> None:  # not by `tell`, which would fold a long path
        click.echo(harmless(_("Wrote {path}").format(path=path)), err=format != "table")

    for warning in made.warnings:
        warn(warning)
    return made.save(force, after_each_file=announce)


def _round_or_all(ctx: click.Context, param: click.Parameter, typed: str | None) -> exports.Rounds:
    if typed is None:
        return None
    try:
        return "all" if exact_key(typed) == "all" else int(typed)
    except ValueError:
        raise click.BadParameter(_("Give a round's number, or all.")) from None


@group(
    "export",
    N_("Write the season as a file, into exports/ or to -o FILE."),
    ["fnexx export sheet --round 1", "fnexx export standings -o standings.csv"],
)
def export() -> None:
    pass


@export.command(
    help=N_(
        "Write a race sheet to print and play on, filled in if the race has been run.\n\n"
        "With --round all, each round gets a file in a folder, unless -o names one .xlsx or "
        ".pdf file for them all."
    ),
    examples=[
        "fnexx export sheet",
        "fnexx export sheet --round 7 -o ricard.pdf",
        "fnexx export sheet --round all --paper letter",
    ],
)
@click.option(
    "--round",
    metavar="N|all",
    callback=_round_or_all,
    help=N_("By default the next round, or the last once the season is over."),
)
@_paper_option
@export_options
def sheet(
    league: League, round: exports.Rounds, paper: str, output: Path | None, force: bool
) -> None:
    save(exports.sheet(league, output, round=round, paper=paper), force)


@export.command(
    help=N_(
        "Write cars to cut out, which fit the race sheet's board, "
        "and markers for the turn, weather and safety car."
    ),
    examples=["fnexx export counters", "fnexx export counters -o counters.pdf"],
)
@click.option(
    "--round",
    type=int,
    metavar="N",
    help=N_("By default the next round, or the last once the season is over."),
)
@_paper_option
@export_options
def counters(
    league: League, round: int | None, paper: str, output: Path | None, force: bool
) -> None:
    save(exports.counters(league, output, round=round, paper=paper), force)


@export.command(
    help=N_("Write both championships as a workbook with charts and statistics, or as CSV or PDF."),
    examples=["fnexx export standings", "fnexx export standings -o standings.csv"],
)
@_paper_option
@export_options
def standings(league: League, paper: str, output: Path | None, force: bool) -> None:
    save(exports.standings(league, output, paper=paper), force)


@export.command(
    help=N_(
        "Write the season's drivers, teams, parts, calendar and house rules as a workbook to edit"
        " and import again. Of an empty season it is a template."
    ),
    examples=["fnexx export roster", "fnexx export roster -o roster.xlsx"],
)
@export_options
def roster(league: League, output: Path | None, force: bool) -> None:
    (path,) = save(exports.roster(league, output), force)
    message = _("Next: edit and save it, then run `{command}`.")
    tell(message.format(command=f"fnexx import {quoted(str(path))}"))


@export.command(
    help=N_(
        "Write the season as a web page with charts and replays (.html), "
        "or a round as a draft for a blog, with its charts as pictures (.md)."
    ),
    examples=["fnexx export report", "fnexx export report --round 3 -o round3.md"],
)
@click.option(
    "--round",
    type=int,
    metavar="N",
    help=N_("Only this round. A draft without it tells the latest."),
)
@export_options
def report(league: League, round: int | None, output: Path | None, force: bool) -> None:
    save(exports.report(league, output, round=round), force)


@export.command(
    help=N_(
        "Write a post for a blog, with its pictures beside it: as HTML to paste into the blog's "
        "editor (.html), as plain text (.txt) or as Markdown (.md)."
    ),
    examples=[
        "fnexx export blog",
        "fnexx export blog --round 3 -o round3.txt",
        "fnexx export blog --season-review --no-tables",
    ],
)
@click.option("--round", type=int, metavar="N", help=N_("By default the latest round."))
@click.option("--season-review", is_flag=True, help=N_("Review the season, or the season so far."))
@click.option("--winter", is_flag=True, help=N_("Tell the winter that led to the season."))
@click.option(
    "--no-tables",
    is_flag=True,
    help=N_("Put pictures in place of tables, for a blog service that takes none."),
)
@export_options
def blog(
    league: League,
    round: int | None,
    season_review: bool,
    winter: bool,
    no_tables: bool,
    output: Path | None,
    force: bool,
) -> None:
    if (round is not None) + season_review + winter > 1:
        raise click.UsageError(_("Give only one of --round, --season-review and --winter."))
    made = exports.blog(
        league,
        output,
        round=round,
        season_review=season_review,
        winter=winter,
        tables=not no_tables,
    )
    save(made, force)


@export.command(
    help=N_("Write champions, careers, circuit winners, head-to-heads and streaks as a workbook."),
    examples=["fnexx export records"],
)
@_paper_option
@export_options
def records(league: League, paper: str, output: Path | None, force: bool) -> None:
    save(exports.records(league, output, paper=paper), force)

"""`fnexx export report`."""

from pathlib import Path

import click

from fnexx.cli.kit import export_files
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import warn
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _, language
from fnexx.exporting.blog.draft import Draft
from fnexx.exporting.report import season_page
from fnexx.league.league import League
from fnexx.league.stored_season import StoredSeason
from fnexx.views.results import round_title

_CHARACTERS_SHOWN = 10


@command(
    "report",
    N_(
        "Write the season as a web page with charts and replays (.html), "
        "or a round as a draft for a blog, with its charts as pictures (.md)."
    ),
    ["fnexx export report", "fnexx export report --round 3 -o round3.md"],
)
@click.option(
    "--round",
    "number",
    type=int,
    metavar="N",
    help=N_("Only this round. A draft without it tells the latest."),
)
@export_files.export_options
@pass_league
def report(league: League, number: int | None, output: Path | None, force: bool) -> None:
    with league.reading() as season:
        what = "report" if number is None else f"round-{number:02}-report"
        path = export_files.target(output, season.name, what, [".html", ".htm", ".md"])
        if path.suffix.lower() == ".md":
            contents = _draft_files(season, _latest(season) if number is None else number, path)
        else:
            contents = {path: season_page(season, number).encode()}
    export_files.save(contents, force)


def _latest(season: StoredSeason) -> int:
    if not season.begun:
        raise Refusal(_("No round has been run yet. `fnexx race` runs the first."))
    return max(season.played or season.begun)


def _draft_files(season: StoredSeason, number: int, path: Path) -> dict[Path, bytes]:
    from fnexx.exporting.blog.fonts import Fonts
    from fnexx.exporting.blog.pictures import chart_png

    draft, fonts = Draft(season, number, path.stem), Fonts(prefer_japanese=language() == "ja")
    pictures = {
        path.with_name(name): chart_png(chart, round_title(season, number), fonts)
        for name, chart in draft.pictures().items()
    }
    if fonts.missing:
        warn(
            _(
                "No font was found for {characters}, so the pictures show boxes there. "
                "Install IPAex Gothic or Noto Sans CJK for Japanese, and export again."
            ).format(characters=" ".join(sorted(fonts.missing)[:_CHARACTERS_SHOWN]))
        )
    return {path: draft.text().encode(), **pictures}

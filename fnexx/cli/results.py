"""`fnexx results` and `fnexx log`: a round, as it was stored."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, tell
from fnexx.errors import Refusal
from fnexx.i18n import N_, _
from fnexx.league.book import StoredSeason
from fnexx.league.league import League
from fnexx.league.races.frozen import LoggedRace
from fnexx.text.log import log_lines, log_table
from fnexx.text.results import grid_table, result_notes, result_table

round_argument = click.argument("number", metavar="[ROUND]", type=int, required=False)


@command(
    "results",
    N_("Show a round's result, by default the latest."),
    ["fnexx results 3", "fnexx results 3 --qualifying"],
)
@round_argument
@click.option("--qualifying", is_flag=True, help=N_("Show its qualifying instead."))
@format_option
@pass_league
def results(league: League, number: int | None, qualifying: bool, format: str) -> None:
    with league.reading() as season:
        if not qualifying:
            show_result(season, _chosen(number, season.played), format)
            return
        race = _logged_race(season, _chosen(number, sorted(season.phases)))
        if not race.grid:
            raise Refusal(_("Qualifying is not over. `fnexx qualify` finishes it."))
        show(grid_table(season, race), format)


@command(
    "log",
    N_("Show every roll of a round with its arithmetic, by default of the latest."),
    ["fnexx log 3 --driver Chapman"],
)
@round_argument
@click.option("--driver", metavar="NAME", help=N_("Only what involves this driver."))
@format_option
@pass_league
def log(league: League, number: int | None, driver: str | None, format: str) -> None:
    with league.reading() as season:
        race = _logged_race(season, _chosen(number, sorted(season.begun)))
        table = log_table(
            season, race, None if driver is None else season.find("drivers", driver).id
        )
    if format == "table":
        click.echo("\n".join(log_lines(table)))
    else:
        show(table, format)


def show_result(season: StoredSeason, number: int, format: str) -> None:
    show(result_table(season, number), format)
    for note in result_notes(season, number):
        tell(note, format)


def _chosen(number: int | None, rounds: list[int]) -> int:
    if number is None and not rounds:
        raise Refusal(_("No round has been run yet. `fnexx race` runs the first."))
    return rounds[-1] if number is None else number


def _logged_race(season: StoredSeason, number: int) -> LoggedRace:
    if race := season.race(season.round(number).round):
        return race
    season.result(number)
    raise Refusal(
        _("Round {round} was imported, so it has no log. `fnexx results {round}` shows it.").format(
            round=number
        )
    )

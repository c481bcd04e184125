"""`fnexx results`, `log` and `penalty`: a round that has been run."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, tell
from fnexx.common import limits
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _
from fnexx.league.league import League
from fnexx.league.races import sanctions
from fnexx.league.races.log import LoggedRace
from fnexx.league.roster.fields import Field
from fnexx.league.roster.values import require_number
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import Action
from fnexx.views.results import (
    grid_table,
    log_lines,
    log_table,
    result_notes,
    result_table,
    sanction_sentence,
)
from fnexx.views.standings import leader_lines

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


_AMOUNTS = {
    "demote": Field("places", N_("Places"), "integer", 1, limits.ENTRIES),
    "deduct": Field("points", N_("Points"), "decimal", 0.01, 10_000),
}


@command(
    "penalty",
    N_("Rule on a finished race. The ruling goes into its log, and the standings follow."),
    [
        'fnexx penalty 3 Chapman --disqualify --reason "underweight"',
        'fnexx penalty 3 Abramovich --team --points 10 --reason "illegal floor"',
    ],
)
@click.argument("number", metavar="ROUND", type=int)
@click.argument("name")
@click.option("--disqualify", is_flag=True, help=N_("Strike the driver from the result."))
@click.option("--places", metavar="N", help=N_("Move the driver down this many places."))
@click.option("--points", metavar="N", help=N_("Deduct this many championship points."))
@click.option("--lift", is_flag=True, help=N_("Lift the round's penalties against NAME."))
@click.option("--team", is_flag=True, help=N_("NAME is a team. It can only lose points."))
@click.option("--reason", default="", help=N_("Why, for the log."))
@pass_league
def penalty(
    league: League,
    number: int,
    name: str,
    disqualify: bool,
    places: str | None,
    points: str | None,
    lift: bool,
    team: bool,
    reason: str,
) -> None:
    if sum(map(bool, (disqualify, places, points, lift))) != 1:
        raise click.UsageError(_("Choose one of --disqualify, --places, --points and --lift."))
    if team and (disqualify or places):
        raise click.UsageError(_("A team can only lose points. Name its driver instead."))
    if lift:
        sanctions.lift(league, number, name, team)
        with league.reading() as season:
            tell("\n".join([_("The penalty is lifted."), *leader_lines(season)]))
        return
    action: Action = "disqualify" if disqualify else "demote" if places else "deduct"
    amount = 0 if disqualify else require_number(_AMOUNTS[action], places or points)
    sanction = sanctions.impose(league, number, name, action, amount, reason, team)
    with league.reading() as season:
        tell("\n".join([sanction_sentence(season, sanction), *leader_lines(season)]))

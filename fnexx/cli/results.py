"""`fnexx results`, `log` and `penalty`: a round that has been run."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, tell
from fnexx.common.i18n import N_, _
from fnexx.league.league import League
from fnexx.league.races import sanctions
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import Action
from fnexx.season.standings import Championship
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
            show_result(season, season.latest(season.played) if number is None else number, format)
            return
        race = season.logged(season.latest(season.phases) if number is None else number)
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
        race = season.logged(season.latest(season.begun) if number is None else number)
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
    kind: Championship = "teams" if team else "drivers"
    with league.reading() as season:
        accused = sanctions.Accused(kind, season.find(kind, name).id)
    sanction = None
    if lift:
        sanctions.lift(league, number, accused)
    else:
        action: Action = "disqualify" if disqualify else "demote" if places else "deduct"
        sanction = sanctions.impose(league, number, accused, action, places or points, reason)
    with league.reading() as season:
        verdict = sanction_sentence(season, sanction) if sanction else _("The penalty is lifted.")
        tell("\n".join([verdict, *leader_lines(season)]))

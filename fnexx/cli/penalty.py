"""`fnexx penalty`."""

import click

from fnexx import limits
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import tell
from fnexx.i18n import N_, _
from fnexx.league.league import League
from fnexx.league.races import sanctions
from fnexx.league.roster.fields import Field
from fnexx.league.roster.values import require_number
from fnexx.season.results import Action
from fnexx.text.results import sanction_sentence
from fnexx.text.standings import leader_lines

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

"""`fnexx results`, `log` and `penalty`: a round that has been run."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, tell
from fnexx.common.i18n import N_, _
from fnexx.common.text import harmless
from fnexx.league.league import League
from fnexx.league.races import sanctions
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import Action, RaceKey
from fnexx.season.standings import Championship
from fnexx.views.results import (
    log_lines,
    log_table,
    qualifying_table,
    result_notes,
    result_table,
    sanction_sentence,
)
from fnexx.views.standings import leader_lines

round_argument = click.argument("number", metavar="[ROUND]", type=int, required=False)
sprint_option = click.option("--sprint", is_flag=True, help=N_("The round's sprint."))


@command(
    "results",
    N_("Show a round's result, by default the latest."),
    ["fnexx results 3", "fnexx results 3 --qualifying"],
)
@round_argument
@click.option("--qualifying", is_flag=True, help=N_("Show its qualifying instead."))
@sprint_option
@format_option
@pass_league
def results(
    league: League, number: int | None, qualifying: bool, sprint: bool, format: str
) -> None:
    with league.reading() as season:
        if not qualifying:
            key = season.latest_race(season.scored, sprint) if number is None else (number, sprint)
            show_result(season, *key, format)
            return
        if number is None:
            number = season.latest([*season.phases, *filter(season.paper, season.played)])
        show(qualifying_table(season, number), format)


@command(
    "log",
    N_("Show every roll of a round with its arithmetic, by default of the latest."),
    ["fnexx log 3 --driver Chapman"],
)
@round_argument
@click.option("--driver", metavar="NAME", help=N_("Only what involves this driver."))
@sprint_option
@format_option
@pass_league
def log(league: League, number: int | None, driver: str | None, sprint: bool, format: str) -> None:
    with league.reading() as season:
        race = _latest_begun(season, sprint) if number is None else RaceKey(number, sprint)
        table = log_table(
            season, race, None if driver is None else season.find("drivers", driver).id
        )
    if format == "table":
        click.echo(harmless("\n".join(log_lines(table))))
    else:
        show(table, format)


def _latest_begun(season: StoredSeason, sprint: bool) -> RaceKey:
    """A Grand Prix that waits on its grid has begun before its sprint."""
    waiting = {
        RaceKey(number) for number in season.phases_of(True) if season.phases.get(number) == "grid"
    }
    return season.latest_race((race for race in season.races_begun if race not in waiting), sprint)


def show_result(season: StoredSeason, number: int, sprint: bool, format: str) -> None:
    show(result_table(season, number, sprint), format)
    for note in result_notes(season, number, sprint):
        tell(note, format)


@command(
    "penalty",
    N_("Rule on a finished race. The ruling goes into its log, and the standings follow."),
    [
        'fnexx penalty 3 Chapman --disqualify --reason "underweight"',
        'fnexx penalty 3 Abramovich --team --points 10 --reason "illegal floor"',
        'fnexx penalty 3 Chapman --award 1 --reason "most turns led"',
    ],
)
@click.argument("number", metavar="ROUND", type=int)
@click.argument("name")
@click.option("--disqualify", is_flag=True, help=N_("Strike the driver from the result."))
@click.option("--places", metavar="N", help=N_("Move the driver down this many places."))
@click.option("--points", metavar="N", help=N_("Deduct this many championship points."))
@click.option("--award", metavar="N", help=N_("Give this many championship points."))
@click.option("--lift", is_flag=True, help=N_("Lift the round's penalties against NAME."))
@click.option("--team", is_flag=True, help=N_("NAME is a team. It can only lose or gain points."))
@click.option("--reason", default="", help=N_("Why, for the log."))
@sprint_option
@pass_league
def penalty(
    league: League,
    number: int,
    name: str,
    disqualify: bool,
    places: str | None,
    points: str | None,
    award: str | None,
    lift: bool,
    team: bool,
    reason: str,
    sprint: bool,
) -> None:
    if sum(map(bool, (disqualify, places, points, award, lift))) != 1:
        raise click.UsageError(
            _("Choose one of --disqualify, --places, --points, --award and --lift.")
        )
    kind: Championship = "teams" if team else "drivers"
    with league.reading() as season:
        accused = sanctions.Accused(kind, season.find(kind, name).id)
    sanction = None
    if lift:
        sanctions.lift(league, number, accused, sprint)
    else:
        action: Action = (
            "demote" if places else "deduct" if points else "award" if award else "disqualify"
        )
        amount = places or points or award
        sanction = sanctions.impose(league, number, accused, action, amount, reason, sprint)
    with league.reading() as season:
        verdict = sanction_sentence(season, sanction) if sanction else _("The penalty is lifted.")
        tell("\n".join([verdict, *leader_lines(season)]))

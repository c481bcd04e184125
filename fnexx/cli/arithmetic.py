"""`fnexx turns` and `fnexx value`: the game's two sums."""

from typing import cast

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show_object
from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, Table
from fnexx.league.league import League
from fnexx.league.races.entries import driving_value
from fnexx.league.races.racing import require_next_round
from fnexx.league.roster import fields
from fnexx.league.roster.fields import CIRCUITS
from fnexx.league.roster.value_words import CHOICES, word_key
from fnexx.league.roster.values import parse_value, require_number
from fnexx.league.rulesets import default_rules
from fnexx.race.rules.length import turn_count
from fnexx.race.setup import COMPOUNDS, WEATHERS, Compound, Weather
from fnexx.views.roster import value_table


@command(
    "turns",
    N_("Work out a race's turns from its laps, by the author's formula."),
    ["fnexx turns 68"],
    context_settings={"ignore_unknown_options": True},
)
@click.argument("laps")
@format_option
def turns(laps: str, format: str) -> None:
    count = int(require_number(CIRCUITS.field("laps"), laps))
    data = {"laps": count, "turns": turn_count(count, default_rules())}
    show_object(
        data, Table([Column("laps", _("Laps")), Column("turns", _("Turns"))], [data]), format
    )


def _weather(ctx: click.Context, param: click.Parameter, typed: str) -> Weather:
    if weather := CHOICES["weather"].get(word_key(typed)):
        return cast(Weather, weather)
    raise click.BadParameter(_("Choose fine, light or heavy."))


@command(
    "value",
    N_("Work out a driver's driving value, term by term, on new tyres."),
    ['fnexx value Chapman --circuit "Surfers Paradise" --tyre soft'],
)
@click.argument("driver")
@click.option("--circuit", metavar="NAME", help=N_("Default: the next round's."))
@click.option("--tyre", metavar="|".join(COMPOUNDS), default="soft", help=N_("Default: soft."))
@click.option(
    "--weather",
    metavar="|".join(WEATHERS),
    default="fine",
    callback=_weather,
    help=N_("Fine, light rain or heavy rain. Default: fine."),
)
@format_option
@pass_league
def value(
    league: League, driver: str, circuit: str | None, tyre: str, weather: Weather, format: str
) -> None:
    compound = cast(Compound, parse_value(fields.TYRES.field("compound"), tyre) or "soft")
    with league.reading() as season:
        who = season.find("drivers", driver)
        where = season.find("circuits", circuit or season.circuit_name(require_next_round(season)))
        car, place, terms = driving_value(season, who.id, where.id, compound, weather)
        table = value_table(season, car, place, compound, weather, terms)
    show_object({**terms, "total": sum(terms.values())}, table, format)

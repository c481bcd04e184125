"""`fnexx turns`, which needs no league."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.output import format_option, show_object
from fnexx.i18n import N_, _
from fnexx.league.roster.fields import CIRCUITS
from fnexx.league.roster.values import require_number
from fnexx.league.rulesets import default_rules
from fnexx.race.length import turn_count
from fnexx.text.table import Column, Table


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

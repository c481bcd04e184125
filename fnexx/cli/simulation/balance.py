"""`fnexx balance`."""

from pathlib import Path

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show_object
from fnexx.cli.simulation.options import simulate, simulation_options, tell_notes
from fnexx.i18n import N_
from fnexx.league import forecasts
from fnexx.league.league import League
from fnexx.league.rulesets import read_rules
from fnexx.names import local_name
from fnexx.text.balance import BalanceView, Maker


@command(
    "balance",
    N_("Measure what the season's rules produce, over its calendar and with its field."),
    ["fnexx balance", "fnexx balance --rules seasons/house-rules.toml --races 10000"],
)
@click.option(
    "--rules",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=N_("Set this ruleset beside the season's, on the same dice."),
)
@simulation_options("--races", "--runs")
@format_option
@pass_league
def balance(
    league: League,
    rules: Path | None,
    runs: int | None,
    seed: int | None,
    jobs: int | None,
    format: str,
) -> None:
    with league.reading() as season:
        study = forecasts.balance(season, read_rules(rules) if rules else None)
        makers = {key: Maker(row.name, local_name(row)) for key, row in season.tyre_makers.items()}
        name = season.name
    settings = forecasts.settings_for(study, runs, seed, jobs)
    view = BalanceView(study, simulate(study, settings), makers)
    summary = {"races": settings.runs, "seed": settings.seed, **view.summary()}
    show_object(summary, view.table(name, rules.name if rules else ""), format)
    tell_notes(view.notes(), settings, format)

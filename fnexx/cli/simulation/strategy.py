"""`fnexx strategy`."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show
from fnexx.cli.simulation.options import simulate, simulation_options, tell_notes
from fnexx.i18n import N_
from fnexx.league import forecasts
from fnexx.league.league import League
from fnexx.league.races.frozen import car_names
from fnexx.text.strategy import strategy_notes, strategy_table


@command(
    "strategy",
    N_("Rank a driver's tyre plans for the next race, or for the rest of one in progress."),
    ["fnexx strategy Chapman", "fnexx strategy Chapman --runs 10000"],
)
@click.argument("driver")
@simulation_options("--runs")
@format_option
@pass_league
def strategy(
    league: League, driver: str, runs: int | None, seed: int | None, jobs: int | None, format: str
) -> None:
    with league.reading() as season:
        study = forecasts.strategy(season, driver)
        drivers = car_names(season, study.fixture.start.setup)
        circuit = season.circuit_name(study.fixture.round)
    settings = forecasts.settings_for(study, runs, seed, jobs)
    ranked = study.ranked(simulate(study, settings))
    show(strategy_table(study, ranked, drivers, circuit), format)
    tell_notes(strategy_notes(study, ranked, drivers), settings, format)

"""`fnexx odds`."""

from functools import partial

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show
from fnexx.cli.simulation.options import simulate, simulation_options, tell_notes
from fnexx.cli.standings import championship_argument
from fnexx.i18n import N_
from fnexx.league import forecasts
from fnexx.league.league import League
from fnexx.season.odds import RaceOdds, TitleOdds
from fnexx.season.standings import Championship
from fnexx.text.odds import names_in, race_table, title_table


@command(
    "odds",
    N_("Simulate the rest of the season for each driver's or team's chance of the title."),
    ["fnexx odds teams", "fnexx odds --race", "fnexx odds --runs 5000 --seed 1"],
)
@championship_argument
@click.option("--race", is_flag=True, help=N_("The next race only, from wherever it has got to."))
@simulation_options("--runs")
@format_option
@pass_league
def odds(
    league: League,
    championship: Championship,
    race: bool,
    runs: int | None,
    seed: int | None,
    jobs: int | None,
    format: str,
) -> None:
    study: RaceOdds | TitleOdds
    with league.reading() as season:
        is_over = not season.remaining
        if race:
            study = forecasts.race_odds(season, championship)
            names = names_in(season, championship, study.fixture.start.setup.entries)
            circuit = season.circuit_name(study.fixture.round)
            table = partial(race_table, study, names=names, circuit=circuit)
        else:
            study = forecasts.title_odds(season, championship)
            table = partial(
                title_table, study, names=names_in(season, championship), season=season.name
            )
    settings = forecasts.settings_for(study, runs, seed, jobs)
    show(table(simulate(study, settings._replace(runs=1) if is_over else settings)), format)
    if not is_over:
        tell_notes([], settings, format)

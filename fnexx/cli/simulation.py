"""The commands that simulate: `odds`, `strategy` and `balance`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from fnexx.cli.kit.base import command, stacked
from fnexx.cli.kit.context import Callback, pass_league
from fnexx.cli.kit.output import format_option, progress, show, show_object, tell
from fnexx.cli.standings import championship_argument
from fnexx.common.i18n import N_, _
from fnexx.league import forecasts
from fnexx.league.league import League
from fnexx.league.presets import named_rules
from fnexx.league.simulations import Inquiry, Runs
from fnexx.league.winter.long_run import long_run, play_out
from fnexx.season.sampling import Sample
from fnexx.season.standings import Championship
from fnexx.season.winter.long_run import era_summary
from fnexx.views.balance import BalanceView, tyre_makers
from fnexx.views.odds import odds_question
from fnexx.views.strategy import strategy_notes, strategy_table
from fnexx.views.winter.long_run import long_run_table


def simulation_options(*runs_flags: str) -> Callable[[Callback], Callback]:
    """Give a command `runs`, under these flags, `seed` and `jobs`."""
    number = partial(click.option, type=int, metavar="N")
    how_many = N_("How many to simulate. Default: as many as take a few seconds.")
    return stacked(
        number(*runs_flags, "runs", help=how_many),
        number("--seed", help=N_("The same seed gives the same figures. Default: a fresh one.")),
        number("--jobs", help=N_("How many cores to use. Default: all.")),
    )


def simulate(study: Inquiry, options: dict[str, Any]) -> tuple[Sample, Runs]:
    asked = forecasts.runs_for(study, **options)
    with progress(asked.total, _("Simulating")) as advance:
        return forecasts.simulate(study, asked, advance), asked


def tell_notes(notes: list[str], asked: Runs, format: str) -> None:
    """What the table shows, then how to get the same figures again."""
    source = _("{runs:,} runs with --seed {seed}. ± marks a 95% interval.")
    if asked.total == 1:
        source = _("One run with --seed {seed}. ± means nothing until there are more.")
    lines = [*notes, source.format(runs=asked.total, seed=asked.seed)]
    tell(("\n" if format == "table" else "") + "\n".join(lines), format)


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
def odds(league: League, championship: Championship, race: bool, format: str, **runs: Any) -> None:
    with league.reading() as season:
        is_over = not season.remaining
        study, table = odds_question(season, championship, race)
    found, asked = simulate(study, runs)
    show(table(found), format)
    if not is_over:
        tell_notes([], asked, format)


@command(
    "strategy",
    N_("Rank a driver's tyre plans for the next race, or for the rest of one in progress."),
    ["fnexx strategy Chapman", "fnexx strategy Chapman --runs 10000"],
)
@click.argument("driver")
@simulation_options("--runs")
@format_option
@pass_league
def strategy(league: League, driver: str, format: str, **runs: Any) -> None:
    with league.reading() as season:
        study = forecasts.strategy(season, season.find("drivers", driver).id)
        drivers = season.car_names(study.fixture.start.setup)
        circuit = season.race_name(study.fixture.round, study.fixture.sprint)
    found, asked = simulate(study, runs)
    ranked = study.ranked(found)
    show(strategy_table(study, ranked, drivers, circuit), format)
    tell_notes(strategy_notes(study, ranked, drivers), asked, format)


@command(
    "balance",
    N_("Measure what the season's rules produce, over its calendar and with its field."),
    [
        "fnexx balance",
        "fnexx balance --rules seasons/house-rules.toml --races 10000",
        "fnexx balance --seasons 30 --runs 10",
    ],
)
@click.option(
    "--rules",
    type=click.Path(path_type=Path),
    metavar="FILE|PRESET",
    help=N_("Set this ruleset beside the season's, on the same dice."),
)
@click.option(
    "--seasons",
    type=int,
    metavar="N",
    help=N_("Play this many seasons and off-seasons instead. --runs repeats them; default: once."),
)
@simulation_options("--races", "--runs")
@format_option
@pass_league
def balance(
    league: League, rules: Path | None, seasons: int | None, format: str, **runs: Any
) -> None:
    if seasons is not None:
        _long_run(league, rules, seasons, format, runs)
        return
    with league.reading() as season:
        study = forecasts.balance(season, named_rules(rules) if rules else None)
        makers, name = tyre_makers(season), season.name
    found, asked = simulate(study, runs)
    view = BalanceView(study, found, makers)
    summary = {"races": asked.total, "seed": asked.seed, **view.summary()}
    show_object(summary, view.table(name, rules.name if rules else ""), format)
    tell_notes(view.notes(), asked, format)


def _long_run(
    league: League, rules: Path | None, seasons: int, format: str, runs: dict[str, Any]
) -> None:
    with league.reading() as season:
        rulesets = [season.rules, *([named_rules(rules)] if rules else [])]
        studies = [long_run(season, seasons, ruleset) for ruleset in rulesets]
        names = [season.name, *([rules.name] if rules else [])]
    asked = forecasts.checked_runs(1, **runs)
    with progress(asked.total * len(studies), _("Simulating")) as advance:
        found = [era_summary(play_out(study, asked, advance)) for study in studies]
    facts = {"seasons": seasons, "runs": asked.total, "seed": asked.seed, **found[0]}
    show_object(
        facts | ({"other": found[1]} if rules else {}), long_run_table(found, names), format
    )
    note = _(
        "Seasons: {seasons}, runs: {runs}, --seed {seed}. A career counts if it began and ended."
    )
    tell(("\n" if format == "table" else "") + note.format(**facts), format)

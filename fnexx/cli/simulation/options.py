"""The options, progress bar and footnote that `odds`, `strategy` and `balance` share."""

from collections.abc import Callable

import click

from fnexx.cli.kit.context import Callback
from fnexx.cli.kit.output import progress, tell
from fnexx.i18n import N_, _
from fnexx.league import forecasts
from fnexx.league.forecasts import Runs
from fnexx.season.sampling import Sample, Study


def simulation_options(*runs_flags: str) -> Callable[[Callback], Callback]:
    """Give a command `runs`, under these flags, `seed` and `jobs`."""
    how_many = N_("How many to simulate. Default: as many as take a few seconds.")
    seed = N_("The same seed gives the same figures. Default: a fresh one.")
    jobs = N_("How many cores to use. Default: all.")

    def decorate(callback: Callback) -> Callback:
        callback = click.option("--jobs", type=int, metavar="N", help=jobs)(callback)
        callback = click.option("--seed", type=int, metavar="N", help=seed)(callback)
        return click.option(*runs_flags, "runs", type=int, metavar="N", help=how_many)(callback)

    return decorate


def simulate(study: Study, settings: Runs) -> Sample:
    with progress(settings.runs, _("Simulating")) as advance:
        return forecasts.simulate(study, settings, advance)


def tell_notes(notes: list[str], settings: Runs, format: str) -> None:
    """What the table shows, then how to get the same figures again."""
    source = _("{runs:,} runs with --seed {seed}. ± marks a 95% interval.")
    if settings.runs == 1:
        source = _("One run with --seed {seed}. ± means nothing until there are more.")
    lines = [*notes, source.format(runs=settings.runs, seed=settings.seed)]
    tell(("\n" if format == "table" else "") + "\n".join(lines), format)

"""What commands print: data on standard output, everything else on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from fnexx.errors import Refusal
from fnexx.i18n import N_, _
from fnexx.text.table import Row, Table, as_json

format_option = click.option(
    "--format",
    type=click.Choice(["table", "json", "csv", "markdown"], case_sensitive=False),
    default="table",
    help=N_("How to print the table."),
)
yes_option = click.option("--yes", is_flag=True, help=N_("Do not ask for confirmation."))


def show(table: Table, format: str) -> None:
    click.echo(table.render(format))


def show_object(data: Row, table: Table, format: str) -> None:
    """For a command whose JSON is one object, not a list of rows."""
    click.echo(as_json(data) if format == "json" else table.render(format))


def tell(message: str, format: str = "table") -> None:
    """Words that go with a table. They step aside when a program is reading the output."""
    click.echo(message, err=format != "table")


def warn(message: str) -> None:
    click.echo(message, err=True)


def confirm(question: str, yes: bool) -> None:
    """Return if the user agrees. Without a terminal, only `--yes` agrees."""
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refusal(_("{question} Add --yes to confirm.").format(question=question))
    if not click.confirm(question, err=True):
        raise Refusal(_("Nothing was changed."))


@contextmanager
def progress(total: int, label: str) -> Iterator[Callable[[int], object]]:
    """A bar on a terminal, and nothing in a pipe. Yields the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from tqdm import tqdm

    layout = "{desc} {bar} {n_fmt}/{total_fmt} {remaining}"
    with tqdm(total=total, desc=label, bar_format=layout, leave=False) as bar:
        yield bar.update

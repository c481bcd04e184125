"""What commands print: data on standard output, everything else on standard error."""

import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

import click

from fnexx.common.errors import Refusal, Remedy
from fnexx.common.i18n import N_, _
from fnexx.common.names import quoted
from fnexx.common.table import Row, Table, as_json
from fnexx.common.text import harmless

_SUGGESTION = re.compile(r"(`|^ +)fnexx \w", re.MULTILINE)

format_option = click.option(
    "--format",
    type=click.Choice(["table", "json", "csv", "markdown"], case_sensitive=False),
    default="table",
    help=N_("How to print the table."),
)
yes_option = click.option("--yes", is_flag=True, help=N_("Do not ask for confirmation."))


def show(table: Table, format: str) -> None:
    click.echo(table.render(format, _room(sys.stdout)))


def show_object(data: Row, table: Table, format: str) -> None:
    """For a command whose JSON is one object, not a list of rows."""
    if format == "json":
        click.echo(as_json(data))
    else:
        show(table, format)


def tell(message: str, format: str = "table") -> None:
    """Words that go with a table. They step aside when a program is reading the output."""
    _say(message, err=format != "table")


def warn(message: str) -> None:
    _say(message, err=True)


def with_scope(message: str) -> str:
    """A suggested command must reach the same league and season as the one that was typed."""
    context = click.get_current_context(silent=True)
    given = context.find_root().params if context else {}
    options = [f"--{name} {quoted(given[name])}" for name in ("db", "season") if given.get(name)]
    if not options or not _SUGGESTION.search(message):
        return message
    reminder = _("(With these commands too, give {options}.)").format(options=" ".join(options))
    return f"{message}\n{reminder}"


def _say(message: str, err: bool) -> None:
    message = harmless(with_scope(message))
    if room := _room(sys.stderr if err else sys.stdout):
        from fnexx.common.narrow import narrow_text

        message = narrow_text(message, room)
    click.echo(message, err=err)


def _room(stream: TextIO) -> int | None:
    """One short of a terminal's width, at which some add an empty line. A pipe has no edge."""
    return shutil.get_terminal_size().columns - 1 if stream.isatty() else None


def confirm(question: str, yes: bool) -> None:
    """Return if the user agrees. Without a terminal, only `--yes` agrees."""
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refusal(question, Remedy("confirm"))
    if not click.confirm(harmless(question), err=True):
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

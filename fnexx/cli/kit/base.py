"""Click's commands and groups, with translated help, examples and lazy loading."""

import copy
import importlib
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

import click

from fnexx.common.i18n import _
from fnexx.common.paths import with_home

LazyCommands = Mapping[str, tuple[str, str]]
"""Each command's name, with its `module:attribute` under `fnexx.cli` and its one-line summary."""


def _translated(help: str | None) -> str:
    return _(help) if help else ""


class _PathFromHome(click.Path):
    def __init__(self, declared: click.Path) -> None:
        vars(self).update(vars(declared))

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(with_home(value), param, ctx)


class Command(click.Command):
    """Holds its help in English (marked with `N_`) and translates it when shown.

    In each of its paths, `~` is the home folder.
    """

    def __init__(self, *args: Any, examples: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.examples = examples
        for param in self.params:
            if isinstance(param.type, click.Path):
                param.type = _PathFromHome(param.type)
        # Already read by `language.choose`; accepted here so that it may come last.
        if not any("--lang" in param.opts for param in self.params):
            self.params.append(click.Option(["--lang"], hidden=True, expose_value=False))

    def get_short_help_str(self, limit: int = 45) -> str:
        return _translated(self.help).split("\n")[0]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_translated(self.help))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = []
        for param in map(copy.copy, self.get_params(ctx)):
            if isinstance(param, click.Option):
                param.help = _translated(param.help)
                if record := param.get_help_record(ctx):
                    records.append(record)
        with formatter.section(_("Options")):
            formatter.write_dl(records)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.examples:
            with formatter.section(_("Examples")):
                for example in self.examples:
                    formatter.write(f"  {example}\n")


class Group(Command, click.Group):
    """Imports a lazy command only to run it, since the libraries behind them load slowly."""

    command_class = Command

    def __init__(self, *args: Any, lazy: LazyCommands | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lazy = lazy or {}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self.lazy]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.lazy:
            return self.commands.get(cmd_name)
        module, attribute = self.lazy[cmd_name][0].split(":")
        found: click.Command = getattr(importlib.import_module(f"fnexx.cli.{module}"), attribute)
        return found

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if args[0] not in known and not args[0].startswith("-") and not ctx.resilient_parsing:
            from fnexx.common.names import nearest

            message = _('There is no command "{name}".').format(name=args[0])
            if guess := nearest(args[0], known):
                message += " " + _('Did you mean "{name}"?').format(name=guess)
            ctx.fail(message)
        return super().resolve_command(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        loaded = [(name, found.get_short_help_str()) for name, found in self.commands.items()]
        lazy = [(name, _(summary)) for name, (_target, summary) in self.lazy.items()]
        with formatter.section(_("Commands")):
            formatter.write_dl(loaded + lazy)


def command(
    name: str, help: str, examples: Sequence[str], **settings: Any
) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, help=help, examples=examples, **settings)


def group(
    name: str, help: str, examples: Sequence[str], **settings: Any
) -> Callable[[Callable[..., Any]], Group]:
    return click.group(name, cls=Group, help=help, examples=examples, **settings)


def stacked(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Several decorators as one, in the order in which they would be written."""
    return lambda callback: reduce(lambda inner, outer: outer(inner), reversed(options), callback)

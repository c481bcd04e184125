"""Which league and season a command works on."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from fnexx.common.paths import with_home
from fnexx.league.league import DEFAULT_PATH, League

Callback = Callable[..., None]


def league_options(callback: Callback) -> Callback:
    """Accept the global `--db` and `--season` after the command's name too."""

    def keep(ctx: click.Context, param: click.Parameter, value: str | None) -> None:
        if value is not None:
            ctx.find_root().params[str(param.name)] = value

    for name in ("--db", "--season"):
        callback = click.option(name, hidden=True, expose_value=False, callback=keep)(callback)
    return callback


def league_path() -> Path:
    typed = click.get_current_context().find_root().params.get("db") or os.environ.get("FNEXX_DB")
    return Path(with_home(typed)) if typed else DEFAULT_PATH


def forget_season() -> None:
    """For a command that leads on to another season, whose hints `--season` would misdirect."""
    click.get_current_context().find_root().params["season"] = None


def open_league(create: bool = False) -> League:
    return League(league_path(), click.get_current_context().find_root().params["season"], create)


def pass_league(callback: Callback) -> Callback:
    """Give a command the open league as its first argument."""

    @functools.wraps(callback)
    def with_league(**options: Any) -> None:
        callback(open_league(), **options)

    return league_options(with_league)

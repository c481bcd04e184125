"""The keyboard and screen at which a game is played, or the pipes that stand in for them."""

import os
import re
import shutil
import sys

import click

from fnexx.common.table import printable
from fnexx.common.text import harmless

_CLEAR_SCREEN_AND_SCROLLBACK = "\033[H\033[2J\033[3J"
_STYLE = re.compile(r"(\x1b\[[\d;]*m)")


class Terminal:
    """With `err`, the game is played on standard error and standard output holds only data."""

    def __init__(self, err: bool) -> None:
        self.err = err

    @property
    def has_keyboard(self) -> bool:
        return bool(sys.stdin and sys.stdin.isatty())

    @property
    def has_screen(self) -> bool:
        return (sys.stderr if self.err else sys.stdout).isatty()

    @property
    def size(self) -> os.terminal_size | None:
        return shutil.get_terminal_size() if self.has_screen else None

    def say(self, text: str) -> None:
        click.echo(harmless(text), err=self.err)

    def draw(self, text: str) -> None:
        """Like `say`, for what was coloured after its words had been made `printable`."""
        parts = _STYLE.split(text)
        parts[::2] = map(harmless, parts[::2])
        click.echo("".join(parts), err=self.err)

    def ask(self, prompt: str) -> str:
        click.echo(harmless(prompt), nl=False, err=self.err)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not self.has_keyboard:
            self.say(printable(line).strip())
        if not line:
            raise EOFError
        return line.lstrip("\ufeff")

    def clear(self) -> None:
        # Click drops the codes when the stream is not a terminal.
        click.echo(_CLEAR_SCREEN_AND_SCROLLBACK, err=self.err)

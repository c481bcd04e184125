"""Commands to suggest in a message, written so that they can be pasted into any shell."""

import re

from fnexx.league.fields import Field

_NEEDS_NO_QUOTES = re.compile(r"[\w./・:-]+")


def command_line(*words: object) -> str:
    return " ".join(["fnexx", *(quoted(str(word)) for word in words)])


def quoted(word: str) -> str:
    # Double quotes are the only ones that cmd.exe, PowerShell and sh all understand.
    return word if _NEEDS_NO_QUOTES.fullmatch(word) else '"{}"'.format(word.replace('"', '\\"'))


def option(field: Field) -> str:
    return "--" + field.name.replace("_", "-")

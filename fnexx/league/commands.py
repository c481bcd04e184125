"""Commands to suggest in a message, written so that they can be pasted into any shell."""

import re

from fnexx.league.fields import Field
from fnexx.league.values import BadValue, expectation, parse_value

_NEEDS_NO_QUOTES = re.compile(r"[\w./・:-]+")


def command_line(*words: object) -> str:
    return " ".join(["fnexx", *(quoted(str(word)) for word in words)])


def quoted(word: str) -> str:
    # Double quotes are the only ones that cmd.exe, PowerShell and sh all understand.
    return word if _NEEDS_NO_QUOTES.fullmatch(word) else '"{}"'.format(word.replace('"', '\\"'))


def option(field: Field) -> str:
    return "--" + field.name.replace("_", "-")


def require_number(field: Field, raw: object) -> float:
    """Like `parse_value`, for a number that cannot be left blank."""
    if not isinstance(number := parse_value(field, raw), int | float):
        raise BadValue(field, raw, expectation(field))
    return number

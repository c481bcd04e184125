"""Commands to suggest in a message, written so that they can be pasted into any shell."""

from fnexx.common.names import quoted
from fnexx.league.roster.fields import Field


def command_line(*words: object) -> str:
    return " ".join(["fnexx", *(quoted(str(word)) for word in words)])


def option(field: Field) -> str:
    return "--" + field.name.replace("_", "-")

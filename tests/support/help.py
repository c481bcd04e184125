import click

from fnexx.cli.root import app


def every_command(command=app, line=""):
    """Each command and group, with the words that reach it."""
    yield line, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from every_command(command.get_command(context, name), f"{line} {name}".strip())

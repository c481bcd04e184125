"""The command line: one module a group of commands, each of which parses, calls and prints."""

import io
import sys


def main() -> None:
    # Pipes on Japanese Windows default to cp932, which has no é or ß.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    from fnexx.cli.app import app

    # Names may hold * or %, which click would expand as a Windows shell does not.
    app(prog_name="fnexx", windows_expand_args=False)

"""The command line: one module a group of commands, each of which parses, calls and prints."""

import gc

from fnexx.cli.kit import streams


def main() -> None:
    streams.prepare()
    # Searching the libraries for garbage, as they load and again at exit, is a quarter of a
    # short command's time.
    gc.set_threshold(50_000)
    try:
        from fnexx.cli.root import app

        # Names may hold * or %, which click would expand as a Windows shell does not.
        app(prog_name="fnexx", windows_expand_args=False)
    finally:
        gc.freeze()

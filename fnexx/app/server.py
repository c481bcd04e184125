"""Listening on this computer only."""

import logging
import socket
import time
from contextlib import suppress
from threading import Event, Thread

from flask import Flask
from waitress.server import create_server

ADDRESS = "127.0.0.1"
USUAL_PORT = 8626
"""Fixed, so that an open tab or a bookmark finds the app again after a restart."""
LAST_PORT = 65_535
_NEIGHBOURS_TRIED = 20
_MOMENT_SECONDS = 0.3


def listen(port: int) -> socket.socket:
    """On this port or, if it is taken, on the next that is free. 0 is any."""
    for candidate in range(port, min(port + _NEIGHBOURS_TRIED, LAST_PORT + 1)):
        with suppress(OSError):
            return socket.create_server((ADDRESS, candidate))
    return socket.create_server((ADDRESS, 0))


def serve(site: Flask, listening: socket.socket, is_quitting: Event) -> None:
    """Until that, or Ctrl-C."""
    # A page asks for all of its files at once, which waitress would report as overload.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(site, sockets=[listening])
    Thread(target=server.run, daemon=True).start()
    with suppress(KeyboardInterrupt):
        while not is_quitting.wait(_MOMENT_SECONDS):  # on Windows, an endless wait hears no Ctrl-C
            pass
        time.sleep(_MOMENT_SECONDS)  # for the last reply to leave
    server.task_dispatcher.shutdown()

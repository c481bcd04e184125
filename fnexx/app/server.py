"""Listening on this computer only."""

import logging
import socket
from contextlib import suppress

from flask import Flask
from waitress.server import create_server

ADDRESS = "127.0.0.1"
USUAL_PORT = 8626
"""Fixed, so that an open tab or a bookmark finds the app again after a restart."""
LAST_PORT = 65_535
_NEIGHBOURS_TRIED = 20


def listen(port: int) -> socket.socket:
    """On this port or, if it is taken, on the next that is free. 0 is any."""
    for candidate in range(port, min(port + _NEIGHBOURS_TRIED, LAST_PORT + 1)):
        with suppress(OSError):
            return socket.create_server((ADDRESS, candidate))
    return socket.create_server((ADDRESS, 0))


def serve(site: Flask, listening: socket.socket) -> None:
    """Until Ctrl-C."""
    # A page asks for all of its files at once, which waitress would report as overload.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    create_server(site, sockets=[listening]).run()

"""Watching a forecast, as its page's script does."""

import time

from tests.support.app import words


def findings(client, address, **form):
    """The words of its last chart."""
    reply = client.post(address, data=form).json
    while reply["state"] == "running":
        time.sleep(0.01)
        reply = client.get(reply["address"]).json
    return words(reply["chart"])

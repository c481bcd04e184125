"""The app's routes, as its own pages call them."""

import html
import re

from werkzeug.http import parse_options_header

from fnexx.app.site import create_site
from fnexx.app.workspace import Workspace
from tests.support.leagues import LEAGUE

SECRET, PORT = "5ec2e7", 8626
RACE = "/seasons/1/round-1/board"


def stranger():
    return create_site(Workspace(LEAGUE), SECRET, PORT).test_client()


def visitor():
    client = stranger()
    client.get(f"/?token={SECRET}")
    return client


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def page(client, path):
    return words(client.get(path, follow_redirects=True).text)


def version_on(client, path):
    """Of the league, as the page would send it with a form."""
    return re.search(r'data-seen="(\w*)"', client.get(path).text)[1]


def downloaded(client, address, **form):
    """The file's name and content."""
    response = client.get(client.post(address, data=form).json["download"])
    return parse_options_header(response.headers["Content-Disposition"])[1][
        "filename"
    ], response.data


class Tab:
    """The race screen, without its script."""

    def __init__(self, client=None, address=RACE):
        self.client, self.address = client or visitor(), address
        self.screen = self.client.get(f"{address}/screen").json["screen"]

    def send(self, act, **form):
        form |= {"act": act, "version": self.screen["version"]}
        reply = self.client.post(f"{self.address}/acts", data=form).json
        self.screen = reply.get("screen", self.screen)
        return reply

    def act(self, act, **form):
        reply = self.send(act, **form)
        assert reply.keys() == {"screen"}, reply

    def roll(self, *rolls):
        for dice in rolls:
            self.act("roll", dice=dice) if dice else self.act("go")

    def shows(self, part):
        return words(self.screen["parts"][part])

    def panel(self, address):
        return words(self.client.get(f"{self.address}/panels/{address}").json["html"])

"""`fnexx app`."""

import os
import threading
import webbrowser
from pathlib import Path

import click

from fnexx.app import guard, instance, server
from fnexx.app.site import create_site
from fnexx.app.workspace import Workspace
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import league_options, league_path
from fnexx.cli.kit.output import warn
from fnexx.common import i18n
from fnexx.common.i18n import N_, _
from fnexx.common.names import quoted
from fnexx.league import backups
from fnexx.league.league import DEFAULT_PATH
from fnexx.store.faults import Unreadable


@command(
    "app",
    N_("Serve the league on this computer and open it in the browser. Ctrl-C stops it."),
    ["fnexx app", "fnexx app --port 0 --no-browser"],
)
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, server.LAST_PORT),
    default=server.USUAL_PORT,
    help=N_("The port to try first. 0 takes any that is free."),
)
@click.option("--no-browser", is_flag=True, help=N_("Only print the address."))
@league_options
def app(port: int, no_browser: bool) -> None:
    path, season = league_path(), click.get_current_context().find_root().params["season"]
    listening, secret = server.listen(port), guard.kept_secret()
    taken = listening.getsockname()[1]
    launcher = os.environ.get("FNEXX_LAUNCHER", "")  # the file that was double-clicked
    workspace = Workspace(path, season, i18n.language(), _ways_to_start(path, taken), launcher)
    with listening, instance.claimed(path, taken) as earlier:
        if launcher and earlier:
            click.echo(address := _address(earlier, secret))
            warn(_("fnexx is already running, so its page was opened."))
            if not no_browser:
                webbrowser.open(address)
            return
        _refuse_what_cannot_be_served(workspace)
        click.echo(address := _address(taken, secret))
        if port and taken != port:
            warn(
                _("Port {port} is not free, so this is on {taken}.").format(port=port, taken=taken)
            )
        if launcher:
            warn(_("Your league is kept in {path}").format(path=path.absolute()))
        warn(_("Keep this window open while you play. Ctrl-C stops it; every answer is saved."))
        if not no_browser:  # in a thread, since a browser may not return until it is closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(create_site(workspace, secret, taken), listening, workspace.is_quitting)


def _address(port: int, secret: str) -> str:
    return f"http://{server.ADDRESS}:{port}/?{guard.SECRET_PARAMETER}={secret}"


def _ways_to_start(path: Path, port: int) -> list[str]:
    again = "app" + f" --db {quoted(str(path))}" * (path != DEFAULT_PATH)
    again += f" --port {port}" * (port != server.USUAL_PORT)
    return [f"python scripts/run.py {again}", f"fnexx {again}"]


def _refuse_what_cannot_be_served(workspace: Workspace) -> None:
    path, season = workspace.path, workspace.season_name
    if season is not None:
        with workspace.league().reading(season):
            pass  # a misspelt name is refused here, where it was typed
    elif os.path.exists(path):  # noqa: PTH110 (never raises)
        try:
            workspace.league(create=not path.stat().st_size)
        except Unreadable:
            if not backups.existing(path):  # else the app says so, and offers them
                raise

"""Undo and redo, backups, the check of the league file, and quitting."""

from flask import Blueprint

from fnexx.app.forms import Reply, done, stayed
from fnexx.app.workspace import workspace
from fnexx.common.i18n import _

pages = Blueprint("safety", __name__)


@pages.get("/steps")
def steps() -> Reply:
    """Every open page asks for this now and then, and so also learns that the server is there."""
    return stayed()


@pages.post("/undo")
def undo() -> Reply:
    return done(_("Took back: {step}.").format(step=workspace().as_seen().undo().describe()))


@pages.post("/redo")
def redo() -> Reply:
    return done(_("Did again: {step}.").format(step=workspace().as_seen().redo().describe()))

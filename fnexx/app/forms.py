"""The replies to a form. `forms.js` sends it in the background, so nothing typed is lost."""

from collections.abc import Sequence
from typing import Any

from flask import g
from flask.json.provider import DefaultJSONProvider

from fnexx.app.workspace import frame, render
from fnexx.common.errors import Refusal
from fnexx.common.text import harmless_json
from fnexx.league.league import Overtaken

Reply = dict[str, Any]


class HarmlessJson(DefaultJSONProvider):
    """Scripts put a reply's words straight into the page."""

    ensure_ascii = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return harmless_json(super().dumps(obj, **kwargs))


def done(*notices: str, go: str = "") -> Reply:
    """The page goes to `go`, or is loaded again, and then shows the notices."""
    return {"go": go, "notices": notices}


def stayed(**more: object) -> Reply:
    """For a page that draws its own change: the league's new version, and the undo buttons."""
    g.pop("frame", None)  # it was read before the change
    steps = frame().steps
    return {"version": steps.version if steps else "", "steps": render("steps"), **more}


def refused(refusal: Refusal, **more: object) -> Reply:
    """It is shown beside the input that is named as its field, or else at the end of the form."""
    is_stale = isinstance(refusal, Overtaken)
    words = render("refusal", refusal=refusal, is_stale=is_stale)
    others = [problem.field for problem in refusal.problems if problem.field]
    reply = {"refused": words, "field": refusal.field, "others": others, **more}
    return stayed(**reply) if is_stale else reply  # now told, the player may send it again


def going_on(share: float, lines: Sequence[str], **fields: object) -> Reply:
    """A part of some long work. `progress.js` shows it, and asks for the next with `fields`."""
    return stayed(progress=share, lines=lines, fields=fields)

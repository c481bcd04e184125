"""Files on their way from the browser, and to it."""

import io
import secrets
import zipfile
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import cast

from flask import Blueprint, current_app, request, send_file
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from fnexx.app.forms import Reply
from fnexx.common import files
from fnexx.common.errors import Invalid, NotFound, Refusal
from fnexx.common.i18n import _
from fnexx.common.text import harmless

_DOWNLOADS_KEPT = 4
_ROOM_FOR_THE_REST_OF_A_FORM = 500_000

routes = Blueprint("transfers", __name__)
routes.record_once(lambda it: it.app.extensions.update(downloads=deque(maxlen=_DOWNLOADS_KEPT)))


def uploaded(field: str, limit: int) -> tuple[str, bytes]:
    """A form's file, and its bare name. Call it before reading anything else of the form."""
    request.max_content_length = limit + _ROOM_FOR_THE_REST_OF_A_FORM
    try:
        file = request.files.get(field)
    except RequestEntityTooLarge:
        cause = _("{path} is larger than the limit of {size} MB.")
        raise Invalid(cause.format(path=_("The file"), size=limit // 10**6), field=field) from None
    if not file or (name := PureWindowsPath(harmless(file.filename or "")).name) in ("", ".."):
        raise Invalid(_("Choose a file first."), field=field)
    return name, file.read()


@contextmanager
def on_disk(name: str, content: bytes) -> Iterator[Path]:
    """For an operation that takes a path. Its refusals then name the file without the folder."""
    with TemporaryDirectory(prefix="fnexx-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, name)
        try:
            files.write_whole(path, content)
            yield path
        except Refusal as refusal:
            for it in (refusal, *refusal.problems):
                it.cause = it.cause.replace(str(path), name)
            raise


def offer(made: Mapping[Path, bytes], notices: Sequence[str] = ()) -> Reply:
    """The page fetches it at once. Several files go as one zip file."""
    (path, content), *others = made.items()
    if others:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for member, its_content in made.items():
                archive.writestr(member.name, its_content)
        path, content = (
            min(made, key=lambda it: len(it.stem)).with_suffix(".zip"),
            packed.getvalue(),
        )
    ticket = secrets.token_hex(8)
    _downloads().append((ticket, path.name, content))
    saved = _("{name} is in your browser's downloads.").format(name=path.name)
    return {"download": f"/downloads/{ticket}", "notices": [saved, *notices]}


@routes.get("/downloads/<wanted>")
def download(wanted: str) -> Response:
    for ticket, name, content in [*_downloads()]:
        if ticket == wanted:
            kind = "application/octet-stream"
            return send_file(io.BytesIO(content), kind, as_attachment=True, download_name=name)
    raise NotFound(_("There is no such page."))


def _downloads() -> deque[tuple[str, str, bytes]]:
    return cast(deque[tuple[str, str, bytes]], current_app.extensions["downloads"])

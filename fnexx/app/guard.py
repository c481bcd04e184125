"""Letting in only the user's own browser, and only at the app's own bidding."""

import secrets
from contextlib import suppress

from flask import Flask, abort, redirect, request
from werkzeug import Response

from fnexx.app.server import ADDRESS
from fnexx.common import files

SECRET_PARAMETER = "token"
COOKIE_SECONDS = 400 * 24 * 60 * 60
_SECRET_BYTES = 24
_LARGEST_REQUEST = 1_000_000
_HEADERS = {
    # Styles may be inline, as the liveries and the report's charts are. Scripts may not.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def kept_secret() -> str:
    """The same from run to run, so that open tabs outlive a restart, if it can be kept at all."""
    path = files.settings_folder() / "app-secret"
    with suppress(OSError):
        if len(kept := path.read_bytes()) == _SECRET_BYTES:
            return kept.hex()
    secret = secrets.token_bytes(_SECRET_BYTES)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_bytes(secret)
    return secret.hex()


def protect(site: Flask, secret: str, port: int) -> None:
    cookie = f"fnexx-{port}"  # a host's cookies are shared between its ports
    site.config.update(TRUSTED_HOSTS=[ADDRESS, "localhost"], MAX_CONTENT_LENGTH=_LARGEST_REQUEST)

    def is_secret(given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), secret.encode())

    @site.before_request
    def admit() -> Response | None:
        own_origin = f"http://{request.host}"  # refuses a Host that is not trusted
        if request.method == "GET" and is_secret(request.args.get(SECRET_PARAMETER)):
            welcome = redirect("/")
            welcome.set_cookie(cookie, secret, COOKIE_SECONDS, httponly=True, samesite="Strict")
            return welcome
        # SameSite alone would let in a page from another port of this computer.
        is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if is_foreign or request.origin not in (None, own_origin):
            abort(403)
        if not is_secret(request.cookies.get(cookie)):
            abort(403)
        return None

    @site.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")  # Back must not show an old race
        return response

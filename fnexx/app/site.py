"""The Flask application: its routes, files, language and error pages."""

from flask import Flask, request, send_from_directory
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from fnexx.app import (
    blog_page,
    career_pages,
    forecast_routes,
    forms,
    guard,
    home_page,
    manual,
    odds_pages,
    print_page,
    result_pages,
    roster,
    rules_pages,
    safety_pages,
    season_pages,
    steward_pages,
    transfers,
)
from fnexx.app.addresses import RaceConverter
from fnexx.app.importing.routes import routes as import_routes
from fnexx.app.race.routes import routes
from fnexx.app.winter.routes import winter_pages
from fnexx.app.workspace import Workspace, render
from fnexx.common import i18n
from fnexx.common.errors import NotFound, Refusal, Remedy
from fnexx.common.i18n import _
from fnexx.common.resources import DATA
from fnexx.store.faults import Unreadable

_FOLDERS = {"app": DATA / "app" / "static", "report": DATA / "report"}
# Not from `mimetypes`: Windows' registry may call a script plain text, and modules then fail.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_BLUEPRINTS = (
    season_pages.pages,
    home_page.pages,
    result_pages.pages,
    steward_pages.pages,
    import_routes,
    print_page.pages,
    blog_page.pages,
    transfers.routes,
    routes,
    rules_pages.pages,
    odds_pages.pages,
    forecast_routes.routes,
    *roster.BLUEPRINTS,
    safety_pages.pages,
    winter_pages,
    career_pages.pages,
    manual.pages,
)


def create_site(workspace: Workspace, secret: str, port: int) -> Flask:
    site = Flask(__name__, static_folder=None)
    site.json = forms.HarmlessJson(site)
    site.extensions["workspace"] = workspace

    @site.before_request
    def choose_language() -> None:
        chosen = request.cookies.get("fnexx-language", "")
        i18n.set_language(chosen if chosen in i18n.LANGUAGES else workspace.language)

    site.url_map.converters["race"] = RaceConverter
    guard.protect(site, secret, port)
    site.add_url_rule("/<any(app, report):folder>/<name>.<any(js, css, svg):kind>", view_func=_file)
    for blueprint in _BLUEPRINTS:
        site.register_blueprint(blueprint)
    site.register_error_handler(Refusal, _refused)
    site.register_error_handler(HTTPException, _failed)
    return site


def _file(folder: str, name: str, kind: str) -> Response:
    return send_from_directory(_FOLDERS[folder], f"{name}.{kind}", mimetype=_TYPES[kind])


def _refused(refusal: Refusal) -> tuple[str | forms.Reply, int]:
    if request.method == "POST":
        return forms.refused(refusal), 200
    if isinstance(refusal, Unreadable):
        refusal.remedy = Remedy("restore")  # it was served only because it has backups
    return render("problem", refusal=refusal), 404 if isinstance(refusal, NotFound) else 409


def _failed(error: HTTPException) -> Response | tuple[str | forms.Reply, int]:
    status = error.code or 500
    if status == 404:
        return _refused(NotFound(_("There is no such page.")))
    if status == 403:  # plain, since a stranger is not served the style sheets either
        words = _("Open the whole address that fnexx printed when it started, in this browser.")
    elif status == 413:
        words = _("That is more than fnexx takes in one go.")
    elif status == 500:
        words = _("Something went wrong inside fnexx. Its window has the details.")
    else:
        words = error.name
    return Response(words, status, mimetype="text/plain")

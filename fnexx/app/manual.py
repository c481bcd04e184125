"""The manual: the Markdown pages of docs/, in the request's language wherever it has them."""

import posixpath
import re
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urlsplit

from flask import Blueprint, abort, send_from_directory
from markupsafe import Markup
from werkzeug import Response

from fnexx.app.workspace import render
from fnexx.common import i18n
from fnexx.common.resources import DOCS

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

pages = Blueprint("manual", __name__, url_prefix="/manual")

CONTENTS = "README"
_TARGETS = {"link_open": "href", "image": "src"}
# Not from `mimetypes`, which on Windows believes the registry.
_TYPES = {"png": "image/png", "csv": "text/csv"}


class Heading(NamedTuple):
    level: int
    text: str
    anchor: str


class Page:
    """`name` is its path under docs/, without the language's folder or `.md`."""

    def __init__(self, name: str, language: str) -> None:
        self.name = name
        self.language = language if (DOCS / language / f"{name}.md").is_file() else "en"
        self.path = f"{name}.md" if self.language == "en" else f"{language}/{name}.md"
        self.tokens = _markdown().parse((DOCS / self.path).read_text(encoding="utf-8"))
        self.headings = [
            _heading(int(token.tag[1]), self.tokens[at + 1])
            for at, token in enumerate(self.tokens)
            if token.type == "heading_open"
        ]

    @property
    def title(self) -> str:
        return self.headings[0].text

    def address_of(self, target: str) -> str | None:
        """In the app. None for a file of the project that is no part of the manual."""
        parts = urlsplit(target)
        if parts.scheme or not parts.path:
            return target
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), unquote(parts.path)))
        if path.startswith("../"):
            return None
        name = path.removeprefix(f"{self.language}/").removesuffix(".md")
        return address(name) + f"#{parts.fragment}" * bool(parts.fragment)

    def html(self) -> Markup:
        """It uses up the tokens."""
        for token in (token for block in self.tokens for token in block.children or ()):
            attribute = _TARGETS.get(token.type)
            if attribute and (target := self.address_of(str(token.attrs.pop(attribute)))):
                token.attrs[attribute] = target
                if urlsplit(target).scheme:
                    token.attrs.update(target="_blank", rel="noreferrer")
        versions = [Page(self.name, language).headings for language in i18n.LANGUAGES]
        openings = [token for token in self.tokens if token.type == "heading_open"]
        # A heading answers to its anchor in every language, so a link outlives a change of it.
        for token, *same in zip(openings, *versions, strict=False):
            token.meta["anchors"] = dict.fromkeys(heading.anchor for heading in same)
        markdown = _markdown()
        return Markup(markdown.renderer.render(self.tokens, markdown.options, {}))


def address(name: str) -> str:
    return "/manual/" + ("" if name == CONTENTS else name)


def page_names() -> list[str]:
    paths = (path.relative_to(DOCS).with_suffix("") for path in sorted(DOCS.rglob("*.md")))
    return [path.as_posix() for path in paths if path.parts[0] not in i18n.LANGUAGES]


@pages.get("/")
@pages.get("/<path:name>")
def page(name: str = CONTENTS) -> str:
    if name not in page_names():
        abort(404)
    shown = Page(name, i18n.language())
    return render("manual", page=shown, here=address(name), contents=_contents(i18n.language()))


@pages.get("/<any(images, examples):folder>/<name>.<any(png, csv):kind>")
def file(folder: str, name: str, kind: str) -> Response:
    return send_from_directory(DOCS / folder, f"{name}.{kind}", mimetype=_TYPES[kind])


@cache
def _contents(language: str) -> dict[str, str]:
    """Each page's address, and what the first page calls it."""
    first = Page(CONTENTS, language)
    titles = {address(CONTENTS): first.title}
    for block in first.tokens:
        for link, text in pairwise(block.children or ()):
            target = link.type == "link_open" and first.address_of(str(link.attrs["href"]))
            if target and target.startswith(address(CONTENTS)):
                titles[target] = text.content
    return titles


def _heading(level: int, inline: "Token") -> Heading:
    text = "".join(token.content for token in inline.children or ())
    return Heading(level, text, anchor_of(text))


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that the same links serve there."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow enough to delay the app's start

    def heading(_renderer: object, tokens: list["Token"], at: int, *_rest: object) -> str:
        anchors = Markup().join(
            Markup('<a id="{}"></a>').format(it) for it in tokens[at].meta["anchors"]
        )
        return f"<{tokens[at].tag}>{anchors}"

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.add_render_rule("heading_open", heading)
    # What may scroll sideways must be within the keyboard's reach.
    markdown.add_render_rule("table_open", lambda *_: '<div class="scroller" tabindex="0"><table>')
    markdown.add_render_rule("table_close", lambda *_: "</table></div>")
    return markdown

"""A post as HTML, Markdown or plain text."""

import re
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from fnexx.common.i18n import _, ngettext, pgettext
from fnexx.common.table import Row, Table, markdown_text, printable
from fnexx.exporting.blog.post import (
    Block,
    Bullets,
    Figures,
    Heading,
    Picture,
    Post,
    painted_column,
)
from fnexx.exporting.report.championship import Listing

# What would turn a paragraph that begins with a name into a list or a heading.
_BLOCK_SYNTAX = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+#=])")
_TABLE_LOOK = "border-collapse:collapse;margin:1em 0;font-size:85%;word-break:keep-all"


class Format:
    """`stem` begins the names of the pictures' files. Without `links`, a line marks their places:
    a blog's editor cannot fetch a picture from the writer's computer."""

    between = "\n\n"

    def __init__(self, stem: str, links: bool = True) -> None:
        self._stem, self._links = stem, links

    def file_name(self, picture: Picture) -> str:
        return f"{self._stem}-{picture.key}.png"

    def whole(self, post: Post) -> str:
        return f"{self.title(post.title)}{self.between}{self.body(post)}\n"

    def body(self, post: Post) -> str:
        """A blog's editor has a field of its own for the title."""
        return self.between.join(map(self.block, post.blocks))

    def title(self, text: str) -> str:
        raise NotImplementedError

    def block(self, block: Block) -> str:
        raise NotImplementedError

    def _place_of(self, picture: Picture) -> str:
        line = _("[Picture: {title} ({file})]")
        return line.format(title=picture.title, file=self.file_name(picture))

    def _address(self, picture: Picture) -> str:
        """Japanese stays readable; only what would break the link is encoded."""
        return "".join(char if char.isalnum() else quote(char) for char in self.file_name(picture))


class Html(Format):
    """Only what editors keep. It is all one line, since some turn each line's end into a break."""

    between = ""

    def whole(self, post: Post) -> str:
        # The mark tells a browser the encoding, which a <meta> would get the post refused for.
        return "\N{BYTE ORDER MARK}" + super().whole(post)

    def title(self, text: str) -> str:
        return _tag("h1", text)

    def block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return _tag("h2", text)
            case Bullets(items):
                return f"<ul>{''.join(_tag('li', item) for item in items)}</ul>"
            case Picture() if self._links:
                image = f'src="{self._address(block)}" alt="{escape(block.title)}"'
                return f'<p><img {image} width="600" style="max-width:100%"></p>'
            case Picture():
                return _tag("p", self._place_of(block))
            case Figures(listing):
                rows = "".join(f"<tr>{row}</tr>" for row in _html_rows(listing))
                return f'<table border="1" cellpadding="4" style="{_TABLE_LOOK}">{rows}</table>'
        return _tag("p", block)


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text), quote=False)}</{name}>"


def _html_rows(listing: Listing) -> Iterator[str]:
    table = listing.table
    figures, painted = table.figures, painted_column(table)
    yield "".join(_tag("th", column.header) for column in table.columns)
    for number, row in enumerate(table.rows):
        cells = []
        for column in table.columns:
            look = ' align="right"' if column in figures else ""
            if column is painted:
                look = f' style="border-left:6px solid {listing.entrants[number].livery.on_light}"'
            cells.append(f"<td{look}>{escape(printable(column.cell(row)), quote=False)}</td>")
        yield "".join(cells)


class Markdown(Format):
    def title(self, text: str) -> str:
        return "# " + markdown_text(text).replace("#", r"\#")

    def block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return "#" + self.title(text)
            case Bullets(items):
                return "\n".join(f"- {self.block(item)}" for item in items)
            case Picture() if self._links:
                return f"![{markdown_text(block.title)}]({self._address(block)})"
            case Picture():
                return self.block(self._place_of(block))
            case Figures(listing):
                return listing.table.render("markdown")
        return _BLOCK_SYNTAX.sub(r"\1\\\2", markdown_text(block))


class Text(Format):
    """A row of a table is a line of words, since a blog's letters do not line up in columns."""

    def title(self, text: str) -> str:
        return printable(text)

    def block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return f"■ {printable(text)}"
            case Bullets(items) | Figures(instead=Bullets(items)):
                bullet = pgettext("an item of a list", "- {text}")
                return "\n".join(bullet.format(text=printable(item)) for item in items)
            case Picture():
                return printable(self._place_of(block))
            case Figures(listing):
                return "\n".join(_line(listing.table, row) for row in listing.table.rows)
        return printable(block)


def _line(table: Table, row: Row) -> str:
    """Each figure says what it is, and those that only a table has room for are left out."""
    forms = {
        "round": _("Round {round}").format(round="{cell}"),
        "race": "{cell}",
        "position": _("P{cell}") if row.get("position") else "{cell}",
        "driver": "{cell}",
        "team": pgettext("a team after its driver", "({cell})") if "driver" in row else "{cell}",
        "best": _("total {cell}"),
        "points": ngettext("{cell} pt", "{cell} pts", row.get("points") or 0),
        "age": _("aged {age}").format(age="{cell}"),
        "note": "{cell}",
        "rating": _("rated {cell}"),
    }
    cells = {column.key: printable(column.cell(row)) for column in table.columns}
    return " ".join(form.format(cell=cells[key]) for key, form in forms.items() if cells.get(key))


FORMATS: dict[str, type[Format]] = {".html": Html, ".htm": Html, ".txt": Text, ".md": Markdown}

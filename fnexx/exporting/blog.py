"""A round as a Markdown draft to paste into a blog, with its charts as PNG files."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from math import dist
from pathlib import Path
from urllib.parse import quote

from PIL import Image, ImageDraw, ImageFont

from fnexx.common.i18n import _, language, sentences
from fnexx.common.table import Column, Table, markdown_text, printable
from fnexx.exporting.report.charts import Chart, Series, Span
from fnexx.exporting.report.narrative import narrate
from fnexx.exporting.report.rounds import round_reports
from fnexx.exporting.saving import Export
from fnexx.league.stored_season import StoredSeason
from fnexx.views.cast import Cast
from fnexx.views.results import result_heading, round_title

_STANDINGS_SHOWN = 10
_CHARACTERS_SHOWN = 10
# What would turn a paragraph that begins with a name into a list or a heading.
_BLOCK_SYNTAX = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+#=])")


def draft_with_pictures(season: StoredSeason, number: int, path: Path) -> Export:
    draft, fonts = _Draft(season, number, path), Fonts(prefer_japanese=language() == "ja")
    files = {path: draft.text().encode()}
    for key, chart in draft.charts.items():
        files[draft.picture(key)] = chart_png(chart, round_title(season, number), fonts)
    warning = _(
        "No font was found for {characters}, so the pictures show boxes there. "
        "Install IPAex Gothic or Noto Sans CJK for Japanese, and export again."
    ).format(characters=" ".join(sorted(fonts.missing)[:_CHARACTERS_SHOWN]))
    return Export(files, [warning] if fonts.missing else [])


class _Draft:
    def __init__(self, season: StoredSeason, number: int, path: Path) -> None:
        reports = round_reports(season, Cast(season), number)
        self._report = report = next((it for it in reports[::-1] if it.result), reports[-1])
        """The race that the post is about. A sprint before it is told without charts."""
        self._sprint = next((it for it in reports if it.sprint and it is not report), None)
        self._qualifying = reports[-1]
        self._path = path
        self.charts = report.charts()
        if report.race and report.championships and (points := report.championships[0].chart()):
            self.charts["points"] = points

    def picture(self, key: str) -> Path:
        """Where the text expects a chart: beside it."""
        return self._path.with_name(f"{self._path.stem}-{key}.png")

    def text(self) -> str:
        blocks = [*self._opening(), *self._weekend(), *self._result(), *self._title_fight()]
        return "\n\n".join(blocks) + "\n"

    def _opening(self) -> Iterator[str]:
        report = self._report
        form = _("{season}, round {round}: {headline}")
        if report.held.name or report.sprint:  # its headline has a colon already
            form = _("{season}, round {round}, {headline}")
        title = form.format(
            season=report.season.name,
            round=report.number,
            headline=report.headline if report.race else report.name,
        )
        yield _heading(1, title)
        if facts := report.facts():
            yield _heading(2, report.circuit)
            yield Table([Column(label, label) for label in facts], [facts]).render("markdown")

    def _weekend(self) -> Iterator[str]:
        narrative = narrate(self._report)
        if grid := self._qualifying.grid():
            yield _heading(2, _("Qualifying"))
            yield from map(_paragraph, narrate(self._qualifying).qualifying)
            yield grid.table.render("markdown")
        elif self._qualifying.race and not self._qualifying.sprint:
            yield _("Qualifying is not over yet.")
        if self._sprint and (result := self._sprint.classification()):
            yield _heading(2, _("Sprint"))
            yield from map(_paragraph, narrate(self._sprint).race)
            yield result.table.render("markdown")
            yield from map(_paragraph, self._sprint.notes())
        if narrative.race:
            yield _heading(2, _("Sprint") if self._report.sprint else _("The race"))
            yield from map(_paragraph, narrative.race)
            yield from self._images("positions", "tyres")

    def _result(self) -> Iterator[str]:
        if result := self._report.classification():
            yield _heading(2, result_heading(self._report.sprint))
            yield result.table.render("markdown")
            yield from map(_paragraph, self._report.notes())

    def _title_fight(self) -> Iterator[str]:
        for index, championship in enumerate(self._report.championships):
            yield _heading(2, championship.title)
            if self._report.race:
                yield _paragraph(sentences(*championship.story()))
            yield championship.listing(_STANDINGS_SHOWN).table.render("markdown")
            if index == 0:
                yield from self._images("points")

    def _images(self, *keys: str) -> Iterator[str]:
        for key in keys:
            if chart := self.charts.get(key):
                yield f"![{markdown_text(chart.title)}]({_address(self.picture(key).name)})"


def _heading(level: int, text: str) -> str:
    return "#" * level + " " + markdown_text(text).replace("#", r"\#")


def _paragraph(text: str) -> str:
    return _BLOCK_SYNTAX.sub(r"\1\\\2", markdown_text(text))


def _address(name: str) -> str:
    """Japanese stays readable; only what would break the link is encoded."""
    return "".join(char if char.isalnum() else quote(char) for char in name)


# Pillow looks for a bare file name in the system's font folders: Windows, macOS, then Linux.
_LATIN = ("segoeui.ttf", "Helvetica.ttc", "NotoSans-Regular.ttf", "DejaVuSans.ttf")
_JAPANESE = (
    "meiryo.ttc",
    "YuGothM.ttc",
    "msgothic.ttc",
    "ヒラギノ角ゴシック W4.ttc",
    unicodedata.normalize("NFD", "ヒラギノ角ゴシック W4.ttc"),
    "Hiragino Sans GB.ttc",
    "NotoSansCJK-Regular.ttc",
    "ipaexg.ttf",
    "ipag.ttf",
    "fonts-japanese-gothic.ttf",
)
_IN_NO_FONT = "\U0010ffff"
_TRIAL_SIZE = 16

Font = ImageFont.FreeTypeFont
Point = tuple[float, float]
_WIDTH, _LEFT, _RIGHT, _TOP, _FOOT, _ROW = 1200, 64, 920, 84, 100, 26
# Pillow draws lines with hard edges, so draw large and shrink.
_ZOOM = 2
_INK, _FAINT, _RULE = "#16181d", "#667085", "#e4e7ec"
_FILLS = {
    "soft": "#e5484d",
    "hard": "#cfd4dc",
    "intermediate": "#3fb56b",
    "wet": "#3b82f6",
    "compound-1": "#f5c518",
    "compound-2": "#8b5cf6",
    "compound-3": "#f59e5b",
    "compound-4": "#f29ac4",
    "compound-5": "#5fd0dd",
    "compound-6": "#8a6a4a",
    "safety-car": "#ffc40040",
    "light": "#3b82f61c",
    "heavy": "#3b82f63c",
}
_PALE = ("hard", "compound-1", "compound-3", "compound-4", "compound-5")


class Fonts:
    """Finds, among the computer's own fonts, one that can write a label."""

    def __init__(self, prefer_japanese: bool) -> None:
        names = _JAPANESE + _LATIN if prefer_japanese else _LATIN + _JAPANESE
        built_in = ImageFont.load_default(_TRIAL_SIZE)
        assert isinstance(built_in, Font)
        self._installed = [*filter(None, map(_installed, names)), built_in]
        self.missing: set[str] = set()
        """The characters that had to be drawn as empty boxes."""

    def able_to_write(self, text: str, size: float) -> Font:
        best = min(self._installed, key=lambda font: len(_lacking(font, text)))
        self.missing |= _lacking(best, text)
        return _sized(best, size)


@cache
def _installed(name: str) -> Font | None:
    try:
        return ImageFont.truetype(name, _TRIAL_SIZE)
    except OSError:
        return None


@cache
def _sized(font: Font, size: float) -> Font:
    return font.font_variant(size=size)


def _lacking(font: Font, text: str) -> set[str]:
    box = _shape(font, _IN_NO_FONT)
    return {char for char in text if not char.isspace() and _shape(font, char) == box}


@cache
def _shape(font: Font, char: str) -> bytes:
    return bytes(font.getmask(char))


def chart_png(chart: Chart, caption: str, fonts: Fonts) -> bytes:
    picture = _Picture(chart, fonts)
    picture.draw(caption)
    file = io.BytesIO()
    picture.image.reduce(_ZOOM).save(file, "PNG")
    return file.getvalue()


class _Picture:
    def __init__(self, chart: Chart, fonts: Fonts) -> None:
        self._chart, self._fonts = chart, fonts
        self._bottom = _TOP + chart.rows * _ROW
        self.image = Image.new("RGB", (_WIDTH * _ZOOM, (self._bottom + _FOOT) * _ZOOM), "white")
        self._pen = ImageDraw.Draw(self.image, "RGBA")

    def draw(self, caption: str) -> None:
        self._text((_LEFT, 42), self._chart.title, size=28)
        self._text((_WIDTH - 24, 44), caption, _FAINT, anchor="rm", room=700)
        for band in self._chart.bands:
            self._span(band, _TOP, self._bottom)
        self._axes()
        rows = list(enumerate(self._chart.series))
        for row, series in reversed(rows):  # the leader on top
            self._series(series, _TOP + (row + 0.5) * _ROW)
        self._legend()

    def _axes(self) -> None:
        for x, label in self._chart.x_ticks:
            self._line([self._at(x, 0), self._at(x, 100)], _RULE, 1)
            self._text((self._at(x, 0)[0], self._bottom + 18), label, _FAINT, anchor="mm")
        for y, label in self._chart.y_ticks:
            self._line([self._at(0, y), self._at(100, y)], _RULE, 1)
            self._text((_LEFT - 12, self._at(0, y)[1]), label, _FAINT, anchor="rm")
        self._text((_RIGHT + 28, self._bottom + 18), self._chart.x_title, _FAINT)

    def _series(self, series: Series, middle: float) -> None:
        colour = series.who.livery.on_light
        points = [self._at(*point) for point in series.points]
        for dash in _dashed(points, series.who.dashes):
            self._line(dash, colour, 2.5)
        if series.label_y is not None:
            self._line([points[-1], (_RIGHT, middle)], colour + "70", 1)
        for bar in series.bars:
            self._span(bar, middle - _ROW / 2 + 3, middle + _ROW / 2 - 3)
        for mark in series.marks:
            self._mark(mark.kind, self._at(mark.x, mark.y), colour if points else _INK)
        self._text((_RIGHT + 36, middle), series.rank, _FAINT, anchor="rm")
        self._line([(_RIGHT + 46, middle - 8), (_RIGHT + 46, middle + 8)], colour, 5)
        ink, room = _INK if series.rank else _FAINT, 160 if series.figure else 210
        self._text((_RIGHT + 56, middle), series.who.short, ink, room=room)
        self._text((_WIDTH - 16, middle), series.figure, anchor="rm")

    def _legend(self) -> None:
        x, y = float(_LEFT), self._bottom + 64
        for kind, meaning in self._chart.legend.items():
            if kind in _FILLS:
                self._pen.rectangle(_zoomed([(x, y - 8), (x + 20, y + 8)]), _FILLS[kind])
            else:
                self._mark(kind, (x + 10, y), _INK)
            x += 52 + self._text((x + 28, y), meaning, _FAINT)

    def _span(self, span: Span, top: float, bottom: float) -> None:
        left, right = self._at(span.left, 0)[0], self._at(span.left + span.width, 0)[0]
        outline = "white" if span.label else None
        corners = _zoomed([(left, top), (right, bottom)])
        self._pen.rectangle(corners, _FILLS[span.kind], outline, _ZOOM)
        if right - left > 8 * len(span.label):
            ink = _INK if span.kind in _PALE else "white"
            self._text(((left + right) / 2, (top + bottom) / 2), span.label, ink, 13, "mm")

    def _mark(self, kind: str, at: Point, colour: str) -> None:
        (x, y), reach = at, 4.5
        if kind == "stop":
            box = _zoomed([(x - reach, y - reach), (x + reach, y + reach)])
            self._pen.ellipse(box, "white", colour, 2 * _ZOOM)
        else:
            for lean in (reach, -reach):
                self._line([(x - lean, y - reach), (x + lean, y + reach)], colour, 2.5)

    def _line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._pen.line(_zoomed(points), colour, round(width * _ZOOM), joint="curve")

    def _text(
        self,
        at: Point,
        text: str,
        colour: str = _INK,
        size: int = 16,
        anchor: str = "lm",
        room: int = _WIDTH,
    ) -> float:
        """Write as much as fits in `room`, and return its width."""
        text = printable(text)
        font = self._fonts.able_to_write(text, size * _ZOOM)
        while font.getlength(text) > room * _ZOOM:
            text = text[:-2] + "…"
        self._pen.text(_zoomed([at])[0], text, colour, font, anchor)
        return font.getlength(text) / _ZOOM

    def _at(self, x: float, y: float) -> Point:
        return _LEFT + (_RIGHT - _LEFT) * x / 100, _TOP + (self._bottom - _TOP) * y / 100


def _zoomed(points: Sequence[Point]) -> list[Point]:
    return [(x * _ZOOM, y * _ZOOM) for x, y in points]


def _dashed(points: Sequence[Point], pattern: Sequence[int]) -> Iterator[Sequence[Point]]:
    """The strokes of a line. `pattern` is lengths on and off, and begins again at each corner."""
    if points and not pattern:
        yield points
        return
    for (x, y), (to_x, to_y) in pairwise(points):
        length = dist((x, y), (to_x, to_y))
        ends = accumulate([*pattern] * int(length / sum(pattern) + 1), initial=0)
        shares = [min(1, end / length) for end in ends]
        along = [(x + (to_x - x) * share, y + (to_y - y) * share) for share in shares]
        yield from (dash for dash in zip(along[::2], along[1::2], strict=False) if dist(*dash))

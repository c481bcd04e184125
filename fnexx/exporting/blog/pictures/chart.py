"""One of the report's charts."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import dist

from fnexx.exporting.blog.pictures.canvas import FAINT, HEAD, INK, RULE, WIDTH, Canvas, Point
from fnexx.exporting.blog.pictures.fonts import Fonts
from fnexx.exporting.report.charts import Chart, Series, Span

_LEFT, _RIGHT, _TOP, _FOOT, _ROW = 64, 920, HEAD + 20, 100, 26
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
    "unknown": "#98a2b3",
    "safety-car": "#ffc40040",
    "light": "#3b82f61c",
    "heavy": "#3b82f63c",
}
_PALE = ("hard", "compound-1", "compound-3", "compound-4", "compound-5")


class ChartPicture(Canvas):
    def __init__(self, chart: Chart, fonts: Fonts) -> None:
        self._chart = chart
        self._bottom = _TOP + chart.rows * _ROW
        super().__init__(self._bottom + _FOOT, fonts)

    def draw(self) -> None:
        for band in self._chart.bands:
            self._span(band, _TOP, self._bottom)
        self._axes()
        rows = list(enumerate(self._chart.series))
        for row, series in reversed(rows):  # the leader on top
            self._series(series, _TOP + (row + 0.5) * _ROW)
        self._legend()

    def _axes(self) -> None:
        for x, label in self._chart.x_ticks:
            self.line([self._at(x, 0), self._at(x, 100)], RULE, 1)
            self.text((self._at(x, 0)[0], self._bottom + 18), label, FAINT, anchor="mm")
        for y, label in self._chart.y_ticks:
            self.line([self._at(0, y), self._at(100, y)], RULE, 1)
            self.text((_LEFT - 12, self._at(0, y)[1]), label, FAINT, anchor="rm")
        self.text((_RIGHT + 28, self._bottom + 18), self._chart.x_title, FAINT)

    def _series(self, series: Series, middle: float) -> None:
        colour = series.who.livery.on_light
        points = [self._at(*point) for point in series.points]
        if series.runs is not None:
            self._unwritten(points, colour)
        for run in [series.points] if series.runs is None else series.runs:
            known = [self._at(*point) for point in run]
            if len(known) == 1:
                self.ring(known[0], 2.5, colour)
            for dash in _dashed(known, series.who.dashes):
                self.line(dash, colour, 2.5)
        if series.label_y is not None:
            self.line([points[-1], (_RIGHT, middle)], colour + "70", 1)
        for bar in series.bars:
            self._span(bar, middle - _ROW / 2 + 3, middle + _ROW / 2 - 3)
        for mark in series.marks:
            self._mark(mark.kind, self._at(mark.x, mark.y), colour if points else INK)
        self.text((_RIGHT + 36, middle), series.rank, FAINT, anchor="rm")
        self.line([(_RIGHT + 46, middle - 8), (_RIGHT + 46, middle + 8)], colour, 5)
        ink, room = INK if series.rank else FAINT, 160 if series.figure else 210
        self.text((_RIGHT + 56, middle), series.who.short, ink, room=room)
        self.text((WIDTH - 16, middle), series.figure, anchor="rm")

    def _unwritten(self, points: Sequence[Point], colour: str) -> None:
        for dot in _dashed(points, (2, 4)):
            self.line(dot, colour + "90", 1.5)

    def _legend(self) -> None:
        x, y = float(_LEFT), self._bottom + 54
        for kind, meaning in self._chart.legend.items():
            if x + 28 + self.width_of(meaning, 16) > WIDTH:
                x, y = _LEFT, y + 26
            if kind in _FILLS:
                self.box((x, y - 8), (x + 20, y + 8), _FILLS[kind])
            elif kind == "unwritten":
                self._unwritten([(x, y), (x + 20, y)], INK)
            else:
                self._mark(kind, (x + 10, y), INK)
            x += 52 + self.text((x + 28, y), meaning, FAINT)

    def _span(self, span: Span, top: float, bottom: float) -> None:
        left, right = self._at(span.left, 0)[0], self._at(span.left + span.width, 0)[0]
        outline = "white" if span.label else None
        self.box((left, top), (right, bottom), _FILLS[span.kind], outline)
        if right - left > 8 * len(span.label):
            ink = INK if span.kind in _PALE else "white"
            self.text(((left + right) / 2, (top + bottom) / 2), span.label, ink, 13, "mm")

    def _mark(self, kind: str, at: Point, colour: str) -> None:
        (x, y), reach = at, 4.5
        if kind == "stop":
            self.ring(at, reach, colour)
        else:
            for lean in (reach, -reach):
                self.line([(x - lean, y - reach), (x + lean, y + reach)], colour, 2.5)

    def _at(self, x: float, y: float) -> Point:
        return _LEFT + (_RIGHT - _LEFT) * x / 100, _TOP + (self._bottom - _TOP) * y / 100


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

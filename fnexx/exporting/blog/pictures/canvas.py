"""What every picture is drawn on."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from fnexx.common.table import printable
from fnexx.exporting.blog.pictures.fonts import Fonts
from fnexx.views.cast import Entrant

Point = tuple[float, float]
WIDTH, HEAD, MARGIN = 1200, 112, 36
INK, FAINT, RULE, SHADE, PICK = "#16181d", "#5d6779", "#e4e7ec", "#f4f5f7", "#fff1bf"
CAR_WIDTH = 68
_NIGHT, _ACCENT = "#12151c", "#d81e2c"
# Pillow draws lines with hard edges, so draw large and shrink.
_ZOOM = 2
_SMALLEST = 0.7
"""Of its size, to which a text shrinks before it is cut short."""


class Canvas:
    def __init__(self, height: int, fonts: Fonts) -> None:
        self._fonts = fonts
        self._image = Image.new("RGB", (WIDTH * _ZOOM, height * _ZOOM), "white")
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def draw(self) -> None:
        """Everything below the heading."""
        raise NotImplementedError

    def png(self, title: str, caption: str) -> bytes:
        self.box((0, 0), (WIDTH, HEAD), _NIGHT)
        self.box((0, HEAD - 5), (WIDTH, HEAD), _ACCENT)
        room = WIDTH - 2 * MARGIN
        self.text((MARGIN, 28), caption, "#b9c0cc", 21, room=room)
        self.text((MARGIN, 70), title, "white", 36, room=room)
        self.draw()
        file = io.BytesIO()
        self._image.reduce(_ZOOM).save(file, "PNG")
        return file.getvalue()

    def box(
        self, corner: Point, opposite: Point, fill: str, edge: str | None = None, radius: int = 0
    ) -> None:
        corners = _zoomed([corner, opposite])
        self._pen.rounded_rectangle(corners, radius * _ZOOM, fill, edge, _ZOOM)

    def ring(self, at: Point, reach: float, colour: str) -> None:
        corners = [(at[0] + way, at[1] + way) for way in (-reach, reach)]
        self._pen.ellipse(_zoomed(corners), "white", colour, 2 * _ZOOM)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._pen.line(_zoomed(points), colour, round(width * _ZOOM), joint="curve")

    def car(self, at: Point, who: Entrant) -> None:
        """A counter in the team's colour, with its middle at `at`."""
        (x, y), half = at, CAR_WIDTH / 2
        self.box((x - half, y - 17), (x + half, y + 17), who.livery.paint, who.livery.on_light, 8)
        self.text(at, who.badge, who.livery.ink, 22, "mm", CAR_WIDTH - 8)

    def text(
        self,
        at: Point,
        text: str,
        colour: str = INK,
        size: int = 16,
        anchor: str = "lm",
        room: float = WIDTH,
    ) -> float:
        """Write as much as fits in `room`, and return its width."""
        text = printable(text)
        if (needed := self.width_of(text, size)) > room:
            size = int(size * max(_SMALLEST, room / needed))
        font = self._fonts.able_to_write(text, size * _ZOOM)
        while len(text) > 1 and font.getlength(text) > room * _ZOOM:
            text = text[:-2] + "…"
        self._pen.text(_zoomed([at])[0], text, colour, font, anchor)
        return font.getlength(text) / _ZOOM

    def width_of(self, text: str, size: int) -> float:
        text = printable(text)
        return self._fonts.able_to_write(text, size * _ZOOM).getlength(text) / _ZOOM


def _zoomed(points: Sequence[Point]) -> list[Point]:
    return [(x * _ZOOM, y * _ZOOM) for x, y in points]

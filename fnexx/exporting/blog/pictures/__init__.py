"""A post's pictures as PNG files, all of one width."""

from fnexx.common.i18n import _, language
from fnexx.exporting.blog.pictures.board import GridPicture, MomentPicture
from fnexx.exporting.blog.pictures.canvas import Canvas
from fnexx.exporting.blog.pictures.chart import ChartPicture
from fnexx.exporting.blog.pictures.fonts import Fonts
from fnexx.exporting.blog.pictures.table import TablePicture
from fnexx.exporting.blog.post import Grid, Moment, Picture
from fnexx.exporting.report.charts import Chart

_CHARACTERS_SHOWN = 10


class Painter:
    def __init__(self) -> None:
        self._fonts = Fonts(prefer_japanese=language() == "ja")

    def png(self, picture: Picture) -> bytes:
        canvas: Canvas
        match picture.subject:
            case Chart() as chart:
                canvas = ChartPicture(chart, self._fonts)
            case Grid() as grid:
                canvas = GridPicture(grid, self._fonts)
            case Moment() as moment:
                canvas = MomentPicture(moment, self._fonts)
            case listing:
                canvas = TablePicture(listing, self._fonts)
        return canvas.png(picture.title, picture.caption)

    def warnings(self) -> list[str]:
        """About all that it has painted."""
        missing = sorted(self._fonts.missing)[:_CHARACTERS_SHOWN]
        warning = _(
            "No font was found for {characters}, so the pictures show boxes there. "
            "Install IPAex Gothic or Noto Sans CJK for Japanese, and export again."
        )
        return [warning.format(characters=" ".join(missing))] if missing else []

"""Native line charts with a line a competitor, in team colours."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from openpyxl.chart import LineChart, Reference
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties
from openpyxl.drawing.xdr import XDRPositiveSize2D

from fnexx.exporting.workbooks.pages import Page
from fnexx.views.cast import Livery

_DASHES = ("solid", "sysDash", "sysDot", "lgDashDot")
_POINT, _INSET = 12_700, 3


def line_chart(
    page: Page, top: int, left: int, steps: int, liveries: Sequence[Livery], titles: Sequence[str]
) -> LineChart:
    """Chart the table at this cell: a header row, then a name and so many values a row.

    `titles` are the chart's and its x axis's. Lines of one colour differ in their dashes.
    """
    chart, sheet = LineChart(), page.sheet
    rows = Reference(sheet, left, top + 1, left + steps, top + len(liveries))
    chart.add_data(rows, from_rows=True, titles_from_data=True)
    chart.set_categories(Reference(sheet, left + 1, top, left + steps, top))
    used = Counter[str]()
    for series, livery in zip(chart.series, liveries, strict=True):
        colour = livery.on_light.removeprefix("#").upper()
        line = series.graphicalProperties.line
        line.solidFill, line.width = colour, int(1.75 * _POINT)
        line.prstDash = _DASHES[used[colour] % len(_DASHES)]
        series.smooth = False
        used[colour] += 1
    _dress(chart, *titles)
    return chart


def place(page: Page, chart: Any, row: int, width: float, height: float) -> None:
    """A little below the row's top, or its frame would also show on the page before."""
    corner = AnchorMarker(row=row - 1, rowOff=_INSET * _POINT)
    size = XDRPositiveSize2D(int(width * _POINT), int((height - _INSET) * _POINT))
    chart.anchor = OneCellAnchor(corner, size)
    page.sheet.add_chart(chart)


def _dress(chart: Any, title: str, x_title: str) -> None:
    chart.title, chart.x_axis.title = title, x_title
    chart.roundedCorners, chart.varyColors = False, False
    for heading, size in ((chart.title, 11), (chart.x_axis.title, 9)):
        # Without this, Excel draws a title over the plot.
        heading.overlay = False
        heading.tx.rich.p[0].pPr = _lettering(size)
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete = False
        axis.txPr = RichText(p=[Paragraph(pPr=_lettering(9), r=[])])
    chart.x_axis.axPos, chart.x_axis.tickLblPos = "b", "low"
    chart.y_axis.crossBetween = "midCat"
    faint = LineProperties(solidFill="E4E7EB", w=_POINT // 2)
    chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=faint)
    chart.legend.overlay = False
    chart.legend.txPr = RichText(p=[Paragraph(pPr=_lettering(9), r=[])])


def _lettering(size: int) -> ParagraphProperties:
    return ParagraphProperties(defRPr=CharacterProperties(sz=100 * size, b=size > 9))

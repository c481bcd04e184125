"""A workbook's sheets become its file, one at a time if need be."""

import io
import re
import weakref
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any
from xml.sax.saxutils import escape, unescape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.functions import tostring

from fnexx.common.text import harmless
from fnexx.exporting.workbooks.workbook import Formula

_FORMULA_CELL = re.compile(r'<c r="([A-Z]+\d+)"([^>]*)>(<f>[^<]*</f>)<v(?: ?/>|></v>)')
_CHART_SOURCE = re.compile(r"<(num|str)Ref><f>([^<]*)</f>")

CellReader = Callable[[str], Sequence[str | float | None]]
"""From cells such as `$B$2:$F$2` to their values."""


class Binding(ExcelWriter):
    """Does three things that openpyxl's own writer does not.

    It stores the values of formulas and charts, without which Protected View shows blanks. It
    drafts nothing on disk, where a full one would end in a traceback. And it lets go of a finished
    sheet's cells, which take a hundred times the room of their compressed XML.
    """

    def __init__(self, workbook: Workbook) -> None:
        self._content = io.BytesIO()
        self._zip = ZipFile(self._content, "w", ZIP_DEFLATED)
        # Left unfinished, it must be closed before the garbage collector closes what it writes to.
        weakref.finalize(self, self._zip.close)
        super().__init__(workbook, self._zip)
        self._taken: dict[object, bytes] = {}
        """The XML of each sheet and chart."""

    def take(self, sheet: Any, formulas: Mapping[str, Formula], read: CellReader) -> None:
        """Nothing more can be written on it. Its charts may draw only on its own cells."""
        for chart in sheet._charts:
            self._keep(chart, _with_series(tostring(chart._write()).decode(), read))
            chart.series.clear()
        self._keep(sheet, _with_results(_drafted(sheet), formulas))
        sizes = sheet.row_dimensions, sheet.column_dimensions
        for part in (sheet._cells, sheet.merged_cells.ranges, *sizes):
            part.clear()

    def to_bytes(self) -> bytes:
        """Sheets that were not taken are saved as they are."""
        self.save()
        return self._content.getvalue()

    def write_worksheet(self, ws: Any) -> None:
        if ws not in self._taken:
            self._keep(ws, _drafted(ws))
        self._write(ws)

    def _write_charts(self) -> None:
        for chart in vars(self)["_charts"]:
            self._write(chart)

    def _keep(self, part: object, xml: str) -> None:
        self._taken[part] = zlib.compress(xml.encode(), level=1)

    def _write(self, part: Any) -> None:
        self._zip.writestr(part.path[1:], zlib.decompress(self._taken.pop(part)))
        self.manifest.append(part)


def _drafted(sheet: Any) -> str:
    sheet._drawing = SpreadsheetDrawing()
    sheet._drawing.charts, sheet._drawing.images = sheet._charts, sheet._images
    writer: Any = WorksheetWriter(sheet, io.BytesIO())
    writer.write()
    sheet._rels = writer._rels
    return str(writer.read(), "utf-8")


def _with_results(xml: str, formulas: Mapping[str, Formula]) -> str:
    def completed(cell: re.Match[str]) -> str:
        address, attributes, formula = cell.groups()
        value = formulas[address].value
        if isinstance(value, str):
            attributes, value = f'{attributes} t="str"', escape(harmless(value))
        return f'<c r="{address}"{attributes}>{formula}<v>{value}</v>'

    xml, count = _FORMULA_CELL.subn(completed, xml)
    assert count == len(formulas), "openpyxl has changed how it writes a formula"
    return xml


def _with_series(xml: str, read: CellReader) -> str:
    @cache
    def stored(kind: str, reference: str) -> str:
        values = read(unescape(reference).rpartition("!")[2])
        points = "".join(
            f'<pt idx="{index}"><v>{escape(str(value))}</v></pt>'
            for index, value in enumerate(values)
            if value is not None
        )
        return f'<{kind}Cache><ptCount val="{len(values)}"/>{points}</{kind}Cache>'

    return _CHART_SOURCE.sub(lambda source: source[0] + stored(*source.groups()), xml)

"""Formulas and charts that carry their results.

openpyxl saves neither with its values, so previews and Protected View would show blanks.
"""

import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple
from xml.sax.saxutils import escape, unescape

from fnexx.exporting.workbooks.workbook import clean

_FORMULA_CELL = re.compile(r'<c r="([A-Z]+\d+)"([^>]*)>(<f>[^<]*</f>)<v(?: ?/>|></v>)')
_CHART_SOURCE = re.compile(r"<(num|str)Ref><f>([^<]*)</f>")

CellReader = Callable[[str], Sequence[str | float | None]]
"""From a reference such as `'Points'!$B$2:$F$2` to its values."""


class Formula(NamedTuple):
    text: str
    """Without the leading `=`."""
    value: str | float
    """What it works out to."""


def with_stored_values(
    content: bytes, sheets: Sequence[Mapping[str, Formula]], read: CellReader
) -> bytes:
    """A saved workbook, completed from each sheet's formulas by cell address."""
    parts = {f"xl/worksheets/sheet{n}.xml": cells for n, cells in enumerate(sheets, start=1)}
    completed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(completed, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            part = source.read(name)
            if formulas := parts.get(name):
                part = _store_results(part.decode("utf-8"), formulas).encode("utf-8")
            elif name.startswith("xl/charts/chart"):
                part = _store_series(part.decode("utf-8"), read).encode("utf-8")
            target.writestr(name, part)
    return completed.getvalue()


def _store_results(xml: str, formulas: Mapping[str, Formula]) -> str:
    def completed(cell: re.Match[str]) -> str:
        address, attributes, formula = cell.groups()
        value = formulas[address].value
        if isinstance(value, str):
            attributes, value = f'{attributes} t="str"', escape(clean(value))
        return f'<c r="{address}"{attributes}>{formula}<v>{value}</v>'

    xml, count = _FORMULA_CELL.subn(completed, xml)
    assert count == len(formulas), "openpyxl has changed how it writes a formula"
    return xml


def _store_series(xml: str, read: CellReader) -> str:
    @cache
    def stored(kind: str, reference: str) -> str:
        values = read(unescape(reference))
        points = "".join(
            f'<pt idx="{index}"><v>{escape(str(value))}</v></pt>'
            for index, value in enumerate(values)
            if value is not None
        )
        return f'<{kind}Cache><ptCount val="{len(values)}"/>{points}</{kind}Cache>'

    return _CHART_SOURCE.sub(lambda source: source[0] + stored(*source.groups()), xml)

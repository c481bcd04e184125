"""Formulas that carry their results.

openpyxl saves a formula with no value, so previews and Protected View would show blanks.
"""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from fnexx.sheets.workbook import clean

_FORMULA_CELL = re.compile(r'<c r="([A-Z]+\d+)"([^>]*)>(<f>[^<]*</f>)<v(?: ?/>|></v>)')


class Formula(NamedTuple):
    text: str
    """Without the leading `=`."""
    value: str | float
    """What it works out to."""


def with_stored_values(content: bytes, sheets: Sequence[Mapping[str, Formula]]) -> bytes:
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
                part = _store(part.decode("utf-8"), formulas).encode("utf-8")
            target.writestr(name, part)
    return completed.getvalue()


def _store(xml: str, formulas: Mapping[str, Formula]) -> str:
    def completed(cell: re.Match[str]) -> str:
        address, attributes, formula = cell.groups()
        value = formulas[address].value
        if isinstance(value, str):
            attributes, value = f'{attributes} t="str"', escape(clean(value))
        return f'<c r="{address}"{attributes}>{formula}<v>{value}</v>'

    xml, count = _FORMULA_CELL.subn(completed, xml)
    assert count == len(formulas), "openpyxl has changed how it writes a formula"
    return xml

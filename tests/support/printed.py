"""Looking at a workbook as Excel's user would: its stored values, worked out again, or on paper."""

import atexit
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook
from openpyxl.worksheet.merge import MergedCellRange

from fnexx.exporting.saving import find_libreoffice

needs_libreoffice = pytest.mark.skipif(
    not (find_libreoffice() and shutil.which("pdftohtml")),
    reason="LibreOffice and Poppler are not both installed",
)
_ZOOM = 3


class PrintedPage(NamedTuple):
    text: str
    smallest_font: float
    size: tuple[int, int]


def opened(path, **options):
    """Without redrawing the borders of merged cells, which is most of openpyxl's time here."""
    with patch.multiple(
        MergedCellRange, format=lambda merged: None, _get_borders=lambda merged: None
    ):
        return load_workbook(path, **options)


def stored(path):
    """The workbook as a preview shows it."""
    return opened(path, data_only=True)


def values(path):
    return {
        (sheet.title, cell.coordinate): cell.value
        for sheet in stored(path)
        for row in sheet.iter_rows()
        for cell in row
        if cell.value not in (None, "")
    }


def find(sheet, value, start=1):
    """The first cell with this value, reading from this column on."""
    cells = (cell for row in sheet.iter_rows(min_col=start) for cell in row)
    return next(cell for cell in cells if cell.value == value)


def at(sheet, name, header):
    """The cell in someone's row and under a header."""
    return sheet.cell(find(sheet, name).row, find(sheet, header).column)


def recalculated(**workbooks):
    """Paths of these workbooks once LibreOffice has worked them out from nothing.

    openpyxl saves a formula without its value, so nothing stored can show through.
    """
    for name, workbook in workbooks.items():
        workbook.save(f"{name}.xlsx")
    return _convert([Path(f"{name}.xlsx") for name in workbooks], "xlsx")


def printed(paths):
    """Each workbook's pages."""
    return [pages_of(path) for path in _convert(paths, "pdf")]


def laid_out(pdf):
    """Its text, line by line as on paper."""
    command = ["pdftotext", "-layout", "-enc", "UTF-8", pdf, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def pages_of(pdf):
    command = ["pdftohtml", "-xml", "-stdout", "-i", "-zoom", str(_ZOOM), pdf]
    root = ElementTree.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    # Sizes come rounded, so take the least that each could be.
    sizes = {
        font.get("id"): (int(font.get("size")) - 0.5) / _ZOOM for font in root.iter("fontspec")
    }
    return [
        PrintedPage(
            " ".join("".join(text.itertext()) for text in page.iter("text")),
            min(sizes[text.get("font")] for text in page.iter("text")),
            (round(int(page.get("width")) / _ZOOM), round(int(page.get("height")) / _ZOOM)),
        )
        for page in root.iter("page")
    ]


@cache
def _profile():
    """One for the whole run, since LibreOffice takes seconds to fill it."""
    profile = tempfile.TemporaryDirectory()
    atexit.register(profile.cleanup)
    return profile


def _convert(paths, ending):
    command = [find_libreoffice(), f"-env:UserInstallation={Path(_profile().name).as_uri()}"]
    command += ["--headless", "--convert-to", ending, "--outdir", "converted", *paths]
    subprocess.run(command, capture_output=True, check=True)
    return [Path("converted", path).with_suffix(f".{ending}") for path in paths]

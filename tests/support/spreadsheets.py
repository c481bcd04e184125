"""Writing small spreadsheets in every format, and reading them as an import would."""

import csv
import io
import re
import textwrap
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import pytest
import xlwt

from fnexx.common.cells import Area
from fnexx.common.errors import Refusal
from fnexx.importing import mapping_file
from fnexx.importing.cells.opening import open_book
from fnexx.importing.clues import Clues, header_mapping
from fnexx.importing.reader import import_file, map_book, read_pages
from fnexx.importing.table import View
from fnexx.importing.vocabulary import term_of
from fnexx.league.imports.batch import refuse_problems
from fnexx.league.league import League
from tests.support.leagues import LEAGUE


def grid(text):
    """Rows of cells from lines such as `Ann | Kestrel | 5`. Plain numbers become numbers."""
    lines = textwrap.dedent(text).removeprefix("\n").rstrip().split("\n")
    return [[_typed(cell.strip()) for cell in line.split("|")] for line in lines]


def _typed(text):
    return float(text) if re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", text) else text or None


def write(name, sheets, merges=()):
    """`sheets` is one sheet, as text or rows, or several by name. `merges` are the first's."""
    named = sheets if isinstance(sheets, dict) else {"Sheet1": sheets}
    pages = {title: grid(rows) if isinstance(rows, str) else rows for title, rows in named.items()}
    path = Path(name)
    {".xlsx": _xlsx, ".xls": _xls, ".ods": _ods}[path.suffix](path, pages, merges)
    return path


def write_text(name, rows, encoding="utf-8", separator=",", ending="\r\n"):
    text = io.StringIO()
    rows = grid(rows) if isinstance(rows, str) else rows
    width = max(map(len, rows))
    shown = [[f"{c:g}" if isinstance(c, float) else c for c in row] for row in rows]
    padded = [row + [None] * (width - len(row)) for row in shown]
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(padded)
    Path(name).write_bytes(text.getvalue().encode(encoding))
    return Path(name)


def _cells(rows):
    return [(r, c, v) for r, row in enumerate(rows) for c, v in enumerate(row) if v is not None]


def _xlsx(path, pages, merges):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in pages.items():
        sheet = workbook.create_sheet(title)
        for row, column, value in _cells(rows):
            sheet.cell(row + 1, column + 1, value)
    for cells in merges:
        workbook.worksheets[0].merge_cells(cells)
    workbook.save(path)


def _xls(path, pages, merges):
    workbook = xlwt.Workbook(encoding="utf-8")
    for title, rows in pages.items():
        sheet = workbook.add_sheet(title, cell_overwrite_ok=True)
        for row, column, value in _cells(rows):
            sheet.write(row, column, value)
    for area in map(Area.parse, merges):
        workbook.get_sheet(0).merge(area.top, area.bottom, area.left, area.right)
    workbook.save(str(path))


def _ods(path, pages, merges):
    spans = {
        (area.top, area.left): f' table:number-rows-spanned="{area.bottom - area.top + 1}"'
        f' table:number-columns-spanned="{area.right - area.left + 1}"'
        for area in map(Area.parse, merges)
    }
    tables = []
    for title, rows in pages.items():
        lines = (
            "".join(_ods_cell(value, spans.get((r, c), "")) for c, value in enumerate(row))
            for r, row in enumerate(rows)
        )
        body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
        tables.append(f"<table:table table:name={quoteattr(title)}>{body}</table:table>")
        spans = {}
    write_ods_xml(path, "".join(tables))


def _ods_cell(value, span):
    if value is None:
        return "<table:table-cell/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={kind}{span}>{text}</table:table-cell>"


def write_ods_xml(name, tables):
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
        for prefix in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(name, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("content.xml", f"<office:document {spaces}>{body}</office:document>")
    return Path(name)


def rewrite(path, change):
    """Pass each part of a zipped workbook through `change(name, text)`."""
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in parts.items():
            package.writestr(name, change(name, text))
    return path


def read_book(book, path, clues, tables=(), is_exact=False):
    batch, pages = map_book(book, path, clues, tables, is_exact)
    read_pages(pages, path, clues, batch)
    return batch, pages


def read(path, columns=None, encoding=None, **clues):
    """Every layout that is read also shows that its mapping is whole, and so is its account."""
    path, saved = Path(path), Path("proposed.toml")
    book, clues = open_book(path, encoding), Clues(mapping=header_mapping(columns or {}), **clues)
    batch, pages = read_book(book, path, clues)
    mapping_file.write(mapping_file.of_pages(pages), saved)
    refuse_problems(batch.problems)
    again, _pages = read_book(book, path, clues, mapping_file.read(saved), is_exact=True)
    assert (records(again), again.rules, again.problems) == (records(batch), batch.rules, [])
    assert unaccounted(batch, pages) == []
    return batch


def unaccounted(batch, pages):
    """The filled cells that are no header or label, feed no record and are not reported."""
    lost = []
    for sheet, mappings in pages:
        known = set()
        for mapping in mappings:
            view, parts = View(sheet, mapping.sideways), mapping.parts
            lines = set(view.between(mapping.lines.start, mapping.lines.stop - 1))
            body = lines - mapping.skip.keys() - mapping.joined
            fed = [*mapping.fields, *((part.when, 0) for part in parts if part.when is not None)]
            fed += [(heading.column, 0) for heading in mapping.headings if heading.word == "id"]
            cells = [(row + step, at) for row in body for at, step in fed]
            cells += [(row, at) for row in lines for at in mapping.fill_down]
            seconds = [row + 1 for row in mapping.header[-1:] if row + 1 in mapping.joined]
            cells += [(row, at) for row in (*mapping.header, *seconds) for at in mapping.columns]
            known |= {view.place(*cell)[1:] for cell in cells}
            sources = (it for part in parts for chain in part.sources.values() for it in chain)
            known |= {value.place[1:] for it in sources for value in it.values.values()}
        areas = [skip.area for skip in batch.skipped if skip.cell.sheet == sheet.name]
        lost += [
            (sheet.name, row, at, cell)
            for row, cells in sheet.rows.items()
            for at, cell in cells.items()
            if (row, at) not in known and not term_of(cell)
            if not any(area.holds(row, at) for area in areas)
        ]
    return lost


def imported(path, db=LEAGUE, **options):
    return import_file(League(Path(db)), Path(path), **options)


def refused(path, as_a=Refusal, **options):
    with pytest.raises(as_a) as caught:
        imported(path, **options)
    return caught.value


def remedies(told):
    """The action and the facts of each remedy among remarks or problems."""
    return [(each.remedy.action, each.remedy.facts) for each in told if each.remedy]


def records(batch):
    """Each kind's records as lines such as `Ann high=5 team=Kestrel`, leaving out empty fields."""
    return {
        kind: [_line(item.values) for item in items] for kind, items in batch.items.items() if items
    }


def _line(values):
    said = [f"{k}={v}" for k, v in sorted(values.items()) if v is not None and k != "name"]
    return " ".join([values["name"], *said] if "name" in values else said)

"""The reference page: three panels of rules."""

from math import ceil

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.reference import PANEL, Line, Panel, panels
from fnexx.exporting.workbooks.styles import HEADING, NOTE
from fnexx.exporting.workbooks.typeset import line_count, text_height

_GAP = 10
_FIRST_ROW = 3
_WIDEST_CENTRED = 3


def write(page: Page, card: RaceCard) -> None:
    content = panels(card)
    unit = ((page.paper.width + _GAP) / len(content) - _GAP) / PANEL
    page.set_columns(widths := ([*[unit] * PANEL, _GAP] * len(content))[:-1])
    page.title(wording.page_title(card, _("Rules")), len(widths))
    credit = _(
        "F-NeXX is Pontsuka's game. These rules mix the author's with house rules; "
        "the season's ruleset says which is which. 2D is the sum of two dice."
    )
    page.write(2, 1, credit, NOTE, across=len(widths))
    bottom = max(
        _write_panel(page, 1 + index * (PANEL + 1), sections)
        for index, sections in enumerate(content)
    )
    page.stretch(range(_FIRST_ROW, bottom + 1), bottom, most=16)
    page.finish(bottom, len(widths), repeat=(1, 0))


def _write_panel(page: Page, left: int, sections: Panel) -> int:
    """Returns its last row."""
    row = _FIRST_ROW
    for title, lines in sections.items():
        for line in (Line([(title, PANEL)], HEADING), *lines):
            row += _write_line(page, row, left, line)
    return row - 1


def _write_line(page: Page, row: int, column: int, line: Line) -> int:
    """The panels share their rows, so longer text merges several. Returns how many."""
    unit = page.width(column, column)
    lines = max(line_count(text, across * unit, line.style) for text, across in line.cells)
    rows = ceil(text_height(min(lines, line.style.lines or lines)) / text_height(1))
    for text, across in line.cells:
        style = line.style.but(align="center") if across <= _WIDEST_CENTRED else line.style
        page.write(row, column, text or None, style, across, rows)
        column += across
    return rows

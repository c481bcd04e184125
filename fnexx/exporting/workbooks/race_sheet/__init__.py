"""The race sheet: five pages on which to play a round with dice and a pencil.

A sprint adds a chart and a result of its own.
"""

from collections.abc import Sequence

from fnexx.common.i18n import _, pgettext
from fnexx.exporting.workbooks.pages import Binder
from fnexx.exporting.workbooks.race_sheet import board_page, chart_page, result_page, rules_page
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.grid_page import GridPage
from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.league.stored_season import StoredSeason

_RESULT_NAME, _SPRINT_NAME = "fnexx_result", "fnexx_sprint"
"""The defined names by which an import finds the result boxes; `_N` follows in a set of rounds."""


def race_sheets(season: StoredSeason, rounds: Sequence[int], paper: str = "a4") -> bytes:
    """One workbook with the pages of each round."""
    alone = len(rounds) == 1
    binder = Binder(Stamp.of("sheet", season, rounds[0] if alone else None), paper)
    for number in rounds:
        prefix, suffix = ("", "") if alone else (f"{number} ", f"_{number}")
        _add_round(binder, RaceCard(season, number), prefix, suffix)
    return binder.to_bytes()


def _add_round(binder: Binder, card: RaceCard, prefix: str, suffix: str) -> None:
    grid = GridPage(binder.add(prefix + _("Grid")), card)
    grid.write()
    board_page.write(binder.add(prefix + pgettext("tab", "Board")), card, grid)
    if card.venue:
        chart_page.write(binder.add(prefix + pgettext("tab", "Chart")), card, card.venue, grid)
    rules_page.write(binder.add(prefix + _("Rules")), card)
    box = result_page.write(binder.add(prefix + _("Result")), card)
    binder.define(_RESULT_NAME + suffix, box)
    if card.number in card.season.sprinted or card.season.awaits_sprint(card.number):
        sprint = RaceCard(card.season, card.number, sprint=True)
        if sprint.venue:
            chart_page.write(binder.add(prefix + _("Sprint chart")), sprint, sprint.venue, grid)
        box = result_page.write(binder.add(prefix + _("Sprint result")), sprint)
        binder.define(_SPRINT_NAME + suffix, box)

"""The race sheet: six pages on which to play a round with dice and a pencil.

A sprint adds a chart and a result of its own.
"""

from collections.abc import Iterator, Sequence

from fnexx.common.i18n import _, pgettext
from fnexx.exporting.workbooks import stamp
from fnexx.exporting.workbooks.pages import Binder, Squeeze
from fnexx.exporting.workbooks.race_sheet import board_page, chart_page, result_page, rules_page
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.grid_page import GridPage
from fnexx.exporting.workbooks.race_sheet.team_sheet import TeamSheet
from fnexx.league.stored_season import StoredSeason

# A chart in smaller type is easier to race on than one in two halves.
_SQUEEZE = Squeeze(across=1.2)


def race_sheets(season: StoredSeason, rounds: Sequence[int], paper: str = "a4") -> bytes:
    """One workbook with the pages of each round."""
    alone = len(rounds) == 1
    binder = Binder(stamp.Stamp.of("sheet", season, rounds[0] if alone else None), paper, _SQUEEZE)
    for number in rounds:
        prefix, suffix = ("", "") if alone else (f"{number} ", f"_{number}")
        for name, cells in _add_round(binder, RaceCard(season, number), prefix):
            binder.define(name + suffix, cells)
        binder.put_away()
    return binder.to_bytes()


def _add_round(binder: Binder, card: RaceCard, prefix: str) -> Iterator[tuple[str, str]]:
    """Yields the name and the cells of each area that an import reads."""
    grid, team_sheet = GridPage(binder.add(prefix + _("Grid")), card), None
    if card.venue and card.entries:
        team_sheet = TeamSheet(binder.add(prefix + _("Team sheet")), card, card.venue)
        yield stamp.RATINGS, team_sheet.write()
    yield stamp.QUALIFYING, grid.write(team_sheet)
    board_page.write(binder.add(prefix + pgettext("tab", "Board")), card, grid)
    if card.venue:
        page = binder.add(prefix + pgettext("tab", "Chart"))
        yield stamp.CHART, chart_page.write(page, card, card.venue, grid, team_sheet)
    rules_page.write(binder.add(prefix + _("Rules")), card)
    areas = result_page.write(binder.add(prefix + _("Result")), card)
    yield from zip((stamp.RESULT, stamp.NOTES), areas, strict=True)
    if card.number in card.season.sprinted or card.season.awaits_sprint(card.number):
        sprint = RaceCard(card.season, card.number, sprint=True)
        if sprint.venue:
            page = binder.add(prefix + _("Sprint chart"))
            yield stamp.SPRINT_CHART, chart_page.write(page, sprint, sprint.venue, grid, team_sheet)
        areas = result_page.write(binder.add(prefix + _("Sprint result")), sprint)
        yield from zip((stamp.SPRINT_RESULT, stamp.SPRINT_NOTES), areas, strict=True)

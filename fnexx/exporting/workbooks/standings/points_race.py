"""The points race: running totals after each round, and their charts."""

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.standings import charts
from fnexx.exporting.workbooks.standings.layout import CHAMPIONSHIPS, SeasonLayout, noun
from fnexx.exporting.workbooks.standings.points import Ledger
from fnexx.exporting.workbooks.styles import BODY, CENTRE, NOTE
from fnexx.season.standings import Championship, Standing

_LINES = 10
_CHART_ROW, _CHART_HEIGHT = 2, 400


def write(page: Page, layout: SeasonLayout, ledger: Ledger) -> None:
    played = layout.season.played
    name = max(map(layout.name_width, CHAMPIONSHIPS))
    steps = len(played) + 1
    each = max(34, (page.paper.width - name) / steps)
    page.set_columns([name, *[each] * steps])
    page.title(layout.title(_("Points race")), steps + 1)
    row = _CHART_ROW
    if played:
        for which in CHAMPIONSHIPS:
            if layout.tables[which]:
                row = _write_race(page, layout, ledger, which, row)
    else:
        page.write(row, 1, _("The charts begin with the first result."), NOTE, across=steps + 1)
        row += 1
    page.finish(row - 1, steps + 1, repeat=(1, 1))


def _write_race(
    page: Page, layout: SeasonLayout, ledger: Ledger, which: Championship, top: int
) -> int:
    """A page with the leaders' chart above their totals. Returns the next free row."""
    season, leaders = layout.season, layout.tables[which][:_LINES]
    if top > _CHART_ROW:
        page.break_before(top)
    page.header(top + 1, 1, [noun(which), 0, *season.played])
    for row, standing in enumerate(leaders, top + 2):
        page.write_row(row, 1, [layout.name(which, standing.id), 0], [BODY, CENTRE])
    for column, number in enumerate(season.played, start=3):
        then = {standing.id: standing for standing in season.standings(which, after=number)}
        for row, standing in enumerate(leaders, top + 2):
            total = ledger.total(which, then.get(standing.id, Standing(standing.id)), number)
            page.write(row, column, total, CENTRE)
    bottom = top + 1 + len(leaders)
    room = page.paper.height - page.height(1, 1) - page.height(top + 1, bottom) - 20
    page.grow(top, height := min(max(room, 200), _CHART_HEIGHT))
    liveries = [layout.liveries[row.team_id if which == "drivers" else row.id] for row in leaders]
    titles = (_("Drivers") if which == "drivers" else _("Teams"), _("Round"))
    chart = charts.line_chart(page, top + 1, 1, len(season.played) + 1, liveries, titles)
    charts.place(page, chart, top, page.paper.width - 50, height - 8)
    return bottom + 1

"""The news of the winter that led to a season."""

from collections.abc import Iterator

from fnexx.common.i18n import _, ngettext, sentences
from fnexx.common.names import local_name
from fnexx.common.table import Table
from fnexx.exporting.blog.post import Block, Bullets, Heading, Post, pictured
from fnexx.exporting.report.championship import Listing
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.report import WinterReport, winter_before
from fnexx.season.winter.paddock import Driver
from fnexx.views.cast import Entrant, team_liveries
from fnexx.views.winter.entry_list import drivers_table, entries
from fnexx.views.winter.news import news
from fnexx.views.words import listed


def winter_post(season: StoredSeason) -> Post:
    report = winter_before(season)
    blocks: list[Block] = [sentences(*_opening(report))]
    for heading, items in news(report).items():
        blocks += [Heading(heading), Bullets([item.text for item in items])]
    field = _entry_list(season, report)
    heading = _("Entry list for {season}").format(season=season.name)
    blocks += [Heading(heading), pictured(field, "entries", heading, _("The off-season"))]
    return Post(_title(season, report), blocks)


def _title(season: StoredSeason, report: WinterReport) -> str:
    if not (movers := _movers(report)):
        return _("The winter's news: the field for {season}").format(season=season.name)
    return _("The winter's news: {driver} joins {team} for {season}").format(
        season=season.name, driver=local_name(movers[0]), team=_team(report, movers[0])
    )


def _opening(report: WinterReport) -> Iterator[str]:
    yield _("The winter is over, and the field for {season} is set.").format(
        season=report.next_season
    )
    if movers := _movers(report):
        line = _("The biggest name on the move is {driver}, who leaves {old} for {team}.")
        old = _team(report, report.before.drivers[movers[0].id])
        yield line.format(driver=local_name(movers[0]), old=old, team=_team(report, movers[0]))
    else:
        yield _("No race driver has changed teams.")
    rookies = sum(it.is_new and it.has_seat for it in report.after.drivers.values())
    if rookies:
        line = ngettext("{count} rookie joins the grid.", "{count} rookies join the grid.", rookies)
        yield line.format(count=rookies)
    for entry in entries(report)[:1]:
        if entry.seats and entry.team.place == 1:
            line = _("{team}, last season's top team, will line up with {drivers}.")
            drivers = listed([seat.name for seat in entry.seats])
            yield line.format(team=local_name(entry.team), drivers=drivers)


def _movers(report: WinterReport) -> list[Driver]:
    """From one race seat to another, the best rated first."""
    was = {it.id: it.team for it in report.before.drivers.values() if it.has_seat}
    seated = (it for it in report.after.drivers.values() if it.has_seat)
    movers = (it for it in seated if was.get(it.id, it.team) != it.team)
    return sorted(movers, key=lambda driver: -driver.rating)


def _team(report: WinterReport, driver: Driver) -> str:
    return local_name(report.before.member(driver.team or 0))


def _entry_list(season: StoredSeason, report: WinterReport) -> Listing:
    liveries, table = team_liveries(season), drivers_table(report)
    teams = [
        Entrant("", "", "", liveries.get(entry.team.id, liveries[None]))
        for entry in entries(report)
        for _seat in range(len(entry.seats) + max(0, entry.vacancies))
    ]
    return Listing(Table([it for it in table.columns if it.key != "contract"], table.rows), teams)

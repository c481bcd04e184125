"""The news of the winter that led to a season."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from fnexx.common.i18n import _, ngettext, sentences
from fnexx.common.names import local_name
from fnexx.common.table import Column, Table
from fnexx.exporting.blog.post import Block, Bullets, Figures, Heading, Post, pictured
from fnexx.exporting.report.championship import Listing
from fnexx.league.league import all_seasons
from fnexx.league.stored_season import StoredSeason
from fnexx.league.title import title_fight
from fnexx.league.winter.report import WinterReport, winter_before
from fnexx.season.winter.paddock import Driver, Member, Part
from fnexx.views.cast import Entrant, team_liveries
from fnexx.views.winter.entry_list import drivers_table, entries
from fnexx.views.winter.lines import number, part_name
from fnexx.views.winter.news import news
from fnexx.views.words import listed

_MOST_IN_SENTENCES = 3
"""More changes of one kind make a table."""


def winter_post(season: StoredSeason) -> Post:
    report = winter_before(season)
    last = _last_season(season, report)
    movers = _movers(report, last)
    title, lead = _top_story(season, report, movers, last)
    blocks: list[Block] = [sentences(*_opening(report, lead))]
    tables = {
        _("Moves"): _moves(report, movers, last),
        _("Suppliers"): _deals(report),
        _("Development"): _developments(report),
    }
    for heading, items in news(report).items():
        table = tables.get(heading) if len(items) > _MOST_IN_SENTENCES else None
        blocks += [Heading(heading), table or Bullets([item.text for item in items])]
    field = _entry_list(season, report)
    heading = _("Entry list for {season}").format(season=season.name)
    blocks += [Heading(heading), pictured(field, "entries", heading, _("The off-season"))]
    return Post(title, blocks)


class _LastSeason(NamedTuple):
    places: dict[int, int]
    """By driver, in the championship."""
    champions: list[int]


def _last_season(season: StoredSeason, report: WinterReport) -> _LastSeason:
    """Empty if it has since been deleted or renamed."""
    for row in all_seasons(season.session):
        if row.name == report.last_season and (last := StoredSeason(season.session, row)).played:
            fight = title_fight(last, "drivers")
            places = {it.id: it.position for it in fight.table}
            return _LastSeason(places, [it.id for it in fight.champions()])
    return _LastSeason({}, [])


def _movers(report: WinterReport, last: _LastSeason) -> list[Driver]:
    """Into a race seat, from another or from the reserves, by last season's championship."""
    was = {it.id: it.team if it.has_seat else None for it in report.before.drivers.values()}
    seated = (it for it in report.after.drivers.values() if it.has_seat)
    movers = (it for it in seated if was.get(it.id, it.team) != it.team)
    return sorted(movers, key=lambda it: (last.places.get(it.id, inf), -it.rating))


def _top_story(
    season: StoredSeason, report: WinterReport, movers: list[Driver], last: _LastSeason
) -> tuple[str, str]:
    """The title, and the sentence that bears it out."""
    before, after = report.before.drivers, report.after.drivers
    gone = [after[it] for it in last.champions if it in after and after[it].fate != "stays"]
    switched = [it for it in movers if before[it.id].has_seat]
    if not (gone or switched):
        title = _("The winter's news: the field for {season}").format(season=season.name)
        return title, _("No race driver has changed teams.")
    driver = (gone or switched)[0]
    old = report.before.teams.get(before[driver.id].team or 0)
    if gone:
        title = _("The winter's news: champion {driver} will not race in {season}")
        lead = _("The biggest news is that the champion, {driver}, has left the series.")
    elif driver.id in last.champions:
        title = _("The winter's news: champion {driver} joins {team} for {season}")
        lead = _("The biggest news is that the champion, {driver}, leaves {old} for {team}.")
        if old and old.place == 1:
            lead = _(
                "The biggest news is that the champion, {driver}, "
                "leaves the champion team, {old}, for {team}."
            )
    else:
        title = _("The winter's news: {driver} joins {team} for {season}")
        lead = _("The biggest name on the move is {driver}, who leaves {old} for {team}.")
    facts = {"season": season.name, "driver": local_name(driver), "old": old and local_name(old)}
    team = "" if gone else _team(report, driver)
    return title.format(**facts, team=team), lead.format(**facts, team=team)


def _opening(report: WinterReport, lead: str) -> Iterator[str]:
    yield _("The winter is over, and the field for {season} is set.").format(
        season=report.next_season
    )
    yield lead
    rookies = sum(it.is_new and it.has_seat for it in report.after.drivers.values())
    if rookies:
        line = ngettext("{count} rookie joins the grid.", "{count} rookies join the grid.", rookies)
        yield line.format(count=rookies)
    for entry in entries(report)[:1]:
        if entry.seats and entry.team.place == 1:
            line = _("{team}, last season's top team, will line up with {drivers}.")
            drivers = listed([seat.name for seat in entry.seats])
            yield line.format(team=local_name(entry.team), drivers=drivers)


def _moves(report: WinterReport, movers: list[Driver], last: _LastSeason) -> Figures:
    changes = []
    for driver in movers:
        name, old = local_name(driver), report.before.drivers[driver.id]
        if place := last.places.get(driver.id):
            form = _("{name} (P{place} last season)")
            if driver.id in last.champions:
                form = _("{name} (champion)")
            name = form.format(name=name, place=place)
        was = _team(report, old) if old.has_seat else _("the reserves")
        changes.append((name, was, _team(report, driver)))
    return _tabled(_("Driver"), changes)


def _deals(report: WinterReport) -> Figures:
    form = _("{name} ({part})")
    changes = [
        (_part_of(form, entry.team, it.part), it.was, local_name(it.maker))
        for entry in entries(report)
        for it in entry.supplies
        if it.was and it.maker
    ]
    return _tabled(_("Team"), changes)


def _developments(report: WinterReport) -> Figures:
    form = _("The rating of the {name} {part}")
    changes = [
        (_part_of(form, it, it.part), number(was), number(it.rating))
        for it in report.after.makers.values()
        if (was := report.before.makers[it.id].rating) != it.rating
    ]
    return _tabled(_("Development"), changes)


def _part_of(form: str, owner: Member, part: Part) -> str:
    return form.format(name=local_name(owner), part=part_name(part).lower())


def _tabled(subject: str, changes: list[tuple[str, str, str]]) -> Figures:
    """Each change is what it is about, last season's state and the new one."""
    headers = {"subject": subject, "was": _("Last season"), "now": _("This season")}
    rows = [dict(zip(headers, change, strict=True)) for change in changes]
    table = Table([Column(key, header) for key, header in headers.items()], rows)
    line = _("{label}: {value}")
    lines = [line.format(label=name, value=f"{was} → {now}") for name, was, now in changes]
    return Figures(Listing(table, ()), Bullets(lines))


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

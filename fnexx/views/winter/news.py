"""A winter's news."""

from collections.abc import Iterator
from typing import NamedTuple

from fnexx.common.i18n import _, comma_list
from fnexx.common.names import local_name
from fnexx.league.winter.report import WinterReport
from fnexx.season.winter.paddock import Driver
from fnexx.views.winter.entry_list import entries
from fnexx.views.winter.lines import number, part_name, signed
from fnexx.views.words import country_name


class Item(NamedTuple):
    text: str
    team: int | None = None
    """That it concerns most."""


def news(report: WinterReport) -> dict[str, list[Item]]:
    """By heading, without those under which nothing happened."""
    drivers = sorted(report.after.drivers.values(), key=lambda driver: -driver.rating)
    gone = [(it, report.before.drivers[it.id].team) for it in drivers if _has_gone(it)]
    fame = _("{name} enters the hall of fame.")
    sections = {
        _("Hall of fame"): [
            Item(fame.format(name=local_name(it)), team)
            for it, team in gone
            if it.id in report.famous
        ],
        _("Moves"): [Item(text, it.team) for it in drivers if (text := _move(report, it))],
        _("Debuts"): [
            Item(_debut(report, it), it.team) for it in drivers if it.is_new and it.has_seat
        ],
        _("Farewells"): [Item(_farewell(it), team) for it, team in gone],
        _("Suppliers"): list(_deals(report)),
        _("Development"): list(map(Item, _developments(report))),
    }
    return {heading: items for heading, items in sections.items() if items}


def _has_gone(driver: Driver) -> bool:
    return driver.fate != "stays" and not driver.is_new


def _team(report: WinterReport, driver: Driver) -> str:
    return local_name(report.after.teams[driver.team or 0])


def _move(report: WinterReport, driver: Driver) -> str | None:
    old = report.before.drivers.get(driver.id)
    if not old or not driver.has_seat or (old.has_seat and old.team == driver.team):
        return None
    facts = {"name": local_name(driver), "team": _team(report, driver)}
    if old.is_reserve:
        return _("{name} steps up from the reserves to race for {team}.").format(**facts)
    return _("{name} moves from {old} to {team}.").format(**facts, old=_team(report, old))


def _debut(report: WinterReport, driver: Driver) -> str:
    about = [
        _("aged {age}").format(age=driver.age),
        *filter(None, [country_name(driver.nationality)]),
    ]
    words = _("{name} ({about}) joins {team}.")
    return words.format(
        name=local_name(driver), about=comma_list(about), team=_team(report, driver)
    )


def _farewell(driver: Driver) -> str:
    words = _("{name} finds no seat, and leaves the series.")
    if driver.fate == "retires":
        words = _("{name} retires at {age}.")
    return words.format(name=local_name(driver), age=driver.age)


def _deals(report: WinterReport) -> Iterator[Item]:
    for entry in entries(report):
        for supply in entry.supplies:
            if supply.was and supply.maker:
                text = _("{team} changes its {part} from {old} to {new}.").format(
                    team=local_name(entry.team),
                    part=part_name(supply.part).lower(),
                    old=supply.was,
                    new=local_name(supply.maker),
                )
                yield Item(text, entry.team.id)


def _developments(report: WinterReport) -> Iterator[str]:
    for maker in report.after.makers.values():
        if change := maker.rating - report.before.makers[maker.id].rating:
            yield _("The {name} {part} is now rated {rating} ({change}).").format(
                name=local_name(maker),
                part=part_name(maker.part).lower(),
                rating=number(maker.rating),
                change=signed(change),
            )

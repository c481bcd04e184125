"""The field as a winter leaves it, or has left it so far, with each change against last year."""

from typing import NamedTuple

from fnexx.common.i18n import _, comma_list
from fnexx.common.names import local_name
from fnexx.common.table import Column, Row, Table
from fnexx.league.winter.report import WinterReport
from fnexx.season.winter.paddock import PARTS, Driver, Maker, Part, Team
from fnexx.views.winter.lines import number, part_name, signed


class Seat(NamedTuple):
    driver: Driver
    change: int
    """Of the rating."""
    origin: str
    """Where the driver was last year. Empty for one who stays."""

    @property
    def name(self) -> str:
        return local_name(self.driver)


class Supply(NamedTuple):
    part: Part
    maker: Maker | None
    """None while the team looks for one."""
    change: int
    """Against the part that the team had last year."""
    was: str
    """Last year's maker, if it is another."""


class TeamEntry(NamedTuple):
    team: Team
    supplies: list[Supply]
    seats: list[Seat]

    @property
    def vacancies(self) -> int:
        return self.team.seats - len(self.seats)


def entries(report: WinterReport) -> list[TeamEntry]:
    """In the order of last year's championship."""
    return [
        TeamEntry(
            team,
            [_supply(report, team, part) for part in PARTS],
            [seat(report, driver) for driver in report.after.seated(team)],
        )
        for team in sorted(report.after.teams.values(), key=lambda team: team.place)
    ]


def seat(report: WinterReport, driver: Driver) -> Seat:
    if (old := report.before.drivers.get(driver.id)) is None:
        return Seat(driver, 0, _("rookie"))
    if old.is_reserve:
        origin = _("last year a reserve")
    elif old.team != driver.team:
        origin = _("from {team}").format(team=local_name(report.before.member(old.team or 0)))
    else:
        origin = ""
    return Seat(driver, driver.rating - old.rating, origin)


def _supply(report: WinterReport, team: Team, part: Part) -> Supply:
    old = report.before.makers[report.before.teams[team.id].suppliers[part]]
    new = report.after.makers.get(team.suppliers.get(part, 0))
    was = "" if new and new.id == old.id else local_name(old)
    return Supply(part, new, new.rating - old.rating if new else 0, was)


def drivers_table(report: WinterReport) -> Table:
    rows: list[Row] = []
    for entry in entries(report):
        team = {"team": local_name(entry.team)}
        rows += [team | _seat_row(it) for it in entry.seats]
        rows += [team | {"driver": _("(free seat)")}] * entry.vacancies
    columns = [
        Column("team", _("Team")),
        Column("number", _("No.")),
        Column("driver", _("Driver")),
        Column("age", _("Age")),
        Column("contract", _("Contract")),
        Column("rating", _("Rating")),
        Column("changes", _("Against last year")),
    ]
    return Table(columns, rows, _("Entry list for {season}").format(season=report.next_season))


def _seat_row(it: Seat) -> dict[str, object]:
    facts = {name: getattr(it.driver, name) for name in ("number", "age", "contract", "rating")}
    changes = comma_list([*filter(None, (signed(it.change) if it.change else "", it.origin))])
    return {"driver": it.name, **facts, "changes": changes}


def teams_table(report: WinterReport) -> Table:
    rows = [
        {
            "team": local_name(entry.team),
            **{supply.part: _supply_words(supply) for supply in entry.supplies},
            "balance": entry.team.balance,
        }
        for entry in entries(report)
    ]
    parts = (Column(part, part_name(part)) for part in PARTS)
    return Table([Column("team", _("Team")), *parts, Column("balance", _("Balance"))], rows)


def _supply_words(supply: Supply) -> str:
    if supply.maker is None:
        return "?"
    rating = "" if supply.part == "tyres" else f" {number(supply.maker.rating)}"
    change = f" ({signed(supply.change)})" if supply.change else ""
    return f"{'*' * bool(supply.was)}{local_name(supply.maker)}{rating}{change}"

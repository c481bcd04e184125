"""The result of a race that was played on paper, typed in driver by driver."""

from collections.abc import Mapping
from typing import NamedTuple

from fnexx.common.cells import Place
from fnexx.common.errors import Invalid, NotAllowed, Refusal
from fnexx.common.i18n import N_, _
from fnexx.common.names import local_name
from fnexx.common.table import plain
from fnexx.league.imports.batch import Batch, Item, Outcome, refuse_problems
from fnexx.league.imports.results import ResultImport
from fnexx.league.imports.roster import RosterImport
from fnexx.league.league import League, Step
from fnexx.league.roster.fields import RESULTS, Value
from fnexx.league.roster.values import fits, parse_value
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import RaceKey

_STATUS = RESULTS.field("status")


class TypedLine(NamedTuple):
    """Each as it was typed. A driver with neither a position nor a status was not there."""

    position: str = ""
    """Or a word for having none, such as DNF."""
    status: str = ""
    grid: str = ""
    cause: str = ""
    fastest_lap: bool = False


def has_rolls(season: StoredSeason, race: RaceKey) -> bool:
    """Whether a typed result would take the place of more than a grid."""
    return season.phases_of(race.sprint).get(race.round, "grid") != "grid"


def lines_so_far(season: StoredSeason, race: RaceKey) -> dict[int, TypedLine]:
    """By driver: the result as the flag fell, or the grid if it is set, and then the others."""
    season.round(race.round)
    lines = {
        line.driver_id: TypedLine(
            plain(line.position),
            "" if line.status == "finished" else line.status,
            plain(line.grid),
            line.cause or "",
            line.fastest_lap,
        )
        for line in season.flagged.get(race, ())
    }
    if not lines and (logged := season.race(race.round)):
        lines = {
            logged.setup.entries[slot.car].driver_id: TypedLine(
                status="" if slot.position else "dnq", grid=plain(slot.position)
            )
            for slot in logged.grid
        }
    return lines | {it.id: TypedLine() for it in season.race_drivers if it.id not in lines}


def enter_result(
    league: League, race: RaceKey, lines: Mapping[int, TypedLine], confirmed: bool = False
) -> list[str]:
    """By driver. Returns warnings. A refusal's problems name fields such as `position-7`."""
    with league.changing(Step(N_("the typed result of round {round}"), race._asdict())) as season:
        season.round(race.round)
        if has_rolls(season, race) and not confirmed:
            cause = _("Round {rounds} was run here, and its log would be lost.")
            raise NotAllowed(cause.format(rounds=race.round))
        outcome = Outcome(season.name, dry_run=False, batch=Batch(from_race_sheet=True))
        roster = RosterImport(season, outcome)
        ResultImport(roster).apply(_items(season, race, lines))
        refuse_problems(roster.problems)
    return [warning.message for warning in outcome.warnings]


def _items(season: StoredSeason, race: RaceKey, lines: Mapping[int, TypedLine]) -> list[Item]:
    items, problems, holders = [], [], dict[tuple[str, Value], str]()
    for driver_id, line in lines.items():
        driver = season.get("drivers", driver_id)
        name, values = local_name(driver), dict[str, Value]()
        if not fits(RESULTS.field("position"), line.position) and fits(_STATUS, line.position):
            line = line._replace(position="", status=line.position)
        for field, typed in line._asdict().items():
            try:
                values[field] = value = parse_value(RESULTS.field(field), typed)
                is_a_place = value and field in ("position", "grid")
                if is_a_place and (holder := holders.setdefault((field, value), name)) != name:
                    raise Invalid(_("{name} has that place already.").format(name=holder))
            except Refusal as refusal:
                problems.append(Invalid(f"{name}: {refusal.cause}", field=f"{field}-{driver_id}"))
        if values.get("position") or values.get("status"):
            session = "sprint" if race.sprint else "race"
            values |= {"round": race.round, "session": session, "driver": driver.name}
            items.append(Item(values, {"driver": Place(name)}))
    if problems:
        raise Invalid(_("The result was not saved:"), problems=problems)
    if not items:
        raise Invalid(_("Give at least one driver a position or a status."))
    return items

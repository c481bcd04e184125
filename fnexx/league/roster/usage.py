"""Who still needs a record that is about to be removed or changed."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, TypeVar

from fnexx.common.errors import NotAllowed, Remedy
from fnexx.common.i18n import _, comma_list, sentences
from fnexx.common.names import local_name
from fnexx.league.races.log import ID_FIELDS
from fnexx.league.roster import fields
from fnexx.league.roster.fields import Kind, Value
from fnexx.league.stored_season import StoredSeason

T = TypeVar("T")


def reason_to_keep(season: StoredSeason, kind: Kind, row: Any) -> NotAllowed | None:
    """Why the row cannot be removed and what to do instead, or None if it can."""
    if kind is fields.CALENDAR:
        return _begun(row.round) if row.round in season.begun else None
    if kind is fields.TYRES:
        return _last_dry_tyre(season, row)
    return _used_now(season, kind, row) or _raced(season, kind, row)


def reason_to_stay(season: StoredSeason, number: int, field: str, old: Value) -> NotAllowed | None:
    """Why this field of a round cannot change from what it was, or None if it can."""
    if field == "circuit" and old is not None and number in season.begun:
        message = _("Round {round} has begun or been run at {circuit}.")
        cause = message.format(round=number, circuit=old)
        return NotAllowed(cause, Remedy("respell-circuit"), field=field)
    if field == "turns" and number in season.phases:
        message = _("Round {round} has begun or been run, so its length stays.")
    elif field == "sprint" and old and number in (*season.sprinted, season.round_under_way):
        message = _("Round {round} has begun or been run, so its sprint stays.")
    elif field == "sprint" and number == season.round_under_way:
        message = _("Round {round} has begun without a sprint.")
    else:
        return None
    return NotAllowed(message.format(round=number), Remedy("undo-races"), field=field)


def _begun(number: int) -> NotAllowed:
    message = _("Round {round} has begun or been run, so it stays.").format(round=number)
    return NotAllowed(message, Remedy("drop-round", round=number))


def _last_dry_tyre(season: StoredSeason, tyre: Any) -> NotAllowed | None:
    """Any other may go: a race that has begun keeps its own copy of the tyres."""
    maker = season.tyre_makers[tyre.maker_id]
    dry = [it for it in season.tyres_of(maker.id) if it.weather == "fine"]
    if [it.compound for it in dry] != [tyre.compound] or not _used_now(
        season, fields.TYRE_MAKERS, maker
    ):
        return None
    message = _("That is the only tyre that {maker} has for fine weather. Add another first.")
    return NotAllowed(
        message.format(maker=local_name(maker)), Remedy("add", kind="tyres"), field="compound"
    )


def _used_now(season: StoredSeason, kind: Kind, row: Any) -> NotAllowed | None:
    remedy = None
    if kind is fields.CIRCUITS:
        rounds = [number for number, held in season.calendar.items() if held.circuit_id == row.id]
        message = _("{name} is on the calendar (round {users}). Change or remove that first.")
        users = [str(number) for number in rounds]
    elif kind is fields.TEAMS:
        message = _("{name} is the team of {users}. Move or remove them first.")
        users = [
            local_name(driver) for driver in season.drivers.values() if driver.team_id == row.id
        ]
    elif kind is fields.DRIVERS:
        return None
    else:
        message = _("{name} is used by {users}. Give them another first.")
        part, remedy = ID_FIELDS[kind.name], Remedy("set", kind="teams")
        users = [
            local_name(team) for team in season.teams.values() if getattr(team, part) == row.id
        ]
    cause = message.format(name=local_name(row), users=comma_list(users))
    return NotAllowed(cause, remedy) if users else None


def _raced(season: StoredSeason, kind: Kind, row: Any) -> NotAllowed | None:
    if not (rounds := rounds_entered(season, kind, row.id)):
        return None
    reason = _("{name} has raced (rounds: {rounds}), and results keep their names.").format(
        name=local_name(row), rounds=spans(rounds)
    )
    if kind is fields.DRIVERS:
        return NotAllowed(reason, Remedy("make-reserve", name=local_name(row)))
    return NotAllowed(
        sentences(reason, _("While no race driver uses it, it takes no part in later races."))
    )


def rounds_entered(season: StoredSeason, kind: Kind, row_id: int) -> list[int]:
    """The rounds, played or under way, in which a driver, team or part appears."""
    if kind.name not in ID_FIELDS:
        return []
    in_results = kind in (fields.DRIVERS, fields.TEAMS)
    rounds = {
        result.round
        for result in season.scored.values()
        for line in (*result.placings, *result.sanctions)
        if in_results and getattr(line, ID_FIELDS[kind.name]) == row_id
    }
    for sprint in (False, True):
        for number, phase in season.phases_of(sprint).items():
            race = None if in_results and phase == "finished" else season.race(number, sprint)
            if race and row_id in race.ids(kind.name):
                rounds.add(number)
    return sorted(rounds)


def spans(numbers: Iterable[int]) -> str:
    """1, 2, 3 and 5 as "1-3, 5"."""
    runs = consecutive(numbers, int)
    return comma_list([f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs])


def consecutive(things: Iterable[T], number: Callable[[T], int]) -> list[list[T]]:
    """Cut wherever a thing's number is not one more than the last one's."""
    runs = groupby(enumerate(things), lambda pair: number(pair[1]) - pair[0])
    return [[thing for _index, thing in run] for _offset, run in runs]

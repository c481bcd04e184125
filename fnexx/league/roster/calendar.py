"""Adding, moving and dropping rounds. Later rounds shift; one that has begun never does."""

from fnexx.common import limits, names
from fnexx.common.errors import Ambiguous, NotAllowed, Refusal, Remedy
from fnexx.common.i18n import _
from fnexx.common.names import local_name
from fnexx.common.values import BadValue
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Editor
from fnexx.league.roster.fields import Record
from fnexx.league.roster.usage import spans
from fnexx.league.roster.values import require_number
from fnexx.league.stored_season import StoredSeason
from fnexx.store.tables import Round


def find(season: StoredSeason, typed: str) -> Round:
    """A round by its number, its name, or its circuit if that is visited once."""
    try:
        return season.round(int(require_number(fields.CALENDAR.field("round"), typed)))
    except BadValue:
        if typed.strip().isdecimal():
            return season.round(int(typed))
    named = [row for row in season.calendar.values() if row.name]
    found = names.matches(typed, named, lambda row: [str(row.name)])
    is_whole = any(names.loose_key(str(row.name)) == names.loose_key(typed) for row in found)
    if is_whole or (found and not names.matches(typed, season.circuits.values(), names.all_names)):
        return names.find(typed, named, lambda row: [str(row.name)], _("round"))
    circuit = season.find("circuits", typed)
    visits = [row for row in season.calendar.values() if row.circuit_id == circuit.id]
    if len(visits) != 1:
        cause = _("{circuit} holds {count} rounds. Give the round's number.")
        raise Ambiguous(cause.format(circuit=local_name(circuit), count=len(visits)))
    return visits[0]


def insert(editor: Editor, record: Record) -> Round:
    season = editor.season
    end = max(season.calendar, default=0) + 1
    number = int(str(record.get("round") or end))
    _refuse_beyond(number, end)
    if number in season.calendar:
        _renumber(season, {later: later + 1 for later in season.calendar if later >= number})
    elif number > limits.ROUNDS:
        raise _too_many_rounds()
    editor.create(fields.CALENDAR, {**record, "round": number})
    return season.round(number)


def move(season: StoredSeason, source: int, target: int) -> Round:
    _refuse_beyond(target, max(season.calendar))
    low, high = sorted((source, target))
    shift = -1 if source < target else 1
    between = {number: number + shift for number in season.calendar if low <= number <= high}
    _renumber(season, between | {source: target})
    return season.round(target)


def drop(editor: Editor, number: int) -> None:
    season = editor.season
    editor.remove(fields.CALENDAR, season.round(number))
    _renumber(season, {later: later - 1 for later in season.calendar if later > number})


def _renumber(season: StoredSeason, new_numbers: dict[int, int]) -> None:
    if begun := sorted(season.begun & new_numbers.keys()):
        message = _(
            "That would renumber round {rounds}, already run or under way. "
            "Change the calendar from round {first} on."
        ).format(rounds=spans(begun), first=max(season.begun) + 1)
        raise NotAllowed(message, Remedy("undo-races"), field="round")
    if max(new_numbers.values(), default=0) > limits.ROUNDS:
        raise _too_many_rounds()
    rows = [season.calendar[number] for number in new_numbers]
    moved = [
        Round(**row.model_dump(exclude={"round"}), round=new_numbers[row.round]) for row in rows
    ]
    for row in rows:
        season.session.delete(row)
    season.session.flush()
    season.session.add_all(moved)
    season.refresh()


def _refuse_beyond(number: int, last: int) -> None:
    if number > last:
        cause = _("Round {round} would leave a gap in the calendar. Choose 1 to {last}.")
        raise NotAllowed(cause.format(round=number, last=last))


def _too_many_rounds() -> Refusal:
    return NotAllowed(_("A season has at most {limit} rounds.").format(limit=limits.ROUNDS))

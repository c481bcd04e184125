"""Adding, moving and dropping rounds. Later rounds shift; one that has begun never does."""

from fnexx import limits
from fnexx.errors import Refusal
from fnexx.i18n import _
from fnexx.league.book import SeasonBook
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Editor
from fnexx.league.roster.fields import Record
from fnexx.league.roster.usage import spans
from fnexx.league.roster.values import BadValue, require_number
from fnexx.store.tables import Round


def find(book: SeasonBook, typed: str) -> Round:
    """A round by its number, or by its circuit if that is visited once."""
    try:
        return book.round(int(require_number(fields.CALENDAR.field("round"), typed)))
    except BadValue:
        if typed.strip().isdecimal():
            return book.round(int(typed))
    circuit = book.find("circuits", typed)
    visits = [row for row in book.calendar.values() if row.circuit_id == circuit.id]
    if len(visits) != 1:
        raise Refusal(
            _("{circuit} holds {count} rounds. Give the round's number.").format(
                circuit=circuit.shown, count=len(visits)
            )
        )
    return visits[0]


def insert(editor: Editor, record: Record) -> Round:
    book = editor.book
    end = max(book.calendar, default=0) + 1
    number = int(str(record.get("round") or end))
    _refuse_beyond(number, end)
    if number in book.calendar:
        _renumber(book, {later: later + 1 for later in book.calendar if later >= number})
    elif number > limits.ROUNDS:
        raise _too_many_rounds()
    editor.create(fields.CALENDAR, {**record, "round": number})
    return book.round(number)


def move(book: SeasonBook, source: int, target: int) -> Round:
    _refuse_beyond(target, max(book.calendar))
    low, high = sorted((source, target))
    shift = -1 if source < target else 1
    between = {number: number + shift for number in book.calendar if low <= number <= high}
    _renumber(book, between | {source: target})
    return book.round(target)


def drop(editor: Editor, number: int) -> None:
    book = editor.book
    editor.remove(fields.CALENDAR, book.round(number))
    _renumber(book, {later: later - 1 for later in book.calendar if later > number})


def _renumber(book: SeasonBook, new_numbers: dict[int, int]) -> None:
    if begun := sorted(book.begun & new_numbers.keys()):
        raise Refusal(
            _(
                "That would renumber round {rounds}, already run or under way. "
                "Change the calendar from round {first} on, or take races back with `fnexx undo`."
            ).format(rounds=spans(begun), first=max(book.begun) + 1)
        )
    if max(new_numbers.values(), default=0) > limits.ROUNDS:
        raise _too_many_rounds()
    rows = [book.calendar[number] for number in new_numbers]
    moved = [Round(**row.model_dump() | {"round": new_numbers[row.round]}) for row in rows]
    for row in rows:
        book.session.delete(row)
    book.session.flush()
    book.session.add_all(moved)
    book.refresh()


def _refuse_beyond(number: int, last: int) -> None:
    if number > last:
        raise Refusal(
            _("Round {round} would leave a gap in the calendar. Choose 1 to {last}.").format(
                round=number, last=last
            )
        )


def _too_many_rounds() -> Refusal:
    return Refusal(_("A season has at most {limit} rounds.").format(limit=limits.ROUNDS))

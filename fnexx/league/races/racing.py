"""Running a season's rounds. Each race is saved in one transaction."""

from collections.abc import Iterator
from dataclasses import dataclass

from fnexx.errors import Refusal
from fnexx.i18n import N_, _
from fnexx.league.book import SeasonBook
from fnexx.league.hand_play.game import stored_wall
from fnexx.league.league import League, Step
from fnexx.league.races.entries import gaps, race_setup, refuse_gaps
from fnexx.league.races.storing import store_race, stored_play
from fnexx.names import quoted
from fnexx.race.setup import RaceSetup
from fnexx.race.weekend import Weekend

_RACE_STEP = N_("the race of round {round}")
_QUALIFYING_STEP = N_("qualifying for round {round}")


@dataclass(frozen=True)
class Meeting:
    """A round of the calendar with its engine, new or resumed."""

    season: str
    """Its name. Another window may change the current season while the round is played."""
    round: int
    setup: RaceSetup
    weekend: Weekend


def next_meeting(book: SeasonBook) -> Meeting:
    number = require_next_round(book)
    if race := book.race(number):
        weekend = Weekend.resume(race.setup, book.season.seed, number, race.progress, race.events)
        return Meeting(book.name, number, race.setup, weekend)
    setup = race_setup(book, number)
    return Meeting(book.name, number, setup, Weekend(setup, book.season.seed, number))


def require_next_round(book: SeasonBook) -> int:
    if book.next_round is not None:
        return book.next_round
    if not book.calendar:
        refuse_gaps(gaps(book, []))
    raise Refusal(
        _(
            "Season {season} is over. `fnexx standings` shows it, and "
            "`fnexx season new NAME --from {quoted}` starts the next."
        ).format(season=book.name, quoted=quoted(book.name))
    )


def run_next_race(book: SeasonBook) -> Meeting:
    meeting = next_meeting(book)
    stored_wall(stored_play(book, meeting.round)).run_to_flag(meeting.weekend)
    store_race(book, meeting.weekend)
    return meeting


def qualify(league: League) -> tuple[Meeting, bool]:
    """The next round with its grid, and whether qualifying was run just now."""
    step = Step(_QUALIFYING_STEP)
    with league.changing(step) as book:
        meeting = next_meeting(book)
        step.details["round"] = meeting.round
        if meeting.weekend.phase != "qualifying":
            return meeting, False
        meeting.weekend.run_qualifying()
        store_race(book, meeting.weekend)
        return meeting, True


def race(league: League) -> Meeting:
    step = Step(_RACE_STEP)
    with league.changing(step) as book:
        step.details["round"] = book.next_round
        return run_next_race(book)


def rounds_to_run(book: SeasonBook, until: int | None) -> list[int]:
    """Refuses unless all of them can be run, so that a season does not stop half-way."""
    first = require_next_round(book)
    if until is not None and book.round(until).round < first:
        raise Refusal(
            _("Round {round} has already been run. The next is round {next}.").format(
                round=until, next=first
            )
        )
    rounds = [number for number in book.remaining if until is None or number <= until]
    if fresh := [number for number in rounds if number not in book.begun]:
        refuse_gaps(gaps(book, fresh))
    return rounds


def run_rounds(league: League, season: str, rounds: list[int]) -> Iterator[Meeting]:
    """Each race is a step of undo. Rounds that another command ran meanwhile are passed over."""
    while True:
        step = Step(_RACE_STEP)
        with league.changing(step, season) as book:
            if book.next_round not in rounds:
                return
            step.details["round"] = book.next_round
            meeting = run_next_race(book)
        yield meeting

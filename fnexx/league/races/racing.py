"""Running a season's rounds. Each race is saved in one transaction."""

from collections.abc import Iterator
from dataclasses import dataclass

from fnexx.common.errors import NotAllowed, Remedy
from fnexx.common.i18n import N_, _
from fnexx.league.hand_play.play import stored_wall
from fnexx.league.league import League, Step
from fnexx.league.races.entries import gaps, race_setup, refuse_gaps
from fnexx.league.races.storing import store_race, stored_play
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import RaceSetup
from fnexx.race.weekend import Weekend
from fnexx.season.results import RaceKey

_RACE_STEP = N_("the race of round {round}")
_SPRINT_STEP = N_("the sprint of round {round}")
_QUALIFYING_STEP = N_("qualifying for round {round}")


@dataclass(frozen=True)
class Meeting:
    """A race of the calendar with its engine, new or resumed."""

    season: str
    """Its name. Another window may change the current season while the round is played."""
    round: int
    setup: RaceSetup
    weekend: Weekend

    @property
    def sprint(self) -> bool:
        return self.setup.sprint


def next_meeting(season: StoredSeason) -> Meeting:
    number = require_next_round(season)
    return meeting_at(season, number, is_sprint_next(season, number))


def is_sprint_next(season: StoredSeason, number: int) -> bool:
    """Qualifying comes before it, and belongs to the Grand Prix's log."""
    return season.awaits_sprint(number) and season.phases.get(number, "qualifying") != "qualifying"


def next_race(season: StoredSeason) -> RaceKey | None:
    number = season.next_round
    return None if number is None else RaceKey(number, is_sprint_next(season, number))


def meeting_at(season: StoredSeason, number: int, sprint: bool = False) -> Meeting:
    if race := season.race(number, sprint):
        weekend = Weekend.resume(race.setup, season.row.seed, number, race.progress, race.events)
        if not sprint and season.log_row(number, sprint=True):
            weekend.settle_qualifying()
        return Meeting(season.name, number, race.setup, weekend)
    setup = race_setup(season, number, sprint)
    return Meeting(season.name, number, setup, Weekend(setup, season.row.seed, number))


def require_next_round(season: StoredSeason) -> int:
    if season.next_round is not None:
        return season.next_round
    if not season.calendar:
        refuse_gaps(gaps(season, []))
    message = _("Season {season} is over.").format(season=season.name)
    raise NotAllowed(message, Remedy("next-season", season=season.name))


def run_next_race(season: StoredSeason) -> Meeting:
    meeting = next_meeting(season)
    if season.awaits_sprint(meeting.round) and not meeting.sprint:
        _qualify(season, meeting)
        meeting = next_meeting(season)
    wall = stored_wall(stored_play(season, meeting.round, meeting.sprint))
    wall.run_to_flag(meeting.weekend)
    store_race(season, meeting.weekend)
    return meeting


def _qualify(season: StoredSeason, meeting: Meeting) -> None:
    meeting.weekend.run_qualifying()
    store_race(season, meeting.weekend)


def qualify(league: League) -> tuple[Meeting, bool]:
    """The next round with its grid, and whether qualifying was run just now."""
    step = Step(_QUALIFYING_STEP)
    with league.changing(step) as season:
        meeting = meeting_at(season, require_next_round(season))
        step.details["round"] = meeting.round
        if meeting.weekend.phase != "qualifying":
            return meeting, False
        _qualify(season, meeting)
        return meeting, True


def race(league: League) -> Meeting:
    step = Step(_RACE_STEP)
    with league.changing(step) as season:
        return _run_as(step, season)


def _run_as(step: Step, season: StoredSeason) -> Meeting:
    meeting = run_next_race(season)
    step.label = _SPRINT_STEP if meeting.sprint else _RACE_STEP
    step.details["round"] = meeting.round
    return meeting


def rounds_to_run(season: StoredSeason, until: int | None) -> list[int]:
    """Refuses unless all of them can be run, so that a season does not stop half-way."""
    first = require_next_round(season)
    if until is not None and season.round(until).round < first:
        raise NotAllowed(
            _("Round {round} has already been run. The next is round {next}.").format(
                round=until, next=first
            )
        )
    rounds = [number for number in season.remaining if until is None or number <= until]
    if fresh := [number for number in rounds if number not in season.phases]:
        refuse_gaps(gaps(season, fresh))
    return rounds


def run_rounds(league: League, name: str, rounds: list[int]) -> Iterator[Meeting]:
    """Each race is a step of undo. Rounds that another command ran meanwhile are passed over."""
    while True:
        step = Step(_RACE_STEP)
        with league.changing(step, name) as season:
            if season.next_round not in rounds:
                return
            meeting = _run_as(step, season)
        yield meeting

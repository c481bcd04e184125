"""Qualifying, in a race report's words."""

from collections.abc import Iterable, Iterator, Sequence

from fnexx.common.i18n import _
from fnexx.exporting.report.narrative import tell_referee
from fnexx.exporting.report.narrative.voice import FRONT, Voice
from fnexx.race.events import PRE_QUALIFYING, Attempt, GridSet, KnockedOut, RulingMade
from fnexx.race.outcome import Qualifier
from fnexx.views.words import weather_name


def paragraphs(voice: Voice) -> Iterator[Iterable[str]]:
    assert voice.report.race
    grid = [line for line in voice.report.race.grid if line.position]
    before, during = tell_referee.notes(voice, 0)
    yield from ([note] for note in before)
    rulings = (it for e in voice.events(0, RulingMade) for it in tell_referee.ruling(voice, e))
    yield [
        *rulings,
        *_front_row(voice, grid),
        *_leader_out_of_place(voice, grid),
        *_casualties(voice),
    ]
    yield from ([note] for note in during)


def _front_row(voice: Voice, grid: Sequence[Qualifier]) -> Iterator[str]:
    if (weather := voice.timeline.boards[0].weather) != "fine":
        yield _("Qualifying was held in {weather}.").format(weather=weather_name(weather))
    if not grid or grid[0].best is None:
        return
    pole, second = grid[0], grid[1] if grid[1:] else None
    facts = {"driver": voice.name(pole.car), "total": pole.best}
    # Totals from different parts of a knockout do not compare.
    if not second or second.best is None or len(second.attempts) != len(pole.attempts):
        yield _("{driver} took pole with a total of {total}.").format(**facts)
        return
    if gap := grid[0].best - second.best:
        line = _("{driver} took pole with a total of {total}, {gap} clear of {other}.")
    else:
        line = _("{driver} took pole by setting a total of {total} before {other} matched it.")
    yield line.format(**facts, gap=gap, other=voice.name(second.car))
    team, other_team = (voice.report.entries[line.car].team_id for line in (pole, second))
    if team == other_team:
        name = voice.report.season.shown("teams", team)
        yield _("That locked out the front row for {team}.").format(team=name)
    if grid[3:]:
        yield _("{cars} shared the second row.").format(cars=voice.names(q.car for q in grid[2:4]))


def _leader_out_of_place(voice: Voice, grid: Sequence[Qualifier]) -> Iterator[str]:
    report = voice.report
    earlier = [number for number in report.season.played if number < report.number]
    table = report.season.standings("drivers", earlier[-1]) if earlier else []
    leaders = [row.id for row in table if row.position == 1]
    for position, line in enumerate(grid[FRONT:], start=FRONT + 1):
        if [report.entries[line.car].driver_id] == leaders:
            yield _("Championship leader {driver} could manage only P{position}.").format(
                driver=voice.name(line.car), position=position
            )


def _casualties(voice: Voice) -> Iterator[str]:
    failed = dict.fromkeys(e.car for e in voice.events(0, Attempt) if e.failed)
    if failed:
        yield _("A failed attempt cost {cars} a run.").format(cars=voice.names(failed))
    gone: list[int] = []
    for event in voice.events(0, KnockedOut):
        if event.part == PRE_QUALIFYING:
            gone = event.cars
            yield _("Pre-qualifying was the end of the weekend for {cars}.").format(
                cars=voice.names(gone)
            )
            continue
        yield _("The first to miss the cut in part {part} was {driver}.").format(
            part=event.part, driver=voice.name(event.cars[0])
        )
    if cars := [car for car in voice.events(0, GridSet)[0].not_qualified if car not in gone]:
        yield _("There was no place on the grid for {cars}.").format(cars=voice.names(cars))

"""The flag and what decided it, in a race report's words."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from fnexx.common.i18n import _, ngettext
from fnexx.exporting.report.narrative.voice import FRONT, Voice
from fnexx.race.events import (
    DriveThrough,
    FastestLap,
    Overtake,
    PitStop,
    RulingMade,
    TroubleRoll,
    UnservedPenalty,
)
from fnexx.views.words import compound_name, places_text, squares_text

_NOTABLE_CLIMB = 5
"""Places."""
_STOPS_APART = 3
"""The most turns between two rivals' stops for them to count as one round of stops."""


def paragraphs(voice: Voice) -> Iterator[Iterable[str]]:
    if not voice.timeline.is_finished:
        yield _so_far(voice)
    elif not voice.timeline.boards[-1].squares:
        line = _("By turn {turn} not one car was left running, and the race had no winner.")
        yield [line.format(turn=voice.timeline.turns)]
    else:
        yield [*_flag(voice), *_winner(voice), *_tally(voice), *_one_two(voice)]
        yield [*_won_in_the_pits(voice), *_comebacks(voice), *_statistics(voice), *_rulings(voice)]


def _so_far(voice: Voice) -> Iterator[str]:
    yield _("After turn {turn} of {turns}, {driver} leads. The race goes on.").format(
        turn=voice.timeline.turns,
        turns=voice.report.distance,
        driver=voice.name(voice.timeline.boards[-1].leader),
    )


def _flag(voice: Voice) -> Iterator[str]:
    board = voice.timeline.boards[-1]
    for car in dict.fromkeys(e.car for e in voice.events(board.turn, UnservedPenalty)):
        if car in voice.timeline.boards[-2].order[:FRONT]:
            line = _("An unserved penalty caught up with {driver} at the flag.")
            yield line.format(driver=voice.name(car))
    first, *others = board.order
    if not others:
        yield _("{driver} was the only one to see the flag.").format(driver=voice.name(first))
        return
    gap = board.squares[first] - board.squares[others[0]]
    if board.safety_car:
        line = _("{driver} took the flag behind the safety car, followed by {other}.")
    elif gap == 1:
        line = _("{driver} took the flag with {other} on the very next square.")
    else:
        line = _("{driver} took the flag {squares} ahead of {other}.")
    yield line.format(
        driver=voice.name(first), other=voice.name(others[0]), squares=squares_text(gap)
    )
    if others[1:]:
        yield _("{driver} crossed the line third, from P{grid} on the grid.").format(
            driver=voice.name(others[1]), grid=voice.timeline.boards[0].position(others[1])
        )


def _one_two(voice: Voice) -> Iterator[str]:
    assert voice.report.result
    teams = [line.team_id for line in voice.report.result.placings if line.position in (1, 2)]
    if len(teams) == 2 and teams[0] == teams[1]:
        team = voice.report.season.shown("teams", teams[0])
        yield _("{team} went home with a one-two.").format(team=team)


def _winner(voice: Voice) -> Iterator[str]:
    timeline = voice.timeline
    car = timeline.boards[-1].order[0]
    led = sum(board.leader == car for board in timeline.boards[1:])
    stops = sum(event.car == car for event in timeline.of_kind(PitStop))
    tyres = " → ".join(compound_name(stint.compound) for stint in timeline.stints[car])
    if stops:
        line = ngettext(
            "{driver} led {led} of the {turns} turns and made {count} stop ({tyres}).",
            "{driver} led {led} of the {turns} turns and made {count} stops ({tyres}).",
            stops,
        )
    else:
        line = _("{driver} led {led} of the {turns} turns and went the distance on {tyres} tyres.")
    yield line.format(
        driver=voice.name(car), led=led, turns=timeline.turns, count=stops, tyres=tyres
    )


def _tally(voice: Voice) -> Iterator[str]:
    """The win as it stands after any rulings."""
    report = voice.report
    assert report.result
    if (winner := report.result.winner) is None:
        return
    car = [entry.driver_id for entry in report.entries].index(winner)
    if car != voice.timeline.boards[-1].leader:
        yield _("The referee had the last word, though, and the win went to {driver}.").format(
            driver=voice.name(car)
        )
    results = [result for result in report.season.results.values() if result.round <= report.number]
    wins = sum(result.winner == winner for result in results)
    if len(results) > 1 and not report.sprint:
        line = _("That made it {count} wins this season for {driver}.")
        if wins == 1:
            line = _("For {driver}, it was a first win of the season.")
        yield line.format(driver=voice.name(car), count=wins)


def _won_in_the_pits(voice: Voice) -> Iterator[str]:
    """The highest place at the flag that changed hands, for good, over a round of stops."""
    timeline = voice.timeline
    for car, other in pairwise(timeline.boards[-1].order[:FRONT]):
        behind = [b.turn for b in timeline.boards if b.order.index(car) > b.order.index(other)]
        stops = [timeline.stints[each][-1].first for each in (car, other)]
        first, last = sorted(stops)
        if first == 1 or not 0 < last - first <= _STOPS_APART or first - 1 not in behind:
            continue
        if max(behind) >= last or _met_on_track(voice, {car, other}, range(first, last + 1)):
            continue
        if stops[0] < stops[1]:
            line = _(
                "The undercut worked for {driver}, who stopped on turn {turn}, got ahead of "
                "{other} (in on turn {other_turn}) and stayed there."
            )
        else:
            line = _(
                "Staying out paid for {driver}, who stopped on turn {turn}, rejoined ahead of "
                "{other} (in on turn {other_turn}) and stayed there."
            )
        yield line.format(
            driver=voice.name(car), other=voice.name(other), turn=stops[0], other_turn=stops[1]
        )
        return


def _met_on_track(voice: Voice, cars: set[int], turns: range) -> bool:
    """Whether a pass or a mishap, and not the stops, may be what changed two cars' order."""
    for turn in turns:
        if any({e.car, e.other} == cars for e in voice.events(turn, Overtake)):
            return True
        mishaps = voice.events(turn, TroubleRoll, DriveThrough, UnservedPenalty, RulingMade)
        if any(event.car in cars for event in mishaps):
            return True
    return False


def _comebacks(voice: Voice) -> Iterator[str]:
    paths = {car: voice.timeline.positions(car) for car in voice.timeline.boards[-1].order}
    climber = max(paths, key=lambda car: paths[car][0] - paths[car][-1])
    grid, position = paths[climber][0], paths[climber][-1]
    if grid - position >= _NOTABLE_CLIMB:
        yield _(
            "No one gained more than {driver}: {places}, from P{grid} on the grid to P{position}."
        ).format(
            driver=voice.name(climber),
            places=places_text(grid - position),
            grid=grid,
            position=position,
        )
    # Every pit stop drops a car down the order, so only a climb after trouble is a comeback.
    lows = {
        event.car: (paths[event.car][event.turn], event.turn)
        for event in voice.timeline.of_kind(TroubleRoll)
        if event.car in paths and paths[event.car][event.turn] > paths[event.car][event.turn - 1]
    }
    if lows:
        car = max(lows, key=lambda car: lows[car][0] - paths[car][-1])
        (low, turn), position = lows[car], paths[car][-1]
        if low - position >= _NOTABLE_CLIMB:
            yield _(
                "{driver}, down in P{low} after trouble on turn {turn}, fought back to P{position}."
            ).format(driver=voice.name(car), low=low, turn=turn, position=position)


def _statistics(voice: Voice) -> Iterator[str]:
    grid, last = voice.timeline.boards[0], voice.timeline.boards[-1]
    for event in voice.events(last.turn, FastestLap):
        yield _("{driver} set the fastest lap, with a total of {total}.").format(
            driver=voice.name(event.car), total=event.total
        )
    counts = {"finishers": len(last.squares), "starters": len(grid.squares)}
    if last.laps_down:
        line = _("Of {starters} starters, {finishers} finished, {count} on the lead lap.")
        yield line.format(**counts, count=len(last.squares) - len(last.laps_down))
    elif voice.timeline.retirements:
        yield _("Of {starters} starters, {finishers} finished.").format(**counts)
    else:
        yield _("Every starter reached the finish.")


def _rulings(voice: Voice) -> Iterator[str]:
    """Or the places just told would seem to contradict the table of results."""
    report = voice.report
    assert report.result
    on_the_road = [report.entries[car].driver_id for car in voice.timeline.boards[-1].order]
    standing = [line.driver_id for line in report.result.placings if line.position]
    if on_the_road != standing[: len(on_the_road)]:
        yield _("These are the places at the flag, before the referee changed the result.")

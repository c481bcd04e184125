"""The flag, the winner's race, and the rest of the field's."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from fnexx.common.i18n import _, ngettext
from fnexx.exporting.report.narrative import tell_incidents, tell_referee
from fnexx.exporting.report.narrative.voice import FRONT, PODIUM, Voice, in_place
from fnexx.race.events import (
    BattleRoll,
    DriveThrough,
    Overtake,
    RulingMade,
    TroubleRoll,
    UnservedPenalty,
)
from fnexx.views.words import cause_name, compound_name, listed, squares_text

_NOTABLE_CLIMB = 5
"""Places."""
_STOPS_APART = 3
"""The most turns between two rivals' stops for them to count as one round of stops."""
_MOST_CAUSES_TOLD = 4


def paragraphs(voice: Voice) -> Iterator[Iterable[str]]:
    voice.new_paragraph()
    if not voice.report.result:
        if voice.timeline.turns:
            yield [*_other_retirements(voice), _so_far(voice)]
        return
    if (first := in_place(voice.at_the_flag, 1)) is not None:
        yield [*_defence(voice), *_flag(voice, first), *_winners_race(voice, first)]
    rest = [
        *_damage(voice),
        *_won_in_the_pits(voice),
        *_climbs(voice),
        *_fastest_lap(voice),
        *_other_retirements(voice),
        *_finishers(voice),
        *_rulings(voice),
    ]
    yield from tell_referee.woven(rest, tell_referee.undated_notes(voice))


def _so_far(voice: Voice) -> str:
    return voice.say(
        _("After turn {turn} of {turns}, {driver} leads. The race goes on."),
        turn=voice.timeline.turns,
        turns=voice.report.distance,
        driver=voice.timeline.boards[-1].leader,
    )


def _defence(voice: Voice) -> Iterator[str]:
    """Of the last spell in the lead."""
    timeline, decisive = voice.timeline, voice.lead.decisive
    if not voice.report.race:
        return
    since, car = decisive.turn if decisive else 0, timeline.boards[-1].leader
    attacks = [e for e in timeline.of_kind(BattleRoll) if e.turn > since and e.other == car]
    if attacks[1:] and all(attack.result != "pass" for attack in attacks):
        line = _("On the way to the flag, {driver} beat off {count} attacks.")
        yield voice.say(line, driver=car, count=len(attacks))


def _flag(voice: Voice, first: int) -> Iterator[str]:
    second, third = (in_place(voice.at_the_flag, position) for position in (2, 3))
    if voice.report.race:
        yield from _across_the_line(voice, first, second)
    elif not voice.knows_the_flag:
        if second is not None and third is not None:
            yield voice.say(_("{cars} completed the podium."), cars=[second, third])
    elif second is not None:
        line = _("{driver} took the flag, followed by {other}.")
        yield voice.say(line, driver=first, other=second)
    if third is not None and voice.knows_the_flag:
        line = _("{driver} crossed the line third.")
        if (grid := voice.at_the_flag[third].grid or 0) > FRONT:
            line = _("{driver} crossed the line third, from P{grid} on the grid.")
        yield voice.say(line, driver=third, grid=grid)
    yield from _deposed(voice)
    if team := voice.shared_team(in_place(voice.standing, 1), in_place(voice.standing, 2)):
        yield _("{team} went home with a one-two.").format(team=team)


def _deposed(voice: Voice) -> Iterator[str]:
    """What became of the last to lose the lead, unless the podium has told."""
    change = voice.lead.decisive
    if not change or not (placing := voice.at_the_flag.get(change.was)):
        return
    if voice.knows_the_flag and placing.status == "finished" and (placing.position or 0) > PODIUM:
        line = _("{driver}, who lost the lead on turn {turn}, ended up P{position}.")
        if change.turn == voice.timeline.turns:
            line = _("{driver}, who had led into the last turn, fell to P{position}.")
        yield voice.say(line, driver=change.was, turn=change.turn, position=placing.position)


def _damage(voice: Voice) -> Iterator[str]:
    """As it was typed on a sheet. Of many, only the podium's."""
    cars = voice.report.paper.cars if voice.report.paper else ()
    typed = {car: it.damage for car, it in enumerate(cars) if it.damage}
    podium = [in_place(voice.at_the_flag, position + 1) for position in range(PODIUM)]
    for car, damage in typed.items():
        if car in podium or len(typed) <= _MOST_CAUSES_TOLD:
            line = voice.one_of(
                _("The car of {driver} took damage: “{note}”"),
                _("There was damage for {driver} too: “{note}”"),
            )
            yield voice.say(line, driver=car, note=damage)


def _across_the_line(voice: Voice, first: int, second: int | None) -> Iterator[str]:
    before, board = voice.timeline.boards[-2:]
    for car in dict.fromkeys(e.car for e in voice.events(board.turn, UnservedPenalty)):
        if before.places[car] <= FRONT:
            yield voice.say(
                _("An unserved penalty caught up with {driver} at the flag."), driver=car
            )
    if second is None or second not in board.squares:
        yield voice.say(_("{driver} was the only one to see the flag."), driver=first)
        return
    gap = board.squares[first] - board.squares[second]
    if board.safety_car:
        line = _("{driver} took the flag behind the safety car, followed by {other}.")
    elif gap == 1:
        line = _("{driver} took the flag with {other} on the very next square.")
    else:
        line = _("{driver} took the flag {squares} ahead of {other}.")
    yield voice.say(line, driver=first, other=second, squares=squares_text(gap))


def _winners_race(voice: Voice, car: int) -> Iterator[str]:
    """Paper that shows no stop may only be silent about it."""
    stints = voice.timeline.stints.get(car, [])
    turns = [str(stop.turn) for stop in voice.timeline.stops if stop.car == car]
    tyres = " → ".join(compound_name(stint.compound) for stint in stints)
    if turns and all(stint.compound for stint in stints):
        line = ngettext(
            "The plan for {driver} was {count} stop ({tyres}).",
            "The plan for {driver} was {count} stops ({tyres}).",
            len(turns),
        )
    elif turns:
        line = ngettext(
            "{driver} stopped on turn {turns}.", "{driver} stopped on turns {turns}.", len(turns)
        )
    elif voice.report.race and not voice.report.sprint:
        line = _("{driver} went the distance without a stop, on {tyres} tyres.")
    else:
        return
    yield voice.say(line, driver=car, count=len(turns), tyres=tyres, turns=turns and listed(turns))


def _won_in_the_pits(voice: Voice) -> Iterator[str]:
    """The highest place at the flag that changed hands, for good, over a round of stops."""
    timeline = voice.timeline
    if not voice.report.race:
        return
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
        yield voice.say(line, driver=car, other=other, turn=stops[0], other_turn=stops[1])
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


def _climbs(voice: Voice) -> Iterator[str]:
    """Of those whose races the story has not told."""
    finishers = {car: it for car, it in voice.at_the_flag.items() if it.status == "finished"}
    places = {car: it.position for car, it in finishers.items() if (it.position or 0) > PODIUM}
    gains = {car: (finishers[car].grid or 0) - (place or 0) for car, place in places.items()}
    climber = max(gains, key=gains.__getitem__, default=None)
    if climber is not None and gains[climber] >= _NOTABLE_CLIMB:
        line = _("Further back, {driver} came through from P{grid} on the grid to P{position}.")
        yield voice.say(
            line, driver=climber, grid=finishers[climber].grid, position=places[climber]
        )
    # Every pit stop drops a car down the order, so only a climb after trouble is a comeback.
    lows = {
        event.car: (after.places[event.car], event.turn)
        for event in voice.timeline.of_kind(TroubleRoll)
        for before, after in [voice.around(event.turn)]
        if places.get(event.car) and after.places[event.car] > before.places[event.car]
    }
    gains = {car: low - (places[car] or 0) for car, (low, _turn) in lows.items() if car != climber}
    car = max(gains, key=gains.__getitem__, default=None)
    if car is not None and gains[car] >= 2 * _NOTABLE_CLIMB:
        line = _(
            "{driver}, down in P{low} after trouble on turn {turn}, fought back to P{position}."
        )
        yield voice.say(line, driver=car, low=lows[car][0], turn=lows[car][1], position=places[car])


def _fastest_lap(voice: Voice) -> Iterator[str]:
    for car, line in voice.at_the_flag.items():
        if line.fastest_lap:
            yield voice.say(_("The fastest lap went to {driver}."), driver=car)


def _other_retirements(voice: Voice) -> Iterator[str]:
    dated = voice.timeline.retirements
    causes = {car: it.cause for car, it in dated.items() if not tell_incidents.is_told(voice, it)}
    for car, placing in voice.at_the_flag.items():
        if placing.status == "retired" and car not in dated:
            causes[car] = placing.cause or ""
    if not causes:
        return
    names = [voice.name(car) for car in causes]
    if len(causes) <= _MOST_CAUSES_TOLD:
        names = [
            _("{title} ({details})").format(title=name, details=cause_name(cause))
            if cause
            else name
            for name, cause in zip(names, causes.values(), strict=True)
        ]
    line = _("The race also claimed {who}.")
    if not dated.keys() - causes.keys():
        line = _("The race claimed {who}.")
    yield line.format(who=listed(names))


def _finishers(voice: Voice) -> Iterator[str]:
    """An imported result may list only part of the field."""
    if not voice.report.race or not (last := voice.timeline.boards[-1]).squares:
        return
    counts = {"finishers": len(last.squares), "starters": len(voice.timeline.boards[0].squares)}
    if last.laps_down:
        line = _("Of {starters} starters, {finishers} finished, {count} on the lead lap.")
        yield line.format(**counts, count=len(last.squares) - len(last.laps_down))
    elif voice.timeline.retirements:
        yield _("Of {starters} starters, {finishers} finished.").format(**counts)
    else:
        yield _("Every starter reached the finish.")


def _rulings(voice: Voice) -> Iterator[str]:
    """Or the places just told would seem to contradict the table of results."""
    if any(voice.standing[car].position != it.position for car, it in voice.at_the_flag.items()):
        yield _("These are the places at the flag, before the referee changed the result.")

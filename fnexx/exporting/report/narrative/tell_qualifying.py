"""Qualifying, as far as it is known."""

from collections.abc import Iterable, Iterator

from fnexx.common.i18n import _
from fnexx.exporting.report.narrative import tell_referee
from fnexx.exporting.report.narrative.voice import FRONT, Voice
from fnexx.race.events import PRE_QUALIFYING, Attempt, KnockedOut, RulingMade
from fnexx.views.words import weather_name


def paragraphs(voice: Voice) -> Iterator[Iterable[str]]:
    if voice.report.sprint or not (voice.timeline.boards or voice.at_the_flag):
        return
    slots = _slots(voice)
    rulings = (it for e in voice.events(0, RulingMade) for it in tell_referee.ruling(voice, e))
    told = [
        *rulings,
        *_weather(voice),
        *_pole(voice, slots),
        *_front_rows(voice, slots),
        *_leader_out_of_place(voice, slots),
        *_casualties(voice),
    ]
    yield from tell_referee.woven(told, tell_referee.qualifying_notes(voice))


def _slots(voice: Voice) -> dict[int, int]:
    """The car in each."""
    if recorded := voice.report.recorded:
        return {line.position: line.car for line in recorded.grid if line.position}
    return {line.grid: car for car, line in voice.at_the_flag.items() if line.grid}


def _weather(voice: Voice) -> Iterator[str]:
    is_ruled = any(event.action == "weather" for event in voice.events(0, RulingMade))
    for board in voice.timeline.boards[:1]:
        if board.weather in ("light", "heavy") and not is_ruled:
            yield _("Qualifying was held in {weather}.").format(weather=weather_name(board.weather))


def _pole(voice: Voice, slots: dict[int, int]) -> Iterator[str]:
    """An imported result may give pole to a car that did not start from it."""
    on_pole = (car for car, line in voice.at_the_flag.items() if line.on_pole)
    car = slots.get(1) if voice.report.race else next(on_pole, None)
    if car is None:
        return
    lines = {it.car: it for it in voice.report.recorded.grid} if voice.report.recorded else {}
    pole, second = lines.get(car), lines.get(slots.get(2, -1))
    # Typed totals may contradict the typed grid, after a slip or a grid penalty.
    if not pole or pole.best is None or (voice.report.paper and voice.report.paper.out_of_order):
        yield voice.say(_("Pole went to {driver}."), driver=car)
        return
    line, gap = _("{driver} took pole with a total of {total}."), 0
    # Totals from different parts of a knockout do not compare.
    if second and second.best is not None and len(second.attempts) == len(pole.attempts):
        if (gap := pole.best - second.best) > 0:
            line = _("{driver} took pole with a total of {total}, {gap} clear of {other}.")
        elif voice.report.race:
            line = _("{driver} took pole by setting a total of {total} before {other} matched it.")
    yield voice.say(line, driver=car, total=pole.best, gap=gap, other=slots.get(2))


def _front_rows(voice: Voice, slots: dict[int, int]) -> Iterator[str]:
    if team := voice.shared_team(slots.get(1), slots.get(2)):
        yield _("{team} locked out the front row.").format(team=team)
    if {3, 4} <= slots.keys():
        yield voice.say(_("{cars} shared the second row."), cars=[slots[3], slots[4]])


def _leader_out_of_place(voice: Voice, slots: dict[int, int]) -> Iterator[str]:
    for position, car in slots.items():
        if position > FRONT and car == voice.points_leader:
            line = _("Championship leader {driver} could manage only P{position}.")
            yield voice.say(line, driver=car, position=position)


def _casualties(voice: Voice) -> Iterator[str]:
    if failed := dict.fromkeys(e.car for e in voice.events(0, Attempt) if e.failed):
        yield voice.say(_("A failed attempt cost {cars} a run."), cars=failed)
    gone = [car for e in voice.events(0, KnockedOut) if e.part == PRE_QUALIFYING for car in e.cars]
    if gone:
        yield voice.say(_("It was all over in pre-qualifying for {cars}."), cars=gone)
    if race := voice.report.race:
        out = [line.car for line in race.grid if not line.position]
    else:
        out = [car for car, line in voice.at_the_flag.items() if line.status == "dnq"]
    if cars := [car for car in out if car not in gone]:
        yield voice.say(_("There was no place on the grid for {cars}."), cars=cars)

"""The incidents that changed a race: at the front, by a ruling, or bringing the safety car."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, takewhile

from fnexx.common.i18n import _
from fnexx.exporting.report.narrative import tell_referee
from fnexx.exporting.report.narrative.lead import Change
from fnexx.exporting.report.narrative.voice import PODIUM, Beat, Voice
from fnexx.race.events import (
    Event,
    PenaltyGiven,
    PileUp,
    PitStop,
    RaceEvent,
    Retirement,
    RulingMade,
    SafetyCarCalled,
    TeamOrder,
    TroubleRoll,
)

_TOP_TEN = 10


def beats(voice: Voice, turn: int, change: Change | None) -> Iterator[Beat | Change]:
    """With the turn's change of lead in its place: at its own event, or else after its causes."""
    if not voice.timeline.is_logged:
        yield from _on_paper(voice, turn, change)
        return
    events = voice.events(turn, RaceEvent)
    for number, event in enumerate(events):
        if change and change.how != "trouble" and event is change.event:
            yield change
            change = None
            continue
        if change and isinstance(event, SafetyCarCalled) and _is_explained(change, events[:number]):
            yield change
            change = None
        if beat := _beat(voice, event):
            yield beat
    if change:
        yield change


def is_told(voice: Voice, retirement: Retirement) -> bool:
    """In its place. The others are told together at the end."""
    if 0 < retirement.position <= PODIUM or _pile_up_of(voice, retirement):
        return True
    if retirement.position and retirement.car == voice.points_leader:
        return True
    troubles = [e for e in voice.events(retirement.turn, TroubleRoll) if e.car == retirement.car]
    is_ruled = tell_referee.ruling_behind(voice, retirement) is not None
    return is_ruled or any(_brought_the_safety_car(voice, trouble) for trouble in troubles)


def _is_explained(change: Change, earlier: list[RaceEvent]) -> bool:
    return any(isinstance(e, Retirement | TroubleRoll) and e.car == change.was for e in earlier)


def _beat(voice: Voice, event: RaceEvent) -> Beat | None:
    match event:
        case RulingMade() if event.action != "note":
            return partial(tell_referee.ruling, voice, event)
        case TeamOrder():
            line = _("On team orders, {other} let {driver} past for P{position} {when}.")
            return _sentence(voice, line, event, other=event.other, position=event.position)
        case PileUp() if others := [car for car in event.cars if car != event.car]:
            line = _("{driver} set off a pile-up {when} that also took out {cars}.")
            return _sentence(voice, line, event, cars=others)
        case Retirement() if is_told(voice, event) and not _is_told_by_its_cause(voice, event):
            return partial(_retirement, voice, event)
        case TroubleRoll() if _is_news(voice, event):
            return partial(_trouble, voice, event)
        case PenaltyGiven() if not tell_referee.ruling_behind(voice, event):
            return _penalty(voice, event.turn, event.car)
        case SafetyCarCalled():
            return partial(_safety_car, voice, event)
    return None


def _on_paper(voice: Voice, turn: int, change: Change | None) -> Iterator[Beat | Change]:
    before, board = voice.around(turn)
    if change and change.how == "stop":
        yield change
    for retirement in voice.timeline.retirements.values():
        if retirement.turn == turn and is_told(voice, retirement):
            yield partial(_retirement, voice, retirement)
    if change and change.how != "stop":
        yield change
    if board.safety_car and not before.safety_car:
        yield partial(_behind_it_on_paper, voice, turn)


def _sentence(voice: Voice, line: str, event: Event, **facts: object) -> Beat:
    return partial(_say, voice, line, driver=event.car, when=event.turn, **facts)


def _say(voice: Voice, line: str, **facts: object) -> Iterator[str]:
    yield voice.say(line, **facts)


def _retirement(voice: Voice, event: Retirement) -> Iterator[str]:
    running = len(voice.timeline.boards[event.turn - 1].places)
    if not event.cause:
        line = _("{driver} retired from P{position} {when}.")
    elif event.car == voice.points_leader:
        line = _("Championship leader {driver} retired from P{position} {when} ({cause}).")
        if event.position == 1:
            line = _("Championship leader {driver} retired from the lead {when} ({cause}).")
    elif event.position > max(_TOP_TEN, running / 2):
        line = _("Further back, {driver} went out {when} ({cause}).")
    elif event.position == 1:
        line = _("Disaster struck {when}, as {driver} retired from the lead ({cause}).")
    else:
        line = voice.one_of(
            _("{driver} retired from P{position} {when} ({cause})."),
            _("It was all over {when} for {driver}, who was running P{position} ({cause})."),
        )
    yield from _sentence(voice, line, event, position=event.position, cause=event.cause)()


def _is_told_by_its_cause(voice: Voice, event: Retirement) -> bool:
    return bool(_pile_up_of(voice, event) or tell_referee.ruling_behind(voice, event))


def _pile_up_of(voice: Voice, retirement: Retirement) -> PileUp | None:
    pile_ups = (event for event in voice.events(retirement.turn, PileUp) if event.cars[1:])
    return next((event for event in pile_ups if retirement.car in event.cars), None)


def _is_news(voice: Voice, trouble: TroubleRoll) -> bool:
    """It brought out the safety car, or cost a front runner or the winner places."""
    before, board = voice.around(trouble.turn)
    if trouble.car not in board.places:
        return False
    was, now = before.places[trouble.car], board.places[trouble.car]
    is_watched = was <= PODIUM or trouble.car == voice.timeline.boards[-1].leader
    costs_places = is_watched and now > was and trouble is _first_trouble(voice, trouble)
    return costs_places or _brought_the_safety_car(voice, trouble)


def _first_trouble(voice: Voice, trouble: TroubleRoll) -> TroubleRoll | None:
    """Of those that set the car back in this turn."""
    own = (event for event in voice.events(trouble.turn, TroubleRoll) if event.car == trouble.car)
    return next((event for event in own if event.effect in ("drop", "burst")), None)


def _trouble(voice: Voice, event: TroubleRoll) -> Iterator[str]:
    was, now = (board.places[event.car] for board in voice.around(event.turn))
    line = _("{driver} had a scare {when} ({cause}), but carried on.")
    if now > was and event is _first_trouble(voice, event):
        line = _("{driver} hit trouble {when} ({cause}) and fell from P{was} to P{now}.")
    yield from _sentence(voice, line, event, cause=event.cause, was=was, now=now)()


def _penalty(voice: Voice, turn: int, car: int) -> Beat | None:
    """One on the last turn cannot be served, and is told at the flag."""
    if voice.timeline.boards[turn - 1].places[car] > PODIUM or turn == voice.report.distance:
        return None
    line = _("{driver} was handed a drive-through penalty {when}.")
    return partial(_say, voice, line, driver=car, when=turn)


def _safety_car(voice: Voice, event: SafetyCarCalled) -> Iterator[str]:
    if tell_referee.ruling_behind(voice, event):
        pass  # the ruling has said so
    elif voice.last_named_turn == event.turn:
        yield voice.one_of(_("Out came the safety car."), _("That meant another safety car."))
    else:
        yield voice.say(_("The safety car came out {when}."), when=event.turn)
    events = voice.timeline.events
    until_the_next = takewhile(
        lambda e: not isinstance(e, SafetyCarCalled), events[events.index(event) + 1 :]
    )
    stopped = [e.car for e in until_the_next if isinstance(e, PitStop) and e.safety_car]
    yield from _stops_behind_it(voice, stopped)


def _behind_it_on_paper(voice: Voice, turn: int) -> Iterator[str]:
    yield voice.say(_("The safety car came out {when}."), when=turn)
    out = [it.turn for it in takewhile(lambda it: it.safety_car, voice.timeline.boards[turn:])]
    yield from _stops_behind_it(voice, [it.car for it in voice.timeline.stops if it.turn in out])


def _stops_behind_it(voice: Voice, cars: list[int]) -> Iterator[str]:
    if cars:
        line = voice.one_of(
            _("While it was out, {who} took the chance to pit."),
            _("This time {who} came in behind it."),
        )
        yield line.format(who=voice.names_or_count(cars))


def _brought_the_safety_car(voice: Voice, trouble: TroubleRoll) -> bool:
    events = voice.events(trouble.turn, TroubleRoll, SafetyCarCalled)
    return any(
        first is trouble
        and isinstance(then, SafetyCarCalled)
        and not tell_referee.ruling_behind(voice, then)
        for first, then in pairwise(events)
    )

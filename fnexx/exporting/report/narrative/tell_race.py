"""The start and the turns that mattered, in a race report's words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any

from fnexx.common.i18n import _, ngettext
from fnexx.exporting.report.narrative import tell_lead, tell_referee
from fnexx.exporting.report.narrative.voice import FRONT, Voice
from fnexx.race.events import (
    Event,
    PenaltyGiven,
    PileUp,
    PitStop,
    RaceEvent,
    Retirement,
    RulingMade,
    SafetyCarCalled,
    StartingTyres,
    TeamOrder,
    TroubleRoll,
)
from fnexx.views.words import cause_name, compound_name, listed, weather_name

_SENTENCES_A_PARAGRAPH = 4
_MOST_NAMED = 3
_NOTABLE_START = 3
"""Places gained."""
_NOTABLE_RETIREMENT = 10
"""Those from further back, if they changed nothing else, are told together at the end."""


def paragraphs(voice: Voice) -> Iterator[Iterable[str]]:
    before, notes = tell_referee.notes(voice, 1)
    yield from ([note] for note in before)
    paragraph = [*_starting_conditions(voice), *_turn(voice, 1), *_best_start(voice)]
    for turn in range(2, voice.timeline.turns + 1):
        before, during = tell_referee.notes(voice, turn)
        if turn == 2 or notes or before or len(paragraph) >= _SENTENCES_A_PARAGRAPH:
            yield paragraph
            yield from ([note] for note in (*notes, *before))
            paragraph = []
            voice.new_paragraph()
        paragraph += [*_weather(voice, turn), *_turn(voice, turn)]
        notes = during
    yield [*paragraph, *_other_retirements(voice)]
    yield from ([note] for note in notes)


def _turn(voice: Voice, turn: int) -> Iterator[str]:
    decisive = tell_lead.cause_of_change(voice, turn)
    for event in voice.events(turn, RaceEvent):
        if event is decisive:
            yield tell_lead.change(voice, decisive)
        elif tell := _INCIDENTS.get(type(event)):
            yield from tell(voice, event)
    if not decisive:
        yield from tell_lead.otherwise(voice, turn)


def _starting_conditions(voice: Voice) -> Iterator[str]:
    grid, first = voice.timeline.boards[:2]
    if first.weather != "fine":
        yield _("The race began in {weather}.").format(weather=weather_name(first.weather))
    elif grid.weather != "fine":
        yield _("The rain had cleared by the start.")
    tyres = Counter(event.compound for event in voice.events(1, StartingTyres))
    if len(tyres) > 1:
        shares = [
            _("{count} on {compound} tyres").format(count=count, compound=compound_name(compound))
            for compound, count in tyres.most_common()
        ]
        yield _("The grid was split, with {shares}.").format(shares=listed(shares))
    elif tyres:
        yield _("Every car started on {compound} tyres.").format(compound=compound_name(*tyres))


def _best_start(voice: Voice) -> Iterator[str]:
    grid, first = voice.timeline.boards[:2]
    gains = {car: grid.order.index(car) - place for place, car in enumerate(first.order)}
    car = max(gains, key=gains.__getitem__, default=None)
    if car is not None and gains[car] >= _NOTABLE_START:
        yield _("Nobody got away better than {driver}, up from P{grid} to P{position}.").format(
            driver=voice.name(car), grid=grid.position(car), position=first.position(car)
        )


def _weather(voice: Voice, turn: int) -> Iterator[str]:
    before, now = (board.weather for board in voice.around(turn))
    if now == before:
        return
    if before == "fine":
        line = _("Rain was falling by turn {turn}.")
    elif now == "fine":
        line = _("By turn {turn} the rain had stopped.")
    elif now == "heavy":
        line = _("By turn {turn} it was pouring.")
    else:
        line = _("The rain had eased by turn {turn}.")
    yield line.format(turn=voice.mention(turn))
    if stops := voice.events(turn, PitStop):
        yield _("Straight away, {cars} came in for tyres.").format(cars=_who_stopped(voice, stops))


def _who_stopped(voice: Voice, stops: Sequence[Event]) -> str:
    cars = dict.fromkeys(stop.car for stop in stops)
    if len(cars) <= _MOST_NAMED:
        return voice.names(cars)
    return ngettext("{count} car", "{count} cars", len(cars)).format(count=len(cars))


def _team_order(voice: Voice, event: TeamOrder) -> Iterator[str]:
    yield _("On team orders, {other} let {driver} past for P{position} {when}.").format(
        driver=voice.name(event.car),
        other=voice.name(event.other),
        position=event.position,
        when=voice.when(event.turn),
    )


def _retirement(voice: Voice, event: Retirement) -> Iterator[str]:
    if event in (withdrawals := _withdrawn_together(voice, event.turn)):
        if event is withdrawals[0]:
            yield _("The referee took {cars} out of the race {when}.").format(
                cars=voice.names(each.car for each in withdrawals), when=voice.when(event.turn)
            )
        yield from tell_referee.reason_for(voice, event)
        return
    if _is_in_a_pile_up(voice, event) or not _is_notable(voice, event):
        return
    position = event.position
    if position == 1:
        line = _("Disaster struck {when}, as {driver} retired from the lead ({cause}).")
    else:
        line = voice.one_of(
            _("{driver} retired from P{position} {when} ({cause})."),
            _("It was all over {when} for {driver}, who was running P{position} ({cause})."),
        )
    yield line.format(**_mishap(voice, event), position=position)
    yield from tell_referee.reason_for(voice, event)


def _withdrawn_together(voice: Voice, turn: int) -> list[Retirement]:
    """Told one by one, each might seem to have been leading."""
    events = [e for e in voice.events(turn, Retirement) if e.cause == "withdrawn"]
    return events if events[1:] else []


def _pile_up(voice: Voice, event: PileUp) -> Iterator[str]:
    if others := [car for car in event.cars if car != event.car]:
        yield _("{driver} set off a pile-up {when} that also took out {cars}.").format(
            driver=voice.name(event.car), cars=voice.names(others), when=voice.when(event.turn)
        )


def _trouble(voice: Voice, event: TroubleRoll) -> Iterator[str]:
    """A front runner's trouble that it survived, or anyone's that brought out the safety car."""
    before, board = voice.around(event.turn)
    was, now = before.order.index(event.car) + 1, board.position(event.car)
    if now is None or (was > FRONT and not _brought_the_safety_car(voice, event)):
        return
    first = next(e for e in voice.events(event.turn, TroubleRoll) if e.car == event.car)
    if was <= FRONT and event is not first:
        # The turn's loss of places has been told already.
        line = _("{driver} was in trouble again {when} ({cause}).")
    elif now > was:
        line = _("{driver} hit trouble {when} ({cause}) and fell from P{was} to P{now}.")
    else:
        line = _("{driver} had a scare {when} ({cause}) but carried on in P{now}.")
    yield line.format(**_mishap(voice, event), was=was, now=now)


def _mishap(voice: Voice, event: TroubleRoll | Retirement) -> dict[str, str]:
    cause = cause_name(event.cause)
    return {"driver": voice.name(event.car), "when": voice.when(event.turn), "cause": cause}


def _penalty(voice: Voice, event: PenaltyGiven) -> Iterator[str]:
    is_news = event.car in voice.timeline.boards[event.turn - 1].order[:FRONT]
    if is_news and not tell_referee.ruling_behind(voice, event):
        yield _("{driver} was handed a drive-through penalty {when}.").format(
            driver=voice.name(event.car), when=voice.when(event.turn)
        )


def _safety_car(voice: Voice, event: SafetyCarCalled) -> Iterator[str]:
    if not tell_referee.ruling_behind(voice, event):
        yield voice.one_of(_("Out came the safety car."), _("That meant another safety car."))
    else:
        yield _("The referee sent out the safety car {when}.").format(when=voice.when(event.turn))
        yield from tell_referee.reason_for(voice, event)
    events = voice.timeline.events
    until_the_next = takewhile(
        lambda e: not isinstance(e, SafetyCarCalled), events[events.index(event) + 1 :]
    )
    if stops := [e for e in until_the_next if isinstance(e, PitStop) and e.safety_car]:
        line = _("While it was out, {cars} took the chance to pit.")
        yield line.format(cars=_who_stopped(voice, stops))


_INCIDENTS: dict[type, Callable[[Voice, Any], Iterator[str]]] = {
    RulingMade: tell_referee.ruling,
    TroubleRoll: _trouble,
    PileUp: _pile_up,
    Retirement: _retirement,
    TeamOrder: _team_order,
    PenaltyGiven: _penalty,
    SafetyCarCalled: _safety_car,
}


def _other_retirements(voice: Voice) -> Iterator[str]:
    cars = [
        _("{driver} ({cause}, turn {turn})").format(
            driver=voice.name(car), cause=cause_name(event.cause), turn=event.turn
        )
        for car, event in voice.timeline.retirements.items()
        if not _is_in_a_pile_up(voice, event) and not _is_notable(voice, event)
    ]
    if cars:
        yield _("Further back, the race claimed {cars}.").format(cars=listed(cars))


def _is_notable(voice: Voice, retirement: Retirement) -> bool:
    if retirement.position <= _NOTABLE_RETIREMENT or retirement.cause == "withdrawn":
        return True
    troubles = [e for e in voice.events(retirement.turn, TroubleRoll) if e.car == retirement.car]
    return any(_brought_the_safety_car(voice, trouble) for trouble in troubles)


def _is_in_a_pile_up(voice: Voice, retirement: Retirement) -> bool:
    pile_ups = [event.cars for event in voice.events(retirement.turn, PileUp)]
    return any(retirement.car in cars and len(cars) > 1 for cars in pile_ups)


def _brought_the_safety_car(voice: Voice, trouble: TroubleRoll) -> bool:
    events = voice.events(trouble.turn, TroubleRoll, SafetyCarCalled)
    return any(
        first is trouble
        and isinstance(then, SafetyCarCalled)
        and not tell_referee.ruling_behind(voice, then)
        for first, then in pairwise(events)
    )

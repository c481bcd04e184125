"""The start and the turns that mattered, in a race report's words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from fnexx.i18n import _, ngettext
from fnexx.race.outcome import Event
from fnexx.text.race_words import cause_name, compound_name, weather_name
from fnexx.text.report.voice import FRONT, Voice, listed

_SENTENCES_A_PARAGRAPH = 4
_NOTABLE_START = 3
"""Places gained."""
_NOTABLE_RETIREMENT = 10
"""Those from further back, if they changed nothing else, are told together at the end."""


def paragraphs(voice: Voice) -> Iterator[Iterable[str]]:
    paragraph = [*_starting_conditions(voice)]
    for turn in range(1, voice.timeline.turns + 1):
        paragraph += _turn(voice, turn)
        if turn == 1 or len(paragraph) >= _SENTENCES_A_PARAGRAPH:
            yield paragraph
            paragraph = []
    yield [*paragraph, *_other_retirements(voice)]


def _turn(voice: Voice, turn: int) -> Iterator[str]:
    if turn > 1:
        yield from _weather(voice, turn)
        yield from _stops(voice, turn)
    for event in voice.events(turn, *_INCIDENTS):
        yield from _INCIDENTS[event.kind](voice, event)
    yield from _lead(voice, turn)
    if turn == 1:
        yield from _best_start(voice)


def _starting_conditions(voice: Voice) -> Iterator[str]:
    grid, first = voice.timeline.boards[:2]
    if first.weather != "fine":
        yield _("The race began in {weather}.").format(weather=weather_name(first.weather))
    elif grid.weather != "fine":
        yield _("The rain had cleared by the start.")
    tyres = Counter(event.data["compound"] for event in voice.events(1, "starting_tyres"))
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
    best = max(gains.values(), default=0)
    if best >= _NOTABLE_START:
        car = next(car for car, gain in gains.items() if gain == best)
        yield _("Nobody got away better than {driver}, up from P{grid} to P{position}.").format(
            driver=voice.name(car), grid=grid.position(car), position=first.position(car)
        )


def _weather(voice: Voice, turn: int) -> Iterator[str]:
    before, now = (board.weather for board in voice.timeline.boards[turn - 1 : turn + 1])
    if now == before:
        return
    if before == "fine":
        line = _("Rain arrived for turn {turn}.")
    elif now == "fine":
        line = _("By turn {turn} the rain had stopped.")
    elif now == "heavy":
        line = _("The rain grew heavy for turn {turn}.")
    else:
        line = _("The rain eased for turn {turn}.")
    yield line.format(turn=turn)


def _stops(voice: Voice, turn: int) -> Iterator[str]:
    """A rush for the pits in new weather or behind the safety car."""
    before, board = voice.timeline.boards[turn - 1 : turn + 1]
    count = len(voice.events(turn, "pit_stop"))
    if count and board.safety_car:
        yield ngettext(
            "With the safety car out, {count} car pitted on turn {turn}.",
            "With the safety car out, {count} cars pitted on turn {turn}.",
            count,
        ).format(count=count, turn=turn)
    elif count and board.weather != before.weather:
        yield ngettext(
            "{count} car came straight in for tyres.",
            "{count} cars came straight in for tyres.",
            count,
        ).format(count=count)


def _lead(voice: Voice, turn: int) -> Iterator[str]:
    before, board = voice.timeline.boards[turn - 1 : turn + 1]
    was, leader = before.leader, board.leader
    if leader is None or (leader == was and turn > 1):
        return
    if leader == was:
        line = _("{driver} turned pole into the lead at the end of the first turn.")
        yield line.format(driver=voice.name(leader))
        return
    line = _how_the_lead_changed(voice, turn)
    yield line.format(turn=turn, driver=voice.name(leader), other=voice.name(was))


def _how_the_lead_changed(voice: Voice, turn: int) -> str:
    before, board = voice.timeline.boards[turn - 1 : turn + 1]
    was, leader = before.leader, board.leader
    passes = [e for e in voice.events(turn, "overtake") if e.data["position"] == 1]
    if passes and (passes[-1].car, passes[-1].data["other"]) == (leader, was):
        if turn == 1:
            return _("{driver} beat pole-sitter {other} off the line to lead the first turn.")
        if turn == voice.report.distance:
            return _("On the very last turn, {driver} passed {other} for the lead.")
        if any(earlier.leader == leader for earlier in voice.timeline.boards[1:turn]):
            return _("{driver} was back in front on turn {turn}, after a pass on {other}.")
        return _("On turn {turn}, {driver} passed {other} for the lead.")
    if was not in board.squares:
        return _("With {other} out, {driver} led at the end of turn {turn}.")
    if any(e.car == was and e.data["places"] for e in voice.events(turn, "pit_stop")):
        return _("{other} gave up the lead to pit on turn {turn}, and {driver} took over.")
    return _("By the end of turn {turn}, the lead had gone from {other} to {driver}.")


def _retirement(voice: Voice, event: Event) -> Iterator[str]:
    if _is_in_a_pile_up(voice, event) or not _is_notable(voice, event):
        return
    position = event.data["position"]
    if position == 1:
        line = _("Disaster struck on turn {turn}: {driver} retired from the lead ({cause}).")
    elif list(voice.timeline.retirements.values()).index(event) % 2:
        line = _("Turn {turn} ended the race for {driver}, who was running P{position} ({cause}).")
    else:
        line = _("{driver} retired from P{position} on turn {turn} ({cause}).")
    cause = cause_name(event.data["cause"])
    yield line.format(turn=event.turn, driver=voice.name(event.car), position=position, cause=cause)


def _pile_up(voice: Voice, event: Event) -> Iterator[str]:
    if others := [car for car in event.data["cars"] if car != event.car]:
        yield _("On turn {turn}, {driver} set off a pile-up that also took out {cars}.").format(
            turn=event.turn, driver=voice.name(event.car), cars=voice.names(others)
        )


def _trouble(voice: Voice, event: Event) -> Iterator[str]:
    """A front runner's trouble that it survived, or anyone's that brought out the safety car."""
    assert event.car is not None
    before, board = voice.timeline.boards[event.turn - 1 : event.turn + 1]
    was, now = before.order.index(event.car) + 1, board.position(event.car)
    if now is None or (was > FRONT and not _brought_the_safety_car(voice, event)):
        return
    if now > was:
        line = _("{driver} hit trouble on turn {turn} ({cause}) and fell from P{was} to P{now}.")
    else:
        line = _("{driver} had a scare on turn {turn} ({cause}) but carried on in P{now}.")
    cause = cause_name(event.data["cause"])
    yield line.format(turn=event.turn, driver=voice.name(event.car), cause=cause, was=was, now=now)


def _penalty(voice: Voice, event: Event) -> Iterator[str]:
    if event.car in voice.timeline.boards[event.turn - 1].order[:FRONT]:
        yield _("{driver} was handed a drive-through penalty on turn {turn}.").format(
            driver=voice.name(event.car), turn=event.turn
        )


def _safety_car(voice: Voice, event: Event) -> Iterator[str]:
    pairs = pairwise(voice.events(event.turn, "trouble", "safety_car"))
    if any(first.kind == "trouble" and then is event for first, then in pairs):
        yield _("Out came the safety car.")
    else:
        yield _("The referee sent out the safety car on turn {turn}.").format(turn=event.turn)


_INCIDENTS = {
    "trouble": _trouble,
    "pile_up": _pile_up,
    "retirement": _retirement,
    "penalty": _penalty,
    "safety_car": _safety_car,
}


def _other_retirements(voice: Voice) -> Iterator[str]:
    cars = [
        _("{driver} ({cause}, turn {turn})").format(
            driver=voice.name(car), cause=cause_name(event.data["cause"]), turn=event.turn
        )
        for car, event in voice.timeline.retirements.items()
        if not _is_in_a_pile_up(voice, event) and not _is_notable(voice, event)
    ]
    if cars:
        yield _("Further back, the race claimed {cars}.").format(cars=listed(cars))


def _is_notable(voice: Voice, retirement: Event) -> bool:
    if retirement.data["position"] <= _NOTABLE_RETIREMENT:
        return True
    troubles = [e for e in voice.events(retirement.turn, "trouble") if e.car == retirement.car]
    return any(_brought_the_safety_car(voice, trouble) for trouble in troubles)


def _is_in_a_pile_up(voice: Voice, retirement: Event) -> bool:
    pile_ups = [event.data["cars"] for event in voice.events(retirement.turn, "pile_up")]
    return any(retirement.car in cars and len(cars) > 1 for cars in pile_ups)


def _brought_the_safety_car(voice: Voice, trouble: Event) -> bool:
    events = voice.events(trouble.turn, "trouble", "safety_car")
    return any(first is trouble and then.kind == "safety_car" for first, then in pairwise(events))

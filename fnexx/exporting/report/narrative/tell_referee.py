"""The player's rulings in a race report's words, and their notes in their own."""

from collections.abc import Iterator
from itertools import takewhile

from fnexx.common.i18n import _
from fnexx.exporting.report.narrative.voice import Voice
from fnexx.race.events import Event, RaceEvent, RulingMade, WeatherRoll
from fnexx.views.words import compound_name, squares_text, weather_name


def notes(voice: Voice, turn: int) -> tuple[list[str], list[str]]:
    """Those written before the turn got going, and the rest. Each is a paragraph."""
    events = voice.events(turn, RaceEvent)
    pause = len([*takewhile(lambda e: isinstance(e, RulingMade | WeatherRoll), events)])

    def written(among: list[RaceEvent]) -> list[str]:
        return [e.reason for e in among if isinstance(e, RulingMade) and e.action == "note"]

    return written(events[:pause]), written(events[pause:])


def ruling(voice: Voice, event: RulingMade) -> Iterator[str]:
    """A retirement or a safety car is told by the event that follows, and its reason after that."""
    if not (line := _wording(event)):
        return
    yield line.format(
        when=voice.when(event.turn) if event.turn else "",
        driver="" if event.car is None else voice.name(event.car),
        squares=squares_text(abs(event.squares)),
        weather=event.weather and weather_name(event.weather),
        compound=event.compound and compound_name(event.compound),
        amount=event.amount,
    )
    yield from _reason(event)


def reason_for(voice: Voice, effect: Event) -> Iterator[str]:
    if cause := ruling_behind(voice, effect):
        yield from _reason(cause)


def ruling_behind(voice: Voice, effect: Event) -> RulingMade | None:
    """The ruling that brought a retirement, a penalty or a safety car about, if one did."""
    action = {"retirement": "retire", "penalty": "penalise", "safety_car": "safety-car"}
    events = voice.events(effect.turn, RaceEvent)
    earlier = [*takewhile(lambda event: event is not effect, events)]
    for event in reversed(earlier):
        if not isinstance(event, RulingMade):
            break
        if (event.action, event.car) == (action.get(effect.kind), effect.car):
            return event
    return None


def _reason(event: RulingMade) -> Iterator[str]:
    if event.reason:
        yield _("The reason given was “{reason}”.").format(reason=event.reason)


def _wording(event: RulingMade) -> str | None:
    if event.action == "weather" and not event.turn:
        return _("The referee set the weather for qualifying to {weather}.")
    if event.squares < 0:
        return _("The referee moved {driver} back {squares} {when}.")
    return {
        "move": _("The referee moved {driver} up {squares} {when}."),
        "weather": _("The referee set the weather to {weather} {when}."),
        "safety-car-in": _("The referee brought the safety car in {when}."),
        "penalise": _("The referee gave {driver} a drive-through penalty {when}."),
        "tyres": _("The referee put {driver} on new {compound} tyres {when}."),
        "life": _("The referee set the tyre life of {driver} to {amount} {when}."),
        "body-damage": _("The referee set the body damage of {driver} to {amount} {when}."),
        "mechanical-damage": _(
            "The referee set the mechanical damage of {driver} to {amount} {when}."
        ),
    }.get(event.action)

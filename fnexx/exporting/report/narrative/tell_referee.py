"""The player's rulings, each with its reason, and their notes in their own words."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from fnexx.common.i18n import _, in_each_language, pgettext
from fnexx.exporting.report.narrative.voice import Beat, Voice
from fnexx.race.events import Event, RaceEvent, RulingMade, WeatherRoll
from fnexx.views.words import compound_name, places_text, squares_text, weather_name

_LONGEST_QUOTED = 80
"""Characters. A longer note is a paragraph of its own."""


def notes(voice: Voice, turn: int) -> Iterator[Beat | str]:
    """Those about a turn: written in it, or before the next got going. Turn 0 is the grid."""
    for text in _written_after(voice, turn):
        yield text if len(text) > _LONGEST_QUOTED else partial(_quoted, voice, turn, text)


def qualifying_notes(voice: Voice) -> list[str]:
    return _texts(voice.events(0, RaceEvent))


def undated_notes(voice: Voice) -> list[str]:
    """Those on paper that belong to none of the turns told."""
    told = range(voice.timeline.turns + 1 if voice.timeline.turns else 0)
    written = voice.report.paper.facts.notes if voice.report.paper else []
    return [note.text for note in written if note.turn not in told]


def woven(sentences: list[str], texts: list[str]) -> Iterator[list[str]]:
    """A paragraph with the short notes quoted at its end, then the long ones."""
    short = [text for text in texts if len(text) <= _LONGEST_QUOTED]
    lines = (_("My notes say: “{note}”"), _("And: “{note}”"))
    yield [*sentences, *(lines[n > 0].format(note=text) for n, text in enumerate(short))]
    yield from ([text] for text in texts if text not in short)


def _written_after(voice: Voice, turn: int) -> list[str]:
    if paper := voice.report.paper:
        return [note.text for note in paper.facts.notes if note.turn == turn]
    during = voice.events(turn, RaceEvent)[len(_pause(voice, turn)) :] if turn else []
    return _texts([*during, *_pause(voice, turn + 1)])


def _pause(voice: Voice, turn: int) -> list[RaceEvent]:
    events = voice.events(turn, RaceEvent)
    return [*takewhile(lambda event: isinstance(event, RulingMade | WeatherRoll), events)]


def _texts(events: list[RaceEvent]) -> list[str]:
    return [e.reason for e in events if isinstance(e, RulingMade) and e.action == "note"]


def _quoted(voice: Voice, turn: int, text: str) -> Iterator[str]:
    if not turn:
        line = _("On the grid, I noted: “{note}”")
    elif voice.last_named_turn == turn:
        line = _("At the time, I noted: “{note}”")
    else:
        line = _("My note for turn {turn} reads: “{note}”")
    yield line.format(turn=voice.mention(turn), note=text)


def ruling(voice: Voice, event: RulingMade) -> Iterator[str]:
    together = [
        other
        for other in voice.events(event.turn, RulingMade)
        if (other.action, other.reason) == ("retire", event.reason)
    ]
    if event.action == "note" or (event.action == "retire" and event is not together[0]):
        return
    yield voice.say(
        _wording(event),
        referee=_referee(event.reason),
        when=event.turn,
        driver=event.car,
        cars=[other.car for other in together],
        squares=squares_text(abs(event.squares)),
        weather=event.weather and weather_name(event.weather),
        compound=event.compound and compound_name(event.compound),
        amount=event.amount,
    )


def sanctions(voice: Voice, car: int) -> Iterator[str]:
    """Those after the race that cost a car its place."""
    for it in voice.report.result.sanctions if voice.report.result else ():
        if it.driver_id == voice.ids[car] and it.action in ("disqualify", "demote"):
            line = _("{referee} disqualified {driver} after the race.")
            if it.action == "demote":
                line = _("{referee} dropped {driver} {places} after the race.")
            places = places_text(int(it.amount))
            yield voice.say(line, referee=_referee(it.reason), driver=car, places=places)


def struck_out(voice: Voice) -> Iterator[str]:
    """Disqualifications that came with an imported result, and so have no ruling."""
    for car, placing in voice.at_the_flag.items():
        if placing.status == "dsq":
            line = _("{driver} was disqualified.")
            if placing.cause:
                line = _("{driver} was disqualified ({cause}).")
            yield voice.say(line, driver=car, cause=placing.cause)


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


def _referee(reason: str) -> str:
    if reason and reason not in in_each_language(lambda: _("no reason given")).values():
        return _("Citing “{reason}”, the referee").format(reason=reason)
    return pgettext("as the one who rules", "The referee")


def _wording(event: RulingMade) -> str:
    if event.action == "weather" and not event.turn:
        return _("{referee} set the weather for qualifying to {weather}.")
    if event.squares < 0:
        return _("{referee} moved {driver} back {squares} {when}.")
    return {
        "move": _("{referee} moved {driver} up {squares} {when}."),
        "weather": _("{referee} set the weather to {weather} {when}."),
        "safety-car": _("{referee} sent out the safety car {when}."),
        "safety-car-in": _("{referee} brought the safety car in {when}."),
        "retire": _("{referee} took {cars} out of the race {when}."),
        "penalise": _("{referee} gave {driver} a drive-through penalty {when}."),
        "tyres": _("{referee} put {driver} on new {compound} tyres {when}."),
        "life": _("{referee} set the tyre life of {driver} to {amount} {when}."),
        "body-damage": _("{referee} set the body damage of {driver} to {amount} {when}."),
        "mechanical-damage": _(
            "{referee} set the mechanical damage of {driver} to {amount} {when}."
        ),
    }[event.action]

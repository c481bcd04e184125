"""What has just happened: every roll that concerns the player, and the news of the rest."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.race.events import (
    Event,
    GridSet,
    Hold,
    Overtake,
    PitStop,
    Routine,
    TurnEnd,
    WeatherCheck,
    involves,
    is_incident,
)
from fnexx.race.setup import RaceSetup
from fnexx.views.events import describe
from fnexx.views.words import compound_name


class Comment(NamedTuple):
    text: str
    is_incident: bool = False


def commentary(
    events: Sequence[Event], setup: RaceSetup, names: Sequence[str], followed: Collection[int]
) -> Iterator[Comment]:
    """The remarks on events of one turn. Other cars' passes and stops are summed up."""
    everybody = len(followed) == len(names)

    def is_followed(event: Event) -> bool:
        if isinstance(event, Hold):  # nothing happened to the car ahead
            return event.car in followed
        return everybody or any(involves(event, car) for car in followed)

    told = [
        event
        for event in events
        if not isinstance(event, GridSet | TurnEnd)  # the board shows those
        if is_followed(event) or _is_news(event)
    ]
    for kind, group in groupby(told, key=lambda e: None if is_followed(e) else type(e)):
        run = list(group)
        if kind is Overtake:
            yield Comment(_passes([e for e in run if isinstance(e, Overtake)], names))
        elif kind is PitStop:
            yield Comment(_stops([e for e in run if isinstance(e, PitStop)], names))
        else:
            yield from (Comment(describe(e, setup, names), is_incident(e)) for e in run)


def _is_news(event: Event) -> bool:
    return is_incident(event) if isinstance(event, WeatherCheck) else not isinstance(event, Routine)


def _passes(overtakes: list[Overtake], names: Sequence[str]) -> str:
    one = _("{driver} on {other} (P{position})")
    passes = [
        one.format(driver=names[e.car], other=names[e.other], position=e.position)
        for e in overtakes
    ]
    message = ngettext("Pass: {passes}.", "Passes: {passes}.", len(passes))
    return message.format(passes=comma_list(passes))


def _stops(pit_stops: list[PitStop], names: Sequence[str]) -> str:
    stops = [
        _("{driver} ({compound})").format(driver=names[e.car], compound=compound_name(e.compound))
        for e in reversed(pit_stops)  # they were made back to front
    ]
    return _("In the pits: {cars}.").format(cars=comma_list(stops))

"""What has just happened: every roll that concerns the player, and the news of the rest."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.race.events import involves, is_incident
from fnexx.race.outcome import Event
from fnexx.race.setup import RaceSetup
from fnexx.views.events import describe
from fnexx.views.words import compound_name

_NEWS = frozenset(
    {
        *("weather", "knocked_out", "ruling", "safety_car_turn", "flag"),
        *("blame", "pile_up", "damage", "drop", "tyre_wear", "burst", "burst_check"),
        *("drive_through", "unserved_penalty"),
    }
)
_ON_THE_BOARD = ("turn_end", "grid")


class Remark(NamedTuple):
    text: str
    is_incident: bool = False


def commentary(
    events: Sequence[Event], setup: RaceSetup, names: Sequence[str], followed: Collection[int]
) -> Iterator[Remark]:
    """The remarks on events of one turn. Other cars' passes and stops are summed up."""
    everybody = len(followed) == len(names)

    def is_followed(event: Event) -> bool:
        if event.kind == "hold":  # nothing happened to the car ahead
            return event.car in followed
        return everybody or any(involves(event, car) for car in followed)

    told = [
        event
        for event in events
        if event.kind not in _ON_THE_BOARD
        if is_followed(event) or _is_news(event) or event.kind in ("overtake", "pit_stop")
    ]
    for kind, run in groupby(told, key=lambda e: None if is_followed(e) else e.kind):
        if kind == "overtake":
            yield Remark(_passes(list(run), names))
        elif kind == "pit_stop":
            yield Remark(_stops(list(run), names))
        else:
            yield from (Remark(describe(e, setup, names), is_incident(e)) for e in run)


def _is_news(event: Event) -> bool:
    return event.kind in _NEWS or is_incident(event)


def _passes(overtakes: list[Event], names: Sequence[str]) -> str:
    passes = [
        _("{driver} on {other} (P{position})").format(
            driver=names[car], other=names[data["other"]], position=data["position"]
        )
        for _turn, _kind, car, data in overtakes
        if car is not None
    ]
    return ngettext("Pass: {passes}.", "Passes: {passes}.", len(passes)).format(
        passes=comma_list(passes)
    )


def _stops(pit_stops: list[Event], names: Sequence[str]) -> str:
    stops = [
        _("{driver} ({compound})").format(
            driver=names[car], compound=compound_name(data["compound"])
        )
        for _turn, _kind, car, data in reversed(pit_stops)  # they were made back to front
        if car is not None
    ]
    return _("In the pits: {cars}.").format(cars=comma_list(stops))

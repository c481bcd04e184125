"""A race told from its events: a line for qualifying, each turn that mattered, and the flag."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fnexx.common.i18n import _, comma_list, ngettext, sentences
from fnexx.race.events import is_incident
from fnexx.race.outcome import Event
from fnexx.race.setup import RaceSetup
from fnexx.views.events import describe
from fnexx.views.words import (
    cause_name,
    compound_name,
    places_text,
    squares_text,
    turns_text,
    weather_name,
)

__all__ = ["is_incident", "race_story", "turn_stories"]


def race_story(events: Sequence[Event], setup: RaceSetup, names: Sequence[str]) -> list[str]:
    """The story of as much of a weekend as `events` holds. `names` has each car's driver."""
    teller = _Teller(setup, names)
    lines = []
    for turn, group in groupby(events, key=lambda event: event.turn):
        told = sentences(*teller.tell(list(group)))
        if told and turn:
            lines.append(_("Turn {turn}: {story}").format(turn=turn, story=told))
        elif told:
            lines.append(told)
    if events and events[-1].kind == "flag":
        lines.append(sentences(*teller.finish(events)))
    return lines


def turn_stories(
    events: Sequence[Event], setup: RaceSetup, names: Sequence[str]
) -> dict[int, list[str]]:
    """The same sentences by turn, for a reader who is shown one turn at a time."""
    teller = _Teller(setup, names)
    turns = groupby(events, key=lambda event: event.turn)
    told = {turn: list(teller.tell(list(group))) for turn, group in turns}
    if events and events[-1].kind == "flag":
        told[events[-1].turn] += teller.finish(events)
    return {turn: [line for line in lines if line] for turn, lines in told.items()}


class _Teller:
    """Tells one turn after another, remembering the order that the last one left."""

    def __init__(self, setup: RaceSetup, names: Sequence[str]) -> None:
        self._setup, self._names = setup, names
        self._grid: list[int] = []
        self._squares: list[list[int]] = []

    def tell(self, events: list[Event]) -> Iterator[str]:
        stops = [event for event in events if event.kind == "pit_stop"]
        for number, event in enumerate(events):
            if stops and event is stops[0]:
                yield from self._stops(stops)
            elif event.kind == "trouble":
                yield self._trouble(event, events[number + 1 :])
            elif event.kind == "grid":
                yield from self._qualifying(event)
            elif event.kind == "turn_end":
                yield self._lead(event)
            elif event.kind == "ruling":
                yield describe(event, self._setup, self._names)
            else:
                yield self._news(event)

    def finish(self, events: Sequence[Event]) -> Iterator[str]:
        if not self._squares:
            yield describe(events[-1], self._setup, self._names)
            return
        (winner, front), *rest = self._squares
        facts = {"driver": self._names[winner], "grid": self._grid.index(winner) + 1}
        if rest:
            second, square = rest[0]
            yield _("{driver} wins from P{grid} on the grid, {squares} ahead of {other}.").format(
                **facts, squares=squares_text(front - square), other=self._names[second]
            )
            yield _("{finishers} of {starters} cars finish.").format(
                finishers=len(self._squares), starters=len(self._grid)
            )
        else:
            yield _("{driver} wins from P{grid} on the grid, the only finisher.").format(**facts)
        for event in events[-2:]:
            if event.kind == "fastest_lap":
                yield describe(event, self._setup, self._names)

    def _qualifying(self, grid: Event) -> Iterator[str]:
        self._squares = grid.data["squares"]
        self._grid = [car for car, _square in self._squares]
        if self._grid and grid.data["best"][0] is not None:
            yield _("{driver} takes pole with {total}.").format(
                driver=self._names[self._grid[0]], total=grid.data["best"][0]
            )
        if cars := grid.data["not_qualified"]:
            yield _("Not qualified: {cars}.").format(cars=self._list(cars))

    def _lead(self, turn_end: Event) -> str:
        before, self._squares = self._squares, turn_end.data["squares"]
        if not self._squares:
            return ""
        leader, was = self._squares[0][0], before[0][0]
        if leader != was:
            message = _("{driver} takes the lead from {other}.")
        elif turn_end.turn == 1:
            message = _("{driver} keeps the lead at the start.")
        else:
            return ""
        return message.format(driver=self._names[leader], other=self._names[was])

    def _stops(self, stops: list[Event]) -> Iterator[str]:
        by_compound: dict[str, list[int]] = {}
        for stop in reversed(stops):  # they were made back to front
            assert stop.car is not None
            by_compound.setdefault(stop.data["compound"], []).append(stop.car)
        for compound, cars in by_compound.items():
            yield ngettext(
                "{cars} stops for {compound} tyres.", "{cars} stop for {compound} tyres.", len(cars)
            ).format(cars=self._list(cars), compound=compound_name(compound))

    def _trouble(self, trouble: Event, later: list[Event]) -> str:
        """A trouble and its effect, which is the event straight after it, in one sentence."""
        assert trouble.car is not None
        cause = cause_name(trouble.data["cause"])
        if trouble.data["other"] is not None:
            cause = _("{cause}, tangling with {other}").format(
                cause=cause, other=self._names[trouble.data["other"]]
            )
        facts = {"driver": self._names[trouble.car], "cause": cause}
        effect = later[0] if later and trouble.data["effect"] != "none" else trouble
        own = [event.kind for event in later[:2] if event.car == trouble.car]
        if effect.kind == "pile_up" and len(effect.data["cars"]) > 1:
            others = [car for car in effect.data["cars"] if car != trouble.car]
            message = _("{driver} retires ({cause}), taking out {cars}.")
            return message.format(**facts, cars=self._list(others))
        if effect.kind in ("retirement", "pile_up") or own == ["damage", "retirement"]:
            return _("{driver} retires ({cause}).").format(**facts)
        if effect.kind == "damage":
            message = _("{driver} takes damage {amount} ({cause}).")
            return message.format(**facts, amount=effect.data["amount"])
        if effect.data.get("places"):
            message = _("{driver} loses {places} ({cause}).")
            return message.format(**facts, places=places_text(effect.data["places"]))
        return _("{driver} has trouble ({cause}).").format(**facts)

    def _news(self, event: Event) -> str:
        """The events that need no others to explain them. Most are not news."""
        data, driver = event.data, "" if event.car is None else self._names[event.car]
        weather = data.get("weather", "fine")
        dry = weather == "fine"
        match event.kind:
            case "weather" if event.turn == 0:
                message = _("Qualifying is dry.") if dry else _("Qualifying is run in {weather}.")
            case "weather":
                message = _("The race starts dry.") if dry else _("The race starts in {weather}.")
            case "weather_check" if is_incident(event):
                message = _("The rain stops.") if dry else _("The weather turns to {weather}.")
            case "safety_car":
                turns = turns_text(data["turns"])
                return _("The safety car is called for {turns}.").format(turns=turns)
            case "penalty":
                message = _("{driver} is given a penalty.")
            case "burst_check" if data["result"]:
                message = _("{driver} cannot reach the pits on a burst tyre and retires.")
            case "unserved_penalty":
                return describe(event, self._setup, self._names)
            case _:
                return ""
        return message.format(driver=driver, weather=weather_name(weather))

    def _list(self, cars: list[int]) -> str:
        return comma_list([self._names[car] for car in cars])

"""A race told from its events: a line for qualifying, each turn that mattered, and the flag."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fnexx.common.i18n import _, comma_list, ngettext, sentences
from fnexx.race.events import (
    Aftermath,
    Burst,
    BurstCheck,
    ChequeredFlag,
    DamageTaken,
    Drop,
    Event,
    FastestLap,
    Formality,
    GridSet,
    Overtake,
    PenaltyGiven,
    PileUp,
    PitStop,
    Retirement,
    Routine,
    RulingMade,
    SafetyCarCalled,
    TeamOrder,
    TroubleRoll,
    TurnEnd,
    UnservedPenalty,
    WeatherCheck,
    WeatherRoll,
    is_incident,
)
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
    if events and isinstance(events[-1], ChequeredFlag):
        lines.append(sentences(*teller.finish(events)))
    return lines


def turn_stories(
    events: Sequence[Event], setup: RaceSetup, names: Sequence[str]
) -> dict[int, list[str]]:
    """The same sentences by turn, for a reader who is shown one turn at a time."""
    teller = _Teller(setup, names)
    turns = groupby(events, key=lambda event: event.turn)
    told = {turn: list(teller.tell(list(group))) for turn, group in turns}
    if events and isinstance(events[-1], ChequeredFlag):
        told[events[-1].turn] += teller.finish(events)
    return {turn: [line for line in lines if line] for turn, lines in told.items()}


class _Teller:
    """Tells one turn after another, remembering the order that the last one left."""

    def __init__(self, setup: RaceSetup, names: Sequence[str]) -> None:
        self._setup, self._names = setup, names
        self._grid: list[int] = []
        self._squares: list[list[int]] = []

    def tell(self, events: list[Event]) -> Iterator[str]:
        stops = [event for event in events if isinstance(event, PitStop)]
        for number, event in enumerate(events):
            match event:
                case PitStop():
                    yield from self._stops(stops if event is stops[0] else [])
                case TroubleRoll():
                    yield self._trouble(event, events[number + 1 :])
                case GridSet():
                    yield from self._qualifying(event)
                case TurnEnd():
                    yield self._lead(event)
                case RulingMade() | UnservedPenalty() | TeamOrder():
                    yield describe(event, self._setup, self._names)
                case WeatherRoll() | WeatherCheck():
                    yield _weather(event).format(weather=weather_name(event.weather))
                case SafetyCarCalled():
                    message = _("The safety car is called for {turns}.")
                    yield message.format(turns=turns_text(event.turns))
                case PenaltyGiven():
                    yield _("{driver} is given a penalty.").format(driver=self._names[event.car])
                case BurstCheck():
                    message = _("{driver} cannot reach the pits on a burst tyre and retires.")
                    yield message.format(driver=self._names[event.car]) if event.result else ""
                case _:
                    _untold: Routine | Aftermath | Formality | Overtake | Retirement = event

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
            if isinstance(event, FastestLap):
                yield describe(event, self._setup, self._names)

    def _qualifying(self, grid: GridSet) -> Iterator[str]:
        self._squares = grid.squares
        self._grid = [car for car, _square in self._squares]
        if self._grid and grid.best[0] is not None:
            yield _("{driver} takes pole with {total}.").format(
                driver=self._names[self._grid[0]], total=grid.best[0]
            )
        if cars := grid.not_qualified:
            yield _("Not qualified: {cars}.").format(cars=self._list(cars))

    def _lead(self, turn_end: TurnEnd) -> str:
        before, self._squares = self._squares, turn_end.squares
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

    def _stops(self, stops: list[PitStop]) -> Iterator[str]:
        by_compound: dict[str, list[int]] = {}
        for stop in reversed(stops):  # they were made back to front
            by_compound.setdefault(stop.compound, []).append(stop.car)
        for compound, cars in by_compound.items():
            yield ngettext(
                "{cars} stops for {compound} tyres.", "{cars} stop for {compound} tyres.", len(cars)
            ).format(cars=self._list(cars), compound=compound_name(compound))

    def _trouble(self, trouble: TroubleRoll, later: list[Event]) -> str:
        """A trouble and its effect, which is the event straight after it, in one sentence."""
        cause = cause_name(trouble.cause)
        if trouble.other is not None:
            tangle = _("{cause}, tangling with {other}")
            cause = tangle.format(cause=cause, other=self._names[trouble.other])
        facts = {"driver": self._names[trouble.car], "cause": cause}
        match later if trouble.effect != "none" else []:
            case [PileUp(cars=[_one, _another, *_more] as cars), *_rest]:
                message = _("{driver} retires ({cause}), taking out {cars}.")
                return message.format(
                    **facts, cars=self._list([c for c in cars if c != trouble.car])
                )
            case [Retirement() | PileUp(), *_rest]:
                return _("{driver} retires ({cause}).").format(**facts)
            case [DamageTaken(), Retirement(car=trouble.car), *_rest]:
                return _("{driver} retires ({cause}).").format(**facts)
            case [DamageTaken(amount=amount), *_rest]:
                return _("{driver} takes damage {amount} ({cause}).").format(**facts, amount=amount)
            case [Drop(places=places) | Burst(places=places), *_rest] if places:
                message = _("{driver} loses {places} ({cause}).")
                return message.format(**facts, places=places_text(places))
        return _("{driver} has trouble ({cause}).").format(**facts)

    def _list(self, cars: list[int]) -> str:
        return comma_list([self._names[car] for car in cars])


def _weather(event: WeatherRoll | WeatherCheck) -> str:
    is_dry = event.weather == "fine"
    if isinstance(event, WeatherCheck):
        change = _("The rain stops.") if is_dry else _("The weather turns to {weather}.")
        return change if is_incident(event) else ""
    if event.turn:
        return _("The race starts dry.") if is_dry else _("The race starts in {weather}.")
    return _("Qualifying is dry.") if is_dry else _("Qualifying is run in {weather}.")

"""The board and the timing screen as data, for whatever draws them. Cars are indexes."""

from collections.abc import Sequence
from typing import NamedTuple

from fnexx.common.i18n import _
from fnexx.race.events import PRE_QUALIFYING, Attempt, GridSet, PitStop, TurnEnd
from fnexx.race.rules.length import pit_lane_open
from fnexx.race.rules.qualifying import pre_qualifying_places
from fnexx.race.setup import Compound, Weather
from fnexx.race.state import Car, Race
from fnexx.race.timeline import Timeline
from fnexx.race.weekend import Weekend


class BoardCar(NamedTuple):
    car: int
    square: int
    margin: int | None
    gained: int
    """Places, since a turn ago."""
    compound: Compound | None
    """None while its starting tyres are still to be chosen."""
    has_just_stopped: bool
    stops: int
    laps_down: int
    # A log does not keep the rest turn by turn, so only a race in play has them.
    value: int | None = None
    life: int | None = None
    burst: bool = False
    damage: int = 0
    penalties: int = 0


class Board(NamedTuple):
    title: str
    weather: Weather | None
    safety_car: int
    """The turns for which it stays out or, looking back, 1 if it was out."""
    cars: Sequence[BoardCar]
    """The leader first."""
    out: dict[int, str]
    """Each retired car's cause, in the order of the classification."""
    not_qualified: Sequence[int] = ()
    restart: bool = False
    pit_lane_open: bool | None = None


class TimingLine(NamedTuple):
    car: int
    compound: Compound
    totals: list[int | None]
    """None is a failed attempt."""
    best: int | None
    goes_through: bool


class Timing(NamedTuple):
    title: str
    weather: Weather
    lines: list[TimingLine]
    """Best first. Of two equal times, the earlier leads."""


def live_board(weekend: Weekend) -> Board:
    race, question = weekend.state, weekend.question
    latest = race.turn - (question is not None and question.purpose == "referee")
    before = _order_before(weekend, latest)
    is_over, setup = race.phase == "finished", race.setup
    return Board(
        _title(race.turn, setup.venue.turns, is_over),
        race.weather if race.phase == "racing" else None,
        0 if is_over else race.safety_car,
        [_live_car(race, car, before, latest) for car in race.order],
        {car: race.cars[car].cause or "" for car in reversed(race.retired)},
        [line.car for line in race.grid if line.position is None],
        race.restart and not (is_over or race.safety_car),
        None if is_over else pit_lane_open(race.turn, setup.venue, setup.rules),
    )


def board_after(timeline: Timeline, turn: int, distance: int) -> Board:
    """As a turn left it. Turn 0 is the grid, with the start's tyres and so the start's weather."""
    now, before = timeline.boards[turn], timeline.boards[max(turn - 1, 0)].order
    cars: list[BoardCar] = []
    for place, (car, square) in enumerate(now.squares.items()):
        sets = [stint for stint in timeline.stints.get(car, []) if stint.first <= max(1, turn)]
        margin = cars[-1].square - square - 1 if cars else None
        stops = [e.turn for e in timeline.of_kind(PitStop) if e.car == car and e.turn <= turn]
        compound, laps = sets[-1].compound if sets else None, now.laps_down.get(car, 0)
        cars.append(
            BoardCar(
                car,
                square,
                margin,
                before.index(car) - place,
                compound,
                turn in stops,
                len(stops),
                laps,
            )
        )
    return Board(
        _title(turn, distance, timeline.is_finished and turn == timeline.turns),
        timeline.boards[min(max(turn, 1), timeline.turns)].weather,
        now.safety_car,
        cars,
        {car: timeline.retirements[car].cause for car in timeline.order(turn)[len(cars) :]},
    )


def timing(weekend: Weekend, attempt: int | None = None) -> Timing:
    """The times that count against an attempt, by default the latest. A knockout starts afresh."""
    rules = weekend.setup.rules.qualifying
    runs = [event for event in weekend.events if isinstance(event, Attempt)]
    if attempt is None:
        attempt = (
            runs[-1].attempt if runs else PRE_QUALIFYING if weekend.setup.pre_qualifiers else 1
        )
    stands_alone = rules.format == "knockout" or attempt == PRE_QUALIFYING
    by_car: dict[int, list[Attempt]] = {}
    best: dict[int, int] = {}
    for run in runs:
        if run.attempt == attempt or not (stands_alone or run.attempt == PRE_QUALIFYING):
            by_car.setdefault(run.car, []).append(run)
            if not run.failed and (run.car not in best or run.total > best[run.car]):
                best.pop(run.car, None)
                best[run.car] = run.total
    ranked = [*sorted(best, key=lambda car: -best[car]), *(c for c in by_car if c not in best)]
    lines = [
        TimingLine(
            car,
            by_car[car][-1].compound,
            [None if run.failed else run.total for run in by_car[car]],
            best.get(car),
            place < places_that_go_through(weekend, attempt),
        )
        for place, car in enumerate(ranked)
    ]
    if attempt == PRE_QUALIFYING:
        title, count = _("Pre-qualifying"), 1
    elif rules.format == "knockout":
        title, count = _("Qualifying, part {number} of {count}"), len(rules.knockout_cuts) + 1
    else:
        title, count = _("Qualifying, attempt {number} of {count}"), rules.attempts
    return Timing(title.format(number=attempt, count=count), weekend.state.weather, lines)


def places_that_go_through(weekend: Weekend, attempt: int) -> int:
    """To qualifying, to the next part of a knockout, or else to the race."""
    if attempt == PRE_QUALIFYING:
        return pre_qualifying_places(weekend.setup)
    rules = weekend.setup.rules.qualifying
    cuts = rules.knockout_cuts if rules.format == "knockout" else ()
    return cuts[attempt - 1] if attempt <= len(cuts) else rules.grid_size


def _title(turn: int, turns: int, is_over: bool) -> str:
    if is_over:
        return _("Chequered flag")
    return (
        _("Turn {turn} of {turns}").format(turn=turn, turns=turns) if turn else _("Starting grid")
    )


def _live_car(race: Race, car: Car, before: list[int], latest: int) -> BoardCar:
    """`latest` is the turn in play or, between turns, the last one."""
    keeps_its_set = car.index in race.on_used_tyres and race.weather == race.qualifying_weather
    if not car.fitted_on and keeps_its_set:
        race.fit(car, car.compound, race.setup.rules.tyres.qualifying_wear)  # the race is a copy
    is_shod = car.fitted_on > 0
    return BoardCar(
        car.index,
        car.square,
        race.margin(car),
        before.index(car.index) - car.place if before else 0,
        car.compound if is_shod else None,
        car.fitted_on == car.in_pit_lane_on >= max(2, latest),
        car.stops,
        car.laps_down,
        car.value if is_shod else None,
        car.life_left if is_shod and not car.burst else None,
        car.burst,
        car.damage,
        car.penalties,
    )


def _order_before(weekend: Weekend, turn: int) -> list[int]:
    for event in reversed(weekend.events):
        if event.turn < turn and isinstance(event, GridSet | TurnEnd):
            return [car for car, _square in event.squares]
    return []

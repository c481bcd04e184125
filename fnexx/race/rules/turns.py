"""The order of a turn, the flag and the classification."""

from collections.abc import Iterator

from fnexx.race.asks import Steps
from fnexx.race.events import ChequeredFlag, FastestLap, TurnEnd
from fnexx.race.outcome import Finish, Status
from fnexx.race.rules import lapping, pits, weather
from fnexx.race.rules.challenges import challenges
from fnexx.race.rules.qualifying import fit_starting_tyres, qualify
from fnexx.race.rules.referee import pause, refereed
from fnexx.race.rules.safety_car import follow_safety_car
from fnexx.race.rules.sprint import line_up
from fnexx.race.rules.start import start
from fnexx.race.state import Race


def next_turn(race: Race) -> Iterator[Steps[None]]:
    """The parts of the next turn, or of qualifying. Play each to its end before taking the next.

    Handing them out, where `yield from` would do, spares every ask a hop through this generator.
    """
    if race.phase == "qualifying":
        if race.setup.grid:
            line_up(race, race.setup.grid)
        else:
            yield qualify(race)
        return
    if race.phase == "grid":
        yield weather.roll_weather(race)
        race.phase = "racing"
    yield pause(race)
    if race.turn == 1:
        yield fit_starting_tyres(race)

    yield pits.pit_phase(race)
    under_safety_car = race.safety_car > 0
    if not under_safety_car:
        yield start(race) if race.turn == 1 or race.restart else challenges(race)
    elif race.order:
        follow_safety_car(race)
    race.restart = under_safety_car
    if race.setup.rules.lapping.enabled:
        yield lapping.pass_backmarkers(race, under_safety_car)

    _age_tyres(race)
    if race.order and weather.change_is_due(race):
        yield weather.roll_change(race)
    _end_turn(race, under_safety_car)


def whole_turn(race: Race) -> Steps[None]:
    """`next_turn` in one piece, with the referee watching."""
    for part in next_turn(race):
        yield from refereed(race, part)


def classification(race: Race) -> list[Finish]:
    """Every entry: the running cars by square, then the retired, then the non-qualifiers."""
    slots = {line.car: line.position for line in race.grid}

    def finish(index: int, position: int | None, status: Status) -> Finish:
        car, fastest = race.cars[index], index == race.fastest_car
        laps_down = car.laps_down if position else 0
        return Finish(
            index, position, status, slots[index], fastest, laps_down, car.retired_on, car.cause
        )

    return [
        *(finish(car.index, car.place + 1, "finished") for car in race.order),
        *(finish(index, None, "retired") for index in reversed(race.retired)),
        *(finish(index, None, "dnq") for index, slot in slots.items() if slot is None),
    ]


def _age_tyres(race: Race) -> None:
    for car in race.order:
        car.age += 1
        if car.age >= car.life:
            car.value -= car.fade


def _end_turn(race: Race, under_safety_car: bool) -> None:
    is_last = race.turn >= race.setup.venue.turns or not race.order
    if is_last:
        # Before the turn's squares are recorded, so that they agree with the result.
        pits.charge_unserved_penalties(race)
    if race.setup.rules.lapping.enabled:
        lapping.count_laps_down(race)
    if race.events is not None:
        race.note(
            TurnEnd,
            None,
            squares=race.squares(),
            weather=race.weather,
            safety_car=under_safety_car,
            laps_down=[[car.index, car.laps_down] for car in race.order if car.laps_down],
        )
    if not is_last:
        race.turn += 1
        return
    race.phase = "finished"
    if race.fastest_car is not None:
        race.note(FastestLap, race.cars[race.fastest_car], total=race.fastest_total)
    race.note(ChequeredFlag, race.order[0] if race.order else None, finishers=len(race.order))

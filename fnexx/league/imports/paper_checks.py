"""Where a race sheet contradicts itself. Each problem names the cell to look at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from fnexx.common.cells import Place
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _, sentences
from fnexx.league.imports.batch import Item
from fnexx.league.imports.typed_race import TypedCar
from fnexx.race.paper import is_order_at_flag
from fnexx.season.results import Placing


def problem(cell: Place, message: str, **facts: object) -> Invalid:
    return Invalid(message.format(**facts), cell=cell)


def contradictions(
    cars: Mapping[int, TypedCar], placings: Sequence[Placing], lines: Mapping[int, Item], last: int
) -> Iterator[Invalid]:
    """`cars` and the result box's `lines` are by driver. `last` is the final turn."""
    charted = [(line, cars[line.driver_id]) for line in placings if line.driver_id in cars]
    for line, car in charted:
        yield from _in_a_run(car, line, lines[line.driver_id], last)
    starters = {line.driver_id for line in placings if line.started}
    starters |= {driver_id for driver_id, car in cars.items() if car.boxes}
    yield from _in_each_turn([*cars.values()], len(starters))
    yield from _at_the_flag(charted, lines, last, is_order_at_flag(placings))


def _at_the_flag(
    charted: Sequence[tuple[Placing, TypedCar]],
    lines: Mapping[int, Item],
    last: int,
    is_exact: bool,
) -> Iterator[Invalid]:
    """Once a car is struck from the result, the others need only be in the same order."""
    advice = _("Give the result as the flag fell, and any penalty after importing it.")
    ahead = None
    for line, car in charted:
        if line.status != "finished" or not line.position or last not in car.facts.positions:
            continue
        position, message = car.facts.positions[last], ""
        if is_exact and position != line.position:
            message = _("{name} is P{position} after the last turn, but P{result} at {place}.")
        elif not is_exact and ahead and position < ahead.facts.positions[last]:
            message = _("{name} is ahead of {other} after the last turn, but behind at {place}.")
        if message:
            facts = {"name": car.name, "position": position, "result": line.position}
            place, other = lines[line.driver_id].place("position"), ahead and ahead.name
            yield problem(
                car.boxes[last], sentences(message, advice), place=place, other=other, **facts
            )
        ahead = car


def _in_a_run(car: TypedCar, line: Placing, item: Item, last: int) -> Iterator[Invalid]:
    run, out = car.facts, car.retired_on
    said = item.place("position" if item.values.get("position") else "status")
    facts = {"name": car.name, "turn": out, "place": said}
    if not line.started:
        if cell := next(iter(car.boxes.values()), car.tyres_cell):
            yield problem(cell, _("{name} races here, but did not start: see {place}."), **facts)
    elif out:
        cross = facts | {"place": car.boxes[out]}
        if line.status == "finished":
            message = _("{name} retires on turn {turn}, but finishes at {place}.")
            yield problem(car.boxes[out], message, **facts)
        if later := [turn for turn in run.positions if turn > out]:
            message = _("{name} has a position after retiring on turn {turn}, at {place}.")
            yield problem(car.boxes[min(later)], message, **cross)
        elif late := [turn for turn in run.stops if turn > out]:
            message = _("{name} makes a stop after retiring on turn {turn}, at {place}.")
            yield problem(car.boxes.get(late[0]) or car.tyres_cell or car.cell, message, **cross)
    elif line.status == "retired" and last in run.positions:
        message = _("{name} completes the last turn, but is retired at {place}.")
        yield problem(car.boxes[last], message, **facts)


def _in_each_turn(cars: Sequence[TypedCar], starters: int) -> Iterator[Invalid]:
    holders = defaultdict[int, dict[int, TypedCar]](dict)
    retirements = [car.retired_on for car in cars if car.retired_on]
    for car in cars:
        for turn, position in car.facts.positions.items():
            if car.retired_on and turn > car.retired_on:
                continue  # told already
            facts = {"name": car.name, "turn": turn, "position": position}
            running = starters - sum(out <= turn for out in retirements)
            if (first := holders[turn].setdefault(position, car)) is not car:
                message = _(
                    "{name} is P{position} after turn {turn}, but so is {other}, at {place}."
                )
                yield problem(
                    car.boxes[turn], message, other=first.name, place=first.boxes[turn], **facts
                )
            elif position > running:
                message = _(
                    "{name} is P{position} after turn {turn}, but the last place is P{last}."
                )
                yield problem(car.boxes[turn], message, last=running, **facts)

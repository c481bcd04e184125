"""What a race sheet adds to a result, and what becomes of that when the result is corrected."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fnexx.common import names
from fnexx.common.cells import Place
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.league.imports.batch import Item
from fnexx.league.imports.paper_checks import contradictions, problem
from fnexx.league.imports.typed_race import Doubt, Slot, TypedCar, TypedRace
from fnexx.league.races.log import LoggedRace
from fnexx.league.races.paper import by_driver, paper_race
from fnexx.race.events import RulingMade
from fnexx.race.paper import CarFacts, PaperRace, RaceFacts, is_order_at_flag
from fnexx.season.results import Placing


class SheetImport:
    """Sets a race's other pages against its result box."""

    def __init__(
        self, typed: TypedRace, lines: Sequence[Item], driver_of: Callable[[Item], Any]
    ) -> None:
        self._typed = typed
        self._lines = {int(driver_of(line).id): line for line in lines}
        self._drivers = [driver_of(line) for line in lines]
        # The id on the sheet may be that of a driver since merged, or of one written over.
        self._on_sheet = {line.identity: key for key, line in self._lines.items()}
        self.problems: list[Refusal] = list(typed.problems)
        self.cars: dict[int, TypedCar] = {}
        for key, car in typed.cars.items():
            if driver_id := self._driver_id(key):
                self._add(driver_id, car)
            elif car.has_facts:
                message = _("{name} has no line in the result box.")
                self.problems.append(problem(car.cell, message, name=car.name))

    def complete_lines(self, earlier: Mapping[int, Placing]) -> None:
        """Fill the result box's blanks from the grid page and the chart."""
        usual = {self._driver_id(key): slot for key, slot in self._typed.usual_grid.items()}
        holders: dict[int, tuple[int, Place]] = {}
        for driver_id, line in self._lines.items():
            car = self.cars.get(driver_id)
            slot = self._complete_grid(line, car.slots if car else [], usual.get(driver_id))
            if car:
                self._complete_finish(line, car)
            if not (slot and slot.grid and self._typed.cars):
                continue
            holder, cell = holders.setdefault(slot.grid, (driver_id, slot.cell))
            is_old = all(
                it in earlier and earlier[it].grid == slot.grid for it in (holder, driver_id)
            )
            if holder != driver_id and not is_old:
                message = _("Grid slot {slot} is also given at {place}.")
                self.problems.append(problem(slot.cell, message, slot=slot.grid, place=cell))

    def has_retired(self, line: Item) -> bool:
        return any(car.retired_on for key, car in self.cars.items() if self._lines[key] is line)

    def grid_doubts(self, race: PaperRace) -> Iterator[Doubt]:
        drivers = [*by_driver(race)]
        for ahead, behind in race.out_of_order:
            first, second = (self.cars[drivers[it.car]] for it in (ahead, behind))
            message = _(
                "{name} has a better qualifying total than {other} ({total} to {theirs}), but is"
                " behind on the grid. Both are taken as typed: check them, unless it was a penalty."
            ).format(
                name=second.name, other=first.name, total=behind.best, theirs=ahead.best or "×"
            )
            yield Doubt(message, second.slots[0].cell if second.slots else second.cell)

    def with_retirements(self, placings: Sequence[Placing]) -> list[Placing]:
        turns = {driver_id: car.retired_on for driver_id, car in self.cars.items()}
        return [line._replace(retired_on=turns.get(line.driver_id)) for line in placings]

    def paper(self, placings: Sequence[Placing]) -> PaperRace:
        """Notes in `problems` whatever cannot be true together with this result."""
        facts = self._typed.facts
        self.problems += contradictions(self.cars, placings, self._lines, facts.distance)
        return fitted(facts, {key: car.facts for key, car in self.cars.items()}, placings)

    def differs_from(self, race: LoggedRace) -> bool:
        """Whether a position or a note was typed onto the sheet of a logged race."""
        told = {e.reason for e in race.events if isinstance(e, RulingMade)}
        logged = {it: race.timeline.places(car) for car, it in enumerate(race.ids("drivers"))}
        return any(note.text not in told for note in self._typed.facts.notes) or not all(
            car.facts.positions.items() <= logged.get(driver_id, {}).items()
            for driver_id, car in self.cars.items()
        )

    def _driver_id(self, key: int | str) -> int | None:
        if isinstance(key, int):
            return self._on_sheet.get(key) or (key if key in self._lines else None)
        found = names.matches(key, self._drivers, names.all_names)
        return int(found[0].id) if len(found) == 1 else None

    def _add(self, driver_id: int, car: TypedCar) -> None:
        if (first := self.cars.setdefault(driver_id, car)) is not car:
            message = _("{name} has another row at {place}.")
            self.problems.append(problem(car.cell, message, name=car.name, place=first.cell))

    def _complete_grid(self, line: Item, slots: list[Slot], usual: Slot | None) -> Slot | None:
        values = line.values
        if isinstance(grid := values.get("grid"), int):
            slots = [*slots, Slot(grid, line.place("grid"))]
        if not (slot := next(iter(slots), usual)):
            return None
        facts = {"name": values["driver"], "slot": slot.grid or "DNQ", "place": slot.cell}
        if other := next((it for it in slots if it.grid != slot.grid), None):
            message = _("The grid slot of {name} is {other} here, but {slot} at {place}.")
            self.problems.append(problem(other.cell, message, other=other.grid or "DNQ", **facts))
        elif slot.grid:
            values["grid"] = slot.grid
        elif not (values.get("position") or values.get("status")):
            values["status"], line.places["status"] = "dnq", slot.cell
        elif values.get("status") not in ("dnq", "dns", "dsq") and slots:
            message = _("{name} races here, but did not start: see {place}.")
            self.problems.append(problem(line.place("position"), message, **facts))
        return slot

    def _complete_finish(self, line: Item, car: TypedCar) -> None:
        last = self._typed.facts.distance
        if line.values.get("position") or line.values.get("status"):
            return
        if car.retired_on:
            line.values["status"], line.places["status"] = "retired", car.boxes[car.retired_on]
        elif position := car.facts.positions.get(last):
            line.values["position"], line.places["position"] = position, car.boxes[last]


def fitted(
    facts: RaceFacts, cars: Mapping[int, CarFacts], placings: Sequence[Placing]
) -> PaperRace:
    """Without what the result rules out, or gives by itself. `cars` is by driver."""
    last, starters = facts.distance, sum(line.started for line in placings)
    ends = [
        cars[line.driver_id].positions[last]
        for line in placings
        if line.status == "finished" and last in cars.get(line.driver_id, CarFacts()).positions
    ]
    keeps_last_turn = not is_order_at_flag(placings) and ends == sorted(ends)
    kept = {}
    for line in (line for line in placings if line.driver_id in cars):
        car = cars[line.driver_id]
        at_the_flag = line.status != "retired" and keeps_last_turn
        positions = {
            turn: position
            for turn, position in car.positions.items()
            if position <= starters and (turn < last or at_the_flag)
        }
        kept[line.driver_id] = (
            replace(car, positions=positions) if line.started else CarFacts(car.attempts)
        )
    return paper_race(facts, kept, placings)


def changed_topics(old: PaperRace | None, new: PaperRace | None) -> list[tuple[str, int]]:
    """Each with how much of it there is now."""
    before, after = (dict(_topics(race)) if race else {} for race in (old, new))
    return [
        (topic, len(after.get(topic, ())))
        for topic in after | before
        if before.get(topic, {}) != after.get(topic, {})
    ]


def _topics(race: PaperRace) -> Iterator[tuple[str, Mapping[Any, object]]]:
    """Each has an item for every thing that its count counts."""
    drivers, facts, timeline = race.ids("drivers"), race.facts, race.timeline
    cars = dict(zip(drivers, race.cars, strict=True))
    turns = {turn for car in race.cars for turn in car.positions}
    if turns and timeline.boards[-1].places:
        turns.add(race.distance)
    typed = {
        n: {key: car.positions.get(n) for key, car in cars.items() if n in car.positions}
        for n in turns
    }
    yield "qualifying", {key: car.attempts for key, car in cars.items() if car.attempts}
    yield "positions", typed
    yield "stops", {(drivers[stop.car], stop.turn): True for stop in timeline.stops}
    yield "tyres", {key: car.tyres for key, car in cars.items() if car.tyres}
    yield "retirements", {drivers[car]: it.turn for car, it in timeline.retirements.items()}
    yield "damage", {key: car.damage for key, car in cars.items() if car.damage}
    yield "weather", facts.weather
    yield "safety car", dict.fromkeys(facts.safety_car)
    yield "notes", dict(enumerate(facts.notes))

"""What a race sheet says of one race outside its result box, with the cell that says it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fnexx.common.cells import Place
from fnexx.common.errors import Refusal
from fnexx.race.paper import CarFacts, RaceFacts


class Slot(NamedTuple):
    grid: int | None
    """None for a car that did not qualify."""
    cell: Place


class Doubt(NamedTuple):
    """Of a cell that is not taken, or that may be a slip."""

    message: str
    cell: Place


@dataclass
class TypedCar:
    name: str
    cell: Place
    """Of its name."""
    facts: CarFacts = field(default_factory=CarFacts)
    slots: list[Slot] = field(default_factory=list)
    """Its place on the grid may be given more than once."""
    retired_on: int | None = None
    boxes: dict[int, Place] = field(default_factory=dict)
    """By turn."""
    tyres_cell: Place | None = None

    @property
    def has_facts(self) -> bool:
        return self.facts != CarFacts() or self.retired_on is not None


@dataclass
class TypedRace:
    facts: RaceFacts = field(default_factory=RaceFacts)
    cars: dict[int | str, TypedCar] = field(default_factory=dict)
    """By the id that the sheet gave the driver or, in a row that was added, by name."""
    usual_grid: dict[int | str, Slot] = field(default_factory=dict)
    """For a sprint, the Grand Prix's, which holds if its own pages give none."""
    problems: list[Refusal] = field(default_factory=list)
    """They count only if the race is taken: the next round's pages may be half filled in."""
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def has_facts(self) -> bool:
        """Beyond a grid, which a result holds by itself."""
        about_the_race = self.facts.weather or self.facts.safety_car or self.facts.notes
        return bool(about_the_race) or any(car.has_facts for car in self.cars.values())

    @property
    def reaches_the_flag(self) -> bool:
        """Whether the chart has a winner, and an end for every car that it follows."""
        running = (it.facts.positions for it in self.cars.values() if not it.retired_on)
        ends = [positions.get(self.facts.distance) for positions in running if positions]
        return 1 in ends and all(ends)

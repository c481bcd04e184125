"""What has happened in a race so far, as its chart and its notes show it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.wording import stop_text
from fnexx.race.events import DamageTaken, DriveThrough, Event, PitStop, RulingMade, TroubleRoll
from fnexx.race.setup import Weather
from fnexx.race.timeline import Timeline

Mark = Literal["stop", "drive-through", "trouble", "lapped"]
_MARKS: Mapping[type, Mark] = {
    PitStop: "stop",
    DriveThrough: "drive-through",
    TroubleRoll: "trouble",
}
RETIRED = "×"


@dataclass
class Run:
    """One car's row of the chart."""

    boxes: dict[int, int | str] = field(default_factory=dict)
    marks: dict[int, set[Mark]] = field(default_factory=lambda: defaultdict(set))
    tyres: list[str] = field(default_factory=list)
    damage: list[str] = field(default_factory=list)


class Progress:
    """Everything is by turn, and `runs` by the driver's id."""

    def __init__(self, card: RaceCard) -> None:
        self.runs = {car.driver_id: Run() for car in card.cars}
        self.weather: dict[int, Weather] = {}
        self.safety_car: set[int] = set()
        self._read_log(card)

    def _read_log(self, card: RaceCard) -> None:
        timeline = Timeline(card.events)
        runs = {car.index: self.runs[car.driver_id] for car in card.cars}
        for board in timeline.boards[1:]:
            self.weather[board.turn] = board.weather
            if board.safety_car:
                self.safety_car.add(board.turn)
            for position, car in enumerate(board.squares, start=1):
                runs[car].boxes[board.turn] = position
            for car in board.laps_down:
                runs[car].marks[board.turn].add("lapped")
        for event in timeline.events:
            if mark := _MARKS.get(type(event)):
                runs[event.car].marks[event.turn].add(mark)
        for hit in timeline.of_kind(DamageTaken):
            runs[hit.car].damage.append(f"{'B' if hit.body else 'M'}{hit.amount}")
        for car, retirement in timeline.retirements.items():
            runs[car].boxes[retirement.turn] = RETIRED
        for car, stints in timeline.stints.items():
            for compound, turn, _last in stints:
                letters = card.tyres[compound].letters
                runs[car].tyres.append(stop_text(letters, turn) if turn > 1 else letters)


def is_note(event: Event) -> bool:
    return isinstance(event, RulingMade) and event.action == "note"


def notes(card: RaceCard) -> list[tuple[int | None, str]]:
    """The player's own words, each with its turn. Qualifying is turn 0."""
    rulings = (event for event in card.events if isinstance(event, RulingMade))
    return [(ruling.turn, ruling.reason) for ruling in rulings if is_note(ruling)]

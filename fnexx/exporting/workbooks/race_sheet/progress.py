"""What has happened in a race so far, from its log or from paper, as the sheet writes it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.wording import stop_text
from fnexx.race.events import DamageTaken, DriveThrough, Event, PitStop, RulingMade, TroubleRoll
from fnexx.race.paper import Note, PaperRace
from fnexx.race.setup import Compound, Weather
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
        self.weather: Mapping[int, Weather | None] = {}
        self.safety_car: set[int] = set()
        self._card = card
        self._by_index = {car.index: self.runs[car.driver_id] for car in card.cars}
        timeline = card.paper.timeline if card.paper else Timeline(card.events)
        if card.paper:
            self._read_paper(card.paper)
        else:
            self._read_log(timeline)
        for car, retirement in timeline.retirements.items():
            self._by_index[car].boxes[retirement.turn] = RETIRED

    def _read_log(self, timeline: Timeline) -> None:
        runs, boards = self._by_index, timeline.boards[1:]
        self.weather = {board.turn: board.weather for board in boards}
        self.safety_car = {board.turn for board in boards if board.safety_car}
        for board in boards:
            for car, position in board.places.items():
                runs[car].boxes[board.turn] = position
            for car in board.laps_down:
                runs[car].marks[board.turn].add("lapped")
        for event in timeline.events:
            if mark := _MARKS.get(type(event)):
                runs[event.car].marks[event.turn].add(mark)
        for hit in timeline.of_kind(DamageTaken):
            runs[hit.car].damage.append(f"{'B' if hit.body else 'M'}{hit.amount}")
        for car, stints in timeline.stints.items():
            runs[car].tyres = [self._fitting(stint.compound, stint.first) for stint in stints]

    def _read_paper(self, paper: PaperRace) -> None:
        """Only what was written down, so that importing the sheet again changes nothing."""
        self.weather, self.safety_car = paper.facts.weather, set(paper.facts.safety_car)
        for car, facts in enumerate(paper.cars):
            run = self._by_index[car]
            if facts.positions:  # the last turn's is kept only in the result
                run.boxes.update(it for it in paper.timeline.places(car).items() if it[0])
            for turn in facts.stops:
                run.marks[turn].add("stop")
            changes = sorted({*facts.stops, *facts.tyres})
            run.tyres = [self._fitting(facts.tyres.get(turn), turn) for turn in changes]
            run.damage = [facts.damage]

    def _fitting(self, compound: Compound | None, turn: int) -> str:
        letters = self._card.tyres[compound].letters if compound else ""
        return stop_text(letters, turn) if turn > 1 else letters


def is_note(event: Event) -> bool:
    return isinstance(event, RulingMade) and event.action == "note"


def notes(card: RaceCard) -> list[Note]:
    """The player's own words. Qualifying is turn 0."""
    if card.paper:
        return card.paper.facts.notes
    rulings = (event for event in card.events if isinstance(event, RulingMade))
    return [Note(ruling.reason, ruling.turn) for ruling in rulings if is_note(ruling)]

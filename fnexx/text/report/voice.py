"""What the parts of a race report share: the log, and a way of naming its drivers."""

from collections.abc import Iterable

from fnexx.i18n import _, comma_list
from fnexx.race.outcome import Event
from fnexx.text.report.rounds import RoundReport

FRONT = 6
"""What happens in the first so many places is news."""


class Voice:
    """Gives a driver's full name the first time and the short one after, as a reporter would.

    So sentences must be made in the order in which they will be read.
    """

    def __init__(self, report: RoundReport) -> None:
        self.report, self.timeline = report, report.timeline
        self._introduced: set[int | None] = set()
        self._turns: dict[int, list[Event]] = {}
        for event in report.timeline.events:
            self._turns.setdefault(event.turn, []).append(event)

    def name(self, car: int | None) -> str:
        assert car is not None
        driver = self.report.cars[car]
        name = driver.short if car in self._introduced else driver.name
        self._introduced.add(car)
        return name

    def names(self, cars: Iterable[int | None]) -> str:
        return listed([self.name(car) for car in cars])

    def events(self, turn: int, *kinds: str) -> list[Event]:
        return [event for event in self._turns.get(turn, ()) if event.kind in kinds]


def listed(items: list[str]) -> str:
    if len(items) == 1:
        return items[0]
    return _("{some} and {last}").format(some=comma_list(items[:-1]), last=items[-1])

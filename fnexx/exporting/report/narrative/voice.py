"""What the parts of a race report share: the log, and a way of naming drivers and turns."""

from collections import Counter
from collections.abc import Iterable

from fnexx.common.i18n import _
from fnexx.exporting.report.rounds import RoundReport
from fnexx.race.events import Event
from fnexx.race.timeline import Kind, Snapshot
from fnexx.views.words import listed

FRONT = 6
"""What happens in the first so many places is news."""


class Voice:
    """Remembers what it has said, so sentences must be made in the order in which they are read.

    A driver's name is in full only the first time, and a turn is dated from the last one named.
    """

    def __init__(self, report: RoundReport) -> None:
        self.report, self.timeline = report, report.timeline
        self._introduced: set[int | None] = set()
        self._last_named_turn: int | None = None
        self._uses = Counter[tuple[str, ...]]()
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

    def one_of(self, *wordings: str) -> str:
        """Each in turn, so that a busy race does not read like a form."""
        self._uses[wordings] += 1
        return wordings[(self._uses[wordings] - 1) % len(wordings)]

    def when(self, turn: int) -> str:
        last = self._last_named_turn
        self.mention(turn)
        if last == turn:
            return _("on the same turn")
        line = _("on turn {turn}")
        if last == turn - 1:
            line = self.one_of(_("a turn later"), line)
        return line.format(turn=turn)

    def mention(self, turn: int) -> int:
        self._last_named_turn = turn
        return turn

    def new_paragraph(self) -> None:
        self._last_named_turn = None

    def around(self, turn: int) -> tuple[Snapshot, Snapshot]:
        """The board before a turn, and after it."""
        return self.timeline.boards[turn - 1], self.timeline.boards[turn]

    def events(self, turn: int, *kinds: type[Kind]) -> list[Kind]:
        return [event for event in self._turns.get(turn, ()) if isinstance(event, kinds)]

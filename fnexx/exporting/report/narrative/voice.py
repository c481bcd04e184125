"""What the parts of a race's story share: the facts, and a way of naming drivers and turns."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from string import Formatter
from typing import Any

from fnexx.common.i18n import _, ngettext, pgettext
from fnexx.exporting.report.narrative.lead import Lead
from fnexx.exporting.report.rounds import RoundReport
from fnexx.race.events import Event
from fnexx.race.paper import is_order_at_flag
from fnexx.race.timeline import Kind, Snapshot
from fnexx.season.results import Placing
from fnexx.views.words import cause_name, listed

PODIUM, FRONT = 3, 6
_MOST_NAMED = 3

Beat = Callable[[], Iterable[str]]
"""Something to tell, which is put into words only when its place in the story is reached."""


class Voice:
    """Remembers what it has said, so sentences must be made in the order in which they are read.

    A driver's name is in full only the first time, and a turn is dated from the last one named.
    """

    def __init__(self, report: RoundReport) -> None:
        self.report, self.timeline = report, report.timeline
        flagged = report.season.flagged.get(report.key, [])
        ids = (
            report.recorded.ids("drivers") if report.recorded else [it.driver_id for it in flagged]
        )
        self.ids = [driver or 0 for driver in ids]
        """Each car's driver."""
        self.at_the_flag = self._by_car(flagged)
        self.standing = self._by_car(report.result.placings if report.result else ())
        """The result after any rulings."""
        self.knows_the_flag = bool(report.race) or is_order_at_flag(flagged)
        """An imported result that strikes a car out no longer shows who crossed the line where."""
        self.last_named_turn: int | None = None
        self._introduced: set[int] = set()
        self._uses = Counter[tuple[str, ...]]()
        self._turns: dict[int, list[Event]] = {}
        for event in report.timeline.events:
            self._turns.setdefault(event.turn, []).append(event)
        self.lead = Lead(report.timeline, self._turns)

    @cached_property
    def points_leader(self) -> int | None:
        """The car whose driver came to this round alone at the top of the championship."""
        season = self.report.season
        earlier = [number for number in season.played if number < self.report.number]
        table = season.standings("drivers", earlier[-1]) if earlier else []
        leaders = [row.id for row in table if row.position == 1]
        return next((car for car, driver in enumerate(self.ids) if [driver] == leaders), None)

    def say(self, line: str, /, **facts: Any) -> str:
        """`driver`, `other` and `third` are cars, `cars` several, and `when` a turn."""
        forms: dict[str, Callable[[Any], str]] = {
            **dict.fromkeys(("driver", "other", "third"), self.name),
            "cars": self.names,
            "when": self.when,
            "cause": _cause,
        }
        used = dict.fromkeys(field for _text, field, *_form in Formatter().parse(line) if field)
        return line.format_map({field: forms.get(field, str)(facts[field]) for field in used})

    def name(self, car: int) -> str:
        driver = self.report.drivers[self.ids[car]]
        name = driver.short if car in self._introduced else driver.name
        self._introduced.add(car)
        return name

    def names(self, cars: Iterable[int]) -> str:
        names = [self.name(car) for car in cars]
        if len(names) == 2:
            return pgettext("two names", "{some} and {last}").format(some=names[0], last=names[1])
        return listed(names)

    def names_or_count(self, cars: Iterable[int]) -> str:
        if len(each := dict.fromkeys(cars)) <= _MOST_NAMED:
            return self.names(each)
        return ngettext("{count} car", "{count} cars", len(each)).format(count=len(each))

    def one_of(self, *wordings: str) -> str:
        """Each in turn, so that a busy race does not read like a form."""
        self._uses[wordings] += 1
        return wordings[(self._uses[wordings] - 1) % len(wordings)]

    def this_round(self, *wordings: str) -> str:
        """For what every race has, so that one post does not open as the last one did."""
        return wordings[self.report.number % len(wordings)]

    def when(self, turn: int) -> str:
        last, distance = self.last_named_turn, self.report.distance
        self.mention(turn)
        if last == turn:
            return self.one_of(_("on the same turn"), _("on that turn too"))
        if turn == 1:
            return _("on the opening turn")
        if turn == distance:
            return _("on the last turn")
        if last == turn - 1:
            next_turn = pgettext("the turn after", "on turn {turn}")
            return self.one_of(next_turn, _("on turn {turn}")).format(turn=turn)
        # Japanese says which part of the race it has come to, once.
        part = (
            pgettext("early in the race", "on turn {turn}"),
            pgettext("in mid-race", "on turn {turn}"),
            pgettext("late in the race", "on turn {turn}"),
        )[(turn > distance / 3) + (turn > distance * 3 / 4)]
        self._uses[(part,)] += 1
        return (part if self._uses[(part,)] == 1 else _("on turn {turn}")).format(turn=turn)

    def mention(self, turn: int) -> int:
        self.last_named_turn = turn
        return turn

    def new_paragraph(self) -> None:
        self.last_named_turn = None

    def around(self, turn: int) -> tuple[Snapshot, Snapshot]:
        """The board before a turn, and after it."""
        return self.timeline.boards[turn - 1], self.timeline.boards[turn]

    def events(self, turn: int, *kinds: type[Kind]) -> list[Kind]:
        return [event for event in self._turns.get(turn, ()) if isinstance(event, kinds)]

    def shared_team(self, car: int | None, other: int | None) -> str | None:
        """Its name, if there are two cars and they are team-mates."""
        if car is None or other is None:
            return None
        recorded, placings = self.report.recorded, self.at_the_flag.values()
        teams = recorded.ids("teams") if recorded else [line.team_id for line in placings]
        return self.report.season.shown("teams", teams[car]) if teams[car] == teams[other] else None

    def _by_car(self, placings: Iterable[Placing]) -> dict[int, Placing]:
        return {self.ids.index(line.driver_id): line for line in placings}


def in_place(placings: dict[int, Placing], position: int) -> int | None:
    """The car."""
    return next((car for car, line in placings.items() if line.position == position), None)


def _cause(cause: str) -> str:
    """Japanese makes it part of the sentence, and so has to quote the player's own words."""
    name = cause_name(cause)
    return (
        name
        if name != cause
        else pgettext("a cause as it was typed", "{cause}").format(cause=cause)
    )

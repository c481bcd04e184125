"""A round's result, what sanctions make of it, and the running order that it sets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from fnexx.race.outcome import Finish, Status
from fnexx.race.ruleset.keys import Qualifying
from fnexx.race.setup import RaceSetup

Action = Literal["disqualify", "demote", "deduct", "award"]


class RaceKey(NamedTuple):
    """A round's Grand Prix, or its sprint."""

    round: int
    sprint: bool = False


class Placing(NamedTuple):
    driver_id: int
    team_id: int | None
    position: int | None
    status: Status
    grid: int | None = None
    fastest_lap: bool = False
    laps_down: int = 0
    retired_on: int | None = None
    cause: str | None = None
    pole: bool | None = None
    """Set only where grid slot 1 does not tell, as after a grid penalty."""

    @property
    def on_pole(self) -> bool:
        return self.grid == 1 if self.pole is None else self.pole

    @property
    def started(self) -> bool:
        return self.status not in ("dns", "dnq")


class Sanction(NamedTuple):
    """A ruling after the race. `amount` is places or points; a team's is only points."""

    action: Action
    driver_id: int | None
    team_id: int | None
    amount: float
    reason: str


@dataclass(frozen=True)
class RoundResult:
    round: int
    placings: Sequence[Placing]
    """In finishing order, with the sanctions already applied."""
    factor: float = 1
    """0.5 for half points; 0 for a race outside the championship."""
    sanctions: Sequence[Sanction] = ()
    sprint: bool = False

    @property
    def winner(self) -> int | None:
        """The driver's id. A race in which every car retired has none."""
        return next((p.driver_id for p in self.placings if p.position == 1), None)


def race_factor(points_factor: float, sprint: bool) -> float:
    """Half or double points are the Grand Prix's alone, but 0 takes the whole round out."""
    return float(points_factor > 0) if sprint else points_factor


def as_placings(setup: RaceSetup, classification: Iterable[Finish]) -> list[Placing]:
    """The engine's result, with drivers and teams in place of car numbers."""
    entries = setup.entries
    return [
        Placing(entries[finish.car].driver_id, entries[finish.car].team_id, *finish[1:])
        for finish in classification
    ]


def after_sanctions(placings: Iterable[Placing], sanctions: Iterable[Sanction]) -> list[Placing]:
    ruled = list(placings)
    for sanction in sanctions:
        target = next((p for p in ruled if p.driver_id == sanction.driver_id), None)
        if target and sanction.action == "disqualify":
            ruled = _disqualify(ruled, target)
        elif target and sanction.action == "demote":
            ruled = _demote(ruled, target, int(sanction.amount))
    return ruled


def _disqualify(placings: list[Placing], target: Placing) -> list[Placing]:
    others = _move_up([p for p in placings if p is not target], target.position, None)
    starters = sum(p.started for p in others)
    out = target._replace(position=None, status="dsq", fastest_lap=False, laps_down=0)
    return [*others[:starters], out, *others[starters:]]


def _demote(placings: list[Placing], target: Placing, places: int) -> list[Placing]:
    if target.position is None:
        return placings
    position = min(target.position + places, max(p.position or 0 for p in placings))
    others = _move_up([p for p in placings if p is not target], target.position, position)
    moved = [*others, target._replace(position=position)]
    return sorted(moved, key=lambda p: (p.position is None, p.position or 0))


def _move_up(placings: list[Placing], vacated: int | None, down_to: int | None) -> list[Placing]:
    def moves(position: int) -> bool:
        return vacated is not None and vacated < position <= (down_to or position)

    return [
        p._replace(position=p.position - 1) if p.position and moves(p.position) else p
        for p in placings
    ]


def ordering_round(rules: Qualifying, round: int, played: Iterable[int]) -> int | None:
    """The round whose grid sets this one's running order."""
    pick = max if rules.running_order == "previous-grid" else min
    return pick((number for number in played if number < round), default=None)


def running_order(
    drivers: Sequence[int], rules: Qualifying, round: int, played: Mapping[int, Sequence[Placing]]
) -> list[int]:
    """Indexes into `drivers`: an earlier grid in reverse, after the cars that were not on it."""
    source = ordering_round(rules, round, played)
    placings = () if source is None else played[source]
    slots = {placing.driver_id: placing.grid for placing in placings if placing.grid}
    ranks = [(driver in slots, -slots.get(driver, 0)) for driver in drivers]
    return sorted(range(len(drivers)), key=ranks.__getitem__)

"""What a season's logs add to its results."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fnexx.race.outcome import Event
from fnexx.season.results import RoundResult


def positions_by_turn(events: Iterable[Event]) -> dict[int, list[int]]:
    """Each starter's place on the grid, then after every turn that it completed."""
    positions: dict[int, list[int]] = {}
    for event in events:
        if event.kind in ("grid", "turn_end"):
            for position, (car, _square) in enumerate(event.data["squares"], start=1):
                positions.setdefault(car, []).append(position)
    return positions


def turns_led(events: Iterable[Event]) -> Counter[int]:
    """By car."""
    return Counter({car: line[1:].count(1) for car, line in positions_by_turn(events).items()})


def retirements_by_cause(rounds: Sequence[RoundResult]) -> list[tuple[str | None, int]]:
    """Commonest first. An imported retirement has no cause."""
    lines = (line for result in rounds for line in result.placings)
    return Counter(line.cause for line in lines if line.status == "retired").most_common()

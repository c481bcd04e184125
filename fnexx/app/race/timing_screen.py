"""Qualifying as the tower shows it: every car, whether it has yet to run or is already out."""

from typing import NamedTuple

from fnexx.race.events import PRE_QUALIFYING, Attempt
from fnexx.race.weekend import Weekend
from fnexx.views.board import places_that_go_through, timing


class Time(NamedTuple):
    """A line of the timing screen."""

    car: int
    compound: str | None
    totals: dict[int, int | None]
    """By attempt. None is a failed one."""
    best: int | None
    is_out: bool


def run_in_hand(weekend: Weekend) -> int:
    """The attempt or part that is being run, or for which tyres are being chosen."""
    if weekend.question and "attempt" in weekend.question.context:
        return int(weekend.question.context["attempt"])
    for event in reversed(weekend.events):
        if isinstance(event, Attempt):
            is_choosing = weekend.question and weekend.question.purpose == "qualifying_tyres"
            return event.attempt + bool(is_choosing)
    return PRE_QUALIFYING if weekend.setup.pre_qualifiers else 1


def times(weekend: Weekend) -> list[Time]:
    """Every car: as on the grid once it is set, and until then best first."""
    runs: dict[int, list[Attempt]] = {car: [] for car in range(len(weekend.setup.entries))}
    for event in weekend.events:
        if isinstance(event, Attempt):
            runs[event.car].append(event)
    ranked = {line.car: (line.best, line.position is None) for line in weekend.grid}
    if weekend.phase == "qualifying":
        now = run_in_hand(weekend)
        ranked = {it.car: (it.best, not it.goes_through) for it in timing(weekend, now).lines}
        if now == PRE_QUALIFYING:
            ranked |= {c: (None, False) for c in weekend.setup.pre_qualifiers if c not in ranked}
        for part in range(now - 1, -1, -1):  # those yet to run, then those out in an earlier part
            if part == PRE_QUALIFYING:  # which the other cars had no need of
                out = {it.car for it in timing(weekend, part).lines if not it.goes_through}
                ranked |= {car: (None, False) for car in runs if car not in {*ranked, *out}}
            for place, it in enumerate(timing(weekend, part).lines):
                ranked.setdefault(it.car, (None, place >= places_that_go_through(weekend, part)))
    ranked |= {car: (None, False) for car in runs if car not in ranked}
    return [
        Time(
            car,
            runs[car][-1].compound if runs[car] else None,
            {run.attempt: None if run.failed else run.total for run in runs[car]},
            best,
            is_out,
        )
        for car, (best, is_out) in ranked.items()
    ]

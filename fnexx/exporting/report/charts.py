"""Charts as plain geometry, which the page draws as SVG and the blog draft as pictures.

Every x and y is a percentage of the plot, from its top left.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby
from math import ceil, floor
from typing import NamedTuple

from fnexx.common.i18n import _, comma_list
from fnexx.common.table import plain
from fnexx.race.timeline import Timeline
from fnexx.views.cast import Entrant
from fnexx.views.tyres import TyreMark
from fnexx.views.words import compound_name, weather_name

_MOST_TICKS = 8
_FEWEST_POINTS_ROWS = 12
# The rest of the width joins each line to its label.
_POINTS_WIDTH = 93
_UNKNOWN_TYRE = TyreMark("", "?", "unknown")


class Tick(NamedTuple):
    at: float
    label: str


class Mark(NamedTuple):
    kind: str
    x: float
    y: float


class Span(NamedTuple):
    """A stretch of turns: a stint on a compound, the safety car or rain."""

    kind: str
    left: float
    width: float
    label: str = ""


@dataclass(frozen=True)
class Series:
    """One row of a chart: a label, with a line or with bars."""

    who: Entrant
    rank: str
    figure: str = ""
    points: Sequence[tuple[float, float]] = ()
    marks: Sequence[Mark] = ()
    bars: Sequence[Span] = ()
    label_y: float | None = None
    """Where the line is led to, if it does not end level with its label."""
    runs: Sequence[Sequence[tuple[float, float]]] | None = None
    """For a line with gaps, the stretches of it that are known."""


@dataclass(frozen=True)
class Chart:
    title: str
    series: Sequence[Series]
    rows: int
    """The height, in labels."""
    x_title: str
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick] = ()
    bands: Sequence[Span] = ()
    legend: Mapping[str, str] = field(default_factory=dict)
    """What each kind of mark, bar and band means."""


def race_charts(
    timeline: Timeline,
    cars: Sequence[Entrant],
    distance: int,
    tyres: Mapping[str, TyreMark],
    ranks: Mapping[int, int],
) -> dict[str, Chart]:
    """Those for which there are facts. On paper, a grid and a result alone make no chart."""
    charts = {}
    is_charted = timeline.is_logged or any(board.places for board in timeline.boards[1:-1])
    if timeline.turns and is_charted:
        charts["positions"] = position_chart(timeline, cars, distance, ranks)
    if timeline.turns and timeline.stints:
        charts["tyres"] = stint_chart(timeline, cars, distance, tyres, ranks)
    return charts


def position_chart(
    timeline: Timeline, cars: Sequence[Entrant], distance: int, ranks: Mapping[int, int]
) -> Chart:
    """`distance` is the race's full length in turns, which a race in progress has not reached."""
    order = timeline.order()
    rows = max([len(order), *(n for board in timeline.boards for n in board.places.values())])
    series = [_car_line(timeline, car, cars[car], ranks.get(car), distance, rows) for car in order]
    bands = list(_conditions(timeline, distance))
    y_ticks = [Tick(_row_middle(n, rows), str(n)) for n in (1, *range(5, rows + 1, 5))]
    legend = _legend(series, bands)
    return Chart(_("Positions"), series, rows, _("Turn"), _turns(distance), y_ticks, bands, legend)


def _car_line(
    timeline: Timeline, car: int, who: Entrant, rank: int | None, distance: int, rows: int
) -> Series:
    places = timeline.places(car)
    at = {turn: (100 * turn / distance, _row_middle(n, rows)) for turn, n in places.items()}
    marks = [Mark("stop", *at[it.turn]) for it in timeline.stops if it.car == car and it.turn in at]
    if at and (out := timeline.retirements.get(car)):
        turn = max(out.turn, max(at) + 1)
        at[turn] = 100 * (turn - 0.5) / distance, at[max(at)][1]
        marks.append(Mark("out", *at[turn]))
    stretches = groupby(enumerate(at), key=lambda pair: pair[1] - pair[0])
    runs = [[at[turn] for _index, turn in stretch] for _offset, stretch in stretches]
    is_whole = len(runs) == 1 and (timeline.is_logged or len(at) > 1)
    points = list(at.values())
    return Series(who, plain(rank), points=points, marks=marks, runs=None if is_whole else runs)


def stint_chart(
    timeline: Timeline,
    cars: Sequence[Entrant],
    distance: int,
    tyres: Mapping[str, TyreMark],
    ranks: Mapping[int, int],
) -> Chart:
    order = [car for car in timeline.order() if timeline.is_logged or car in timeline.stints]
    series = []
    for row, car in enumerate(order, start=1):
        bars = [
            _span(tyre.style, s.first, s.last, distance, f"{tyre.letters} {s.turns}")
            for s in timeline.stints.get(car, ())
            for tyre in [tyres.get(s.compound, _UNKNOWN_TYRE)]
        ]
        marks = []
        if out := timeline.retirements.get(car):
            marks.append(Mark("out", 100 * out.turn / distance, _row_middle(row, len(order))))
        series.append(Series(cars[car], plain(ranks.get(car)), marks=marks, bars=bars))
    bands = list(_conditions(timeline, distance))
    used = {stint.compound for stints in timeline.stints.values() for stint in stints}
    legend: dict[str, str] = {}
    for tyre in (it for it in tyres.values() if it.compound in used):
        sharing = [legend[tyre.style]] if tyre.style in legend else []  # when colours run out
        legend[tyre.style] = comma_list([*sharing, compound_name(tyre.compound)])
    legend |= _legend(series, bands)
    return Chart(
        _("Tyre stints"), series, len(order), _("Turn"), _turns(distance), (), bands, legend
    )


def points_chart(
    title: str, rounds: Sequence[int], totals: Sequence[tuple[Entrant, int, Sequence[float]]]
) -> Chart | None:
    """From each entrant's position and its total after each round. None until someone scores."""
    scorers = [line for line in totals if any(line[2])]
    if not scorers:
        return None
    rows = max(len(scorers), _FEWEST_POINTS_ROWS)
    every = [0, *(total for _who, _position, history in scorers for total in history)]
    low, high = min(every), max(every)

    def x(index: int) -> float:
        return _POINTS_WIDTH * index / len(rounds)

    def y(points: float) -> float:
        return _row_middle(1 + (rows - 1) * (high - points) / (high - low), rows)

    series = [
        Series(
            who,
            str(position),
            plain(history[-1]),
            [(x(index), y(total)) for index, total in enumerate([0, *history])],
            label_y=_row_middle(row, rows),
        )
        for row, (who, position, history) in enumerate(scorers, start=1)
    ]
    x_ticks = [Tick(x(index), str(rounds[index - 1])) for index in _steps(1, len(rounds))]
    y_ticks = [Tick(y(points), str(points)) for points in _steps(low, high)]
    return Chart(title, series, rows, _("Round"), x_ticks, y_ticks)


def _row_middle(row: float, rows: int) -> float:
    return 100 * (row - 0.5) / rows


def _span(kind: str, first: int, last: int, distance: int, label: str = "") -> Span:
    return Span(kind, 100 * (first - 1) / distance, 100 * (last - first + 1) / distance, label)


def _conditions(timeline: Timeline, distance: int) -> Iterator[Span]:
    boards = timeline.boards[1:]
    weather = [board.weather for board in boards]
    safety_car = ["safety-car" if board.safety_car else "fine" for board in boards]
    for kinds in (weather, safety_car):
        for kind, group in groupby(enumerate(kinds, start=1), key=lambda pair: pair[1]):
            turns = [turn for turn, _kind in group]
            if kind and kind != "fine":
                yield _span(kind, turns[0], turns[-1], distance)


def _legend(series: Sequence[Series], bands: Sequence[Span]) -> dict[str, str]:
    meanings = {
        "stop": _("pit stop"),
        "out": _("retirement"),
        "safety-car": _("safety car"),
        "light": weather_name("light"),
        "heavy": weather_name("heavy"),
        "unknown": _("compound not written down"),
        "unwritten": _("places not written down"),
    }
    used = {mark.kind for row in series for mark in row.marks}
    used |= {"unwritten" for row in series if row.runs and row.runs[1:]}
    used |= {span.kind for spans in (bands, *(row.bars for row in series)) for span in spans}
    return {kind: meaning for kind, meaning in meanings.items() if kind in used}


def _turns(distance: int) -> list[Tick]:
    return [Tick(100 * turn / distance, str(turn)) for turn in _steps(0, distance)]


def _steps(low: float, high: float) -> range:
    """Round numbers within the range, few enough to label."""
    sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(size for size in sizes if (high - low) / size <= _MOST_TICKS)
    return range(ceil(low / step) * step, floor(high) + 1, step)

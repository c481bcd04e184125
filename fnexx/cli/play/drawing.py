"""Drawing the board and the timing screen in a terminal, where a kana is two columns wide.

Only ASCII is used for marks and rules: terminals disagree on the width of arrows and dots.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from wcwidth import clip, ljust, rjust, width

from fnexx.common.i18n import _, comma_list, pgettext
from fnexx.common.narrow import narrow_line
from fnexx.common.table import plain, printable
from fnexx.common.wide_symbols import restored, widened
from fnexx.league.hand_play.line_up import LineUp
from fnexx.race.outcome import Qualifier
from fnexx.views.board import Board, BoardCar, Timing
from fnexx.views.words import cause_name, compound_label, turns_text, weather_name

_NARROWEST_NAME = 10


class Page(NamedTuple):
    columns: int = 79
    """One short of 80, at which some terminals add an empty line."""
    rows: int | None = None
    """The most cars that a board should list, if the screen is short."""
    paint: Callable[[str, str | None], str] = lambda text, colour: text
    """Puts text on a team's colour, which is #RRGGBB or None."""
    stress: Callable[[str], str] = lambda text: text


class Cells(NamedTuple):
    """One column of a board."""

    header: str
    cells: Sequence[str]
    left: bool = False
    gives_way: bool = False
    """Whether it is cut short when the line is too long. The last such column is cut first."""
    optional: bool = False
    """Whether it is left out, rather than cut so short as to be unreadable."""


def aligned(columns: Sequence[Cells], room: int) -> list[str]:
    """A line of headers and a line for each row, with a space between columns."""
    texts = [[*map(widened, (column.header, *column.cells))] for column in columns]
    widths = [max(map(width, cells)) for cells in texts]
    for number, column in reversed(list(enumerate(columns))):
        excess = sum(widths) + len(widths) - 1 - room
        if excess <= 0 or not column.gives_way:
            continue
        if column.optional and widths[number] - excess < _NARROWEST_NAME:
            return aligned([other for other in columns if other is not column], room)
        widths[number] = max(widths[number] - excess, min(widths[number], _NARROWEST_NAME))
    padded = [
        [_fitted(cell, size, column.left) for cell in cells]
        for column, cells, size in zip(columns, texts, widths, strict=True)
    ]
    return [restored(" ".join(row).rstrip()) for row in zip(*padded, strict=True)]


def _fitted(cell: str, size: int, left: bool) -> str:
    if width(cell) > size:
        cell = clip(cell, 0, size - 1, fillchar="~") + "~"
    return ljust(cell, size) if left else rjust(cell, size)


_LONGEST_DOTTED_GAP = 3
_GRID_AISLE = "  |  "


class Drawing:
    def __init__(self, line_up: LineUp, managed: Collection[int], page: Page) -> None:
        self._line_up, self._managed, self._page = line_up, managed, page

    def board(self, board: Board) -> list[str]:
        room = self._page.columns
        lines = narrow_line(_conditions(board), room)
        if board.cars:
            header, *rows = aligned(self._columns(board), room)
            lines += self._line_of_squares(board)
            lines += [header, *self._shortened(rows, [it.car for it in board.cars])]
        for note in self._absentees(board):
            lines += narrow_line(printable(note), room)
        return lines

    def timing(self, timing: Timing) -> list[str]:
        """Empty until the first attempt."""
        lines, cars = timing.lines, [line.car for line in timing.lines]
        tyres = [compound_label(line.compound) for line in lines]
        columns = [
            Cells(_("Pos"), [str(place + 1) for place in range(len(cars))]),
            *self._name_columns(cars),
            Cells(pgettext("on the board", "Tyre"), tyres, left=True),
            Cells(_("Attempts"), [plain(line.totals) for line in lines], left=True),
            Cells(_("Best"), [plain(line.best) or "-" for line in lines]),
        ]
        header, *rows = aligned(columns, self._page.columns)
        marks = ("" if line.goes_through else "  " + _("out") for line in lines)
        rows = [row + mark for row, mark in zip(rows, marks, strict=True)]
        title = f"{timing.title} | {weather_name(timing.weather)}"
        return [title, header, *self._shortened(rows, cars)] if cars else []

    def grid(self, grid: Sequence[Qualifier]) -> list[str]:
        """Two cars to a row, as they line up, each with its best total."""
        starters = [line for line in grid if line.position]
        code, driver, _team = self._name_columns([line.car for line in starters])
        columns = [
            Cells("", [plain(line.position) for line in starters]),
            code,
            driver._replace(header=""),
            Cells("", [plain(line.best) or "-" for line in starters]),
        ]
        _header, *slots = aligned(columns, (self._page.columns - len(_GRID_AISLE)) // 2)
        rows = [_GRID_AISLE.join(slots[first : first + 2]) for first in range(0, len(slots), 2)]
        return [self._page.stress(_("Starting grid")), *rows]

    def _line_of_squares(self, board: Board) -> list[str]:
        """The leader first. A dot is an empty square, and a longer gap is counted."""
        lines = ["<"]
        for it in board.cars:
            margin = it.margin or 0
            gap = f" .{margin}." if margin > _LONGEST_DOTTED_GAP else " ." * margin
            piece = f"{gap} {self._token(it.car)}"
            if width(lines[-1] + piece) > self._page.columns:
                lines.append(" ")
            lines[-1] += piece
        return lines

    def _columns(self, board: Board) -> list[Cells]:
        cars = board.cars
        columns = [
            Cells(_("Pos"), [str(place + 1) for place in range(len(cars))]),
            Cells("+/-", [f"{it.gained:+d}" if it.gained else "" for it in cars]),
            *self._name_columns([it.car for it in cars]),
            Cells(_("Margin"), [plain(it.margin) or "-" for it in cars]),
            Cells(pgettext("on the board", "Value"), [plain(it.value) for it in cars]),
            Cells(pgettext("on the board", "Tyre"), list(map(_tyre, cars)), left=True),
            Cells(pgettext("on the board", "Life"), [plain(it.life) for it in cars]),
            Cells(pgettext("on the board", "Dmg"), [str(it.damage or "") for it in cars]),
            Cells(pgettext("on the board", "Pen"), [str(it.penalties or "") for it in cars]),
            Cells(pgettext("on the board", "Stops"), [str(it.stops or "") for it in cars]),
        ]
        if any(laps := [str(-it.laps_down or "") for it in cars]):
            columns.append(Cells(pgettext("on the board", "Lap"), laps))
        return columns

    def _name_columns(self, cars: list[int]) -> list[Cells]:
        names, teams = self._line_up.names, [self._line_up.teams[car] for car in cars]
        drivers = [(self._page.stress if car in self._managed else str)(names[car]) for car in cars]
        return [
            Cells("", list(map(self._token, cars)), left=True),
            Cells(_("Driver"), drivers, left=True, gives_way=True),
            Cells(_("Team"), teams, left=True, gives_way=True, optional=True),
        ]

    def _token(self, car: int) -> str:
        """A car's code in its team's colour, starred if it is managed."""
        painted = self._page.paint(self._line_up.codes[car], self._line_up.colours[car])
        return painted + "*" * (car in self._managed)

    def _shortened(self, rows: list[str], cars: list[int]) -> Iterator[str]:
        """On a short screen: the managed cars, their neighbours, and the front of the field."""
        room, every = self._page.rows, range(len(rows))
        if room is None or len(rows) <= room + 1:
            yield from rows
            return
        focus = [row for row in every if cars[row] in self._managed]
        kept = {0, *(row + step for row in focus for step in (-1, 0, 1))} & {*every}
        kept.update([row for row in every if row not in kept][: max(0, room - len(kept))])
        for number, row in enumerate(rows):
            if number in kept:
                yield row
            elif number - 1 in kept:
                yield "  :" if number < max(kept) else "  :  " + _("(`board` lists every car)")

    def _absentees(self, board: Board) -> Iterator[str]:
        names, one = self._line_up.names, _("{driver} ({cause})")
        out = [one.format(driver=names[car], cause=cause_name(it)) for car, it in board.out.items()]
        if out:
            yield _("Out: {cars}").format(cars=comma_list(out[::-1]))
        if slow := [names[car] for car in board.not_qualified]:
            yield _("Not qualified: {cars}.").format(cars=comma_list(slow))


def _conditions(board: Board) -> str:
    parts = [board.title, board.weather and weather_name(board.weather)]
    if board.safety_car:
        parts.append(_("SAFETY CAR for {turns}").format(turns=turns_text(board.safety_car)))
    if board.restart:
        parts.append(_("restart"))
    if board.pit_lane_open is not None:
        parts.append(_("pit lane open") if board.pit_lane_open else _("pit lane closed"))
    return " | ".join(filter(None, parts))


def _tyre(car: BoardCar) -> str:
    if car.burst:
        return pgettext("on the board", "BURST")
    return compound_label(car.compound) if car.compound else "?"

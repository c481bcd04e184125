"""The starting grid, and the front of the board before and after a turn."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from fnexx.common.i18n import _
from fnexx.exporting.blog.pictures.canvas import (
    CAR_WIDTH,
    FAINT,
    HEAD,
    INK,
    MARGIN,
    PICK,
    RULE,
    SHADE,
    WIDTH,
    Canvas,
)
from fnexx.exporting.blog.pictures.fonts import Fonts
from fnexx.exporting.blog.post import Grid, Moment, Scene
from fnexx.views.words import squares_text

_TRACK = "#3a4150"
_SLOT_WIDTH, _SLOT_HEIGHT, _STAGGER, _CHEQUER = 544, 76, 45, 12
_SQUARE, _LANE, _SIDE = 48, 88, 500
_CARS_SHOWN, _WIDEST_MARGIN_DRAWN = 8, 3


class GridPicture(Canvas):
    def __init__(self, grid: Grid, fonts: Fonts) -> None:
        self._slots, self._top = grid.slots, HEAD + 60
        super().__init__(self._top + _STAGGER * len(grid.slots) + 60, fonts)

    def draw(self) -> None:
        for step in range(WIDTH // _CHEQUER):
            left, top = step * _CHEQUER, HEAD + 14 + step % 2 * _CHEQUER
            self.box((left, top), (left + _CHEQUER, top + _CHEQUER), INK)
        for place, slot in enumerate(self._slots):
            left = WIDTH - MARGIN - _SLOT_WIDTH if place % 2 else MARGIN
            top, right = self._top + _STAGGER * place, left + _SLOT_WIDTH
            y = top + _SLOT_HEIGHT / 2
            self.box(
                (left, top), (right, top + _SLOT_HEIGHT), PICK if slot.position == 1 else SHADE
            )
            self.line([(left, y), (left, top), (right, top), (right, y)], _TRACK, 3)
            self.text((left + 32, y), str(slot.position), INK, 30, "mm", 52)
            self.car((left + 98, y), slot.who)
            self.text((left + 146, y - 12), slot.who.name, INK, 26, room=_SLOT_WIDTH - 158)
            taken = self.text((right - 12, y + 21), slot.total, FAINT, 19, "rm")
            self.text((left + 146, y + 21), slot.team, FAINT, 19, room=_SLOT_WIDTH - 170 - taken)


class _Square(NamedTuple):
    car: int | None = None
    stands_for: int = 1
    """A wide margin is drawn as one square."""


class MomentPicture(Canvas):
    """The track runs up the picture, so that a name has room beside its car."""

    def __init__(self, moment: Moment, fonts: Fonts) -> None:
        self._moment, self._top = moment, HEAD + 76
        self._sides = [list(_squares(scene)) for scene in (moment.before, moment.after)]
        self._bottom = self._top + _SQUARE * max(map(len, self._sides))
        super().__init__(self._bottom + 68, fonts)

    def draw(self) -> None:
        moment, (before, after) = self._moment, self._sides
        rows = [
            {it.car: row for row, it in enumerate(side) if it.car is not None}
            for side in self._sides
        ]
        for car in reversed([car for car in rows[1] if car in rows[0]]):
            ends = [(_SIDE, self._y(rows[0][car])), (WIDTH - _SIDE, self._y(rows[1][car]))]
            self.line(ends, moment.cars[car].livery.on_light, 7 if car in moment.stars else 2)
        self._side(moment.before, before, _SIDE - _LANE / 2, -1)
        self._side(moment.after, after, WIDTH - _SIDE + _LANE / 2, 1)
        self.text((WIDTH / 2, HEAD + 40), "→", FAINT, 30, "mm")
        key = _("The leader is at the top. An empty square is a square of margin.")
        if not moment.after.squares:
            key = _("The running order, with the leader at the top.")
        self.text((WIDTH / 2, self._bottom + 36), key, FAINT, 20, "mm")

    def _side(self, scene: Scene, squares: list[_Square], x: float, outward: int) -> None:
        anchor, words = "lm" if outward > 0 else "rm", x + outward * (_LANE / 2 + 14)
        room = _SIDE - _LANE - MARGIN
        self.text((x - outward * _LANE / 2, HEAD + 40), scene.title, INK, 26, anchor, room + _LANE)
        for row, (car, stands_for) in enumerate(squares):
            y, half = self._y(row), _SQUARE / 2
            if car in self._moment.stars:
                edges = sorted([x, x + outward * (room + _LANE / 2 + 24)])
                self.box((edges[0], y - half + 2), (edges[1], y + half - 2), PICK, radius=6)
            self.box((x - _LANE / 2, y - half), (x + _LANE / 2, y + half), RULE, "#b9c0cc")
            if car is not None:
                who = self._moment.cars[car]
                self.car((x, y), who)
                place = str(scene.places[car])
                self.text((words + outward * 12, y), place, FAINT, 22, "mm")
                remark, left = scene.remarks.get(car, ""), room - 40.0
                for_name = left - min(left / 2, self.width_of(remark, 19) + 12)
                left -= self.text((words + outward * 36, y), who.short, INK, 25, anchor, for_name)
                at = words + outward * (room - left + 8), y
                self.text(at, remark, "#d81e2c", 19, anchor, left - 10)
            elif stands_for > 1:
                self.text((x, y), squares_text(stands_for), FAINT, 18, "mm", CAR_WIDTH + 12)

    def _y(self, row: int) -> float:
        return self._top + _SQUARE * (row + 0.5)


def _squares(scene: Scene) -> Iterator[_Square]:
    shown = [*scene.places][:_CARS_SHOWN]
    yield from map(_Square, shown[:1])
    for ahead, car in pairwise(shown):
        if scene.squares:
            margin = scene.squares[ahead] - scene.squares[car] - 1
            is_wide = margin > _WIDEST_MARGIN_DRAWN
            yield from [_Square(stands_for=margin)] if is_wide else [_Square()] * margin
        yield _Square(car)

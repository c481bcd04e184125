"""The 5 × 6 board. Squares are numbered along each row, from the start at the bottom left."""

from collections.abc import Sequence
from functools import cache, lru_cache

from fnexx.games import dwevo
from fnexx.games.dwevo import Rolled
from fnexx.games.game import Luck

ROWS, COLUMNS = 5, 6
SQUARES = range(ROWS * COLUMNS)
START, GOAL = SQUARES[0], SQUARES[-1]
DIRECTIONS = {"u": (1, 0), "d": (-1, 0), "l": (0, -1), "r": (0, 1)}


def lay_out(luck: Luck) -> list[Rolled]:
    goal = dwevo.named("A")
    others = luck.shuffled([die for die in dwevo.BAG if die != goal])
    return [Rolled(dwevo.BLANK, 0), *(die.roll(luck) for die in others), Rolled(goal, 6)]


def name(square: int) -> str:
    row, column = divmod(square, COLUMNS)
    return f"{'abcdef'[column]}{row + 1}"


def step(square: int, direction: str) -> int | None:
    """The next square that way, unless it is off the board."""
    row, column = divmod(square, COLUMNS)
    up, right = DIRECTIONS[direction]
    on_board = 0 <= row + up < ROWS and 0 <= column + right < COLUMNS
    return square + up * COLUMNS + right if on_board else None


@cache
def steps_to_goal(square: int) -> int:
    return sum(divmod(GOAL - square, COLUMNS))


_NEIGHBOURS = [
    [beside for way in DIRECTIONS if (beside := step(square, way)) is not None]
    for square in SQUARES
]


def stops(square: int, points: int, costs: Sequence[int]) -> bool:
    """Whether a move ends here. `costs` holds what it takes to leave each square."""
    return square == GOAL or points < costs[square]


@lru_cache(maxsize=32_768)
def destinations(square: int, points: int, costs: tuple[int, ...]) -> tuple[int, ...]:
    """Every square on which a move of `points` action points can end."""
    if stops(square, points, costs):
        return (square,)
    left = points - costs[square]
    onward = (destinations(beside, left, costs) for beside in _NEIGHBOURS[square])
    return tuple(sorted(set().union(*onward)))

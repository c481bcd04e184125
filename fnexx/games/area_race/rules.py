"""Dwevo Area Acquisition Race: claim squares on the way to the goal."""

from enum import StrEnum
from typing import Literal, NamedTuple

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _, comma_list
from fnexx.common.values import Whole
from fnexx.games.area_race import board
from fnexx.games.area_race.board import GOAL, START
from fnexx.games.game import Luck, Standing, State
from fnexx.games.settings import Document

CLAIMABLE_PIPS = range(1, 6)


class AreaRaceSettings(NamedTuple):
    move_die: int
    claim_die: int
    step_penalty: int
    last_turns: int


def read_settings(document: Document) -> AreaRaceSettings:
    # With a move die of fewer than 6 sides, nobody could leave a 5.
    bounds = {
        "move_die": (6, 12),
        "claim_die": (2, 20),
        "step_penalty": (1, 9),
        "last_turns": (0, 9),
    }
    return AreaRaceSettings(**{key: Whole(*bounds[key]).read(document[key], key) for key in bounds})


class Action(StrEnum):
    MOVE = "move"
    CLAIM = "claim"


Move = Action | int
"""An action or, once the action points are rolled, the square to end on."""


class Event(NamedTuple):
    kind: Literal["moved", "stayed", "claimed", "missed", "finished"]
    seat: int
    square: int
    roll: int


class AreaRace(State[Move, Event]):
    def __init__(self, settings: AreaRaceSettings, players: int, luck: Luck) -> None:
        super().__init__(players)
        self.settings = settings
        self.dice = board.lay_out(luck)
        self.pips = [rolled.face for rolled in self.dice]
        self.owners: dict[int, int] = {}
        self.pieces = [START] * players
        self.points = 0
        """The action points just rolled; 0 until the seat has chosen to move."""
        self.first_home: int | None = None
        self.laps_left = settings.last_turns

    @property
    def square(self) -> int:
        return self.pieces[self.seat]

    def costs(self) -> tuple[int, ...]:
        """What the seat to move pays to leave each square."""
        costs = [1 + pips for pips in self.pips]
        for square, owner in self.owners.items():
            if owner == self.seat:
                costs[square] = 1
        return tuple(costs)

    def claimable(self, square: int) -> bool:
        return self.pips[square] > 0 and square != GOAL and square not in self.owners

    def legal_moves(self) -> list[Move]:
        if self.points:
            return [*board.destinations(self.square, self.points, self.costs())]
        return [Action.MOVE, Action.CLAIM] if self.claimable(self.square) else [Action.MOVE]

    def forced(self) -> Move | None:
        moves = self.legal_moves()
        return moves[0] if len(moves) == 1 else None

    def apply(self, move: Move, luck: Luck) -> None:
        if move not in self.legal_moves():
            raise NotAllowed(self._objection(move))
        if isinstance(move, int):
            self._go(move)
        elif move == Action.MOVE:
            self.points = luck.roll(self.settings.move_die)
        else:
            self._claim(luck.roll(self.settings.claim_die))

    def walk(self, steps: str) -> int:
        """Where steps such as `rru` end, if they are a whole move."""
        if not self.points:
            raise NotAllowed(self._objection(self.square))
        at, left, costs = self.square, self.points, self.costs()
        for direction in steps:
            if board.stops(at, left, costs):
                message = _("Too many steps: the move ends on {square}.")
                raise NotAllowed(message.format(square=board.name(at)))
            if (beside := board.step(at, direction)) is None:
                message = _("That step from {square} leaves the board.")
                raise NotAllowed(message.format(square=board.name(at)))
            at, left = beside, left - costs[at]
        if not board.stops(at, left, costs):
            message = _("Every action point must be spent. Left on {square}: {points}.")
            raise NotAllowed(message.format(square=board.name(at), points=left))
        return at

    def owned(self, seat: int) -> list[int]:
        """The pips of each square that a seat has claimed, highest first."""
        mine = (self.pips[square] for square, owner in self.owners.items() if owner == seat)
        return sorted(mine, reverse=True)

    def balance(self, seat: int) -> int:
        """The score, before it is held at 0."""
        steps = board.steps_to_goal(self.pieces[seat])
        return sum(self.owned(seat)) - self.settings.step_penalty * steps

    def rank(self, seat: int) -> tuple[int, int, list[int]]:
        """The score, then the tie-breaks in order."""
        return max(0, self.balance(seat)), sum(self.owned(seat)), self.owned(seat)

    def standings(self) -> list[Standing]:
        best = max(map(self.rank, range(self.players)))
        return [self._standing(seat, self.rank(seat) == best) for seat in range(self.players)]

    def _standing(self, seat: int, winner: bool) -> Standing:
        score, pips, squares = self.rank(seat)
        steps = board.steps_to_goal(self.pieces[seat])
        features = {f"claimed_{value}": squares.count(value) for value in CLAIMABLE_PIPS}
        features |= {"first_home": int(seat == self.first_home), "home": int(steps == 0)}
        return Standing(score, winner, {"squares": squares, "pips": pips, "steps": steps}, features)

    def _objection(self, move: Move) -> str:
        if not self.points:
            if move == Action.CLAIM:
                return _("Only a square with pips and no owner can be claimed.")
            return _("First choose: move or claim.")
        ends = board.destinations(self.square, self.points, self.costs())
        return _("With a roll of {points} the move must end on one of: {squares}.").format(
            points=self.points, squares=comma_list([board.name(square) for square in ends])
        )

    def _go(self, square: int) -> None:
        stuck = board.stops(self.square, self.points, self.costs())
        self.events.append(Event("stayed" if stuck else "moved", self.seat, square, self.points))
        self.pieces[self.seat] = square
        if square == GOAL and self.first_home is None:
            self.first_home = self.seat
            self.events.append(Event("finished", self.seat, square, self.points))
        self._end_turn()

    def _claim(self, roll: int) -> None:
        won = roll > self.pips[self.square]
        if won:
            self.owners[self.square] = self.seat
        self.events.append(Event("claimed" if won else "missed", self.seat, self.square, roll))
        self._end_turn()

    def _end_turn(self) -> None:
        self.points = 0
        self.turns += 1
        while True:
            if self.seat == self.first_home:
                self.over = self.laps_left == 0
                self.laps_left -= 1
            self.seat = (self.seat + 1) % self.players
            if self.over or self.square != GOAL:
                return

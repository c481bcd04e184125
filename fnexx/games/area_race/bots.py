"""Bots for Dwevo Area Acquisition Race."""

import copy
from functools import cache
from statistics import fmean

from fnexx.games.area_race import board
from fnexx.games.area_race.board import GOAL
from fnexx.games.area_race.rules import Action, AreaRace, Move
from fnexx.games.game import Luck

Claims = frozenset[int]
Rank = tuple[int, int]
"""A score, and the pips that break its ties."""


def at_random(view: AreaRace, luck: Luck) -> Move:
    return luck.choice(view.legal_moves())


def greedy(view: AreaRace, luck: Luck) -> Move:
    """The most points to be expected from this turn, with pips owned as the tie-break."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    penalty, pips = view.settings.step_penalty, sum(view.owned(view.seat))

    def standing(square: int, claimed: int = 0) -> float:
        steps = board.steps_to_goal(square)
        return max(0, pips + claimed - penalty * steps) + claimed / 100 - steps / 10_000

    def expected(move: Move) -> float:
        here = view.square
        if isinstance(move, int):
            return standing(move)
        if move == Action.CLAIM:
            chance = _claim_chance(view, here)
            return chance * standing(here, view.pips[here]) + (1 - chance) * standing(here)
        rolls, costs = range(1, view.settings.move_die + 1), view.costs()
        # Of the squares in reach, the nearest to the goal scores best.
        ends = (board.destinations(here, roll, costs) for roll in rolls)
        return fmean([standing(min(squares, key=board.steps_to_goal)) for squares in ends])

    return luck.best(moves, expected)


def strong(view: AreaRace, luck: Luck) -> Move:
    """Searches its own next turns for the best chance of being ahead when the game ends."""
    return luck.best(view.legal_moves(), _Search(view, _Rivals(view, luck)).worth)


def _claim_chance(view: AreaRace, square: int) -> float:
    return max(0.0, 1 - view.pips[square] / view.settings.claim_die)


class _Rivals:
    """When the rivals may end the game, and on what score, from trial runs of greedy play."""

    RUNS = 24
    TURNS = 8

    def __init__(self, view: AreaRace, luck: Luck) -> None:
        seats = [seat for seat in range(view.players) if seat != view.seat]
        self.leaders: list[list[Rank]] = []
        """For each run, the best rival's rank after 0, 1, 2... turns."""
        self.ends: list[int] = []
        for _run in range(self.RUNS):
            ranks, ends = zip(*(self._run(view, seat, luck) for seat in seats), strict=True)
            self.leaders.append([max(at_turn) for at_turn in zip(*ranks, strict=True)])
            self.ends.append(min(ends))
        self.chance_to_beat = cache(self._chance_to_beat)

    def chance_of_goal(self, turn: int) -> float:
        """That a rival enters the goal on their `turn`th turn from now, if none has before."""
        return (self.ends.count(turn) + 0.2) / (sum(end >= turn for end in self.ends) + 1)

    def _chance_to_beat(self, rank: Rank, turns: int | None) -> float:
        """After the rivals have had `turns` more turns or, with `None`, when they end the game."""
        runs = zip(self.leaders, self.ends, strict=True)
        best = [ranks[end if turns is None else turns] for ranks, end in runs]
        return fmean((rank > rival) + (rank == rival) / 2 for rival in best)

    def _run(self, view: AreaRace, seat: int, luck: Luck) -> tuple[list[Rank], int]:
        trial = copy.copy(view)
        trial.owners, trial.pieces, trial.events = dict(view.owners), list(view.pieces), []
        trial.points = 0
        ranks = [trial.rank(seat)[:2]]
        while len(ranks) <= self.TURNS and trial.pieces[seat] != GOAL:
            trial.seat, turn = seat, trial.turns
            while trial.turns == turn:
                trial.apply(greedy(trial, luck), luck)
            ranks.append(trial.rank(seat)[:2])
        return ranks + ranks[-1:] * (self.TURNS + 1 - len(ranks)), len(ranks) - 1


class _Search:
    """Expectimax over one seat's turns. A position's value is its chance of winning."""

    DEPTH = 4
    LATER_GAIN = 2
    """Points to be expected from the turns beyond `DEPTH`."""
    PATIENCE = 0.985
    """A win is better taken now: a rival may play better than the trial runs did."""
    PRIDE = 0.002
    """The worth of a point for its own sake, so that a decided game is still played out."""

    def __init__(self, view: AreaRace, rivals: _Rivals) -> None:
        self.view = view
        self.rivals = rivals
        self.costs = view.costs()
        self.pips = sum(view.owned(view.seat))
        self.value = cache(self._value)
        self.destinations = cache(self._destinations)

    def worth(self, move: Move) -> float:
        last = self.view.first_home is not None
        if isinstance(move, int):
            return self.value(move, frozenset(), 1, last)
        act = self._claim if move == Action.CLAIM else self._move
        return act(self.view.square, frozenset(), 0, last)

    def _value(self, square: int, claimed: Claims, played: int, last: bool) -> float:
        """After `played` turns, of which the latest may have been the `last`."""
        if last:
            return self._final(square, claimed, 1 if self.view.first_home is not None else None)
        if square == GOAL:
            return self._final(square, claimed, played)
        if played == self.DEPTH:
            return self._final(square, claimed, None, self.LATER_GAIN)
        ending = self.rivals.chance_of_goal(played)
        turns = (self._turn(square, claimed, played, last) for last in (True, False))
        return self.PATIENCE * (ending * next(turns) + (1 - ending) * next(turns))

    def _turn(self, square: int, claimed: Claims, played: int, last: bool) -> float:
        # Every last turn is worth the same, however many came before it.
        played = 0 if last else played
        moving = self._move(square, claimed, played, last)
        if self.view.claimable(square) and square not in claimed:
            return max(moving, self._claim(square, claimed, played, last))
        return moving

    def _claim(self, square: int, claimed: Claims, played: int, last: bool) -> float:
        chance = _claim_chance(self.view, square)
        won = self.value(square, claimed | {square}, played + 1, last)
        return chance * won + (1 - chance) * self.value(square, claimed, played + 1, last)

    def _move(self, square: int, claimed: Claims, played: int, last: bool) -> float:
        rolls = self.destinations(square, claimed)
        values = {end: self.value(end, claimed, played + 1, last) for end in set().union(*rolls)}
        return sum(max(map(values.__getitem__, ends)) for ends in rolls) / len(rolls)

    def _destinations(self, square: int, claimed: Claims) -> list[tuple[int, ...]]:
        costs = tuple(1 if at in claimed else cost for at, cost in enumerate(self.costs))
        rolls = range(1, self.view.settings.move_die + 1)
        return [board.destinations(square, roll, costs) for roll in rolls]

    def _final(self, square: int, claimed: Claims, rival_turns: int | None, gain: int = 0) -> float:
        pips = self.pips + sum(self.view.pips[at] for at in claimed)
        balance = pips - self.view.settings.step_penalty * board.steps_to_goal(square)
        chance = self.rivals.chance_to_beat((max(0, balance + gain), pips), rival_turns)
        return chance + self.PRIDE * balance

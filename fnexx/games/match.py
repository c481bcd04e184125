"""Many games between bots, with the seats rotating, and what they show about the balance."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from fnexx.common import intervals, limits, parallel
from fnexx.common.errors import Invalid, NotAllowed, Remedy
from fnexx.common.i18n import _
from fnexx.common.table import Row
from fnexx.games.game import Standing
from fnexx.games.in_play import HUMAN, GameInPlay, Setup

_GAMES_A_CHUNK = 5


class Played(NamedTuple):
    rotation: int
    rounds: float
    standings: list[Standing]


@dataclass
class Group:
    """The sums for a set of results, such as one seat's or all the winners'."""

    count: int = 0
    wins: float = 0.0
    score: int = 0
    featured: Counter[str] = field(default_factory=Counter)
    amounts: Counter[str] = field(default_factory=Counter)

    def add(self, standing: Standing, share_of_win: float) -> None:
        self.count += 1
        self.wins += share_of_win
        self.score += standing.score
        self.featured.update(name for name, amount in standing.features.items() if amount)
        self.amounts.update(standing.features)

    def mean(self, total: float) -> float:
        return round(total / max(1, self.count), 4)

    def summary(self) -> Row:
        share = intervals.share(self.wins, self.count)
        return {
            "win_share": share.value,
            "low": round(share.low, 4),
            "high": round(share.high, 4),
            "mean_score": self.mean(self.score),
        }


class Match:
    """The running totals. A shared win is split among its winners."""

    def __init__(self, seats: tuple[str, ...]) -> None:
        self.seats = seats
        self.by_entry = [Group() for _entry in seats]
        self.by_seat = [Group() for _seat in seats]
        self.winners, self.others = Group(), Group()
        self.lengths: Counter[float] = Counter()

    def add(self, game: Played) -> None:
        self.lengths[game.rounds] += 1
        winners = sum(standing.winner for standing in game.standings)
        for seat, standing in enumerate(game.standings):
            entry = self.by_entry[(seat + game.rotation) % len(self.seats)]
            side = self.winners if standing.winner else self.others
            for group in (entry, self.by_seat[seat], side):
                group.add(standing, standing.winner / winners)

    def player_rows(self) -> list[Row]:
        entries = zip(self.seats, self.by_entry, strict=True)
        return [{"player": player, **group.summary()} for player, group in entries]

    def seat_rows(self) -> list[Row]:
        fair = 1 / len(self.seats)
        return [
            {"seat": seat, **group.summary(), "advantage": round(group.mean(group.wins) - fair, 4)}
            for seat, group in enumerate(self.by_seat, 1)
        ]

    def length_rows(self) -> list[Row]:
        games = self.lengths.total()
        sums = (sum(n * rounds**power for rounds, n in self.lengths.items()) for power in (1, 2))
        mean = intervals.mean(next(sums), next(sums), games)
        figures = {
            "mean_rounds": mean.value,
            "low": mean.low,
            "high": mean.high,
            "shortest": min(self.lengths),
            "longest": max(self.lengths),
        }
        return [{"games": games} | {key: round(value, 2) for key, value in figures.items()}]

    def feature_rows(self) -> list[Row]:
        winners, others = self.winners, self.others
        return [
            {
                "feature": feature,
                "in_wins": winners.mean(winners.featured[feature]),
                "in_losses": others.mean(others.featured[feature]),
                "mean_in_wins": winners.mean(winners.amounts[feature]),
                "mean_in_losses": others.mean(others.amounts[feature]),
            }
            for feature in winners.amounts
        ]


def play(
    setup: Setup,
    games: int,
    jobs: int | None = None,
    progress: Callable[[int], object] = lambda games: None,
) -> Match:
    if HUMAN in setup.seats:
        raise NotAllowed(_("A match is between bots."), Remedy("play-one-game"), field="seats")
    if not 1 <= games <= limits.RUNS:
        raise Invalid(_("A match has from 1 to {most:,} games.").format(most=limits.RUNS))
    match = Match(setup.seats)
    work = partial(_play_chunk, setup)
    for chunk in parallel.map_chunks(work, games, _GAMES_A_CHUNK, jobs, progress):
        for game in chunk:
            match.add(game)
    return match


def _play_chunk(setup: Setup, numbers: range) -> list[Played]:
    return [_play_one(setup, number) for number in numbers]


def _play_one(setup: Setup, number: int) -> Played:
    rotation = number % len(setup.seats)
    seats = setup.seats[rotation:] + setup.seats[:rotation]
    in_play = GameInPlay(replace(setup, seats=seats, seed=setup.seed * limits.RUNS + number))
    in_play.play_on()
    return Played(rotation, in_play.state.turns / len(seats), in_play.state.standings())

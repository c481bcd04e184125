"""One game being played: who sits where, the moves so far, the bots' turns and undo."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fnexx.common.errors import Invalid, NotAllowed
from fnexx.common.i18n import _, comma_list
from fnexx.games.game import Game, Luck
from fnexx.games.settings import Document

HUMAN = "human"
# Thousands of times a normal game: only settings that nobody can win under come near it.
MOST_MOVES = 50_000


@dataclass(frozen=True)
class Setup:
    """All that fixes a game, apart from what people decide."""

    game: Game
    seats: tuple[str, ...]
    seed: int
    settings: Document

    def __post_init__(self) -> None:
        kinds = [HUMAN, *self.game.bots]
        for seat in self.seats:
            if seat not in kinds:
                cause = _('"{seat}" is not a kind of seat. Choose from: {names}.')
                raise Invalid(cause.format(seat=seat, names=comma_list(kinds)))
        players = self.game.players
        if len(self.seats) not in players:
            raise Invalid(
                _("{game} takes {low} to {high} players, not {count}. Change the seats.").format(
                    game=_(self.game.title), low=players[0], high=players[-1], count=len(self.seats)
                )
            )


class Decision(NamedTuple):
    """A point at which a person chose a move: how many moves and events came before it."""

    seat: int
    moves: int
    events: int


class GameInPlay:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game = setup.game
        self.settings = setup.game.read_settings(setup.settings)
        self._luck = Luck(setup.seed)
        self.state = self.game.start(self.settings, len(setup.seats), self._luck)
        self.moves: list[Any] = []
        self.decisions: list[Decision] = []

    def view(self) -> Any:
        return self.state.seen_by(self.state.seat)

    def play(self, move: Any) -> None:
        state = self.state
        decision = Decision(state.seat, len(self.moves), len(state.events))
        by_person = self._waits_for_person()
        state.apply(move, self._luck)
        self.moves.append(move)
        if by_person:
            self.decisions.append(decision)

    def play_on(self) -> None:
        """Make the bots' moves and the forced ones, until a person must decide or the game ends."""
        while not self.state.over and not self._waits_for_person():
            if len(self.moves) >= MOST_MOVES:
                cause = _("Nobody had won after {count} moves. Try settings that are easier.")
                raise NotAllowed(cause.format(count=MOST_MOVES))
            forced, bot = self.state.forced(), self.setup.seats[self.state.seat]
            self.play(self.choice_of(bot) if forced is None else forced)

    def choice_of(self, bot: str) -> Any:
        """The move that a bot would make in the seat to move."""
        # Luck of its own for each move, so that a bot plays the same after an undo or a resume.
        luck = Luck(self.setup.seed, "bot", len(self.moves))
        return self.game.bots[bot](self.view(), luck)

    def undone(self) -> "GameInPlay":
        """The game at the last decision that a person made. The same move meets the same luck."""
        if not self.decisions:
            raise NotAllowed(_("There is no move to take back."))
        earlier = GameInPlay(self.setup)
        for move in self.moves[: self.decisions[-1].moves]:
            earlier.play(move)
        return earlier

    def _waits_for_person(self) -> bool:
        return self.setup.seats[self.state.seat] == HUMAN and self.state.forced() is None

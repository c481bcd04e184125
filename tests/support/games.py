"""Setting up games for tests."""

from fnexx.games import catalogue, settings
from fnexx.games.game import Luck
from fnexx.games.in_play import GameInPlay, Setup

EVERY_GAME = {game.variant or game.name: game for game in catalogue.GAMES}
VARIANTS = [game.variant for game in catalogue.GAMES if game.variant]
DECK = EVERY_GAME["barter"].read_settings(settings.shipped("traders"))


def command(name):
    """The words that start the game or variant called `name`."""
    return f"games traders --variant {name}" if name in VARIANTS else f"games {name}"


def in_play(name, seats, seed=1, **changes):
    game = EVERY_GAME[name]
    document = settings.overlay(settings.shipped(game.name), changes)
    return GameInPlay(Setup(game, tuple(seats), seed, document))


def start(name, players, seed=1, **changes):
    return in_play(name, ["human"] * players, seed, **changes).state


def cards(letters):
    return [ord(letter) - ord("A") for letter in letters]


def states(game_in_progress, bot="random"):
    """The state before each move of a game that `bot` plays for everyone, and after the last."""
    luck = Luck(game_in_progress.setup.seed, "test")
    while not game_in_progress.state.over:
        yield game_in_progress.state
        forced = game_in_progress.state.forced()
        decide = game_in_progress.game.bots[bot]
        game_in_progress.play(decide(game_in_progress.view(), luck) if forced is None else forced)
    yield game_in_progress.state


def typed_moves(name, seats, seed=1):
    """What the people type in one whole game, each choosing as `greedy` would."""
    game = in_play(name, seats, seed)
    lines = []
    while game.play_on() or not game.state.over:
        move = game.game.bots["greedy"](game.view(), Luck(seed, len(lines)))
        lines.append(game.game.words.spell(move))
        game.play(move)
    return lines


class Rolls(Luck):
    """Luck whose normal dice show the given numbers."""

    def __init__(self, *numbers):
        super().__init__(0)
        self.numbers = iter(numbers)

    def roll(self, sides):
        return next(self.numbers)


class Faces(Luck):
    """Luck whose Dwevo dice show the given faces, whichever dice are drawn."""

    def __init__(self, *faces):
        super().__init__(0)
        self.faces = iter(faces)

    def choice(self, options):
        return next(self.faces)

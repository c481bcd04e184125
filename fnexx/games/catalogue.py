"""Every game and variant that the table can seat."""

from fnexx.common.errors import NotFound, Remedy
from fnexx.common.i18n import _
from fnexx.games import area_race, traders, tycoon
from fnexx.games.game import Game

GAMES = (tycoon.GAME, area_race.GAME, *traders.VARIANTS)


def find(name: object, variant: object = None) -> Game:
    """The game of this name. Without a variant, its first."""
    for game in GAMES:
        if game.name == name and variant in (None, game.variant):
            return game
    wanted = f"{name} {variant}" if variant else name
    raise NotFound(_('There is no game "{name}".').format(name=wanted), Remedy("list-games"))

"""Dwevo Profit TYCOON, by 刺身夜行."""

from fnexx.common.i18n import N_
from fnexx.games.game import Game
from fnexx.games.tycoon import bots, rules
from fnexx.games.tycoon.rules import Tycoon
from fnexx.games.tycoon.words import TycoonWords

GAME = Game(
    name="tycoon",
    title=N_("Dwevo Profit TYCOON"),
    # The author suggests 2 to 5 and allows any number.
    players=range(2, 21),
    usual_bots=("greedy", "strong"),
    read_settings=rules.read,
    start=Tycoon,
    bots={"random": bots.at_random, "greedy": bots.greedy, "strong": bots.strong},
    words=TycoonWords(),
)

"""Dwevo Area Acquisition Race, by 刺身夜行."""

from fnexx.common.i18n import N_
from fnexx.games.area_race import bots, rules
from fnexx.games.area_race.words import AreaRaceWords
from fnexx.games.game import Game

GAME = Game(
    name="area-race",
    title=N_("Dwevo Area Acquisition Race"),
    players=range(2, 5),
    # A greedy bot runs for the goal, which makes for a very short game.
    usual_bots=("strong",),
    read_settings=rules.read_settings,
    start=rules.AreaRace,
    bots={"random": bots.at_random, "greedy": bots.greedy, "strong": bots.strong},
    words=AreaRaceWords(),
)

"""Sea Traders, from a draft rulebook on the blog ゲームのらくがき."""

from fnexx.common.i18n import N_
from fnexx.games.game import Game
from fnexx.games.traders import bots, deck
from fnexx.games.traders.rules.barter import Barter
from fnexx.games.traders.rules.central_market import CentralMarket
from fnexx.games.traders.rules.port_city import PortCity
from fnexx.games.traders.rules.warehouses import Warehouses
from fnexx.games.traders.words import TradersWords

VARIANTS = tuple(
    Game(
        name="traders",
        variant=variant,
        title=title,
        players=range(fewest_players, 7),
        usual_bots=("greedy", "greedy", "strong"),
        read_settings=deck.read,
        start=rules,
        bots={"random": bots.at_random, "greedy": bots.greedy, "strong": bots.strong},
        words=TradersWords(rules),
    )
    for variant, title, fewest_players, rules in (
        ("central-market", N_("Sea Traders: Central Market"), 3, CentralMarket),
        ("barter", N_("Sea Traders: Barter"), 4, Barter),
        ("warehouses", N_("Sea Traders: Warehouses"), 3, Warehouses),
        ("port-city", N_("Sea Traders: Port City"), 3, PortCity),
    )
)

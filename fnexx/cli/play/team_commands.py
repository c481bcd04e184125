"""The commands that change the pit wall: whom the player manages, and their standing orders."""

from collections.abc import Callable
from functools import partial

from fnexx.cli.play.order_words import cancellation, order_words
from fnexx.cli.play.screen import Screen
from fnexx.cli.play.typed import Unrecognised, command
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.league.hand_play import orders
from fnexx.league.hand_play.pit_wall import DICE_MODES, PitWall
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.views.pit_wall import order_lines


class TeamCommands:
    def __init__(self, saved: SavedPlay, screen: Screen) -> None:
        self._play, self._line_up, self._screen = saved.play, saved.line_up, screen
        self._weekend = saved.play.weekend
        self.by_verb: dict[str, Callable[[str], None]] = {
            "manage": self._manage,
            "release": self._release,
            "dice": self._dice,
            "stop": self._stop,
            "stay": partial(self._lasting_order, "stay"),
            **{stance: partial(self._lasting_order, stance) for stance in orders.STANCES},
            "cancel": self._cancel,
        }

    # Taking charge

    def _manage(self, words: str) -> None:
        if not words:
            raise Refusal(_("Say whom to manage: a driver, a team, `all` or `none`."))
        cars = frozenset(self._line_up.find(words))
        self._take_charge(self._play.wall.managing(cars and cars | self._play.wall.managed))

    def _release(self, words: str) -> None:
        wall = self._play.wall
        self._take_charge(wall.managing(wall.managed.difference(self._cars(words))))

    def _dice(self, words: str) -> None:
        (whose, name), wall = command(words), self._play.wall
        whose = "managed" if whose == "manage" else whose  # 担当 is both
        if whose in DICE_MODES and not name:
            self._take_charge(wall.with_dice(whose))
        elif whose in ("auto", "mine"):
            self._take_charge(wall.with_dice_of(self._cars(name), typed=whose == "mine"))
        else:
            raise Refusal(
                _(
                    "Say whose dice you roll: `dice auto`, `dice managed` or `dice all`, "
                    "or `dice mine NAME` or `dice auto NAME`."
                )
            )

    def _take_charge(self, wall: PitWall) -> None:
        self._play.arrange(wall)
        self._screen.charge()

    # Standing orders

    def _lasting_order(self, kind: orders.Kind, words: str) -> None:
        if not words and self._play.asked and kind in ("hold", "challenge", "stay", "swap"):
            raise Unrecognised  # more likely a wrong answer than an order for the whole race
        order = order_words(words, self._line_up)
        cars = self._cars(order.name)
        if kind == "swap" and len(cars) > 1:
            raise Refusal(_("Name one driver straight after the command."))
        self._play.give(
            [orders.lasting_order(self._weekend, car, kind, order.turn) for car in cars]
        )
        self._screen.orders()

    def _stop(self, words: str) -> None:
        order = order_words(words, self._line_up)
        if order.compound is None:
            raise Refusal(_("Say which tyres, as in `stop for soft` or `stop on 14 for hard`."))
        cars = self._cars(order.name)
        stops = [orders.stop_order(self._weekend, car, order.turn, order.compound) for car in cars]
        self._play.give(stops, order.as_well)
        self._screen.orders()
        if orders.overload_the_crew(self._weekend, cars):
            self._screen.say(_("The crew cannot serve them all at once: some will stop later."))

    def _cancel(self, words: str) -> None:
        kinds, named = cancellation(words, self._line_up)
        cars = self._line_up.find(named.name) if named.name else None
        gone = self._play.cancel(kinds, cars, named.turn)
        turns = self._weekend.setup.venue.turns
        for line in order_lines(gone, self._line_up.names, turns, cancelled=True):
            self._screen.say(line)
        self._screen.orders()

    def _cars(self, name: str) -> list[int]:
        """The running cars of a name, or else the car being asked about, or else all managed."""
        question, managed = self._play.asked, self._play.wall.managed
        if name:
            cars = self._line_up.find(name)
        elif question and question.car in managed and question.purpose != "first_in":
            cars = [question.car]
        else:
            cars = sorted(managed)
        if not cars:
            raise Refusal(_("Name a driver or a team straight after the command."))
        race = self._weekend.state
        return [car for car in cars if race.cars[car].running] or cars

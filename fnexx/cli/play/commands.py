"""The commands that can be typed at a prompt. Each takes the rest of its line."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from fnexx.cli.play import rulings, typed
from fnexx.cli.play.help import help_lines
from fnexx.cli.play.screen import Screen
from fnexx.errors import Refusal
from fnexx.i18n import _
from fnexx.league.hand_play import orders
from fnexx.league.hand_play.pit_wall import DICE_MODES
from fnexx.league.hand_play.sitting import Sitting
from fnexx.league.value_words import word_key
from fnexx.race.events import involves
from fnexx.text.events import describe
from fnexx.text.play.arrangements import charge


class Unrecognised(Exception):
    """The line is neither an answer nor a command."""


class Commands:
    def __init__(self, sitting: Sitting, screen: Screen) -> None:
        self._sitting, self._screen = sitting, screen
        self._game, self._line_up = sitting.game, sitting.line_up
        self._weekend = sitting.game.weekend
        self._bare: dict[str, Callable[[], object]] = {
            "turn": self._game.play_turn,
            "incident": self._game.skip_to_incident,
            "finish": self._finish,
            "reroll": self._reroll,
            "board": partial(screen.board, whole=True),
            "orders": self._orders,
            "odds": self._odds,
        }
        self._with_words: dict[str, Callable[[str], None]] = {
            "until": self._until,
            "undo": self._undo,
            "log": self._log,
            "manage": self._manage,
            "release": self._release,
            "dice": self._dice,
            "stop": self._stop,
            "pit": self._stop,
            "stay": partial(self._lasting_order, "stay"),
            **{stance: partial(self._lasting_order, stance) for stance in orders.STANCES},
            "cancel": self._cancel,
            **{verb: partial(self._rule, verb) for verb in rulings.READERS},
            "help": self._help,
            "?": self._help,
        }

    def run(self, line: str) -> None:
        verb, rest = typed.command(line)
        if verb in self._bare and not rest:
            self._bare[verb]()
        elif verb in self._with_words:
            self._with_words[verb](rest)
        else:
            raise Unrecognised

    # Pace

    def _until(self, words: str) -> None:
        if (turn := typed.turn_number(words)) is None:
            raise Refusal(_("Say which turn to skip to, as in `until 12`."))
        self._game.skip_to_turn(turn)

    def _finish(self) -> None:
        self._game.finish()
        self._screen.retell()

    def _undo(self, words: str) -> None:
        wall, turn = self._game.wall, typed.turn_number(words)
        if not words:
            self._game.undo()
        elif word_key(words).startswith("turn") and (turn or word_key(words) == "turn"):
            self._game.undo_turn(turn)
        else:
            raise Refusal(_("Type `undo` for one step, `undo turn`, or `undo turn 12`."))
        self._screen.retell()
        self._screen.say(_("Taken back."))
        if self._game.wall != wall:
            self._orders()

    def _reroll(self) -> None:
        turn = self._game.reroll()
        self._screen.retell(turn)
        message = _("Turn {turn} has new dice.") if turn else _("Qualifying has new dice.")
        self._screen.say(message.format(turn=turn))

    # Looking

    def _help(self, _words: str) -> None:
        self._screen.lines(help_lines())

    def _orders(self) -> None:
        self._screen.say(charge(self._game.wall, self._line_up.names))
        self._standing_orders()

    def _standing_orders(self) -> None:
        if not self._screen.orders():
            self._screen.say(_("There are no standing orders."))

    def _log(self, words: str) -> None:
        asked, events = typed.order_words(words, self._line_up), self._weekend.events
        cars = self._line_up.find(asked.name) if asked.name else None
        turn = asked.turn if asked.turn is not None or not events else events[-1].turn
        found = [
            event
            for event in events
            if event.turn == turn and (cars is None or any(involves(event, car) for car in cars))
        ]
        if not found:
            raise Refusal(_("The log has nothing on that yet."))
        for event in found:
            self._screen.say(describe(event, self._weekend.setup, self._line_up.names), "  ")

    def _odds(self) -> None:
        from fnexx.text.odds import live_odds  # slow to import, and seldom wanted

        if self._game.question is None:
            raise Refusal(_("The race is over."))
        self._screen.lines([live_odds(self._sitting.meeting, self._line_up.names).render("table")])

    # Taking charge

    def _manage(self, words: str) -> None:
        if not words:
            raise Refusal(_("Say whom to manage: a driver, a team, `all` or `none`."))
        cars = frozenset(self._line_up.find(words))
        self._take_charge(managed=cars and cars | self._game.wall.managed)

    def _release(self, words: str) -> None:
        self._take_charge(managed=self._game.wall.managed.difference(self._cars(words)))

    def _dice(self, words: str) -> None:
        if word_key(words) not in DICE_MODES:
            raise Refusal(_("Say whose dice you roll: `dice auto`, `dice managed` or `dice all`."))
        self._take_charge(dice=word_key(words))

    def _take_charge(self, **changes: Any) -> None:
        self._game.arrange(replace(self._game.wall, **changes))
        self._screen.say(charge(self._game.wall, self._line_up.names))

    # Standing orders

    def _lasting_order(self, kind: orders.Kind, words: str) -> None:
        if not words and self._game.asked and kind in ("hold", "challenge", "stay"):
            raise Unrecognised  # more likely a wrong answer than an order for the whole race
        order = typed.order_words(words, self._line_up)
        cars = self._cars(order.name)
        self._game.give(
            [orders.lasting_order(self._weekend, car, kind, order.turn) for car in cars]
        )
        self._screen.orders()

    def _stop(self, words: str) -> None:
        order = typed.order_words(words, self._line_up)
        if order.compound is None:
            raise Refusal(_("Say which tyres, as in `stop for soft` or `stop on 14 for hard`."))
        cars = self._cars(order.name)
        stops = [orders.stop_order(self._weekend, car, order.turn, order.compound) for car in cars]
        self._game.give(stops, order.as_well)
        self._screen.orders()
        teams = Counter(self._weekend.setup.entries[car].team_id for car in cars)
        if max(teams.values()) > self._weekend.setup.rules.pits.cars_per_team:
            self._screen.say(_("The crew cannot serve them all at once: some will stop later."))

    def _cancel(self, words: str) -> None:
        kinds, named = typed.cancellation(words, self._line_up)
        cars = self._line_up.find(named.name) if named.name else None
        standing = self._game.wall.standing_orders(self._weekend)
        kept = tuple(
            order
            for order in standing
            if order.kind not in kinds
            or (cars is not None and order.car not in cars)
            or named.turn not in (None, order.turn)
        )
        if len(kept) == len(standing):
            raise Refusal(_("There is no such order to cancel. `orders` lists them."))
        self._game.arrange(replace(self._game.wall, orders=kept))
        self._standing_orders()

    def _cars(self, name: str) -> list[int]:
        """The running cars of a name, or else the car being asked about, or else all managed."""
        question, managed = self._game.asked, self._game.wall.managed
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

    # The referee

    def _rule(self, verb: str, words: str) -> None:
        question = self._game.question
        if question is None or question.purpose != "referee":
            raise Refusal(_("The referee rules between the turns of the race."))
        self._game.answer(rulings.read_ruling(verb, words, self._line_up))

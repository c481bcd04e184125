"""What the player has taken charge of, and so which questions are put to them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Literal, Self, get_args

from fnexx.league.hand_play.orders import Order
from fnexx.race.chances import battle_chances
from fnexx.race.events import DamageTaken, Event, RulingMade, WeatherCheck, is_incident
from fnexx.race.questions import Question
from fnexx.race.rules.driving_value import suited_to
from fnexx.race.rules.length import pit_turns
from fnexx.race.state import Car
from fnexx.race.weekend import Weekend

DiceMode = Literal["auto", "managed", "all"]
DICE_MODES: tuple[DiceMode, ...] = get_args(DiceMode)
PitCall = Literal["burst", "weather", "safety-car", "damage", "advice", "worn"]


@dataclass(frozen=True)
class PitWall:
    managed: frozenset[int] = frozenset()
    dice: DiceMode = "auto"
    """Whose dice the player types."""
    orders: tuple[Order, ...] = ()
    """Any car may have them, managed or not. Those that have lapsed are kept, and ignored."""
    dice_exceptions: frozenset[int] = frozenset()
    """The cars whose dice are rolled the other way than `dice` has it."""

    def to_mapping(self) -> dict[str, Any]:
        cars = {"managed": sorted(self.managed), "dice_exceptions": sorted(self.dice_exceptions)}
        return {**cars, "dice": self.dice, "orders": self.orders}

    @classmethod
    def from_mapping(cls, stored: dict[str, Any]) -> Self:
        orders = tuple(Order(*order) for order in stored["orders"])
        exceptions = frozenset(stored.get("dice_exceptions", ()))
        return cls(frozenset(stored["managed"]), stored["dice"], orders, exceptions)

    def rolls_for(self, car: int | None) -> bool:
        """Whether the player types this car's dice or, for None, those that are nobody's."""
        usually = self.dice == "all" or (self.dice == "managed" and car in self.managed)
        return usually != (car in self.dice_exceptions)

    def with_dice(self, mode: DiceMode) -> Self:
        return replace(self, dice=mode, dice_exceptions=frozenset())

    def with_dice_of(self, cars: Iterable[int], typed: bool) -> Self:
        changed = {car for car in cars if self.rolls_for(car) != typed}
        return replace(self, dice_exceptions=self.dice_exceptions ^ changed)

    def managing(self, cars: Iterable[int]) -> Self:
        """An exception to whose dice are typed stays as the player set it."""
        wall = replace(self, managed=frozenset(cars))
        for car in self.dice_exceptions:
            wall = wall.with_dice_of([car], self.rolls_for(car))
        return wall

    def standing_orders(self, weekend: Weekend) -> list[Order]:
        race = weekend.live
        return [order for order in self.orders if order.stands(race)]

    def asks(self, weekend: Weekend, question: Question) -> bool:
        """Whether this roll or choice is the player's to answer."""
        if question.dice:
            return self.rolls_for(question.car)
        if question.purpose == "first_in":
            return not self.managed.isdisjoint(question.options)
        if question.car not in self.managed:
            return False
        if question.purpose == "pit":
            return self.pit_call(weekend, question) is not None
        return self.ordered(weekend, question) is None

    def ordered(self, weekend: Weekend, question: Question) -> str | int | None:
        """The answer that a standing order gives, if one does."""
        if question.dice or not self.orders:
            return None
        if question.purpose == "first_in":
            due = {o.car for o in self.standing_orders(weekend) if _is_due(o, question)}
            return next((car for car in question.options if car in due), None)
        orders = self._orders_for(weekend, question)
        if not orders:
            return None
        order = orders[0]
        match question.purpose, order.kind:
            case "pit", "stop" if _is_due(order, question) or "stay" not in question.options:
                return order.compound
            case "pit", _ if "stay" in question.options:
                return "stay"
            case "attack" | "battle", "auto":
                return str(weekend.suggestion())
            case "attack", "swap":
                return "swap" if "swap" in question.options else None
            case "attack", kind:
                return "hold" if kind == "hold" else "challenge"
            case "battle", "hold":
                return "wait"
            case "battle", "push":
                return "battle" if _can_pass(weekend, question) else "wait"
        return None

    def pit_call(self, weekend: Weekend, question: Question) -> PitCall | None:
        """The reason, if there is one, to ask whether this car should stop.

        The rules offer a stop on nearly every turn, and nearly always the answer is obvious.
        """
        assert question.car is not None
        car, orders = weekend.live.cars[question.car], self._orders_for(weekend, question)
        every = pit_turns(weekend.setup.venue, weekend.setup.rules).step
        if orders and _is_due(orders[0], question):
            suits = orders[0].compound in suited_to(weekend.live.tyres(car), weekend.live.weather)
            return "weather" if not suits and _weather_changed(weekend, every) else None
        if news := _news(weekend, car, every):
            return news
        if orders:
            return None
        if weekend.suggestion() != "stay":
            return "advice"
        return "worn" if -every < car.life_left <= 0 else None

    def answer_unasked(self, weekend: Weekend, question: Question) -> None:
        weekend.answer(self.ordered(weekend, question))

    def run_to_flag(self, weekend: Weekend) -> None:
        """The automatic driver does whatever the standing orders leave open."""
        while self.orders and (question := weekend.question):
            self.answer_unasked(weekend, question)
        weekend.run_to_flag()

    def _orders_for(self, weekend: Weekend, question: Question) -> list[Order]:
        """The standing orders that bear on a question, soonest first."""
        if question.purpose not in ("pit", "attack", "battle"):
            return []
        return [
            order
            for order in self.orders
            if order.car == question.car and order.is_stance == (question.purpose != "pit")
            if order.stands(weekend.live)
        ]


def _is_due(order: Order, question: Question) -> bool:
    return order.kind == "stop" and order.turn <= question.turn


def _can_pass(weekend: Weekend, question: Question) -> bool:
    lead = question.context["total"] - question.context["other_value"]
    return battle_chances(weekend.setup.rules, lead).passes > 0


def _news(weekend: Weekend, car: Car, turns: int) -> PitCall | None:
    """What could upset a tyre plan, since the pit lane was last open `turns` ago."""
    race = weekend.live
    if car.burst:
        return "burst"
    if car.compound not in suited_to(race.tyres(car), race.weather) and _weather_changed(
        weekend, turns
    ):
        return "weather"
    if race.safety_car:
        return "safety-car"
    hits = (e for e in _recent(weekend, turns) if isinstance(e, DamageTaken) and e.car == car.index)
    return "damage" if any(hit.body for hit in hits) else None


def _weather_changed(weekend: Weekend, turns: int) -> bool:
    return any(
        (isinstance(event, WeatherCheck) and is_incident(event))
        or (isinstance(event, RulingMade) and event.action == "weather")
        for event in _recent(weekend, turns)
    )


def _recent(weekend: Weekend, turns: int) -> Iterator[Event]:
    return takewhile(lambda event: event.turn >= weekend.turn - turns, reversed(weekend.events))

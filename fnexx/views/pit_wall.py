"""Whom the player manages, whose dice they roll, and their standing orders, in words."""

from collections.abc import Iterable, Iterator, Sequence

from fnexx.common.i18n import N_, _, comma_list, ngettext, sentences
from fnexx.league.hand_play.orders import Order
from fnexx.league.hand_play.pit_wall import PitWall
from fnexx.views.words import compound_name

_MOST_NAMED = 8
_DICE = {
    "auto": N_("The dice are automatic."),
    "managed": N_("You roll the dice of the cars that you manage."),
    "all": N_("You roll all the dice."),
}
_ORDERS = {
    "hold": (N_("hold until turn {turn}"), N_("hold to the flag")),
    "challenge": (N_("challenge until turn {turn}"), N_("challenge to the flag")),
    "push": (N_("push until turn {turn}"), N_("push to the flag")),
    "auto": (N_("a free hand until turn {turn}"), N_("a free hand to the flag")),
    "swap": (N_("be let past its team-mate until turn {turn}"), N_("be let past its team-mate")),
    "stay": (N_("stay out until turn {turn}"), N_("stay out to the flag")),
}


def charge(wall: PitWall, names: Sequence[str]) -> str:
    if not wall.managed:
        managed = _("You manage nobody.")
    elif len(wall.managed) == len(names):
        managed = _("You manage every car.")
    else:
        cars = comma_list([names[car] for car in sorted(wall.managed)])
        managed = _("You manage {cars}.").format(cars=cars)
    return sentences(managed, _(_DICE[wall.dice]), *_dice_exceptions(wall, names))


def _dice_exceptions(wall: PitWall, names: Sequence[str]) -> Iterator[str]:
    lines = {True: _("You do roll for {cars}."), False: _("You do not roll for {cars}.")}
    for typed, line in lines.items():
        if cars := [names[c] for c in sorted(wall.dice_exceptions) if wall.rolls_for(c) == typed]:
            yield line.format(cars=comma_list(cars))


def order_lines(
    orders: Iterable[Order], names: Sequence[str], turns: int, cancelled: bool = False
) -> list[str]:
    """Cars with the same orders share a line."""
    line = _("Cancelled for {cars}: {orders}.") if cancelled else _("Orders for {cars}: {orders}.")
    by_car: dict[int, list[str]] = {}
    for order in orders:
        by_car.setdefault(order.car, []).append(order_words(order, turns))
    by_words: dict[str, list[str]] = {}
    for car, words in by_car.items():
        by_words.setdefault(comma_list(words), []).append(names[car])
    return [line.format(cars=_some(cars, names), orders=it) for it, cars in by_words.items()]


def _some(cars: list[str], names: Sequence[str]) -> str:
    """Most of a full field is counted, as naming it would fill the screen."""
    if len(cars) <= max(_MOST_NAMED, len(names) // 2):
        return comma_list(cars)
    return ngettext("{count} car", "{count} cars", len(cars)).format(count=len(cars))


def order_words(order: Order, turns: int) -> str:
    if order.compound:
        message = _("stop on turn {turn} for {compound} tyres")
        return message.format(turn=order.turn, compound=compound_name(order.compound))
    until, to_the_flag = _ORDERS[order.kind]
    return _(to_the_flag if order.turn > turns else until).format(turn=order.turn)

"""Standing orders: answers given in advance for one car."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import _
from fnexx.race.rules.length import pit_turns
from fnexx.race.rules.pits import stop_loss
from fnexx.race.rules.referee import require_compound
from fnexx.race.setup import Compound
from fnexx.race.state import Car, Race
from fnexx.race.weekend import Weekend

Stance = Literal["hold", "challenge", "push", "auto", "swap"]
Kind = Literal[Stance, "stay", "stop"]
STANCES: tuple[Stance, ...] = get_args(Stance)


class Order(NamedTuple):
    car: int
    kind: Kind
    turn: int
    """The turn of a stop, or the turn on which any other order lapses."""
    compound: Compound | None = None

    @property
    def is_stance(self) -> bool:
        """Whether it is about the car ahead. The other orders are about the pits."""
        return self.kind in STANCES

    def stands(self, race: Race) -> bool:
        """A stop stands until it is made, so one that the crew put off is tried again."""
        car = race.cars[self.car]
        if race.phase != "qualifying" and not car.running:
            return False
        return (car.fitted_on if self.kind == "stop" else race.turn) < self.turn

    def replaces(self, earlier: "Order", as_well: bool) -> bool:
        """`as_well` adds a stop to those already ordered."""
        if self.car != earlier.car or self.is_stance != earlier.is_stance:
            return False
        if earlier.kind != "stop":
            return True
        if self.kind == "stay":
            return earlier.turn < self.turn
        return earlier.turn == self.turn or not as_well


class Rejoin(NamedTuple):
    squares_lost: int
    position: int


def with_order(orders: Iterable[Order], new: Order, as_well: bool = False) -> tuple[Order, ...]:
    kept = [order for order in orders if not new.replaces(order, as_well)]
    return tuple(sorted([*kept, new], key=lambda o: (o.car, not o.is_stance, o.turn)))


def lasting_order(weekend: Weekend, car: int, kind: Kind, until: int | None) -> Order:
    """An order that holds until a turn begins, or else to the flag."""
    _require_running(weekend, car)
    if kind == "swap":
        _require_team_orders(weekend, car)
    if until is not None:
        require_later_turn(weekend, until)
    return Order(car, kind, until or weekend.setup.venue.turns + 1)


def stop_order(weekend: Weekend, car: int, turn: int | None, compound: Compound) -> Order:
    """A stop on a turn, or else at the first chance."""
    _require_running(weekend, car)
    require_compound(weekend.setup.entries[car], compound)
    if not (chances := chances_to_stop(weekend, car)):
        raise NotAllowed(_("The pit lane will not open again."))
    if turn is not None and turn not in chances:
        message = _("There is no stopping on turn {turn}. The nearest chance is turn {nearest}.")
        nearest = min(reversed(chances), key=lambda chance: abs(chance - turn))
        raise NotAllowed(message.format(turn=turn, nearest=nearest))
    return Order(car, "stop", turn or chances[0], compound)


def chances_to_stop(weekend: Weekend, car: int) -> list[int]:
    """The turns on which the car can still be called in."""
    decided = (
        answer.turn
        for answer in weekend.answers
        if (answer.purpose, answer.car) == ("pit", car) and not answer.is_ruling
    )
    earliest = max(weekend.turn, max(decided, default=0) + 1)
    return [n for n in pit_turns(weekend.setup.venue, weekend.setup.rules) if n >= earliest]


def rejoin(race: Race, car: Car) -> Rejoin:
    """After a usual stop now, if nobody else stops."""
    loss = stop_loss(race.setup.rules, 0, race.safety_car > 0)
    return Rejoin(loss, sum(other.square >= car.square - loss for other in race.order))


def overload_the_crew(weekend: Weekend, cars: Iterable[int]) -> bool:
    teams = Counter(weekend.setup.entries[car].team_id for car in cars)
    return max(teams.values()) > weekend.setup.rules.pits.cars_per_team


def require_later_turn(weekend: Weekend, turn: int) -> None:
    first, last = weekend.turn + 1, weekend.setup.venue.turns
    if first > last:
        raise NotAllowed(_("This is the last turn."))
    if not first <= turn <= last:
        raise NotAllowed(_("Give a turn from {first} to {last}.").format(first=first, last=last))


def _require_team_orders(weekend: Weekend, car: int) -> None:
    if not weekend.setup.rules.challenge.team_orders:
        message = _("This race has no team orders: {key} was off when it began.")
        raise NotAllowed(message.format(key="challenge.team_orders"))
    teams = [entry.team_id for entry in weekend.setup.entries]
    if teams.count(teams[car]) < 2:
        raise NotAllowed(_("That car has no team-mate."))


def _require_running(weekend: Weekend, car: int) -> None:
    if weekend.phase != "qualifying" and not weekend.state.cars[car].running:
        raise NotAllowed(_("That car is not running."))

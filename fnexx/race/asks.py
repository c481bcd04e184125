"""What the rules can ask for.

The rules are generators that yield `(purpose, car, other car, detail)` and are sent the answer.
A race asks about 2,000 times, so an ask is a bare tuple; `questions.Question` is its public form.
"""

from collections.abc import Generator
from typing import Any, TypeVar

from fnexx.race.dice import every_roll
from fnexx.race.state import Car


class Purpose:
    """A roll of so many dice or, with none, a choice. `detail` names the ask's last item."""

    __slots__ = ("detail", "dice", "name", "rolls", "ways")

    def __init__(self, name: str, dice: int = 0, detail: str = "") -> None:
        self.name, self.dice, self.detail = name, dice, detail
        self.rolls = every_roll(dice) if dice else ()
        self.ways = float(len(self.rolls))  # a float, by which a draw is quicker to multiply


class Overruled(Exception):
    """Thrown into a rule whose ask a ruling has made pointless, as by retiring its car."""


T = TypeVar("T")
Ask = tuple[Purpose, Car | None, Car | None, Any]
Steps = Generator[Ask, Any, T]

# Rolls, answered with a tuple of dice.
WEATHER = Purpose("weather", 2, "rain")
RAIN_STARTS = Purpose("rain_starts", 2, "rain")
RAIN_CHANGES = Purpose("rain_changes", 1)
START = Purpose("start", 2)
LEADER = Purpose("leader", 2)
CHALLENGE = Purpose("challenge", 2, "margin")
REPLY = Purpose("reply", 2, "against")
DEFENCE = Purpose("defence", 2, "against")
DUEL = Purpose("duel", 2, "against")
BLAME = Purpose("blame", 1)
TROUBLE = Purpose("trouble", 2)
ACCIDENT = Purpose("accident", 2)
PENALTY = Purpose("penalty", 1, "needs")
SAFETY_CAR = Purpose("safety_car", 1, "needs")
SAFETY_CAR_STAY = Purpose("safety_car_stay", 1)
BURST = Purpose("burst", 1)
CREW = Purpose("crew", 1)
LAPPING = Purpose("lapping", 2)


# Rolls whose number of dice is a setting.
def attempt(dice: int) -> Purpose:
    return Purpose("attempt", dice, "attempt")


def amount(dice: int) -> Purpose:
    return Purpose("amount", dice, "effect")


# Choices. `questions.py` lists the legal answers to each.
QUALIFYING_TYRES = Purpose("qualifying_tyres", detail="kept_for_race")
STARTING_TYRES = Purpose("starting_tyres")
ATTACK = Purpose("attack", detail="margin")
BATTLE = Purpose("battle", detail="total")
PIT = Purpose("pit")
FIRST_IN = Purpose("first_in", detail="cars")
RETIRE = Purpose("retire")
REFEREE = Purpose("referee")

GO_ON = "go-on"

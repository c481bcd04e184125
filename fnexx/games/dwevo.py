"""The Dwevo dice: every way to put 6 pips on a cube."""

from collections.abc import Collection
from typing import NamedTuple

from fnexx.common.errors import Invalid, NotFound
from fnexx.common.i18n import _
from fnexx.common.names import exact_key
from fnexx.games.game import Luck
from fnexx.games.settings import shipped


class Die(NamedTuple):
    name: str
    faces: tuple[int, ...]

    def roll(self, luck: Luck) -> "Rolled":
        return Rolled(self, luck.choice(self.faces))


class Rolled(NamedTuple):
    die: Die
    face: int


BAG = tuple(Die(name, tuple(faces)) for name, faces in shipped("dice").items())
BLANK = Die("ß", (0,) * 6)

_BY_KEY = {exact_key(die.name): die for die in (*BAG, BLANK)}
# For keyboards without umlauts. ß needs no entry: it folds to ss.
_BY_KEY |= {"ae": _BY_KEY["ä"], "oe": _BY_KEY["ö"], "ue": _BY_KEY["ü"]}


def named(typed: str) -> Die:
    if die := _BY_KEY.get(exact_key(typed)):
        return die
    cause = _('There is no die "{name}". The dice are A to Z, Ä (AE), Ö (OE) and Ü (UE).')
    raise NotFound(cause.format(name=typed))


def draw(count: int, luck: Luck, held: Collection[Die] = ()) -> list[Die]:
    """Dice at random from the bag, which lacks those already `held`."""
    bag = [die for die in BAG if die not in held]
    if not 0 <= count <= len(bag):
        cause = _("The bag holds {most} dice, so {count} cannot be drawn.")
        raise Invalid(cause.format(most=len(bag), count=count))
    return luck.sample(bag, count)

"""The goods and their values. A card is the index of its good in the deck."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from fnexx.common import limits
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _, comma_list, language
from fnexx.common.names import loose_key
from fnexx.common.values import Phrase, Whole
from fnexx.games.settings import Document, section_of

# Every variant's ending depends on the cards dividing evenly among 3, 4, 5 and 6 players.
CARDS = 60
_FIELDS = ("name", "name_ja", "cards", "single", "pair", "majority")


class Majority(NamedTuple):
    first: int
    other: int
    """For second place if `pays_second`, and otherwise for each of several leaders."""
    pays_second: bool

    def __str__(self) -> str:
        return f"{self.first}/{self.other}" if self.pays_second else f"{self.first}({self.other})"


@dataclass(frozen=True)
class Good:
    name: str
    cards: int
    single: int
    pair: int | None = None
    majority: Majority | None = None
    name_ja: str = ""

    @property
    def label(self) -> str:
        return self.name_ja if language() == "ja" and self.name_ja else self.name

    @property
    def spellings(self) -> list[str]:
        return [name for name in (self.name, self.name_ja) if name]


Deck = tuple[Good, ...]


def letter(card: int) -> str:
    return ascii_uppercase[card]


def all_cards(deck: Deck) -> list[int]:
    return [card for card, good in enumerate(deck) for _copy in range(good.cards)]


def listed(deck: Deck, cards: Iterable[int]) -> str:
    counts = sorted(Counter(cards).items())
    return comma_list([deck[card].label + (f" ×{n}" if n > 1 else "") for card, n in counts])


def read(document: Document) -> Deck:
    entries = document["goods"]
    if not isinstance(entries, list) or not 0 < len(entries) <= len(ascii_uppercase):
        raise Invalid(_("goods must be a list of 1 to 26 goods, each with its own settings."))
    deck = tuple(_good(entry, number) for number, entry in enumerate(entries, 1))
    keys = Counter(key for good in deck for key in set(map(loose_key, good.spellings)))
    for name in (name for good in deck for name in good.spellings):
        if keys[loose_key(name)] > 1:
            raise Invalid(_('Two goods are called "{name}". Rename one.').format(name=name))
    if (total := sum(good.cards for good in deck)) != CARDS:
        cause = _("The deck has {count} cards and needs exactly {needed}.")
        raise Invalid(cause.format(count=total, needed=CARDS))
    return deck


def _good(entry: object, number: int) -> Good:
    fields = section_of(entry, _FIELDS, f"goods[{number}]")
    if missing := [key for key in ("name", "cards", "single") if key not in fields]:
        cause = _("Good {number} needs: {names}.")
        raise Invalid(cause.format(number=number, names=comma_list(missing)))
    name = _name(fields["name"], number)
    return Good(
        name=name,
        name_ja=_name(fields["name_ja"], number) if fields.get("name_ja") else "",
        cards=Whole(1, CARDS).read(fields["cards"], f"{name}.cards"),
        single=Whole(0, 999).read(fields["single"], f"{name}.single"),
        pair=Whole(1, 999).read(fields["pair"], f"{name}.pair") if "pair" in fields else None,
        majority=_majority(fields["majority"], name) if "majority" in fields else None,
    )


def _name(value: object, number: int) -> str:
    if (name := Phrase().parse(value)) and loose_key(name):
        return name
    cause = _("Good {number} needs a name in quotes, of 1 to {most} characters.")
    raise Invalid(cause.format(number=number, most=limits.NAME_LENGTH))


def _majority(value: object, name: str) -> Majority:
    typed = "".join(unicodedata.normalize("NFKC", str(value)).split())
    if found := re.fullmatch(r"([0-9]{1,3})(?:/([0-9]{1,3})|\(([0-9]{1,3})\))", typed):
        return Majority(int(found[1]), int(found[2] or found[3]), pays_second=bool(found[2]))
    cause = _('The majority of {name} must look like "11(8)" or "16/10", not "{value}".')
    raise Invalid(cause.format(name=name, value=typed[:40]))

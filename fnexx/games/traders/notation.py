"""Cards and moves as people type them."""

import re
from collections.abc import Sequence

from fnexx.common import names
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _, pgettext
from fnexx.games.text import plain
from fnexx.games.traders.deck import CARDS, Deck, letter
from fnexx.games.traders.rules.common import Cards, Move, Traders, Verb

_GIVE = re.compile(r"\b(?:give|pay)\b")
_NUMBER = "[0-9]{1,4}"
_VERB = re.compile(rf"\s*({'|'.join(Verb)})(?![^\s,、#0-9])")
# Before the cards or after them, and with the # that the screen gives a seat.
_PLACE = re.compile(rf"^[\s,、]*#?({_NUMBER})(?![0-9])|[\s#]#?({_NUMBER})\s*$")
_SHORTEST_PART = 3


def read_move(line: str, view: Traders) -> Move:
    """`verb [number] [cards] [give cards]`, where the usual verb may be left out."""
    wanted, *given = _GIVE.split(line, maxsplit=1)
    verb, number = view.verbs()[0], None
    if found := _VERB.match(wanted):
        verb, wanted = Verb(found[1]), wanted[found.end() :]
    if view.takes_number(verb) and (found := _PLACE.search(wanted)):
        number, wanted = int(found[1] or found[2]), _PLACE.sub("", wanted, count=1)
    cards, give = (tuple(read_hand(text, view.deck)) for text in (wanted, "".join(given)))
    if verb in (Verb.PILE, Verb.FRONT):
        # These name no cards to take, so `give` may be left out.
        return Move(verb, number, give=cards + give)
    return Move(verb, number, cards, give)


def spell(move: Move) -> str:
    words = [move.verb.value, str(move.number or ""), *map(letter, move.cards)]
    words += ["give", *map(letter, move.give)] if move.give else []
    return " ".join(filter(None, words))


def read_hand(text: str, deck: Deck) -> list[int]:
    """Cards such as `AABJ`, `amber amber jute`, `2 amber, 3 jute` or `amber x2, jute x3`."""
    text = re.sub(r"[×*枚]|(?<![a-z])x(?=\s*[0-9])|(?<=[0-9])x\b", " ", plain(text))
    return [card for part in re.split("[,、;]", text) for card in _counted(_words(part), deck)]


def _counted(words: list[str], deck: Deck) -> list[int]:
    """Counts come before their goods if the first word is one, and after them otherwise."""
    runs = re.split(rf"(?<!\S)({_NUMBER})(?!\S)", " ".join(words))
    groups = [_cards(run.split(), deck) for run in runs[::2]]
    counts = list(map(int, runs[1::2]))
    counted = [g[:1] for g in groups[1:]] if not groups[0] else [g[-1:] for g in groups[:-1]]
    if not all(counted) or any(not 1 <= count <= CARDS for count in counts):
        cause = _('Cannot tell what the numbers in "{text}" count. Write: amber 2, jute 3')
        raise Invalid(cause.format(text=" ".join(words)))
    copies = [one[0] for one, count in zip(counted, counts, strict=True) for _n in range(count - 1)]
    return [card for group in groups for card in group] + copies


def _words(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\s,、0-9]+", text)


def _cards(words: Sequence[str], deck: Deck) -> Cards:
    """A name may run over several words: the longest that fits is taken."""
    if len(words) > 2 * CARDS:
        raise Invalid(_("That is more cards than the deck holds."))
    whole_names = {names.loose_key(n): c for c, good in enumerate(deck) for n in good.spellings}
    cards: list[int] = []
    while words:
        runs = ((size, names.loose_key("".join(words[:size]))) for size in (4, 3, 2))
        # Letters stay letters, so that a saved move means the same with any deck.
        letters = all(len(word) == 1 for word in words[:2])
        size, key = next(((s, k) for s, k in runs if k in whole_names and not letters), (1, ""))
        cards += [whole_names[key]] if key else _word(words[0], deck)
        words = words[size:]
    return tuple(cards)


def _word(word: str, deck: Deck) -> list[int]:
    """One letter, a name or its beginning, or a run of letters."""
    letters = {letter(card).lower(): card for card in range(len(deck))}
    key = names.loose_key(word)
    known = [names.loose_key(name) for good in deck for name in good.spellings]
    begins = len(word) >= _SHORTEST_PART and any(name.startswith(key) for name in known)
    if word in letters or (set(word) <= letters.keys() and not begins and key not in known):
        return [letters[one] for one in word]
    way_out = _("Type a good's name, or its letter from A to {last}.").format(
        last=letter(len(deck) - 1)
    )
    return [
        names.find(
            word, range(len(deck)), lambda c: deck[c].spellings, pgettext("games", "good"), way_out
        )
    ]

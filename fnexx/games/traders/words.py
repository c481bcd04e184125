"""Sea Traders as it is read and typed."""

import re
from collections.abc import Sequence

from fnexx.common import names
from fnexx.common.errors import Invalid
from fnexx.common.i18n import N_, _, comma_list, ngettext, pgettext
from fnexx.common.table import Column, Row
from fnexx.games.game import Names, Words, grid, plain
from fnexx.games.traders.deck import CARDS, Deck, Good, letter, listed
from fnexx.games.traders.rules import scoring
from fnexx.games.traders.rules.barter import Barter
from fnexx.games.traders.rules.central_market import CentralMarket
from fnexx.games.traders.rules.common import Act, Cards, Event, Move, Traders, Verb
from fnexx.games.traders.rules.port_city import PortCity
from fnexx.games.traders.rules.scoring import Line
from fnexx.games.traders.rules.warehouses import Warehouses

_SCORING = N_(
    "Sea Traders is from a draft rulebook on the blog ゲームのらくがき. The name\n"
    "and the deck are ours. The highest score wins.\n"
    "Each good scores a majority, else pairs, then singles. A majority needs 2\n"
    "cards and replaces all your cards of that good.\n"
    "  11(8): 11 for the sole leader, 8 each if tied.\n"
    "  16/10: 16 for first, 10 for second; no second if firsts tie.\n"
    "Three players each give up cards, down to 16, to a dummy that competes for\n"
    "majorities."
)
_RULES: dict[type[Traders], str] = {
    CentralMarket: N_(
        "Draw a card. Take any number from the market (house rule: at least 1) and put\n"
        "back one fewer from your hand. When the deck runs out, everyone has one more\n"
        "turn. Ties stand."
    ),
    Barter: N_(
        "All but the start player offer a card face down. The start player takes one\n"
        "and gives its owner the priority card (house rule: they start the next round).\n"
        "Whoever's card was taken takes another offer and a market card; the last takes\n"
        "the two market cards left.\n"
        "The game ends when the cards run out. A tie goes to the priority card."
    ),
    Warehouses: N_(
        "Pay any number of cards (house rule: face down), choose a pile, look through\n"
        "it and take one more than you paid. The paid cards go into that pile.\n"
        "After each round the order tiles pass to the left.\n"
        "The game ends when the piles are empty. Ties stand."
    ),
    PortCity: N_(
        "Draw a card, or take any one from the row, or take 2 or more from its front\n"
        "and put one or two fewer at its back.\n"
        "At the hand limit (house rule: 60 ÷ players) you leave.\n"
        "The game ends when all cards are taken. A tie goes to whoever left later."
    ),
}
_EVENTS = {
    Act.DREW: N_("{who} draws {cards}."),
    Act.TOOK: N_("{who} takes {cards}."),
    Act.GAVE: N_("{who} gives up {cards}."),
    Act.OFFERED: N_("{who} offers {cards}."),
    Act.TOOK_OFFER: N_("{who} takes {cards} from {owner}."),
    Act.VISITED: N_("{who} looks through pile {number}."),
    Act.LEFT: N_("{who} reaches the hand limit and leaves with order tile {number}."),
    Act.DISCARDED: N_("{who} gives the dummy {cards}."),
    Act.LAST_ROUND: N_("The deck has run out. After this turn, everyone has one more."),
}
_GIVE = re.compile(r"\b(?:give|pay)\b")
_NUMBER = "[0-9]{1,4}"
_VERB = re.compile(rf"\s*({'|'.join(Verb)})(?![^\s,、#0-9])")
# Before the cards or after them, and with the # that the screen gives a seat.
_PLACE = re.compile(rf"^[\s,、]*#?({_NUMBER})(?![0-9])|[\s#]#?({_NUMBER})\s*$")
_SHORTEST_PART = 3


class TradersWords(Words[Traders, Move, Event]):
    def __init__(self, variant: type[Traders]) -> None:
        self.variant = variant

    def rules(self, settings: Deck) -> str:
        return "\n\n".join([_(_SCORING), _(_RULES[self.variant]), goods_table(settings)])

    def help(self, view: Traders) -> str:
        cards = _(
            "Type goods by letter or by name: A J J, ajj or amber jute x2.\n"
            "The move's first word may be left out, except for front and draw."
        )
        return f"{_question(view)}\n{cards}"

    def screen(self, view: Traders, names: Names) -> str:
        return f"{screen(view, names)}\n\n{_question(view)}"

    def parse(self, line: str, view: Traders) -> Move:
        return read_move(line, view)

    def spell(self, move: Move) -> str:
        return spell(move)

    def describe(self, event: Event, state: Traders, names: Names, viewer: int | None) -> str:
        count = len(event.cards)
        if event.secret and viewer not in (None, event.seat):
            cards = ngettext("{count} card", "{count} cards", count).format(count=count)
        else:
            cards = listed(state.deck, event.cards)
        owner = names[event.number] if event.act == Act.TOOK_OFFER else ""
        return _(_EVENTS[event.act]).format(
            who=names[event.seat], cards=cards, number=event.number, owner=owner
        )

    def columns(self) -> list[Column]:
        return [Column("cards", _("Cards"))]

    def feature_headers(self) -> tuple[str, str]:
        return pgettext("games", "Good"), _("Points")

    def feature_name(self, feature: str, settings: Deck) -> str:
        return next(good.label for good in settings if good.name == feature)

    def ending(self, state: Traders, names: Names) -> str:
        breakdown = state.breakdown()
        sheet = score_sheet(state.deck, breakdown, state.dummy, names)
        scores = [scoring.total(lines) for lines in breakdown]
        if scoring.winners(scores, state.ties_go_to()) == scoring.winners(scores, []):
            return sheet
        if isinstance(state, Barter):
            return sheet + "\n" + _("The tie goes to the holder of the priority card.")
        return sheet + "\n" + _("The tie goes to whoever left later.")


def _question(view: Traders) -> str:
    match view:
        case Traders(discarding=True):
            question = _("Choose {count} cards for the dummy, by letter or name.")
            return question.format(count=view.surplus)
        case Barter(offering=True):
            return _("Offer one card face down, for example: offer J")
        case Barter(opening=True):
            return _("Take one seat's offer, for example: take 2")
        case Barter():
            return _("Take one seat's offer and one market card, for example: take 2 A")
        case Warehouses(open_pile=None):
            return _("Choose a pile from 1 to 7 and any cards to pay, for example: pile 3 give J")
        case Warehouses():
            return _("Take {count} from the pile, by letter or name.").format(
                count=len(view.paid) + 1
            )
        case PortCity():
            return _("draw, take one (take 4), or take from the front (front 3 give J).")
    return _("Take at least one card and give one fewer, for example: take A B give J")


def goods_table(deck: Deck, counts: Sequence[tuple[str, list[int]]] = ()) -> str:
    """The goods and their values, with a column for each named set of cards."""
    columns = [
        Column("good", pgettext("games", "Good")),
        Column("cards", pgettext("games", "Copies")),
        Column("majority", _("Majority")),
        Column("pair", _("Pair")),
        Column("single", _("Single")),
        *(Column(str(index), header) for index, (header, _cards) in enumerate(counts)),
    ]
    rows = [
        {**vars(good), "good": _lettered(deck, card), "majority": str(good.majority or "")}
        | {str(index): cards.count(card) or None for index, (_name, cards) in enumerate(counts)}
        for card, good in enumerate(deck)
    ]
    return grid(columns, rows)


def screen(view: Traders, names: Names) -> str:
    rivals = [
        (f"#{s + 1}", shown) for s, shown in enumerate(view.shown) if s != view.seat and shown
    ]
    lines = [goods_table(view.deck, [(pgettext("games", "You"), view.hand), *rivals])]
    if rivals:
        lines.append(_("#2 and the like: the cards that seat was seen to take."))
    sizes = [f"#{seat + 1} ({len(hand)})" for seat, hand in enumerate(view.hands)]
    lines += ["", _("Cards in hand: {sizes}").format(sizes=comma_list(sizes))]
    lines.append(_("Your hand: {cards}").format(cards=listed(view.deck, view.hand)))
    match view:
        case Traders(discarding=True):
            lines += [_market(view)] if view.market else []
        case CentralMarket():
            turns = len(range(view.turns, view.all_turns, view.players))
            lines += [
                _("Your turns left, with this one: {count}").format(count=turns),
                _market(view),
            ]
        case Barter():
            lines += _barter(view, names)
        case Warehouses():
            lines += _warehouses(view)
        case PortCity():
            lines += _port_city(view)
    return "\n".join(lines)


def score_sheet(deck: Deck, breakdown: list[list[Line]], dummy: list[int], names: Names) -> str:
    columns = [Column("good", pgettext("games", "Good"))] + [
        Column(str(s), name) for s, name in enumerate(names)
    ]
    rows: list[Row] = [
        {"good": good.label, "dummy": dummy.count(card) or None}
        | {str(seat): _sum(good, lines[card]) for seat, lines in enumerate(breakdown)}
        for card, good in enumerate(deck)
    ]
    totals = {str(seat): f"{scoring.total(lines):>2}" for seat, lines in enumerate(breakdown)}
    columns += [Column("dummy", _("Dummy's cards"))] if dummy else []
    sheet = grid(columns, [*rows, {"good": _("Total"), **totals}])
    return sheet + "\n" + _("Points, then the cards that scored them.")


def _sum(good: Good, line: Line) -> str:
    if not line.cards:
        return ""
    places = {
        "first": pgettext("games", "most"),
        "tied": pgettext("games", "tied"),
        "second": pgettext("games", "2nd"),
    }
    how = places[line.place] if line.place else ""
    if not line.place and good.pair is not None and line.cards > 1:
        how = pgettext("games", "pair")
    return f"{line.points:<2} ×{line.cards} {how}"


def _lettered(deck: Deck, card: int) -> str:
    return f"{letter(card)} {deck[card].label}"


def _spread(deck: Deck, cards: list[int]) -> str:
    return comma_list([_lettered(deck, card) for card in sorted(cards)])


def _market(view: Traders) -> str:
    return _("Market: {cards}").format(cards=_spread(view.deck, view.market))


def _barter(view: Barter, names: Names) -> list[str]:
    lines = [
        _("Priority card: {who}. Rounds after this one: {count}.").format(
            who=names[view.priority], count=len(view.stock) // view.players
        ),
        _market(view),
    ]
    if offers := [f"#{s + 1} {view.deck[card].label}" for s, card in sorted(view.offers.items())]:
        lines.append(_("Offers: {cards}").format(cards=comma_list(offers)))
    return lines


def _warehouses(view: Warehouses) -> list[str]:
    if view.open_pile is not None:
        cards = _spread(view.deck, view.piles[view.open_pile])
        return [_("Pile {number}: {cards}").format(number=view.open_pile + 1, cards=cards)]
    rows = []
    for pile, hidden in enumerate(view.piles):
        row: Row = {"pile": pile + 1, "size": len(hidden)}
        if memory := view.memories[view.seat].get(pile):
            row = {**row, "left": " ".join(map(letter, memory.cards)), "since": memory.taken_since}
        rows += [row] if hidden else []
    columns = [
        Column("pile", _("Pile")),
        Column("size", _("Cards")),
        Column("left", _("As you left it")),
        Column("since", _("Taken since")),
    ]
    order = comma_list([f"#{seat + 1}" for seat in view.order])
    piles = grid(columns, rows)
    return [_("Order this round: {seats}").format(seats=order), "", piles]


def _port_city(view: PortCity) -> list[str]:
    row = [f"{place} {view.deck[card].label}" for place, card in enumerate(view.market, 1)]
    return [
        _("Hand limit: {limit}. Cards in the deck: {count}.").format(
            limit=view.final_size(view.seat), count=len(view.stock)
        ),
        _("Row, front first: {cards}").format(cards=comma_list(row)),
    ]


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

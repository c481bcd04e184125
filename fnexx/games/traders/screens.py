"""What a Sea Traders player sees: the goods, the table and the score sheet."""

from collections.abc import Sequence

from fnexx.common.i18n import _, comma_list, pgettext
from fnexx.common.table import Column, Row
from fnexx.games.game import Names
from fnexx.games.layout import grid
from fnexx.games.traders.deck import Deck, Good, letter, listed
from fnexx.games.traders.rules import scoring
from fnexx.games.traders.rules.barter import Barter
from fnexx.games.traders.rules.central_market import CentralMarket
from fnexx.games.traders.rules.common import Traders
from fnexx.games.traders.rules.port_city import PortCity
from fnexx.games.traders.rules.scoring import Line
from fnexx.games.traders.rules.warehouses import Warehouses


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

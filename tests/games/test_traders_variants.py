import copy

import pytest

from fnexx.common.errors import Refusal
from fnexx.games.game import Luck
from fnexx.games.traders.deck import all_cards
from fnexx.games.traders.rules.common import Act, without
from fnexx.games.traders.words import read_move, spell
from tests.support.games import DECK, EVERY_GAME, VARIANTS, cards, in_play, start, states

TABLES = [(name, players) for name in VARIANTS for players in EVERY_GAME[name].players]
CENTRAL_MARKET_HANDS = {4: [15, 15, 13, 13], 5: [13, 11, 11, 11, 11], 6: [11, 9, 9, 9, 9, 9]}


def table(name, hands, market=""):
    state = start(name, len(hands.split()))
    state.hands, state.market = [cards(hand) for hand in hands.split()], cards(market)
    return state


def play(state, *lines):
    for line in lines:
        state.apply(read_move(line, state), Luck(1))


def finished(name, players, seed=1):
    *_earlier, last = states(in_play(name, ["human"] * players, seed))
    return last


def face_down_places(state):
    piles = getattr(state, "piles", [])
    closed = [pile for number, pile in enumerate(piles) if number != state.open_pile]
    return [state.stock, getattr(state, "aside", []), *closed]


def every_card(state):
    places = [*state.hands, state.market, state.dummy, state.stock, *getattr(state, "piles", [])]
    places += [getattr(state, name, []) for name in ("aside", "paid")]
    places.append(getattr(state, "offers", {}).values())
    return sorted(card for place in places for card in place)


def with_secrets_redealt(state, luck):
    other = copy.deepcopy(state, {id(state.deck): state.deck, id(state.events): []})
    rivals = [seat for seat in range(state.players) if seat != state.seat]
    secrets = [without(other.hands[seat], other.shown[seat]) for seat in rivals]
    places = secrets + face_down_places(other)
    pool = luck.shuffled([card for place in places for card in place])
    for place in places:
        place[:] = [pool.pop() for _card in place]
    for seat, secret in zip(rivals, secrets, strict=True):
        other.hands[seat] = secret + other.shown[seat]
        if seat in other.sealed:
            other.sealed[seat] = tuple(other.hands[seat][: len(other.sealed[seat])])
    return other


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_games_end_with_cards_conserved_and_hands_of_the_right_size(name, players):
    sizes = [16] * 3 if players == 3 else [60 // players] * players
    if name == "central-market":
        sizes = CENTRAL_MARKET_HANDS.get(players, sizes)
    for seed, bot in enumerate(["random", "random", "random", "greedy"]):
        for state in states(in_play(name, ["human"] * players, seed), bot):
            assert every_card(state) == all_cards(DECK)
        assert [standing.details["cards"] for standing in state.standings()] == sizes
        assert len(state.dummy) == (12 if players == 3 else 0)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_changing_hidden_cards_changes_no_view_and_no_bots_move(name, players):
    game, redealt = EVERY_GAME[name], 0
    for number, state in enumerate(states(in_play(name, ["human"] * players, players))):
        if state.over or state.forced() or not (number % 5 == 0 or state.discarding):
            continue
        other = with_secrets_redealt(state, Luck(number))
        redealt += other.hands != state.hands
        views = [version.seen_by(state.seat) for version in (state, other)]
        assert vars(views[0]) == vars(views[1])
        for bot in game.bots.values():
            assert bot(views[0], Luck(number)) == bot(views[1], Luck(number))
    assert redealt


@pytest.mark.parametrize("name", VARIANTS)
def test_every_move_reads_back_as_it_is_spelt(name):
    game = in_play(name, ["human"] * 4)
    for state in states(game):
        if game.moves:
            assert read_move(spell(game.moves[-1]).lower(), state) == game.moves[-1]


def test_central_market_swaps_and_refills():
    state = table("central-market", "JJIH A A A", "BBCD")
    refill = state.stock[0]
    play(state, "take b b cloves give j iron")
    assert sorted(state.hands[0]) == cards("BBCHJ")
    assert state.market == [*cards("DJI"), refill]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_central_market_gives_everyone_one_turn_after_the_deck_runs_out(players):
    events = finished("central-market", players).events
    acts = [event.act for event in events]
    ran_out = acts.index(Act.LAST_ROUND)
    # The deck's last card is drawn at the start of a turn with 3 or 5 players, else in a refill.
    draws = [event.seat for event in events[ran_out:] if event.act == Act.DREW][players % 2 :]
    assert sorted(draws) == list(range(players))


def test_a_round_of_barter():
    state = table("barter", "AJ BJ CJ DJ", "EFGH")
    play(state, "offer b", "c")
    assert state.seen_by(3).sealed == state.seen_by(3).offers == {}
    play(state, "d", "take 3", "take 2 e", "f")
    state.apply(state.forced(), Luck(1))
    assert list(map(sorted, state.hands)) == [cards(h) for h in ("ACJ", "DFJ", "BEJ", "GHJ")]
    assert (state.priority, state.seat, len(state.market)) == (2, 3, 4)


@pytest.mark.parametrize(("priority", "winners"), [(1, [1]), (2, [0, 1])])
def test_a_barter_tie_goes_to_the_priority_card_or_stands(priority, winners):
    state = table("barter", "A A J H")
    state.priority = priority
    assert [seat for seat, result in enumerate(state.standings()) if result.winner] == winners


def test_a_port_city_tie_goes_to_whoever_left_later():
    state = table("port-city", "A A A J")
    state.departed = [2, 1, 0, 3]
    assert [result.winner for result in state.standings()] == [True, False, False, False]


@pytest.mark.parametrize("name", ["central-market", "warehouses"])
def test_other_ties_stand(name):
    assert [r.winner for r in table(name, "A A J H").standings()] == [True, True, False, False]


def test_paid_cards_go_into_the_pile_after_the_taking():
    state = table("warehouses", "JI JI JI JI")
    state.piles[2], seat = cards("ABC"), state.seat
    play(state, "pile 3 pay j")
    with pytest.raises(Refusal, match="does not have Jute"):
        play(state, "a j")
    play(state, "a b")
    assert (sorted(state.hands[seat]), sorted(state.piles[2])) == (cards("ABI"), cards("CJ"))


def test_piles_are_even_and_order_tiles_pass_to_the_left():
    game = in_play("warehouses", ["human"] * 4)
    assert sorted(map(len, game.state.piles)) == [6, 7, 7, 7, 7, 7, 7]
    first_round = list(game.state.order)
    second_round = next(state.order for state in states(game) if state.turns == 4)
    assert second_round == [(seat + 1) % 4 for seat in first_round]


@pytest.mark.parametrize(
    ("line", "hand", "row"),
    [
        ("take 4", "BJ", "ABCE"),
        ("take b", "BJ", "ACBE"),
        ("front 2", "ABJ", "CBE"),
        ("front 3 give j a", "BC", "BEJA"),
    ],
)
def test_port_city_closes_up_the_row_and_refills_at_the_back(line, hand, row):
    state = table("port-city", "J J J J", "ABCBE")
    stock = state.stock
    play(state, line)
    assert (sorted(state.hands[0]), state.market) == (cards(hand), (cards(row) + stock)[:5])


def test_the_hand_limit_in_port_city():
    state = table("port-city", "JJJJJJJJJ A A A A A", "ABCDE")
    with pytest.raises(Refusal, match="limit of 10"):
        play(state, "front 2")
    play(state, "draw", *["take 1"] * 5)
    assert (state.departed, state.seat) == ([0], 1)
    state.stock = []
    with pytest.raises(Refusal, match="deck is empty"):
        play(state, "draw")


@pytest.mark.parametrize(
    ("name", "lines", "cause"),
    [
        ("central-market", "take", "at least one"),
        ("central-market", "a b", "For 2 from the market, give 1"),
        ("central-market", "j", "does not have Jute"),
        ("central-market", "a b give h", "do not hold Honey"),
        ("central-market", "draw", "not open now"),
        ("barter", "j j", "exactly 1 card"),
        ("barter", "a", "do not hold Amber"),
        ("barter", "j;j;j;1", "2, 3, 4"),
        ("barter", "j;j;j;2 a", "only an offer"),
        ("barter", "j;j;j;2;3", "one market card"),
        ("warehouses", "8", "from 1 to 7"),
        ("warehouses", "7 give jjjjjj", "holds 6"),
        ("warehouses", "1;a b", "exactly 1 card"),
        ("port-city", "take 5", "from 1 to 4"),
        ("port-city", "front 1", "2 or more"),
        ("port-city", "front 4 give j", "give 2 or 3"),
    ],
)
def test_illegal_moves_change_nothing(name, lines, cause):
    state = table(name, "JJJJJJ J J J", "ABCD")
    state.seat = 0 if name == "warehouses" else state.seat
    *legal, illegal = lines.split(";")
    play(state, *legal)
    before = copy.deepcopy(vars(state))
    with pytest.raises(Refusal, match=cause):
        play(state, illegal)
    assert vars(state) == before


@pytest.mark.parametrize(
    ("name", "lines", "meaning"),
    [
        ("central-market", "take 2 furs give jute", "take F F give J"),
        ("central-market", "amber, furs ×2 give 2 jute", "take A F F give J J"),
        ("central-market", "琥珀、毛皮2枚 give 麻 x2", "take A F F give J J"),
        ("barter", "j;j;j;#2", "take 2"),
        ("barter", "j;j;j;2;take #3 a", "take 3 A"),
        ("barter", "j;j;j;2;amber 3", "take 3 A"),
        ("warehouses", "3 i j", "pile 3 give I J"),
        ("warehouses", "pile3 pay jute x2", "pile 3 give J J"),
        ("warehouses", "3 j;2 jute", "take J J"),
        ("port-city", "front 3 j i", "front 3 give J I"),
        ("port-city", "4", "take 4"),
    ],
)
def test_cards_and_seats_may_be_typed_as_the_screen_shows_them(name, lines, meaning):
    state = table(name, "JJ JJ JJ JJ", "ABCD")
    *earlier, last = lines.split(";")
    play(state, *earlier)
    assert spell(read_move(last, state)) == meaning

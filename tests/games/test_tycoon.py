import pytest

from fnexx.common.errors import Refusal
from fnexx.games import dwevo
from fnexx.games.dwevo import Rolled
from fnexx.games.game import Luck
from fnexx.games.tycoon import GAME, rules
from tests.support.games import Faces, in_play, start, states


def table(money=10, bp=30, showing="", **changes):
    state = start("tycoon", 2, **changes)
    state.purse.money, state.purse.bp = money, bp
    state.showing = tuple(Rolled(dwevo.named(die[0]), int(die[1])) for die in showing.split())
    return state


def play(state, line, *faces):
    """The mover's G and BP afterwards."""
    purse = state.purse
    state.apply(GAME.words.parse(line, state), Faces(*faces) if faces else Luck(1))
    return purse.money, purse.bp


@pytest.mark.parametrize(
    ("line", "faces", "after"),
    [
        ("4", (0, 1, 2, 5), (14, 31)),
        ("4 money1", (1, 1, 2, 0), (12, 29)),
        ("4 bp1", (1, 1, 2, 0), (10, 30)),
        ("4 money2", (2, 2, 1, 3), (20, 24)),
        ("1 money3", (5,), (24, 18)),
        ("1 money3", (2,), (11, 18)),
        ("3 money1 bp1 money2", (1, 2, 0), (14, 21)),
    ],
)
def test_pips_blanks_and_boosts(line, faces, after):
    assert play(table(), line, *faces) == after


def test_a_picked_die_is_among_those_bought():
    state = table()
    assert play(state, "1 pick z money1") == (11, 27)
    assert state.showing == (Rolled(dwevo.named("Z"), 1),)


@pytest.mark.parametrize(("die", "cost"), [("G0", 3), ("K2", 3), ("D3", 6), ("A6", 9)])
def test_a_copy_costs_more_for_a_high_face(die, cost):
    face = int(die[1])
    assert play(table(showing=die), f"1 copy {die[0]}") == (9 + face, 30 - cost + (face == 0))


def test_a_copy_takes_boosts_and_can_be_copied_again():
    state = table(showing="A6")
    assert play(state, "1 money3 copy a") == (27, 9)
    state.purse.bp = 9
    assert play(state, "1 copy a:6") == (10, 0)


def test_a_copied_die_stays_out_of_the_bag():
    state = table(money=29, showing="K2")
    play(state, "29 copy k pick z")
    assert [rolled.die for rolled in state.showing] == sorted(dwevo.BAG)


@pytest.mark.parametrize(
    ("line", "price"),
    [
        ("3 sale", 3),
        ("4 sale", 3),
        ("7 sale", 6),
        ("8 sale", 6),
        ("12 sale", 10),
        ("7 bag", 7),
        ("8 bag", 5),
        ("16 bag", 13),
        ("8 sale bag", 5),
        ("11 sale bag", 8),
        ("17 sale bag", 12),
        ("4 sale copy k", 4),
        ("5 sale copy k", 4),
        ("4 sale pick z", 3),
    ],
)
def test_prices(line, price):
    state = table(showing="K2")
    assert rules.price(state.settings, GAME.words.parse(line, state)) == price


@pytest.mark.parametrize(("skill", "after"), [("sale", (4, 25)), ("bag", (5, 22))])
def test_offers_cost_bp(skill, after):
    money, bp = play(table(), f"8 {skill}", *[0] * 8)
    assert (money, bp - 8) == after


def test_max_finds_a_bundle_beyond_a_dearer_number():
    state = table(money=5)
    assert GAME.words.parse("max bag", state).dice == 8


@pytest.mark.parametrize(("cost", "left"), [(1, 1), (7, 0)])
def test_bailout_is_forced_and_takes_what_there_is(cost, left):
    state = table(money=2, bp=0, costs={"bailout": cost})
    assert play(state, "2", 0, 0) == (0, 2)
    play(state, "1", 1)
    assert (state.purse.money, state.purse.bp) == (1, left)


def test_other_skills_may_follow_a_bailout():
    state = table(money=2, bp=0)
    play(state, "2", 0, 0)
    play(state, "1", 1)
    assert play(state, "1 pick z") == (1, 0)


@pytest.mark.parametrize(("face", "over"), [(1, False), (2, True)])
def test_winning_needs_more_than_the_target(face, over):
    state = table(money=30)
    play(state, "1", face)
    assert state.over == over
    assert [standing.winner for standing in state.standings()] == [over, False]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0", "from 1 to 29"),
        ("30", "from 1 to 29"),
        ("11", "cost 11 G"),
        ("1 money3 money2 money1", "cost 20 BP"),
        ("2 money3", "only one die"),
        ("1 money3 sale", "cannot be used with"),
        ("1 money3 bag", "cannot be used with"),
        ("2 sale sale", "only once"),
        ("1 pick z copy k", "at least 2"),
        ("2 pick k copy k", "not in the bag"),
        ("1 pick ß", "not in the bag"),
        ("1 copy z", "previous player"),
        ("1 pick", "Name the die"),
        ("1 bailout", "by itself"),
        ("1 mony1", 'mean "money1"'),
        ("1 2", "one number"),
    ],
)
def test_illegal_moves_change_nothing(line, cause):
    state = table(bp=19, showing="K2")
    with pytest.raises(Refusal, match=cause):
        play(state, line)
    assert (state.purse.money, state.purse.bp, state.turns) == (10, 19, 0)


@pytest.mark.parametrize("players", [2, 3, 4, 5, 8])
def test_games_end_with_dice_conserved_and_no_debt(players):
    for seed in range(4):
        for state in states(in_play("tycoon", ["human"] * players, seed)):
            assert all(purse.money >= 0 and purse.bp >= 0 for purse in state.purses)
            assert len({rolled.die for rolled in state.showing}) == len(state.showing)
            assert all(r.die in dwevo.BAG and r.face in r.die.faces for r in state.showing)
        assert sum(standing.winner for standing in state.standings()) == 1


def test_greedy_takes_the_largest_expected_gain():
    move = GAME.bots["greedy"](table(money=3, bp=21, showing="A6 Z1"), Luck(1))
    assert GAME.words.spell(move) == "buy 1 copy A money3"


def test_strong_takes_a_certain_win_that_greedy_passes_over():
    state = table(money=26, bp=9, showing="A6")
    assert GAME.words.spell(GAME.bots["strong"](state, Luck(1))) == "buy 1 copy A"
    assert GAME.bots["greedy"](state, Luck(1)).copy is None


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("max money 1", "buy 10 money1"),
        ("bp 1 money 2 3", "buy 3 bp1 money2"),
        ("2money1", "buy 2 money1"),
        ("3 dice pickz copyk", "buy 3 pick Z copy K"),
        ("8 lucky bag, pick a die z", "buy 8 pick Z bag"),
        ("1 money boost 3+ copy and paste k", "buy 1 copy K money3"),
        ("2 pick a", "buy 2 pick A"),
        ("8個 福袋 資金ブースト・1 サイコロ指定z", "buy 8 pick Z money1 bag"),
    ],
)
def test_skills_may_be_typed_as_the_screen_names_them(line, meaning):
    assert GAME.words.spell(GAME.words.parse(line, table(showing="K2"))) == meaning

from contextlib import suppress
from itertools import product

import pytest

from fnexx.common.errors import Refusal
from fnexx.games import dwevo
from fnexx.games.area_race import GAME, board
from fnexx.games.game import Luck
from tests.support.games import Rolls, in_play, start, states

AT = {board.name(square): square for square in board.SQUARES}


def race(pieces="a1 a1", changes=None, **pips):
    """A board that is blank but for `pips`."""
    state = start("area-race", len(pieces.split()), **changes or {})
    state.pips = [(pips | {"f5": 6}).get(name, 0) for name in AT]
    state.pieces = [AT[name] for name in pieces.split()]
    return state


def play(state, *lines, roll=1):
    for line in lines:
        state.apply(GAME.words.parse(line, state), Rolls(roll))


def ends(state, roll):
    play(state, "move", roll=roll)
    return " ".join(map(board.name, state.legal_moves()))


def test_every_point_is_spent_and_going_back_is_allowed():
    assert ends(race(), 2) == "a1 c1 b2 a3"


def test_a_piece_that_cannot_pay_stops():
    assert ends(race(b1=2, a2=5), 3) == "b1 a2"
    assert ends(race("c3 a1", c3=3), 3) == "c3"


@pytest.mark.parametrize(("owner", "squares"), [(0, "c2 b3 d3 c4"), (1, "c3"), (None, "c3")])
def test_only_the_owner_leaves_without_a_toll(owner, squares):
    state = race("c3 a1", c3=1)
    state.owners = {} if owner is None else {AT["c3"]: owner}
    assert ends(state, 1) == squares


def test_the_goal_ends_a_move_early():
    assert "f5" in ends(race("e5 a1"), 4)


def test_typed_steps_reach_exactly_the_squares_shown():
    state = start("area-race", 2, seed=3)
    state.points = 4
    walked = set()
    for steps in (steps for size in range(1, 5) for steps in product("udlr", repeat=size)):
        with suppress(Refusal):
            walked.add(state.walk("".join(steps)))
    assert sorted(walked) == state.legal_moves()


@pytest.mark.parametrize(
    "line", ["c2", "go c2", "rru", "r r u", "right, right, up", "→→↑", "右右上"]
)
def test_ways_to_type_a_move(line):
    state = race()
    play(state, "m", line, roll=3)
    assert state.pieces[0] == AT["c2"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rr", "Left on c1: 1"),
        ("rrrr", "ends on d1"),
        ("d", "leaves the board"),
        ("f5", "must end on one of"),
        ("claim", "must end on one of"),
        ("z9", "is not claim"),
    ],
)
def test_illegal_moves(line, cause):
    state = race()
    play(state, "move", roll=3)
    with pytest.raises(Refusal, match=cause):
        play(state, line)
    assert (state.points, state.square) == (3, board.START)


def test_a_claim_needs_a_roll_above_the_pips_and_may_be_retried():
    state = race("c3 a1", c3=3)
    play(state, "claim", roll=3)
    assert state.owners == {}
    play(state, "move", "b1")
    play(state, "claim", roll=4)
    assert state.owners == {AT["c3"]: 0}


@pytest.mark.parametrize("square", ["c3", "b2"])
def test_owned_and_blank_squares_cannot_be_claimed(square):
    state = race(f"{square} a1", c3=3)
    state.owners = {AT["c3"]: 1}
    with pytest.raises(Refusal, match="no owner"):
        play(state, "claim")


def test_each_other_player_has_one_last_turn_and_may_enter_too():
    state = race("f4 e5 a1")
    play(state, "move", "e4", "move", "goal", "move", "a2")
    assert (state.over, state.seat) == (False, 0)
    play(state, "move", "ru", roll=2)
    assert state.over
    assert [standing.features["first_home"] for standing in state.standings()] == [0, 1, 0]
    assert [standing.details["steps"] for standing in state.standings()] == [0, 0, 8]


@pytest.mark.parametrize("last_turns", [0, 2])
def test_the_last_turns_are_a_setting(last_turns):
    state = race("e5 a1", {"last_turns": last_turns})
    play(state, "move", "goal")
    while not state.over:
        play(state, "move", "r")
    assert state.turns == 1 + last_turns


@pytest.mark.parametrize(
    ("pieces", "first", "second", "scores", "winners"),
    [
        ("f5 e4", [2], [5], [2, 3], [False, True]),
        ("f5 a1", [], [1], [0, 0], [False, True]),
        ("f5 e5", [3], [2, 2], [3, 3], [False, True]),
        ("f5 f5", [4, 1, 1], [3, 3], [6, 6], [True, False]),
        ("f5 f5", [4, 1, 1], [4, 2], [6, 6], [False, True]),
        ("f5 f5", [3, 1], [1, 3], [4, 4], [True, True]),
    ],
    ids=["score", "never below 0", "pips", "highest square", "next value", "shared"],
)
def test_scores_and_ties(pieces, first, second, scores, winners):
    state = race(pieces)
    claims = [(0, pips) for pips in first] + [(1, pips) for pips in second]
    for square, (seat, pips) in enumerate(claims, 1):
        state.owners[square], state.pips[square] = seat, pips
    assert [standing.score for standing in state.standings()] == scores
    assert [standing.winner for standing in state.standings()] == winners


@pytest.mark.parametrize("players", [2, 3, 4])
def test_games_end_with_every_die_on_the_board_and_claims_kept(players):
    for seed in range(10):
        owners = {}
        for state in states(in_play("area-race", ["human"] * players, seed)):
            assert owners.items() <= state.owners.items()
            owners = dict(state.owners)
        assert sorted(rolled.die for rolled in state.dice) == sorted([*dwevo.BAG, dwevo.BLANK])
        assert (state.dice[0].die.name, state.dice[-1].die.name, state.pips[-1]) == ("ß", "A", 6)
        assert board.GOAL in state.pieces and board.GOAL not in owners


@pytest.mark.parametrize(("owner", "enters"), [(0, True), (1, False)])
def test_strong_ends_the_game_only_when_ahead(owner, enters):
    state = race("e5 c3", a2=5, a3=4, e4=3, d5=3, d4=2)
    state.owners = {AT["a2"]: owner, AT["a3"]: owner}
    state.points = 1
    assert (GAME.bots["strong"](state, Luck(1)) == board.GOAL) == enters


def test_the_words_of_the_japanese_prompts_are_moves():
    state = race("e5 a1", e5=1)
    play(state, "制圧", "移動", "a3", "移動", "ゴール", roll=2)
    assert (state.owners, state.first_home) == ({AT["e5"]: 0}, 0)


def test_a_square_shows_its_pips_its_owner_and_four_pieces():
    state = race("c2 c2 c2 c2", c2=3)
    state.owners[AT["c2"]] = 0
    play(state, "move", roll=2)
    screen = GAME.words.screen(state, ["#1", "#2", "#3", "#4"])
    assert "|3[1] @1234*|" in screen and len(screen.splitlines()) <= 22

"""Standing orders, and the questions that the pit wall puts to the player in spite of them."""

import pytest

from fnexx.common.errors import NotAllowed, NotFound
from fnexx.league.hand_play.orders import STANCES, Order, lasting_order, stop_order
from fnexx.league.hand_play.play import HandPlay
from fnexx.league.races import racing
from fnexx.race.rules.referee import Ruling
from tests.support.hand_play import (
    ANN,
    BOB,
    ENTER,
    FLO,
    TURNS,
    answer,
    logged,
    on_the_grid,
    short_race_with_trouble,
    sitting,
    stops,
)
from tests.support.operations import played

EVERY_KIND = (*STANCES, "stay", "stop")


@pytest.fixture
def league(built):
    return built(on_the_grid)


def stop(turn, compound="hard", cars=(ANN,), as_well=False):
    return lambda play: play.give(
        [stop_order(play.weekend, car, turn, compound) for car in cars], as_well
    )


def order(kind, until=None, cars=(ANN,)):
    return lambda play: play.give([lasting_order(play.weekend, car, kind, until) for car in cars])


def cancel(kinds=EVERY_KIND, **which):
    return lambda play: play.cancel(kinds, **which)


def skip(turn):
    return lambda play: play.skip_to_turn(turn)


@pytest.mark.parametrize(
    ("acts", "expected"),
    [
        ([stop(4)], [(4, "hard")]),
        ([stop(None, "soft")], [(2, "soft")]),
        ([stop(4), stop(6, "soft")], [(6, "soft")]),
        ([stop(4), stop(6, "soft", as_well=True)], [(4, "hard"), (6, "soft")]),
        ([stop(4), skip(3), cancel()], []),
        ([stop(4), order("hold"), cancel(["stop"], cars=[ANN])], []),
        ([stop(4), order("hold"), cancel(["hold"])], [(4, "hard")]),
        ([stop(4), stop(6, "soft", as_well=True), cancel(turn=4)], [(6, "soft")]),
        ([stop(4), HandPlay.undo], []),
        ([stop(4), cancel(), HandPlay.undo], [(4, "hard")]),
        ([skip(3), stop(6), HandPlay.answer, lambda play: play.undo_turn(2)], []),
        ([stop(4), order("stay", until=6)], []),
    ],
)
def test_a_plain_race_makes_the_stops_that_stand(league, acts, expected):
    with sitting(league) as play:
        for act in acts:
            act(play)
    racing.race(league)
    assert stops(league, ANN) == expected


@pytest.mark.parametrize(
    ("act", "kind"),
    [
        (stop(1), NotAllowed),
        (stop(99), NotAllowed),
        (order("hold", until=99), NotAllowed),
        (cancel(["hold"]), NotFound),
        (cancel(cars=[BOB]), NotFound),
    ],
)
def test_a_refused_order_leaves_those_that_stand(league, act, kind):
    with sitting(league) as play:
        stop(4)(play)
        with pytest.raises(kind):
            act(play)
    assert play.wall.orders == (Order(ANN, "stop", 4, "hard"),)


def test_the_player_says_which_team_mate_goes_first_and_the_other_follows(league):
    with sitting(league, [ANN, BOB]) as play:
        order("hold", cars=[ANN, BOB])(play)
        stop(2, cars=[ANN, BOB])(play)
        answer(play, ENTER, ENTER)
        assert (play.asked.purpose, set(play.asked.options)) == ("first_in", {ANN, BOB})
        play.answer(BOB)
        play.finish()
    assert (stops(league, BOB), stops(league, ANN)) == ([(2, "hard")], [(3, "hard")])


def test_an_order_given_at_a_question_answers_it_and_lapses_on_its_turn(league):
    with sitting(league, [FLO]) as play:
        answer(play, ENTER, ENTER)
        order("hold", until=5, cars=[FLO])(play)
        answer(play, ENTER, ENTER, ENTER)
    assert [hold.turn for hold in logged(league, "hold", FLO)] == [2, 3, 4]
    assert (play.asked.turn, play.asked.purpose) == (5, "attack")


@pytest.mark.parametrize("stance", ["push", "auto", "hold"])
def test_an_order_spares_the_player_its_questions(league, stance):
    with sitting(league, range(6)) as play:
        for kind in (stance, "stay"):
            order(kind, cars=range(6))(play)
        for _turn in range(TURNS):
            assert play.asked is None
            play.answer()
    assert played(league) == [1]


def test_push_challenges_where_the_automatic_driver_would_hold(league):
    with sitting(league) as play:
        play.rule(Ruling("move", ANN, 40))
        order("push", cars=[BOB])(play)
        play.finish()
    pushing = len(logged(league, "challenge", BOB) + logged(league, "battle", BOB))
    assert (logged(league, "hold", BOB), pushing) == ([], 7)


def test_the_pit_wall_calls_for_a_reason_even_against_an_order(league):
    with sitting(league, [ANN]) as play:
        order("hold")(play)
        stop(7)(play)
        answer(play, ENTER, ENTER)
        play.rule(Ruling("safety-car"))
        play.answer()
        assert (play.asked.turn, play.asked.purpose) == (3, "pit")
        assert play.wall.pit_call(play.weekend, play.asked) == "safety-car"
        play.answer()
        play.finish()
    assert stops(league, ANN) == [(7, "hard")]


def test_a_burst_tyre_overrides_an_order_to_stay_out(built):
    league = built(short_race_with_trouble)
    with sitting(league, [ANN], "managed") as play:
        play.play_turn()
        order("stay")(play)
        answer(play, ENTER, "11", "55")
    racing.race(league)
    assert stops(league, ANN)[0][0] == 2

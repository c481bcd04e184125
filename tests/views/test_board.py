import pytest

from fnexx.league import rule_changes
from fnexx.league.races.racing import next_meeting
from fnexx.race.rules.referee import Ruling
from fnexx.race.timeline import Timeline
from fnexx.race.weekend import Weekend
from fnexx.views.board import board_after, live_board, timing
from tests.support.hand_play import (
    ANN,
    BOB,
    CY,
    DI,
    ED,
    ENTER,
    FLO,
    IN_LIST_ORDER,
    answer,
    short_race,
    sitting,
)
from tests.support.leagues import sample_league
from tests.support.operations import change


def test_the_board_has_gaps_changes_and_each_cars_state(built):
    with sitting(built(short_race), dice="all") as play:
        answer(play, *IN_LIST_ORDER, "34", ENTER, "56", "12", "12", "12", "12", "66")
        play.rule(Ruling("penalise", ED))
        play.rule(Ruling("move", ED, -6))
    board = live_board(play.weekend)
    assert (board.title, board.weather, board.pit_lane_open) == ("Turn 2 of 8", "fine", True)
    assert [(c.car, c.gained, c.margin, c.compound, c.life, c.penalties) for c in board.cars] == [
        (ANN, 0, None, "soft", 9, 0),
        (BOB, 0, 1, "soft", 9, 0),
        (FLO, 3, 0, "soft", 9, 0),
        (CY, -1, 0, "hard", 11, 0),
        (DI, -1, 0, "hard", 11, 0),
        (ED, -1, 6, "soft", 9, 1),
    ]
    assert {(car.value, car.damage, car.stops) for car in board.cars} == {(18, 0, 0)}


def test_knockouts_non_qualifiers_and_lapped_cars_are_on_the_board(built):
    league = built(sample_league)
    rules = {"qualifying.format": "knockout", "qualifying.grid_size": 24, "lapping.enabled": True}
    rule_changes.change(league, rules)
    with sitting(league, qualifying_only=True) as play:
        play.answer()
    screen = timing(play.weekend)
    assert screen.title == "Qualifying, part 1 of 3"
    assert [line.goes_through for line in screen.lines] == [True] * 18 + [False] * 8
    with sitting(league) as play:
        play.play_turn()
        leader = live_board(play.weekend).cars[0].car
        play.rule(Ruling("move", leader, -80))
        play.answer()
    board = live_board(play.weekend)
    assert board.not_qualified == [line.car for line in screen.lines[-2:]]
    assert [car.car for car in board.cars if car.laps_down] == [leader]


def as_a_log_keeps(car):
    return car._replace(value=None, life=None, burst=False, damage=0, penalties=0)


@pytest.mark.parametrize("seed", range(12))
def test_the_board_from_the_log_agrees_with_the_live_one_after_every_turn(built, seed):
    league = built(sample_league)
    rule_changes.change(league, {"lapping.enabled": True})
    change(league, "circuits", "Surfers", rain=3)
    with league.reading() as season:
        setup = next_meeting(season).setup
    weekend, live = Weekend(setup, seed, 1), []
    while question := weekend.question:
        if question.purpose == "referee":
            live.append(live_board(weekend))
        weekend.answer()
    live.append(live_board(weekend))

    timeline = Timeline(weekend.events)
    assert len(live) == setup.venue.turns + 1
    for turn, then in enumerate(live):
        told = board_after(timeline, turn, setup.venue.turns)
        cars = list(map(as_a_log_keeps, then.cars))
        if turn == 0:  # live, some starting tyres are still to be chosen
            chosen = zip(cars, told.cars, strict=True)
            cars = [car._replace(compound=car.compound or it.compound) for car, it in chosen]
        else:  # a live board looks ahead, to the turn that it comes before
            assert told.weather == live[turn - 1].weather, turn
            assert told.safety_car or not live[turn - 1].safety_car, turn
        assert told.cars == cars, turn
        assert list(told.out.items()) == list(then.out.items()), turn
    assert told.title == then.title == "Chequered flag"

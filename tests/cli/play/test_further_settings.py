"""The leader's roll, team orders, pre-qualifying, dice amounts and any compounds, as typed."""

import pytest

from fnexx.league import rule_changes
from tests.support.hand_play import (
    ANN,
    BOB,
    ENTER,
    before_turn_two,
    logged,
    play,
    short_race,
    stops,
)
from tests.support.operations import add


@pytest.fixture
def league(built):
    return built(short_race)


def test_the_leader_rolls_with_its_odds_and_a_trouble_takes_two_dice(fnexx, league):
    rules = {
        "challenge.leader_rolls": True,
        "checks.trouble_double": 1,
        "trouble.1-5.amount": "2D+1",
    }
    rule_changes.change(league, rules)
    before_turn_two(league)
    shown = " ".join(play(fnexx, ENTER, "11", "15", "23", "quit").split())
    assert "18 + 2D: pulls away 1 square 56%, flying lap 3%, trouble 3%." in shown
    assert "2D+1: 8 or more 58%." in shown
    assert logged(league, "drop", ANN)[0].squares == 6


@pytest.mark.parametrize(
    ("managed", "lines"), [([BOB], [ENTER, "入れ替え"]), ([], ["swap Bob until 3", ENTER])]
)
def test_a_team_order_is_an_answer_or_a_standing_order(fnexx, league, managed, lines):
    rule_changes.change(league, {"challenge.team_orders": True})
    before_turn_two(league, *managed)
    assert "Team orders: Ann lets Bob past for P1." in play(fnexx, *lines, "quit")


def test_without_the_setting_a_team_order_names_it(fnexx, league):
    before_turn_two(league)
    assert "challenge.team_orders was off" in play(fnexx, "swap Bob", "quit")


def test_pre_qualifying_has_a_timing_screen_of_its_own(fnexx, league):
    rules = {"grid_size": 4, "pre_qualifying": 5, "pre_qualifying_places": 1}
    rule_changes.change(league, {f"qualifying.{key}": it for key, it in rules.items()})
    shown = play(fnexx, "34", "222", "333", "board", "quit", options="--dice all")
    assert "Ed goes out to pre-qualify" in shown
    assert "Pre-qualifying | fine" in shown
    assert "Out in pre-qualifying: Ed." in shown


def test_a_compound_is_typed_by_its_name_in_orders_and_rulings(fnexx, league):
    add(league, "tyres", "Yokosuka", compound="Super Soft", grip=0, life=3)
    before_turn_two(league)
    lines = (
        "stop Ann on 3 for super soft",
        "stop Cy for supersoft",
        "tyres Bob SUPER-SOFT",
        "finish",
    )
    assert "That car's tyres are: soft, hard, intermediate, wet." in play(fnexx, *lines, ENTER)
    assert stops(league, ANN)[0] == (3, "Super Soft")
    assert logged(league, "ruling", BOB)[0].compound == "Super Soft"


@pytest.mark.parametrize("typed", ["q", "Ｑ"])
def test_a_compound_is_offered_and_answers_the_question(fnexx, league, typed):
    add(league, "tyres", "Yokosuka", compound="Q", grip=6, life=1, fade=5)
    assert "Q [soft] hard" in play(fnexx, typed, ENTER, "quit", options="--manage Ann")
    assert logged(league, "attempt", ANN)[0].compound == "Q"

import pytest

from fnexx.league import rule_changes
from fnexx.league.hand_play.orders import stop_order
from fnexx.race.rules.referee import Ruling
from fnexx.views.prompt import prompt
from fnexx.views.roll_odds import Outcome, odds_of
from tests.support.hand_play import (
    ANN,
    BOB,
    ENTER,
    answer,
    before_turn_two,
    on_the_grid,
    short_race,
    short_race_with_trouble,
    sitting,
)

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def league(built):
    return built(short_race_with_trouble)


def percents(play):
    odds = odds_of(play.weekend, play.asked)
    return {outcome.label: outcome.percent for outcome in odds.outcomes}


def test_a_pause_asks_nothing_and_says_what_is_next(league):
    paused = prompt(before_turn_two(league), NAMES)
    assert (paused.headline, paused.question, paused.odds) == ("Next: turn 2.", None, None)


def test_a_battle_prompt_gives_the_exact_odds(league):
    play = before_turn_two(league, BOB)
    play.answer()
    play.roll((4, 5))
    asked = prompt(play, NAMES)
    assert asked.headline == "Bob (P2) has rolled, right behind Ann. Battle?"
    assert (asked.odds.roll, asked.odds.against) == ("18 + 9 = 27", "18 + 2D")
    # Of the defender's 36 rolls, 25 are under 9 without being a double 1, and one is that double.
    chances = {outcome.key: outcome.chance * 36 for outcome in asked.odds.outcomes}
    assert chances == pytest.approx({"passes": 25, "accident": 1, "lose": 1})


def test_the_odds_follow_a_commitment_to_battle(league):
    play = before_turn_two(league, BOB)
    answer(play, ENTER, "battle")
    assert percents(play) == {"passes": "42%", "drops back": "3%", "accident": "5%"}


@pytest.mark.parametrize(
    ("ahead", "expected"),
    [(BOB, {"closes in": "3%"}), (ANN, {"closes in": "0%", "leader in trouble": "3%"})],
)
def test_a_leaders_double_one_is_trouble_and_no_gain(league, ahead, expected):
    follower = ahead + 1
    play = before_turn_two(league, *range(1, 6))
    play.rule(Ruling("move", ANN, 2))
    if ahead == BOB:
        play.rule(Ruling("move", BOB, 1))
    play.answer()
    while play.asked.car != follower:
        play.answer("hold")
    play.roll((2, 3))  # only a reply of 2 leaves the follower 3 ahead
    asked = prompt(play, NAMES)
    assert (asked.question.purpose, asked.question.car) == ("reply", ahead)
    assert asked.odds.attacker == follower
    assert percents(play) == expected


def test_a_duel_gives_its_odds(league):
    rule_changes.change(league, {"challenge.surge_from": 8})
    play = before_turn_two(league)
    play.rule(Ruling("move", ANN, 1))
    answer(play, ENTER, "65", "12")
    assert prompt(play, NAMES).odds.against == "2D"
    assert percents(play) == {"wins the duel": "42%", "rolls again": "11%", "accident": "5%"}
    answer(play, "34")
    assert prompt(play, NAMES).odds.against == "7"
    assert percents(play) == {"wins the duel": "42%", "rolls again": "17%", "accident": "3%"}


def test_a_knockout_attempt_is_measured_against_the_cut(built):
    league = built(short_race)
    rule_changes.change(
        league, {"qualifying.format": "knockout", "qualifying.knockout_cuts": "3,2"}
    )
    with sitting(league, dice="all", qualifying_only=True) as play:
        answer(play, "34")
        assert prompt(play, NAMES).odds is None
        answer(play, "666", "333")
        assert list(percents(play)) == ["beats the fastest, 36"]
        answer(play, "554")
    assert prompt(play, NAMES).odds.roll == "19 + 3D"
    assert percents(play) == {"beats the cut, 27": "74%", "beats the fastest, 36": "<1%"}


def test_only_a_certainty_is_100_percent(league):
    with sitting(league, dice="all", qualifying_only=True) as play:
        answer(play, "34", "112", "665", *["333"] * 4)
    assert percents(play) == {"beats its own 22": "98%", "beats the fastest, 35": "<1%"}
    shown = [Outcome("", "", rolls / 216).percent for rolls in (0, 1, 108, 215, 216)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_pit_call_gives_its_reason_and_cost_and_defaults_to_the_order(built):
    with sitting(built(on_the_grid), [ANN]) as play:
        play.give([stop_order(play.weekend, ANN, 7, "hard")])
        play.skip_to_turn(3)
        play.rule(Ruling("safety-car"))
        play.answer()
    asked = prompt(play, NAMES)
    assert (asked.question.purpose, asked.default) == ("pit", "stay")
    assert asked.notes[0].startswith("The safety car is out. A stop costs about 3 squares")

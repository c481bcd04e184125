"""Pace, dice, rulings and undo in a race played by hand."""

from dataclasses import replace

import pytest

from fnexx.common.errors import Invalid, NotAllowed
from fnexx.league.races import racing
from fnexx.race.rules.referee import Ruling
from tests.support.hand_play import (
    ANN,
    BOB,
    CY,
    DI,
    ENTER,
    FLO,
    answer,
    eventful_race,
    logged,
    on_the_grid,
    short_race,
    short_race_with_trouble,
    sitting,
)
from tests.support.operations import change, events, placings, played, remove, standings


def plain_log(league):
    """The log of an automatic first round, which is then taken back."""
    log = racing.race(league).weekend.events
    league.undo()
    return log


def paused_before(play):
    assert play.question.purpose == "referee"
    return play.weekend.turn


def test_a_race_with_every_die_given_follows_the_rules(league):
    for driver in ("Bob", "Di", "Flo"):
        remove(league, "drivers", driver)
    change(league, "circuits", "Surfers", turns=3)
    change(league, "tyres", "Vacheron", compound="soft", grip=4)
    ann, cy, ed = cars = range(3)  # on softs, Ann and Ed have driving value 18 and Cy 19

    with sitting(league, cars, "all") as play:
        answer(play, "34", "soft", "soft", "soft", "665", "333", "444", "111", "123", "222")
        answer(play, "34", ENTER, "34", "12", "23")  # only Ann, on 25, gets away
        answer(play, ENTER, "challenge", "56", "23", "hold")  # Ed closes in, 29 against 23
        answer(play, ENTER)
        play.roll((6, 5))
        answer(play, "battle", "33", "challenge", "11", "22")  # Ed passes; Cy breaks down

    assert [(name, it.position, it.grid, it.status) for name, it in placings(league).items()] == [
        ("Ed", 1, 2, "finished"),
        ("Ann", 2, 1, "finished"),
        ("Cy", None, 3, "retired"),
    ]
    assert [row.points for row in standings(league).values()] == [25, 18, 0]
    assert [dict(end.squares) for end in logged(league, "turn_end")] == [
        {ann: 4, ed: 2, cy: 1},
        {ann: 4, ed: 3, cy: 1},
        {ed: 4, ann: 3},
    ]


@pytest.mark.parametrize(
    ("manage", "dice", "acts"),
    [
        ([], "auto", ["finish"]),
        ([], "auto", ["answer", "play_turn", "skip_to_incident", "finish"]),
        ([ANN, BOB], "all", ["finish"]),
        ([ANN, BOB, CY], "managed", ["answer"] * 300),
    ],
)
def test_automatic_answers_end_as_a_plain_race_does(built, manage, dice, acts):
    league = built(eventful_race)
    expected = plain_log(league)
    with sitting(league, manage, dice) as play:
        for act in acts:
            if play.question:
                getattr(play, act)()
    assert (played(league), events(league)) == ([1], expected)


def test_a_skip_to_an_incident_stops_after_the_first_turn_that_has_one(league):
    first = next(event.turn for event in plain_log(league) if event.kind == "trouble")
    with sitting(league) as play:
        play.skip_to_incident()
    assert paused_before(play) == first + 1


def test_a_skip_asks_about_tyres_but_not_about_challenges_or_dice(built):
    with sitting(built(on_the_grid), [FLO], "managed") as play:
        play.rule(Ruling("weather", weather="heavy"))
        play.skip_to_turn(6)
        assert (play.asked.purpose, play.asked.car) == ("starting_tyres", FLO)
        play.skip_to_turn(6)
    assert paused_before(play) == 6


def test_managed_dice_are_only_those_of_managed_cars(built):
    league = built(short_race)
    with sitting(league, [ANN], "managed") as play:
        answer(play, "soft", "666", "665")
    assert [run.dice for run in logged(league, "attempt", ANN)] == [[6, 6, 6], [6, 6, 5]]
    assert paused_before(play) == 1


@pytest.mark.parametrize("value", [8, (3, 7), (3, 5, 1), "soft"])
def test_an_impossible_answer_leaves_the_question_and_no_step_of_undo(built, value):
    with sitting(built(short_race), dice="all") as play:
        with pytest.raises(Invalid):
            play.answer(value)
        assert (play.asked.purpose, play.weekend.events) == ("weather", [])
        with pytest.raises(NotAllowed):
            play.undo()


def test_undo_goes_back_an_act_and_gives_the_same_dice(built):
    league = built(short_race)
    expected = plain_log(league)
    with sitting(league) as play:
        play.answer()
        play.skip_to_turn(5)
        play.undo()
        assert paused_before(play) == 2
    with sitting(league) as play:
        play.undo()
        with pytest.raises(NotAllowed, match="nothing to undo"):
            play.undo()
        assert paused_before(play) == 1
        play.finish()
    assert events(league) == expected


def test_undo_turn_reaches_turns_that_were_skipped(built):
    with sitting(built(short_race)) as play:
        play.skip_to_turn(7)
        play.undo_turn()
        assert paused_before(play) == 6
        play.undo_turn(3)
        with pytest.raises(NotAllowed, match="Turn 7 has not been played"):
            play.undo_turn(7)
        assert paused_before(play) == 3


def test_reroll_changes_the_last_turn_and_no_earlier_one(built):
    league = built(short_race)
    with sitting(league) as play:
        answer(play, ENTER, ENTER)
    before = events(league)
    with sitting(league) as play:
        assert play.reroll() == 2
    after = events(league)
    assert paused_before(play) == 3
    assert after != before
    assert [it for it in after if it.turn < 2] == [it for it in before if it.turn < 2]


def test_who_is_managed_can_change_mid_race(built):
    with sitting(built(on_the_grid)) as play:
        play.answer()
        play.arrange(replace(play.wall, managed=frozenset([FLO])))
        play.answer()
        assert play.asked.car == FLO
        play.arrange(replace(play.wall, managed=frozenset()))
        assert paused_before(play) == 3


def test_a_badly_damaged_car_may_carry_on(built):
    league = built(short_race_with_trouble)
    with sitting(league, [ANN], "managed") as play:
        play.play_turn()
        answer(play, ENTER, "11", "23", "6", "continue")
    assert logged(league, "damage", ANN)[0].damage == 6
    assert logged(league, "retirement", ANN) == []


def test_rulings_take_effect_and_appear_in_the_log(built):
    league = built(on_the_grid)
    rulings = [
        Ruling("move", FLO, 9, reason="Jump Start"),
        Ruling("move", ANN, -2),
        Ruling("penalise", CY),
        Ruling("retire", DI, reason="燃料"),
        Ruling("weather", weather="heavy"),
        Ruling("safety-car"),
    ]
    with sitting(league) as play:
        for ruling in rulings:
            play.rule(ruling)
        play.finish()
    assert [Ruling(car=it.car, **it.data) for it in logged(league, "ruling")] == rulings
    assert list(placings(league))[-1] == "Di"
    first = logged(league, "turn_end")[0]
    assert (first.squares[0][0], first.weather) == (FLO, "heavy")


def test_qualifying_by_hand_pauses_before_each_run_and_stops_at_the_grid(built):
    league = built(short_race)
    expected = racing.qualify(league)[0].weekend.grid
    league.undo()
    with sitting(league, qualifying_only=True) as play:
        play.answer()
        assert (play.asked, play.question.context["attempt"]) == (None, 2)
        play.finish()
    assert (play.question, play.weekend.phase, play.weekend.grid) == (None, "grid", expected)

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fnexx.common.errors import Refusal
from fnexx.league.hand_play.orders import lasting_order, stop_order
from fnexx.league.hand_play.play import HandPlay
from fnexx.league.hand_play.saving import ChangedMeanwhile, SavedPlay
from fnexx.league.league import League
from fnexx.league.races import racing
from fnexx.race.rules.referee import Ruling
from tests.support.hand_play import (
    ANN,
    BOB,
    CY,
    ENTER,
    answer,
    eventful_race,
    short_race,
    sitting,
    waiting,
)
from tests.support.leagues import LEAGUE, contents, refused
from tests.support.operations import change, events, played, start

ANSWERS = ("66", "11", "25", "4", "345", "hold", "battle", "wait", "hard", "stay")
ACTS = [
    *[HandPlay.answer] * 8,
    *(lambda play, value=value: answer(play, value) for value in ANSWERS),
    *(HandPlay.undo, HandPlay.undo_turn, HandPlay.reroll),
    lambda play: play.give([lasting_order(play.weekend, ANN, "push", 6)]),
    lambda play: play.give([stop_order(play.weekend, car, 4, "hard") for car in (ANN, BOB)]),
    lambda play: play.cancel(["push", "stop"]),
    lambda play: play.arrange(replace(play.wall, managed=play.wall.managed | {CY})),
    lambda play: play.rule(Ruling("safety-car")),
]


@pytest.fixture
def league(built):
    return built(short_race)


def begun(league):
    saved = SavedPlay(league)
    saved.begin()
    return saved


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers())
def test_stopping_and_resuming_anywhere_ends_as_an_unbroken_run(built, seed):
    random = Random(seed)
    acts = [*random.choices(ACTS, k=40), HandPlay.finish]

    def log_with(cuts):
        league, charge = built(eventful_race), ([ANN, BOB], "managed")
        for begin, end in pairwise([0, *cuts, None]):
            with sitting(league, *charge) as play:
                for act in acts[begin:end]:
                    with suppress(Refusal):
                        act(play)
            charge = ()
        assert played(league) == [1]
        return events(league)

    assert log_with(sorted(random.sample(range(len(acts)), 5))) == log_with([])


def test_a_sitting_is_one_step_of_undo(league):
    before, saved = contents(), begun(league)
    for act in (saved.play.answer, saved.play.answer, saved.play.finish):
        act()
        saved.save()
    assert league.undo().describe().startswith("a sitting at round 1")
    assert contents() == before


def test_a_sitting_without_an_act_writes_nothing(league):
    before = LEAGUE.read_bytes()
    SavedPlay(league, qualifying_only=True).begin()
    assert LEAGUE.read_bytes() == before  # so the set-up is not frozen before its first roll
    with sitting(league) as play:
        answer(play, ENTER, ENTER)
    before = LEAGUE.read_bytes()
    begun(league).save()
    assert LEAGUE.read_bytes() == before


def test_the_flag_can_be_taken_back_within_a_sitting(league):
    saved = begun(league)
    saved.play.finish()
    saved.save()
    assert (saved.is_over, played(league)) == (True, [1])
    saved.play.undo()
    saved.save()
    assert (saved.is_over, played(league), waiting(league)) == (False, [], (1, "referee"))


@pytest.mark.parametrize("other_act", [racing.race, League.undo])
def test_a_sitting_ends_when_another_touches_the_race(league, other_act):
    saved = begun(league)
    other_act(League(LEAGUE))
    with refused(ChangedMeanwhile):
        saved.require_untouched()
    saved.play.answer()
    with refused(ChangedMeanwhile):
        saved.save()


def test_a_sitting_keeps_to_its_season_when_another_is_made_current(league):
    saved = begun(league)
    start(league, "2028", source="2027")
    saved.play.finish()
    saved.save()
    assert (played(League(LEAGUE, "2027")), played(league)) == ([1], [])


def test_edits_meanwhile_are_noticed_and_apply_from_the_next_race(league):
    expected = racing.race(league).weekend.events
    league.undo()
    begun(league)
    assert not SavedPlay(league).has_later_edits
    change(league, "drivers", "Ann", medium=20)
    assert SavedPlay(league).has_later_edits
    with sitting(league) as play:
        play.finish()
    assert events(league) == expected

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fnexx.common.errors import Refusal
from fnexx.race.events import from_list, to_list
from fnexx.race.rules.referee import Ruling
from fnexx.race.weekend import Weekend, replay
from tests.support.racing import rewind_to_turn, trial_setup


def small_weekend(seed=1, round=1):
    return Weekend(trial_setup(cars=6, turns=12, rain=2), seed, round)


def finished(weekend):
    weekend.run_to_flag()
    return weekend


def until(weekend, purpose, turn=0):
    while weekend.question.purpose != purpose or weekend.turn < turn:
        weekend.answer()
    return weekend


def stored(weekend):
    progress, events = json.loads(json.dumps([weekend.progress(), [*map(to_list, weekend.events)]]))
    return progress, list(map(from_list, events))


def reloaded(weekend):
    return Weekend.resume(weekend.setup, weekend.seed, weekend.round, *stored(weekend))


def test_phases():
    weekend = small_weekend()
    assert (weekend.phase, weekend.grid) == ("qualifying", [])
    weekend.run_qualifying()
    assert (weekend.phase, len(weekend.grid), weekend.classification) == ("grid", 6, [])
    weekend.answer()
    assert weekend.phase == "racing"
    weekend.run_to_flag()
    assert (weekend.phase, weekend.question, len(weekend.classification)) == ("finished", None, 6)
    with pytest.raises(Refusal, match="over"):
        weekend.answer()


def test_the_dice_depend_on_seed_and_round_alone():
    events = finished(small_weekend()).events
    assert finished(small_weekend()).events == events
    assert finished(small_weekend(seed=2)).events != events
    assert finished(small_weekend(round=2)).events != events


@settings(max_examples=30)
@given(st.integers(0, 2**63), st.lists(st.integers(0, 90), max_size=4))
def test_a_race_paused_anywhere_ends_as_one_played_in_one_go(seed, stretches):
    weekend = small_weekend(seed)
    for stretch in stretches:
        for _ in range(stretch):
            if weekend.question:
                weekend.answer()
        question, weekend = weekend.question, reloaded(weekend)
        assert (weekend.question, weekend.resumed_from_checkpoint) == (question, False)
    assert finished(weekend).events == finished(small_weekend(seed)).events


def test_a_typed_roll_uses_up_its_draw():
    automatic, typed = (until(small_weekend(), "attempt") for _ in range(2))
    assert not automatic.answer().by_player
    assert typed.answer([6, 5, 4]).by_player
    assert typed.answer() == automatic.answer()


@pytest.mark.parametrize(
    ("purpose", "wrong"),
    [
        *(("start", wrong) for wrong in [7, (3,), (0, 3), (3, 7), (1, 2, 3), "35", (True, 2)]),
        *(("pit", wrong) for wrong in ["slick", 30, ["hard"], Ruling("move", 0, 0)]),
        ("referee", "hold"),
    ],
)
def test_a_wrong_answer_changes_nothing(purpose, wrong):
    weekend = until(small_weekend(), purpose)
    with pytest.raises(Refusal):
        weekend.answer(wrong)
    assert finished(weekend).events == finished(small_weekend()).events


def test_a_question_carries_what_a_prompt_needs():
    weekend = until(small_weekend(), "battle")
    question, state = weekend.question, weekend.state
    car, ahead = state.cars[question.car], state.cars[question.other]
    assert question.context == {
        "total": car.value + sum(weekend.answers[-1].value),
        "value": car.value,
        "other_value": ahead.value,
    }
    assert weekend.suggestion() in question.options == ("battle", "wait")


def test_changing_the_state_does_not_touch_the_race():
    weekend = until(small_weekend(), "pit")
    weekend.state.order[0].square = weekend.turn_start.order[0].square = -50
    assert finished(weekend).events == finished(small_weekend()).events


def test_the_turns_start_includes_its_rulings():
    weekend = until(small_weekend(), "referee", turn=3)
    weekend.answer(Ruling("weather", weather="heavy"))
    assert until(weekend, "pit").turn_start.weather == "heavy"


def test_rewinding_gives_the_same_dice_again():
    weekend = finished(small_weekend())
    events = weekend.events[:]
    rewind_to_turn(weekend, 4)
    assert (weekend.turn, weekend.question.purpose) == (4, "referee")
    weekend.answer(Ruling("retire", weekend.state.order[0].index))
    weekend.rewind(len(weekend.answers) - 1)
    assert finished(weekend).events == events


def test_rewinding_to_any_answer_finds_the_weekend_as_it_was():
    weekend, seen = small_weekend(), []
    while weekend.question:
        seen.append((weekend.question, weekend.progress(), weekend.events[:]))
        weekend.answer()
    for keep in range(len(seen) - 1, -1, -3):
        weekend.rewind(keep)
        assert (weekend.question, weekend.progress(), weekend.events) == seen[keep]


def test_a_reroll_changes_one_turns_dice_and_survives_a_save():
    weekend = until(until(small_weekend(), "challenge", turn=3), "referee")
    before, turn = weekend.events[:], weekend.turn - 1
    assert weekend.reroll() == turn
    resumed = finished(reloaded(weekend))
    assert resumed.events == finished(weekend).events
    assert [e for e in resumed.events if e.turn < turn] == [e for e in before if e.turn < turn]
    assert resumed.events[: len(before)] != before


def test_nothing_to_reroll():
    with pytest.raises(Refusal, match="No automatic dice"):
        small_weekend().reroll()


def test_answers_that_no_longer_fit_resume_from_the_turns_start():
    weekend = until(small_weekend(), "challenge", turn=5)
    progress, events = stored(weekend)
    progress["answers"][20][1] = "a question of an older engine"
    progress["checkpoint"]["race"]["cars"][0]["a_forgotten_field"] = 1
    resumed = Weekend.resume(weekend.setup, 1, 1, progress, events)
    assert resumed.resumed_from_checkpoint
    assert (resumed.turn, resumed.question.purpose) == (weekend.turn, "referee")
    with pytest.raises(Refusal, match="cannot go back"):
        rewind_to_turn(resumed, 4)

    again = reloaded(until(resumed, "challenge", turn=weekend.turn + 1))
    assert (again.resumed_from_checkpoint, again.question) == (False, resumed.question)
    assert finished(again).events == finished(weekend).events


def test_answers_that_fit_but_lead_elsewhere_resume_from_the_turns_start():
    weekend = small_weekend()
    weekend.run_qualifying()
    entries = tuple(replace(e, chassis=e.chassis._replace(medium=1)) for e in weekend.setup.entries)
    changed = replace(weekend.setup, entries=entries)
    resumed = Weekend.resume(changed, 1, 1, *stored(weekend))
    assert (resumed.resumed_from_checkpoint, resumed.grid) == (True, weekend.grid)


def test_replay_reports_the_first_difference():
    weekend = finished(small_weekend())
    progress, events = stored(weekend)
    assert replay(weekend.setup, 1, 1, progress, events).difference is None
    assert replay(weekend.setup, 1, 1, progress, events[:-1]).difference.stored is None

    progress["answers"][-1][1] = "unknown"
    assert replay(weekend.setup, 1, 1, progress, events).difference.what == "answer"

    events[3].total += 1
    difference = replay(weekend.setup, 1, 1, progress, events).difference
    assert difference == ("event", 0, events[3], weekend.events[3])

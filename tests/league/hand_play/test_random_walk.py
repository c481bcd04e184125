"""Whatever a player does, in any order, can be undone, saved, resumed and verified."""

from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from fnexx.common.errors import Refusal
from fnexx.league import rule_changes
from fnexx.league.hand_play.correcting import correction
from fnexx.league.hand_play.orders import lasting_order, stop_order
from fnexx.league.hand_play.pit_wall import DICE_MODES
from fnexx.league.hand_play.play import HandPlay
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.race.events import RulingAction
from fnexx.race.rules.referee import Ruling
from fnexx.race.setup import USUAL_COMPOUNDS, WEATHERS
from fnexx.views.board import live_board
from fnexx.views.prompt import prompt
from fnexx.views.rolls import answer_words, entries
from tests.support.fuzzing import SCALE
from tests.support.hand_play import eventful_race
from tests.support.operations import add, played, remove, verdicts

CARS = range(6)
NAMES = [f"Driver {car}" for car in CARS]


def any_dice(random, count):
    """Loaded, so that trouble comes often."""
    return random.choices(range(1, 7), [3, 1, 1, 1, 1, 2], k=count)


def give_an_answer(play, random):
    if play.dice_wanted and random.random() < 0.8:
        play.roll(any_dice(random, play.dice_wanted))
    else:
        play.answer(random.choice([None, *(play.asked.options if play.asked else ())]))


def make_a_ruling(play, random):
    in_question = [play.question.car, play.question.other] if play.question else []
    car = random.choice([*in_question, random.choice(CARS)])
    details = random.choice([-9, -1, 1, 2]), random.choice(WEATHERS), "why"
    action, amount = random.choice(get_args(RulingAction)), random.choice([0, 2, 9])
    play.rule(Ruling(action, car, *details, random.choice([*USUAL_COMPOUNDS]), amount))


def correct_a_die(play, random):
    weekend = play.weekend
    if not (rolls := [n for n, it in enumerate(weekend.answers) if it.is_roll]):
        return
    number = random.choice(rolls[-random.choice([3, 20, 500]) :])
    was = weekend.answers[number].value
    same = correction(weekend, play.wall, number, was)
    assert (same.dropped, same.rolled_anew) == ([], [])
    assert [it[:4] for it in same.answers] == [it[:4] for it in weekend.answers[number:]]

    found = correction(weekend, play.wall, number, any_dice(random, len(was)))
    later = sum(it.is_worth_keeping for it in weekend.answers[number + 1 :])
    assert found.kept + len(found.dropped) == later
    assert all(answer_words(it, NAMES) for it in found.dropped)
    assert not any(it.is_ruling and it.value.action == "note" for it in found.dropped)
    play.correct(found)


def take_charge(play, random):
    wall, cars = play.wall, random.sample(CARS, random.randint(0, 6))
    walls = [wall.managing(cars), wall.with_dice_of(cars, random.random() < 0.5)]
    play.arrange(random.choice([*walls, wall.with_dice(random.choice(DICE_MODES))]))


def give_an_order(play, random):
    weekend, car = play.weekend, random.choice(CARS)
    is_stop = random.random() < 0.5
    play.give(
        [
            stop_order(weekend, car, None, "hard")
            if is_stop
            else lasting_order(weekend, car, "push", None)
        ]
    )


def plainly(act):
    return lambda play, random: act(play)


UNDOABLE = {give_an_answer: 30, make_a_ruling: 7, correct_a_die: 4, take_charge: 2}
UNDOABLE |= {give_an_order: 1, plainly(HandPlay.watch): 3, plainly(HandPlay.play_turn): 2}
ACTS = UNDOABLE | {plainly(HandPlay.undo): 4, plainly(HandPlay.redo): 3}
ACTS |= {plainly(HandPlay.undo_turn): 0.5, plainly(HandPlay.reroll): 0.3}


def state(play):
    weekend = play.weekend
    return weekend.answers[:], weekend.events[:], weekend.question, play.wall


def check_views(play):
    weekend = play.weekend
    assert prompt(play, NAMES).headline
    assert weekend.phase == "qualifying" or live_board(weekend).title
    log = [entry for turn in range(weekend.turn + 1) for entry in entries(weekend, turn)]
    assert [entry.event for entry in log if entry.event] == weekend.events
    rolls = [n for n, it in enumerate(weekend.answers) if it.is_roll]
    assert sorted(roll.number for entry in log for roll in entry.rolls) == rolls
    for event, rolled in log:
        if event and event.kind != "ruling":
            dice = [event.data.get(key) for key in ("dice", "other_dice")]
            assert [list(roll.dice) for roll in rolled] == [*filter(None, dice)]


def with_further_settings():
    league = eventful_race()
    add(league, "tyres", "Vacheron", compound="Q", grip=6, life=1)
    remove(league, "tyres", "Yokosuka", compound="intermediate")
    rules = {"challenge.leader_rolls": True, "challenge.team_orders": True}
    rules |= {"qualifying.grid_size": 5, "qualifying.pre_qualifying": 5}
    rules |= {f"trouble.1-{die}.amount": "2D-1" for die in range(3, 7)}
    rule_changes.change(league, rules | {"automatic.style": "measured"})


@pytest.mark.parametrize("recipe", [eventful_race, with_further_settings])
@pytest.mark.parametrize("seed", range(4 * SCALE))
def test_any_acts_undo_save_resume_and_verify(built, seed, recipe):
    league, random = built(recipe), Random(seed)
    saved = SavedPlay(league)
    saved.begin(frozenset(random.sample(CARS, 4)), "all")
    for act in random.choices([*ACTS], [*ACTS.values()], k=150):
        play, before = saved.play, state(saved.play)
        try:
            act(play, random)
        except Refusal:
            assert state(play) == before
        after = state(play)
        if act in UNDOABLE and after != before and random.random() < 0.3:
            play.undo()
            assert state(play) == before
            play.redo()
            assert state(play) == after
        check_views(play)
        if random.random() < 0.1:
            saved.save()
            saved = SavedPlay(league, at=("2027", 1))
            assert not saved.play.weekend.resumed_from_checkpoint
            assert state(saved.play) == after
            assert (saved.play.can_undo, saved.play.can_redo) == (play.can_undo, play.can_redo)

    with suppress(Refusal):
        saved.play.finish()
    saved.save()
    assert (played(league), set(verdicts(league))) == ([1], {"ok"})
    while saved.play.can_undo:
        saved.play.undo()
    assert saved.play.weekend.answers == []

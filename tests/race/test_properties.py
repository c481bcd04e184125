"""What must hold in every race, whatever the rules, the dice and the player's choices."""

import json
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from fnexx.common import values as kinds
from fnexx.common.errors import Refusal
from fnexx.league.rulesets import default_rules
from fnexx.race.events import RulingAction, from_list, to_list
from fnexx.race.rules.referee import Ruling
from fnexx.race.ruleset import settings
from fnexx.race.ruleset.amounts import Amounts
from fnexx.race.setup import USUAL_COMPOUNDS, WEATHERS
from fnexx.race.weekend import Weekend, replay
from fnexx.views.events import log_rows
from fnexx.views.story import race_story
from tests.support.fuzzing import SCALE
from tests.support.racing import trial_setup


def any_value(setting, random):
    """A legal value, often at the edge of its range."""
    match setting:
        case kinds.Number(low=low, high=high):
            return random.choice([low, high, *random.choices(range(max(low, 0), 7), k=3)])
        case kinds.Choice(words=words, otherwise=otherwise):
            return random.choice([*words, *([any_value(otherwise, random)] if otherwise else [])])
        case kinds.Series(each=each):
            return sorted({any_value(each, random) for _ in range(3)}, reverse=True)
        case Amounts():
            return random.choice([0, 99, "1D", "1D-1", "2D", "5D+9"])
    return "on"


def any_rules(random):
    rules = default_rules()
    for key in random.sample(list(settings()), 60):
        try:
            rules = rules.with_value(key, any_value(settings()[key], random))
        except Refusal:
            continue
    return rules.flat()


def any_answer(weekend, random):
    question = weekend.question
    if random.random() < (0.3 if question.purpose == "referee" else 0.08):
        state = weekend.state
        # Most often one of the cars in question, which is what can upset the rule that is asking.
        cars = [question.car, question.other, random.choice(state.cars).index]
        return Ruling(
            random.choice(get_args(RulingAction)),
            random.choice(cars),
            random.choice([-40, -2, -1, 1, 3]),
            random.choice(WEATHERS),
            "{why}",
            random.choice([*USUAL_COMPOUNDS]),
            random.choice([0, 2, 9]),
        )
    if question.dice:
        # Loaded, so that the rare rows come up.
        return random.choices(range(1, 7), [3, 1, 1, 1, 1, 2], k=question.dice)
    return random.choice([None, None, None, *question.options])


def check(weekend):
    cars = len(weekend.setup.entries)
    starters = {line.car for line in weekend.grid if line.position}
    retired, running = set(), []
    for event in weekend.events:
        if event.kind == "retirement":
            assert event.car not in retired
            retired.add(event.car)
        elif event.kind == "turn_end":
            running = [car for car, _ in event.data["squares"]]
            assert all(a[1] > b[1] for a, b in pairwise(event.data["squares"]))
            assert sorted(running) == sorted(starters - retired)
        elif event.kind not in ("fastest_lap", "safety_car_check"):
            assert not {event.car, event.data.get("other")} & retired, event

    result = weekend.classification
    assert sorted(line.car for line in result) == list(range(cars))
    assert [line.car for line in result if line.position] == running
    assert {line.car for line in result if line.status == "retired"} == retired

    teams = [entry.team_id for entry in weekend.setup.entries]
    work = Counter((e.turn, teams[e.car]) for e in weekend.events if e.kind == "pit_stop")
    assert max(work.values(), default=0) <= weekend.setup.rules.pits.cars_per_team

    progress, events = json.loads(json.dumps([weekend.progress(), [*map(to_list, weekend.events)]]))
    again = replay(weekend.setup, weekend.seed, 1, progress, list(map(from_list, events)))
    assert (again.difference, again.weekend.classification) == (None, result)

    names = [f"Driver {{{car}}}" for car in range(cars)]
    assert all(row["text"] for row in log_rows(weekend.events, weekend.setup, names, names))
    assert all(race_story(weekend.events, weekend.setup, names))


@pytest.mark.parametrize("seed", range(12))
def test_automatic_races(seed):
    weekend = Weekend(trial_setup(km=4 + seed % 3, rain=seed % 4), seed, 1)
    weekend.run_to_flag()
    check(weekend)


@pytest.mark.parametrize("seed", range(50 * SCALE))
def test_any_rules_dice_and_choices(seed):
    random = Random(seed)
    rules = any_rules(random) if seed % 2 else {"lapping.enabled": True, "qualifying.grid_size": 9}
    cars, km = random.choice([1, 2, 5, 12, 12]), random.choice([4, 6])
    weekend = Weekend(trial_setup(rules, cars, km=km, turns=random.randint(1, 14), rain=3), seed, 1)
    while weekend.question:
        with suppress(Refusal):
            weekend.answer(any_answer(weekend, random))
        state = weekend.state
        for car in state.order if weekend.turn > 1 else ():
            cached = car.value
            state.revalue(car)
            assert car.value == cached
    check(weekend)

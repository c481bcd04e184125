"""Small races with scripted dice, and the trial field on which the rules' bands were measured."""

from collections import deque
from contextlib import suppress

from fnexx.league.rulesets import default_rules
from fnexx.race.outcome import Qualifier
from fnexx.race.questions import checked_answer
from fnexx.race.rules.qualifying import form_grid
from fnexx.race.rules.turns import whole_turn
from fnexx.race.setup import USUAL_COMPOUNDS, Entry, RaceSetup, Ratings, Tyre, Venue
from fnexx.race.state import Race


def usual_four(*figures):
    pairs = zip(USUAL_COMPOUNDS.items(), figures, strict=True)
    return {compound: Tyre(*own, weather) for (compound, weather), own in pairs}


YOKOSUKA = usual_four((3, 12, 1), (2, 20, 1), (2, 16, 1), (2, 20, 1))
VACHERON = usual_four((4, 9, 2), (3, 14, 2), (3, 12, 2), (3, 14, 2))
PLAIN_TYRES = usual_four(*[(0, 99, 0)] * 4)
STEADY_WEATHER = {"weather.change_every": 0}
DRY = STEADY_WEATHER | {"weather.light_from": 99, "weather.heavy_from": 99}
TRIAL_RATINGS = [17] * 2 + [16] * 3 + [15] * 4 + [14] * 4 + [13] * 4 + [12] * 3 + [11] * 3
TRIAL_RATINGS += [10, 10, 9]

_PASSIVE = {
    "attack": "hold",
    "battle": "wait",
    "pit": "stay",
    "referee": "go-on",
    "qualifying_tyres": "soft",
    "starting_tyres": "soft",
}


def make_setup(ratings, rules=None, teams=None, makers=(PLAIN_TYRES,), km=4.0, turns=25, rain=0):
    """Cars whose driver rating is all their pace. Teams take the tyre makers in turn."""
    nothing, entries = Ratings(0, 0, 0), []
    for car, rating in enumerate(ratings):
        team = teams[car] if teams else car
        maker, driver = team % len(makers), Ratings(rating, rating, rating)
        entries.append(Entry(car, team, 0, 0, maker, driver, 0, 0, nothing, nothing, makers[maker]))
    venue = Venue(0, km, 68, "medium", False, rain, turns)
    return RaceSetup(default_rules().with_values(rules or {}), venue, tuple(entries))


def trial_setup(rules=None, cars=26, **venue):
    teams = [car // 2 for car in range(cars)]
    return make_setup(TRIAL_RATINGS[:cars], rules, teams, (YOKOSUKA, VACHERON), **venue)


def race_at(squares, values=None, turn=2, rules=None, **options):
    """A race about to play a turn, with car 0 on the first of these squares, and so on."""
    values = values or [15] * len(squares)
    setup = make_setup(values, STEADY_WEATHER | (rules or {}), **options)
    race, size = Race.new(setup), setup.rules.qualifying.grid_size
    grid = [
        Qualifier(car, car + 1 if car < size else None, (), None) for car in range(len(squares))
    ]
    form_grid(race, grid, on_used_tyres=[])
    race.phase, race.turn, race.events = "racing", turn, []
    for car, square in zip(race.cars, squares, strict=True):
        car.square = square
        race.fit(car, car.compound)
    return race


def new_race(ratings, rules=None, **options):
    race = Race.new(make_setup(ratings, STEADY_WEATHER | (rules or {}), **options))
    race.events = []
    return race


def play(race, *script):
    """Play one turn, or qualifying. Every roll must be in the script, in order.

    A step is "car purpose answer" ("-" for no car): "1 challenge 3 4", "0 pit hard". A car attacks
    or battles if its dice come next; any other choice that is left out is the passive one.
    A `Ruling` is given at the first question that its place in the script allows.
    """
    steps = deque(map(_parse, script))
    turn, answer = whole_turn(race), None
    with suppress(StopIteration):
        while True:
            ask = turn.send(answer)
            answer = checked_answer(race, ask, _answer(ask, steps))
    assert not steps, f"never asked for {list(steps)}"
    return race


def squares(race):
    """Each car's square, by index; None once it has retired."""
    return [car.square if car.running else None for car in race.cars]


def order(race):
    return [car.index for car in race.order]


def kinds(race, kind):
    return [event for event in race.events if event.kind == kind]


def _parse(step):
    if not isinstance(step, str):
        return None, "referee", step
    car, purpose, *words = step.split()
    is_roll = words[0].isdigit() and purpose != "first_in"
    answer = (
        tuple(map(int, words)) if is_roll else int(words[0]) if words[0].isdigit() else words[0]
    )
    return None if car == "-" else int(car), purpose, answer


def _answer(ask, steps):
    purpose, car, other, _detail = ask
    asked = (car.index if car else None, purpose.name)
    coming = steps[0][:2] if steps else None
    if coming in (asked, (None, "referee")):
        return steps.popleft()[2]
    if purpose.name == "attack" and coming == (car.index, "challenge"):
        return "challenge"
    if purpose.name == "battle" and coming == (other.index, "defence"):
        return "battle"
    assert not purpose.dice and purpose.name in _PASSIVE, f"asked for {asked}, not {coming}"
    return _PASSIVE[purpose.name]


def rewind_to_turn(weekend, turn):
    weekend.rewind(sum(answer.turn < turn for answer in weekend.answers))

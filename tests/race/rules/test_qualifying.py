import pytest

from fnexx.race.outcome import Qualifier
from fnexx.race.rules.turns import classification
from tests.support.racing import YOKOSUKA, kinds, new_race, order, play, squares

FINE = "- weather 3 3"
KNOCKOUT = {"qualifying.format": "knockout", "qualifying.knockout_cuts": [3, 2]}


def attempts(*rolls, cars=None):
    """Steps for one attempt by each car."""
    return [
        f"{car} attempt {' '.join(roll)}"
        for car, roll in zip(cars or range(9), rolls, strict=False)
    ]


def standing_start(race):
    return [f"{car} start 1 2" for car in order(race)]


def test_the_better_attempt_counts():
    race = play(new_race([10, 12]), FINE, *attempts("666", "222"), *attempts("112", "555"))
    assert race.grid == [Qualifier(0, 1, (28, 14), 28), Qualifier(1, 2, (18, 27), 27)]
    assert squares(race) == [2, 1]


def test_of_equal_totals_the_earlier_wins():
    script = attempts("222", "444", "444") + attempts("444", "444", "222")
    assert order(play(new_race([10] * 3), FINE, *script)) == [1, 2, 0]


def test_cars_with_no_time_line_up_last_in_running_order():
    script = attempts("111", "111", "111") + attempts("111", "111", "112")
    race = play(new_race([20, 30, 1]), FINE, *script)
    assert order(race) == [2, 0, 1]
    assert race.grid[1] == Qualifier(0, 2, (None, None), None)


def test_entries_beyond_the_grid_do_not_qualify():
    race = new_race([10, 12, 11], {"qualifying.grid_size": 2}, turns=1)
    play(race, FINE, *attempts(*["333"] * 3) * 2)
    play(race, FINE, *standing_start(race))
    assert [(line.car, line.status, line.grid) for line in classification(race)] == [
        (1, "finished", 1),
        (2, "finished", 2),
        (0, "dnq", None),
    ]


def knockout(rules=None):
    return play(
        new_race([10] * 5, KNOCKOUT | (rules or {})),
        FINE,
        *attempts("222", "666", "333", "555", "444"),
        *attempts("111", "222", "333", cars=[1, 3, 4]),
        "3 qualifying_tyres hard",
        *attempts("123", "122", cars=[3, 4]),
    )


def test_each_knockout_part_orders_those_it_eliminates():
    race = knockout({"qualifying.grid_size": 4})
    assert race.grid == [
        Qualifier(3, 1, (25, 16, 16), 16),
        Qualifier(4, 2, (22, 19, 15), 15),
        Qualifier(1, 3, (28, None), None),
        Qualifier(2, 4, (19,), 19),
        Qualifier(0, None, (16,), 16),
    ]
    assert [event.data for event in kinds(race, "knocked_out")] == [
        {"part": 1, "cars": [2, 0]},
        {"part": 2, "cars": [1]},
    ]


def test_only_the_last_knockout_part_starts_on_used_tyres():
    race = knockout()
    play(race, FINE, "1 starting_tyres hard", *standing_start(race))
    tyres = [(event.data["compound"], event.data["age"]) for event in kinds(race, "starting_tyres")]
    assert tyres == [("hard", 2), ("soft", 2), ("hard", 0), ("soft", 0), ("soft", 0)]


@pytest.mark.parametrize(
    ("race_weather", "tyres"),
    [([FINE], ("hard", 3)), (["- weather 5 6", "0 starting_tyres wet"], ("wet", 1))],
)
def test_starting_tyres_are_free_only_if_the_weather_differs(race_weather, tyres):
    race = new_race([10], makers=[YOKOSUKA])
    play(race, FINE, "0 qualifying_tyres hard", *attempts("333") * 2)
    car = play(race, *race_weather, "0 start 1 2").cars[0]
    assert (car.compound, car.age) == tyres

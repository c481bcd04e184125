import pytest

from fnexx.common.errors import Refusal
from fnexx.race.rules.turns import classification
from tests.support.racing import VACHERON, kinds, order, play, race_at, squares


def trouble(dice, *then, **options):
    """Car 1, with clear track around it, rolls this on the trouble table."""
    race = race_at([30, 20, 10], **options)
    return play(race, "1 challenge 1 1", f"1 trouble {dice}", *then)


@pytest.mark.parametrize(
    ("dice", "cause"), [("2 2", "electrical"), ("4 4", "gearbox"), ("6 6", "suspension")]
)
def test_failures(dice, cause):
    race = trouble(dice)
    assert (order(race), race.cars[1].cause, race.safety_car) == ([0, 2], cause, 0)


@pytest.mark.parametrize(("dice", "cause", "needs"), [("2 1", "crash", 4), ("3 3", "engine", 5)])
def test_retirements_that_may_bring_the_safety_car(dice, cause, needs):
    assert trouble(dice, f"1 safety_car {needs - 1}").safety_car == 0
    race = trouble(dice, f"1 safety_car {needs}", "- safety_car_stay 1")
    assert (race.cars[1].cause, race.safety_car) == (cause, 1)


def test_a_five_car_pile_up():
    race = race_at([13, 12, 11, 10, 9, 8, 7])
    play(race, "3 challenge 1 1", "3 trouble 1 1", "- safety_car_stay 4")
    assert squares(race) == [13, None, None, None, None, None, 7]
    assert (race.safety_car, race.pile_ups) == (2, 1)
    assert [line.car for line in classification(race)] == [0, 6, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(("die", "called"), [(5, []), (6, ["- safety_car_stay 3"])])
def test_collision(die, called):
    race = trouble("1 3", "1 amount 4", f"1 safety_car {die}", *called)
    car = race.cars[1]
    assert (car.body_damage, car.value, car.penalties, race.safety_car) == (4, 11, 1, len(called))


@pytest.mark.parametrize(("die", "penalties"), [(4, 0), (5, 1)])
def test_contact(die, penalties):
    car = trouble("1 4", "1 amount 2", f"1 penalty {die}").cars[1]
    assert (car.body_damage, car.penalties) == (2, penalties)


@pytest.mark.parametrize(
    ("script", "square"), [(["1 5", "1 amount 5"], 15), (["1 6"], 18), (["6 5"], 19)]
)
def test_rows_that_drop_the_car(script, square):
    assert squares(trouble(*script)) == [30, square, 10]


@pytest.mark.parametrize("dice", ["2 3", "2 4", "2 5", "3 4"])
def test_rolled_mechanical_damage(dice):
    car = trouble(dice, "1 amount 3").cars[1]
    assert (car.mechanical_damage, car.value) == (3, 12)


@pytest.mark.parametrize("dice", ["2 6", "3 5", "3 6"])
def test_light_mechanical_damage(dice):
    assert trouble(dice).cars[1].mechanical_damage == 1


def test_a_flat_spot_ages_the_tyres():
    race = race_at([30, 20], makers=[VACHERON])
    race.fit(race.cars[1], "soft", age=7)
    car = play(race, "1 challenge 1 1", "1 trouble 4 5").cars[1]
    assert (car.age, car.value) == (11, 15 + 4 - 2 * 3)


def test_cutting_the_chicane():
    race = trouble("4 6")
    assert (race.cars[1].penalties, squares(race)) == (1, [30, 20, 10])


@pytest.mark.parametrize(("choice", "running"), [("retire", False), ("continue", True)])
def test_damage_adds_up_to_a_choice(choice, running):
    race = trouble("1 4", "1 amount 4", "1 penalty 1")
    play(race, "1 challenge 1 1", "1 trouble 2 6", f"1 retire {choice}")
    assert (race.cars[1].running, race.cars[1].damage) == (running, 5)


def test_a_burst_on_an_odd_turn_is_mended_on_the_next():
    race = trouble("5 5", turn=3, km=5.8)
    assert squares(race) == [30, 9, 10]
    play(race, "1 pit hard", "1 crew 3")
    assert (race.cars[1].burst, squares(race)) == (False, [30, 3, 10])


def test_a_burst_on_an_even_turn_usually_ends_the_race():
    assert play(trouble("5 5", turn=4, km=5.8), "1 burst 4").cars[1].cause == "burst"


def test_a_burst_car_that_survives_makes_no_check_and_must_stop():
    race = play(trouble("5 5", turn=4, km=5.8), "1 burst 5")
    assert [event.car for event in kinds(race, "hold") if event.turn == 5] == [2]
    with pytest.raises(Refusal, match="Choose one of: soft"):
        play(race, "1 pit stay")


def test_the_last_car_stays_put_after_a_burst_and_is_classified():
    race = play(race_at([30, 20], turn=25), "1 challenge 1 1", "1 trouble 5 5")
    assert squares(race) == [30, 20]
    assert classification(race)[1].position == 2


def test_a_row_is_a_setting():
    rules = {"trouble.2-2.name": "kangaroo", "trouble.2-2.effect": "drop", "trouble.2-2.amount": 7}
    race = trouble("2 2", rules=rules)
    assert (squares(race)[1], kinds(race, "trouble")[0].data["cause"]) == (13, "kangaroo")

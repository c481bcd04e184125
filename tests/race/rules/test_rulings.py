import pytest

from fnexx.common.errors import Refusal
from fnexx.race.rules.referee import Ruling
from tests.support.racing import kinds, order, play, race_at, squares


def test_rulings_take_effect_before_the_turn():
    race = play(
        race_at([30, 20, 10]),
        Ruling("weather", weather="light"),
        Ruling("move", 2, 25),
        Ruling("move", 0, -3),
        Ruling("penalise", 0, reason=" jumped\nthe start "),
        Ruling("retire", 1),
    )
    assert squares(race) == [23, None, 35]
    assert (race.cars[0].value, race.cars[1].cause) == (11, "withdrawn")
    assert kinds(race, "ruling")[3].data["reason"] == "jumped the start"


def test_the_referees_safety_car_is_out_at_once():
    race = play(race_at([30, 20]), Ruling("safety-car"), "- safety_car_stay 1")
    assert (squares(race), race.restart) == ([30, 29], True)


def test_retiring_the_last_car_ends_the_race():
    race = play(race_at([1]), Ruling("retire", 0))
    assert (order(race), race.phase) == ([], "finished")


@pytest.mark.parametrize(
    ("rulings", "message"),
    [
        ([Ruling("disqualify", 0)], "cannot make"),
        ([Ruling("weather", weather="snow")], "fine, light or heavy"),
        ([Ruling("move", 0, 0)], "1 to 999"),
        ([Ruling("move", 0, -1000)], "1 to 999"),
        ([Ruling("penalise")], "not running"),
        ([Ruling("retire", 0), Ruling("move", 0, 1)], "not running"),
        ([Ruling("retire", 0, reason="x" * 201)], "200 characters"),
        ([Ruling("safety-car"), "- safety_car_stay 1", Ruling("safety-car")], "already out"),
    ],
)
def test_impossible_rulings_are_refused(rulings, message):
    with pytest.raises(Refusal, match=message):
        play(race_at([2, 1]), *rulings)

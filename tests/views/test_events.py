import pytest

from fnexx.race.events import is_incident
from fnexx.race.rules.referee import Ruling
from fnexx.views.events import describe, log_rows
from fnexx.views.words import cause_name
from tests.support.racing import kinds, play, race_at

NAMES, TEAMS = ["Ann", "Bo", "Cy"], ["Red", "Red", "Blue"]


@pytest.mark.parametrize(
    ("script", "kind", "text"),
    [
        (
            ["1 challenge 4 5", "0 reply 1 3"],
            "challenge",
            "Bo chases Ann at margin 3: 18 + [4+5] = 27 against 19 + [1+3] = 23, +4. "
            "Closes 1 square.",
        ),
        (
            ["2 challenge 4 5", "1 defence 6 6"],
            "battle",
            "Cy battles Bo: 12 + [4+5] = 21 against 18 + [6+6] = 30. "
            "Double 6: the margin grows by 2 squares.",
        ),
        (
            ["1 challenge 1 1", "1 trouble 3 2", "1 amount 2"],
            "trouble",
            "Trouble for Bo: 3-2 is row 2-3, misfire.",
        ),
        (
            ["1 challenge 1 1", "1 trouble 3 2", "1 amount 2"],
            "damage",
            "Bo takes mechanical damage 2, 2 in all: driving value 16. The die was [2].",
        ),
        (
            ["0 pit hard", "0 crew 1"],
            "pit_stop",
            "Ann stops for hard tyres: crew [1], 6 + 2 = 8 squares, losing 2 places. "
            "Driving value 19.",
        ),
        (
            [Ruling("move", 0, -2, reason="cut {the} corner")],
            "ruling",
            "The referee moves Ann back 2 squares. Reason: cut {the} corner",
        ),
    ],
)
def test_the_arithmetic_can_be_checked(script, kind, text):
    race = play(race_at([14, 10, 9], [19, 18, 12]), *script)
    assert describe(kinds(race, kind)[0], race.setup, NAMES) == text


@pytest.fixture
def race():
    script = ["2 pit hard", "2 crew 3", "1 challenge 1 1", "1 trouble 2 2"]
    return play(race_at([30, 20, 10]), *script)


def test_rows_name_the_cars(race):
    rows = {row["kind"]: row for row in log_rows(race.events, race.setup, NAMES, TEAMS)}
    assert (rows["pit_stop"]["driver"], rows["pit_stop"]["team"]) == ("Cy", "Blue")
    assert (rows["retirement"]["driver"], rows["challenge"]["other"]) == ("Bo", "Ann")
    assert rows["turn_end"]["squares"] == {"Ann": 30, "Cy": 4}


def test_one_drivers_rows_include_being_challenged(race):
    rows = log_rows(race.events, race.setup, NAMES, TEAMS, car=0)
    assert [row["kind"] for row in rows] == ["challenge"]


def test_incidents(race):
    assert [event.kind for event in filter(is_incident, race.events)] == ["trouble", "retirement"]


def test_a_trouble_that_the_user_named_keeps_its_name():
    assert (cause_name("engine"), cause_name("kangaroo")) == ("engine blow-up", "kangaroo")

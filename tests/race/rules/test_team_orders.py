import pytest

from fnexx.common.errors import Invalid
from fnexx.race.autopilot.driver import AutoDriver
from tests.support.racing import kinds, order, play, race_at, squares

ALLOWED = {"challenge.team_orders": True}


def test_team_mates_swap_without_dice_and_without_an_overtake():
    race = play(race_at([10, 9, 8], rules=ALLOWED, teams=[0, 0, 1]), "1 attack swap")
    assert (order(race), squares(race), race.overtakes) == ([1, 0, 2], [9, 10, 8], 0)
    assert [(e.car, e.other, e.position) for e in kinds(race, "team_order")] == [(1, 0, 1)]
    assert [(e.car, e.other) for e in kinds(race, "hold")] == [(2, 0)]


@pytest.mark.parametrize(
    ("behind", "teams", "rules"), [(8, [0, 0], ALLOWED), (9, [0, 1], ALLOWED), (9, [0, 0], {})]
)
def test_it_takes_margin_0_a_team_mate_and_the_setting(behind, teams, rules):
    with pytest.raises(Invalid):
        play(race_at([10, behind], rules=rules, teams=teams), "1 attack swap")


def test_the_automatic_driver_gives_no_such_order():
    race = race_at([10, 9], [10, 20], rules=ALLOWED, teams=[0, 0])
    assert AutoDriver(race.setup).attack(race, race.cars[1], race.cars[0], 0) == "challenge"

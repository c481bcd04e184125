"""Ageing, retirement, rookies and seats, with scripted dice."""

import pytest

from fnexx.season.winter.careers import ageing, retirement, rookies
from fnexx.season.winter.market import market, seats
from fnexx.views.winter.lines import line_text
from tests.support.winter import driver, maker, rolled, team, two_dice, winter_of


@pytest.mark.parametrize(
    ("age", "add"), [(19, 3), (24, 3), (25, 1), (28, 1), (29, -1), (32, -1), (33, -3), (45, -3)]
)
@pytest.mark.parametrize(("rating", "star"), [(3, 0), (6, 0), (7, -2), (8, -2)])
def test_every_roll_of_the_ageing_table(age, add, rating, star):
    for roll in range(2, 13):
        after = rolled(ageing, winter_of(driver(rating=rating, age=age - 1)), two_dice(roll))
        total, aged = roll + add + star, after.drivers[11]
        wanted = min(max(rating + (total >= 10) - (total <= 4), 3), 8)
        assert (aged.age, aged.contract, aged.ratings) == (age, 1, (wanted,) * 3), roll


@pytest.mark.parametrize(
    ("who", "dice", "text"),
    [
        (driver(age=33), "23", "aged 34: [2+3] − 3 = 2, down 1"),
        (
            driver(age=20, rating=8),
            "66",
            "aged 21: [6+6] + 3 − 2 (star) = 13, already at the limit",
        ),
    ],
)
def test_a_change_is_explained_by_its_roll(who, dice, text):
    winter = winter_of(who)
    assert line_text(rolled(ageing, winter, dice), winter.lines[0]) == text


def test_a_change_applies_to_all_three_classes():
    uneven = driver()
    uneven.shift(1, 0, -2)
    assert rolled(ageing, winter_of(uneven), "66").drivers[11].ratings == (7, 6, 4)


@pytest.mark.parametrize(("die", "years"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_driver_with_no_age_rolls_one_and_a_contract(die, years):
    winter = winter_of(driver(age=None, contract=None))
    aged = rolled(ageing, winter, f"126 {die} 33").drivers[11]
    assert [line.value for line in winter.lines[:2]] == [27, years]
    assert (aged.age, aged.contract) == (28, max(years - 1, 0))


def test_another_scale_moves_by_its_own_steps():
    field = [driver(11, 40), driver(12, 70), driver(13, 90)]
    after = rolled(ageing, winter_of(*field), "11 66 66")
    assert [it.rating for it in after.drivers.values()] == [40, 80, 90]


@pytest.mark.parametrize(
    ("age", "dice", "fate"),
    [(32, "", "stays"), (33, "45", "stays"), (33, "46", "retires"), (41, "11", "retires")],
)
def test_retirement_is_age_and_two_dice_from_33(age, dice, fate):
    assert rolled(retirement, winter_of(driver(age=age)), dice).drivers[11].fate == fate


def rookie(age=1, talent=7, strong=1, weak=1, street=1, wet=1):
    dice = f"{age} {two_dice(talent)} {strong} {weak} {street} {wet}"
    return rolled(rookies, winter_of(), dice).drivers[-1]


def test_a_rookies_tables():
    faces = range(1, 7)
    assert [rookie(age=die).age for die in faces] == [19, 20, 20, 21, 21, 22]
    assert [rookie(talent=roll).rating for roll in range(2, 13)] == [4] * 5 + [5] * 4 + [6] * 2
    leanings = [rookie(strong=die, weak=7 - die).ratings for die in faces]
    assert leanings == [(6, 5, 4)] * 2 + [(5, 5, 5)] * 2 + [(4, 5, 6)] * 2
    assert rookie(strong=3, weak=2).ratings == (4, 6, 5)
    bonuses = [rookie(street=die, wet=7 - die) for die in faces]
    assert [(it.street, it.wet) for it in bonuses] == [(0, 1)] * 2 + [(0, 0)] * 2 + [(1, 0)] * 2


@pytest.mark.parametrize(("cars", "arrivals"), [(2, 1), (26, 3), (52, 6)])
def test_rookies_come_in_proportion_to_the_field(cars, arrivals):
    after = rolled(rookies, winter_of(team(seats=cars)), "1 11 1 1 1 1 " * arrivals)
    assert sum(it.is_new for it in after.drivers.values()) == arrivals


def test_automatic_teams_favour_the_young():
    ages = {11: 33, 12: 32, 13: 25, 14: 24}
    free = [driver(key, team=None, age=age, contract=0) for key, age in ages.items()]
    winter = winter_of(*free, driver(15, 6, None, 26, 0))
    assert [it.id for it in market(winter)] == [14, 15, 13, 12, 11]


def test_teams_sign_in_turn_by_money_left_and_the_rest_leave():
    free = [driver(11 + n, 8 - n, contract=0) for n in range(5)]
    winter = winter_of(team(seats=2, budget=10), team(2, seats=2, budget=11), *free)
    after = rolled(seats, winter, "1 2 3 6").drivers
    assert [(it.team, it.contract) for it in after.values()][:4] == [(2, 1), (1, 1), (2, 2), (1, 3)]
    assert after[15].fate == "leaves"


def test_money_left_is_after_the_parts():
    from_dearer = team(2, budget=11, engine=202)
    members = [team(budget=11), from_dearer, driver(contract=0), driver(12, 7, 2, contract=0)]
    winter = winter_of(*members, maker(202, 5))
    assert rolled(seats, winter, "4 5").drivers[12].team == 1


def test_somebody_turns_up_in_an_empty_market_with_a_free_number():
    members = [team(seats=2), driver(number=2), driver(12, number=3, fate="retires")]
    found = rolled(seats, winter_of(*members), "5").drivers[-1]
    assert (found.age, found.rating, found.team, found.contract, found.number) == (22, 4, 1, 3, 3)


def test_a_reserve_out_of_contract_may_be_signed_and_otherwise_stays():
    reserves = [driver(key, key - 6, contract=0, is_reserve=True) for key in (12, 13)]
    after = rolled(seats, winter_of(driver(contract=0), *reserves), "1").drivers
    assert [(it.has_seat, it.fate) for it in after.values()] == [
        (False, "leaves"),
        (False, "stays"),
        (True, "stays"),
    ]

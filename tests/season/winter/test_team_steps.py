"""Money, development, suppliers and accounts, with scripted dice."""

import pytest

from fnexx.season.winter.teams import accounts, development, money, suppliers
from tests.support.winter import CHASSIS, ENGINE, driver, maker, rolled, team, two_dice, winter_of


@pytest.mark.parametrize(
    ("place", "prize"), [(1, 8), (2, 7), (3, 7), (4, 6), (7, 6), (8, 5), (40, 5)]
)
def test_a_budget_is_the_prize_and_two_dice(place, prize):
    assert rolled(money, winter_of(team(place=place)), "35").teams[1].budget == prize + 8


@pytest.mark.parametrize(("balance", "budget"), [(-1, 8), (-9, 8), (0, 10), (9, 10), (None, 10)])
def test_debt_costs_two_and_nothing_is_saved(balance, budget):
    assert rolled(money, winter_of(team(balance=balance)), "11").teams[1].budget == budget


@pytest.mark.parametrize(
    ("key", "rating", "add", "highest"),
    [
        *((CHASSIS, rating, add, 5) for rating, add in ((2, 1), (3, -1), (4, -3), (5, -5))),
        *((ENGINE, rating, add, 5) for rating, add in ((3, 1), (4, -1), (5, -3))),
    ],
)
@pytest.mark.parametrize(("balance", "funding"), [(2, 0), (3, 2)])
def test_every_roll_of_the_development_table(key, rating, add, highest, balance, funding):
    lowest = 2 if key == CHASSIS else 3
    for roll in range(2, 13):
        winter = winter_of(maker(key, rating), team(balance=balance))
        after = rolled(development, winter, f"{two_dice(roll)} " * 2).makers[key]
        total = roll + add + funding
        wanted = min(max(rating + (total >= 10) - (total <= 4), lowest), highest)
        assert after.ratings == (wanted,) * 3, roll


def test_two_customers_fund_a_maker_once():
    winter = winter_of(team(balance=5), team(2, balance=5))
    rolled(development, winter, "33 33")
    assert winter.lines[0].terms == {"rating": -3, "funded": 2}


def test_a_maker_outside_the_range_is_not_pulled_in():
    others = [maker(key) for key in (102, 103, 104)]
    winter = winter_of(maker(CHASSIS, 7), *others)
    assert rolled(development, winter, "66 44 44 44 44").makers[CHASSIS].rating == 7


@pytest.mark.parametrize(("die", "ends"), [(1, True), (2, True), (3, False), (6, False)])
def test_a_deal_ends_on_one_or_two(die, ends):
    winter = winter_of(maker(102, 5), maker(202, 5))
    after = rolled(suppliers, winter, f"{die} {die} 6").teams[1].suppliers
    assert (after["chassis"], after["engine"]) == ((102, 202) if ends else (CHASSIS, ENGINE))


@pytest.mark.parametrize(("dice", "tyres"), [("3", 301), ("2 3", 301), ("2 4", 302)])
def test_a_die_picks_between_tyre_makers(dice, tyres):
    after = rolled(suppliers, winter_of(maker(302)), f"6 6 {dice}")
    assert after.teams[1].suppliers["tyres"] == tyres


@pytest.mark.parametrize(("part", "room"), [("chassis", 2), ("engine", 3)])
def test_the_richest_take_the_best_maker_until_it_is_full(part, room):
    best = 102 if part == "chassis" else 202
    teams = [team(key, budget=key) for key in range(1, 5)]
    dice = "1 6 6 " if part == "chassis" else "6 1 6 "
    after = rolled(suppliers, winter_of(*teams, maker(best, 5)), dice * 4)
    assert [it.id for it in after.customers(after.makers[best])] == [1, 2, 3, 4][-room:]


def test_a_tyre_maker_with_seven_teams_is_full():
    winter = winter_of(*(team(key) for key in range(1, 9)), maker(302))
    assert rolled(suppliers, winter, "6 6 6 " * 7 + "6 6 1").teams[8].suppliers["tyres"] == 302


def test_too_few_makers_serve_every_team():
    winter = winter_of(*(team(key, budget=key) for key in range(1, 6)))
    after = rolled(suppliers, winter, "1 1 1 " * 5)
    assert len(after.customers(after.makers[CHASSIS])) == 5


@pytest.mark.parametrize(("die", "first"), [(3, 1), (4, 2)])
def test_a_die_settles_equal_budgets(die, first):
    winter = winter_of(team(budget=9), team(2, budget=9), maker(102, 5), chassis_customers=1)
    assert rolled(suppliers, winter, f"1 6 6 1 6 6 {die}").teams[first].suppliers["chassis"] == 102


def test_a_face_that_is_nobodys_is_rolled_again():
    winter = winter_of(*map(maker, (102, 103, 104)))
    assert rolled(suppliers, winter, "1 6 6  5 6 4").teams[1].suppliers["chassis"] == 104


def test_more_than_six_roll_off():
    winter = winter_of(*map(maker, range(102, 108)))
    after = rolled(suppliers, winter, "1 6 6  1 5 2 3 4 5 1  4")
    assert after.teams[1].suppliers["chassis"] == 106


def test_the_winner_of_a_roll_off_is_named_under_its_team():
    winter = winter_of(*map(maker, range(102, 108)))
    rolled(suppliers, winter, "1 6 6  1 6 2 3 4 5 1")
    assert [(it.subject, it.value) for it in winter.lines if it.purpose == "draw"] == [(1, 102)]


@pytest.mark.parametrize(("rating", "left"), [(3, 3), (4, 2), (6, 0), (7, -1)])
def test_accounts_pay_for_both_parts_and_the_drivers(rating, left):
    winter = winter_of(team(budget=10), driver(rating=rating), driver(12, 8, is_reserve=True))
    assert rolled(accounts, winter).teams[1].balance == left

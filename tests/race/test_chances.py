"""The odds against a count of every roll, with the default rules written out again here."""

from collections import Counter
from itertools import product

import pytest

from fnexx.league.rulesets import default_rules
from fnexx.race import chances
from fnexx.race.chances import chart
from fnexx.race.questions import Question

ROLLS = list(product(range(1, 7), repeat=2))


def outcome(lead, own, reply, margin, on_leader, committed):
    difference = lead + sum(own) - sum(reply)
    if own == (1, 1):
        return "accident" if committed else "trouble"
    if own == (6, 6):
        return "gain"
    if margin:
        if on_leader and reply == (1, 1):
            return "leader_trouble"
        return "gain" if difference >= 3 else "lose" if difference <= -10 else None
    if reply in ((1, 1), (6, 6)):
        return "accident" if reply == (1, 1) else "lose"
    return "gain" if difference > 0 else "lose" if difference <= -10 else None


@pytest.mark.parametrize("on_leader", [False, True])
@pytest.mark.parametrize(("margin", "committed"), [(0, False), (0, True), (1, False), (4, False)])
def test_a_challenge_at_any_lead(margin, committed, on_leader):
    for lead in range(-14, 15):
        ways = Counter(
            outcome(lead, own, reply, margin, on_leader, committed)
            for own, reply in product(ROLLS, ROLLS)
        )
        odds = chances.challenge_chances(default_rules(), lead, margin, on_leader, committed)
        for name in ("gain", "lose", "trouble", "accident", "leader_trouble"):
            assert getattr(odds, name) == pytest.approx(ways[name] / 1296), (lead, name)


@pytest.mark.parametrize("on_leader", [False, True])
def test_a_reply_at_any_lead(on_leader):
    for lead in range(-14, 15):
        ways = Counter(outcome(lead, (3, 4), reply, 2, on_leader, False) for reply in ROLLS)
        expected = tuple(ways[name] / 36 for name in ("gain", "lose", "leader_trouble"))
        assert chances.reply_chances(default_rules(), lead + 7, on_leader) == expected


def test_a_duel_after_a_double_one_is_an_accident_whatever_is_rolled():
    assert chances.duel_chances(default_rules(), (1, 1)) == (0, 0, 1)


def test_the_trouble_that_ends_a_race():
    # Five doubles and 1-2 either way round; of the accident rows, a higher die of 1 or 2.
    assert chances.retirement_chance(default_rules(), in_accident=False) == 7 / 36
    assert chances.retirement_chance(default_rules(), in_accident=True) == 4 / 36


@pytest.mark.parametrize(
    ("purpose", "dice", "context", "weather", "expected"),
    [
        ("weather", 2, {"rain": 2}, "fine", "fine 2-8 26, light 9-10 7, heavy 11-12 3"),
        ("rain_starts", 2, {"rain": 2}, "fine", "fine 2-10 33, light 11-12 3"),
        ("rain_changes", 1, {}, "light", "fine 1-2 2, light 3-5 3, heavy 6-6 1"),
        ("rain_changes", 1, {}, "heavy", "light 1-2 2, heavy 3-6 4"),
        ("safety_car_stay", 1, {}, "fine", "1 1-3 3, 2 4-6 3"),
        ("blame", 1, {}, "fine", "attacker 1-3 3, defender 4-6 3"),
        ("penalty", 1, {"needs": 5}, "fine", "no 1-4 4, yes 5-6 2"),
        ("burst", 1, {}, "fine", "retires 1-4 4, keeps-going 5-6 2"),
        ("crew", 1, {}, "fine", "slow 1-1 1, normal 2-5 4, quick 6-6 1"),
        ("lapping", 2, {}, "fine", "accident 2-2 1, held 3-5 9, clear 6-12 26"),
        ("start", 2, {}, "fine", ""),
    ],
)
def test_a_chart_gives_each_result_its_rolls_and_ways(purpose, dice, context, weather, expected):
    lines = chart(default_rules(), Question(1, purpose, None, None, dice, (), context), weather)
    shown = [f"{n.result} {n.lowest}-{n.highest} {round(n.chance * 6**dice)}" for n in lines]
    assert ", ".join(shown) == expected

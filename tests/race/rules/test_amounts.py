import pytest

from fnexx.common.errors import Invalid
from fnexx.league.rulesets import default_rules
from fnexx.race.chances import amount_chance
from fnexx.race.ruleset.amounts import throw_for
from fnexx.views.events import describe
from tests.support.racing import kinds, play, race_at, squares

KEY = "trouble.1-5.amount"


@pytest.mark.parametrize(
    ("amount", "dice", "square", "told"),
    [("2D", "3 4", 12, "were [3+4]."), ("1D+2", "3", 14, "was [3] +2."), ("1D-1", "1", 19, "-1.")],
)
def test_a_spin_drops_by_its_dice(amount, dice, square, told):
    race = race_at([20, 19], rules={KEY: amount})
    play(race, "1 challenge 1 1", "1 trouble 1 5", f"1 amount {dice}")
    assert squares(race) == [20, square]
    assert describe(kinds(race, "drop")[0], race.setup, "AB").endswith(told)


@pytest.mark.parametrize(
    ("typed", "kept"), [("２ｄ＋１", "2D+1"), ("d6", "1D"), ("1d + 0", "1D"), ("3", 3), (3.0, 3)]
)
def test_an_amount_is_kept_in_one_spelling(typed, kept):
    assert default_rules().with_value(KEY, typed).flat()[KEY] == kept


@pytest.mark.parametrize("typed", ["0D", "6D", "1D-2", "1D+", "1D8", "2D+1D", -1, True])
def test_a_bad_amount_is_refused_by_its_key(typed):
    with pytest.raises(Invalid) as refusal:
        default_rules().with_value(KEY, typed)
    assert refusal.value.field == KEY


def test_its_odds_are_exact():
    assert amount_chance(throw_for("2D+1"), 11) == 6 / 36

from fnexx.season.balance import Gaps
from tests.support.racing import play, race_at


def test_lead_changes_count_from_the_grid_and_margins_from_the_first_turn():
    race, gaps = race_at([10, 9, 7]), Gaps()
    gaps.watch(race)
    gaps.watch(play(race, "1 challenge 5 4", "0 defence 2 3"))
    gaps.watch(play(race, "2 challenge 5 4", "0 reply 2 3"))
    assert gaps.figures() == {"lead_changes": 1, "zero_margins": 3 / 4}

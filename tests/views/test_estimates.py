import pytest

from fnexx.common.intervals import Estimate, share
from fnexx.views.estimates import interval_column, keyed, percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (share(0, 20), "<16.1%"),
        (share(20, 20), ">83.9%"),
        (share(0, 100_000), "<0.1%"),
        (share(100_000, 100_000), ">99.9%"),
        (share(3, 10), "30.0%"),
        (Estimate(1, 1, 1), "100%"),
    ],
)
def test_a_chance_claims_no_more_than_its_runs_show(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize(("successes", "text"), [(0, "0.0–0.1%"), (100_000, "99.9–100.0%")])
def test_a_narrow_interval_does_not_read_as_a_certainty(successes, text):
    row = keyed("chance", share(successes, 100_000))
    assert interval_column("chance", "").cell(row) == text

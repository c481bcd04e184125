import pytest

from fnexx.common import intervals


def test_a_share_matches_wilsons_formula():
    assert intervals.share(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)


def test_a_share_never_seen_still_has_an_upper_bound():
    assert intervals.share(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert intervals.share(20, 20) == pytest.approx((1, 0.8389, 1), abs=1e-4)


def test_no_trials_rule_nothing_out():
    assert intervals.share(0, 0) == (0, 0, 1)


def test_a_mean_uses_the_sample_variance():
    values = [2, 4, 4, 4, 5, 5, 7, 9]
    estimate = intervals.mean(sum(values), sum(v * v for v in values), len(values))
    assert (estimate.value, estimate.margin) == pytest.approx((5, 1.7875), abs=1e-3)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (10, 2.262), (1001, 1.962)])
def test_few_runs_widen_the_interval_as_students_table_does(count, t):
    assert intervals.mean(0, count * (count - 1), count).margin == pytest.approx(t, abs=0.01)


def test_one_run_is_its_own_mean():
    assert intervals.mean(3, 9, 1) == (3, 3, 3)


def test_many_means_need_a_wider_margin():
    estimate = intervals.mean(0, 31 * 30, 31)  # a standard error of 1
    assert intervals.joint_margin(estimate, 31, among=50) == pytest.approx(3.646, abs=0.005)

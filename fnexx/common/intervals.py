"""95% confidence intervals for what simulations count."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = 1.959964
_T_OF_FEW = {2: 12.706, 3: 4.303, 4: 3.182}
"""By the count of runs, where the series in `_student` falls short."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the interval's width, for writing `value ± margin`."""
        return (self.high - self.low) / 2


def share(successes: float, trials: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1. A shared win may count as a fraction."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    seen = min(successes / trials, 1.0)
    weight = _Z**2 / trials
    centre = (seen + weight / 2) / (1 + weight)
    reach = sqrt(weight * seen * (1 - seen) + weight**2 / 4) / (1 + weight)
    return Estimate(seen, min(seen, max(0.0, centre - reach)), max(seen, min(1.0, centre + reach)))


def mean(total: float, total_of_squares: float, count: int) -> Estimate:
    """Student's interval, from sums, so that no run need be kept. One run gives no width."""
    if count < 2:
        return Estimate(total, total, total)
    average = total / count
    variance = max(0.0, total_of_squares - total * average) / (count - 1)
    reach = _T_OF_FEW.get(count, _student(_Z, count - 1)) * sqrt(variance / count)
    return Estimate(average, average - reach, average + reach)


def joint_margin(mean: Estimate, count: int, among: int) -> float:
    """The margin within which so many means all lie, 19 times in 20 (Bonferroni)."""
    z = NormalDist().inv_cdf(1 - 0.025 / among)
    return mean.margin * _student(z, count - 1) / _student(_Z, count - 1)


def _student(z: float, freedom: int) -> float:
    """The t that matches a normal quantile, by the Cornish-Fisher series."""
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))

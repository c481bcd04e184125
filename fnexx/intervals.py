"""95% confidence intervals for what simulations count."""

from math import sqrt
from typing import NamedTuple

_Z = 1.959964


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
    """The normal interval, from sums, so that no run need be kept. One run gives no width."""
    if count < 2:
        return Estimate(total, total, total)
    average = total / count
    variance = max(0.0, total_of_squares - total * average) / (count - 1)
    reach = _Z * sqrt(variance / count)
    return Estimate(average, average - reach, average + reach)

"""Simulated figures and their 95% intervals, as keys of a row and as words."""

from fnexx.common.intervals import Estimate
from fnexx.common.table import Column, Row


def keyed(key: str, estimate: Estimate) -> dict[str, float]:
    return {key: estimate.value, f"{key}_low": estimate.low, f"{key}_high": estimate.high}


def estimate_in(row: Row, key: str) -> Estimate:
    return Estimate(row[key], row[f"{key}_low"], row[f"{key}_high"])


def percent(chance: Estimate) -> str:
    """Only what is certain reads 0% or 100%. What is nearly so is given by its interval."""
    if chance.low == chance.high:
        return f"{chance.value:.0%}"
    if chance.value < 0.001:
        return f"<{max(chance.high, 0.001):.1%}"
    return f">{min(chance.low, 0.999):.1%}" if chance.value > 0.999 else f"{chance.value:.1%}"


def with_margin(mean: Estimate, format: str) -> str:
    return f"{mean.value:{format}} ± {mean.margin:{format.lstrip('+')}}"


def chance_column(key: str, header: str) -> Column:
    return Column(key, header, lambda row: percent(estimate_in(row, key)))


def interval_column(key: str, header: str) -> Column:
    def show(row: Row) -> str:
        _value, low, high = estimate_in(row, key)
        if low == high:
            return ""
        return f"{100 * min(low, 0.999):.1f}–{max(high, 0.001):.1%}"  # never as if certain

    return Column(key, header, show)


def mean_column(key: str, header: str, format: str) -> Column:
    return Column(key, header, lambda row: with_margin(estimate_in(row, key), format))

"""Means and ratios of means, with 95% confidence intervals."""

import functools
import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple, Optional

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    n: int
    mean: float
    deviation: Optional[float] = None  # one value gives none of these three
    low: Optional[float] = None
    high: Optional[float] = None

    def times(self, factor: float) -> "Estimate":
        mean, deviation, low, high = (None if value is None else value * factor for value in self[1:])
        return Estimate(self.n, mean or 0.0, deviation, low, high)


def chance_within(angle: float, freedom: int) -> float:
    """That Student's |t| is below sqrt(freedom) tan(angle). For whole degrees of freedom this series is finite."""
    is_odd = freedom % 2
    term, total = math.cos(angle) ** is_odd, 0.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if is_odd else total


@functools.cache
def critical_t(freedom: int) -> float:
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if chance_within(middle, freedom) < CONFIDENCE else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def mean_of(values: Sequence[float]) -> Estimate:
    mean = statistics.fmean(values)
    if len(values) == 1:
        return Estimate(1, mean)
    deviation = statistics.stdev(values)
    margin = critical_t(len(values) - 1) * deviation / math.sqrt(len(values))
    return Estimate(len(values), mean, deviation, mean - margin, mean + margin)


def ratio_of(above: Estimate, below: Estimate) -> Estimate:
    """For independent, positive means: Welch's interval for the difference of their logarithms."""
    ratio = above.mean / below.mean
    if above.deviation is None or below.deviation is None:
        return Estimate(below.n, ratio)
    parts = [((above.deviation / above.mean) ** 2 / above.n, above.n),
             ((below.deviation / below.mean) ** 2 / below.n, below.n)]
    variance = sum(part for part, _ in parts)
    freedom = variance ** 2 / sum(part ** 2 / (n - 1) for part, n in parts) if variance else 1
    factor = math.exp(critical_t(max(math.floor(freedom + 1e-9), 1)) * math.sqrt(variance))
    return Estimate(below.n, ratio, None, ratio / factor, ratio * factor)

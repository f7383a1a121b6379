"""Estimates with 95% intervals."""

from dataclasses import dataclass
from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import Any

from numpy.typing import NDArray

Z = NormalDist().inv_cdf(0.975)
Numbers = NDArray[Any]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def proportion(hits: int, count: int) -> Estimate | None:
    """Wilson's interval, which stays sound near 0 and 1 and on few clues."""
    if not count:
        return None
    centre = (hits + Z**2 / 2) / (count + Z**2)
    spread = Z * sqrt(hits * (count - hits) / count + Z**2 / 4) / (count + Z**2)
    share = hits / count
    return Estimate(share, max(0.0, min(share, centre - spread)), min(1.0, max(share, centre + spread)))


def mean(values: Numbers) -> Estimate | None:
    """The normal interval, for a quantity that is never negative."""
    if not len(values):
        return None
    average, spread = float(values.mean()), Z * float(values.std()) / sqrt(max(len(values) - 1, 1))
    return Estimate(average, max(0.0, average - spread), average + spread)


def paired_difference(won: int, lost: int, count: int) -> Estimate:
    """One system's accuracy less another's on the same clues, with Agresti and Min's interval."""
    centre = (won - lost) / (count + 2)
    spread = Z * sqrt(won + lost + 1 - (won - lost) ** 2 / (count + 2)) / (count + 2)
    return Estimate((won - lost) / count, max(-1.0, centre - spread), min(1.0, centre + spread))


def sign_test(won: int, lost: int) -> float:
    """How often two equal systems would split the clues that only one of them solves at least this unevenly."""
    count = won + lost
    ways = (lgamma(count + 1) - lgamma(few + 1) - lgamma(count - few + 1) for few in range(min(won, lost) + 1))
    return min(1.0, 2 * sum(exp(each - count * log(2)) for each in ways))

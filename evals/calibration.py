"""How well confidence foretells being right. `confidence` and `right` have one entry a clue."""

from dataclasses import asdict
from typing import Any

import numpy as np

from cluewright.evals.intervals import Estimate, Numbers, Z, proportion

BINS = 10
_RESAMPLES = 200
_COVERAGE_POINTS = 100


def calibration_error(confidence: Numbers, right: Numbers) -> Estimate | None:
    """The expected calibration error over ten equal bins, give or take its bootstrap error."""
    count = len(right)
    if not count:
        return None
    bins, gaps = _bins(confidence), right - confidence

    def error(chosen: Numbers) -> float:
        return float(np.abs(np.bincount(bins[chosen], gaps[chosen])).sum() / count)

    chance = np.random.default_rng(0)
    spread = Z * float(np.std([error(chance.integers(count, size=count)) for _ in range(_RESAMPLES)]))
    value = error(np.arange(count))
    return Estimate(value, max(0.0, value - spread), min(1.0, value + spread))


def reliability(confidence: Numbers, right: Numbers) -> list[dict[str, Any]]:
    """For each bin that holds a clue: its mean confidence, and the share right with its interval."""
    points, bins = [], _bins(confidence)
    for number in range(BINS):
        inside = bins == number
        if share := proportion(int(right[inside].sum()), int(inside.sum())):
            points.append({"confidence": float(confidence[inside].mean()), "clues": int(inside.sum()), **asdict(share)})
    return points


def coverage(confidence: Numbers, right: Numbers) -> list[dict[str, Any]]:
    """The share right if only the surest clues are answered. Clues that tie are answered together."""
    surest_first = np.sort(confidence)[::-1]
    cuts = np.linspace(0, len(right), _COVERAGE_POINTS + 1)[1:] if len(right) else np.empty(0)
    points = []
    for bar in np.unique(surest_first[np.ceil(cuts).astype(int) - 1])[::-1]:
        answered = confidence >= bar
        if share := proportion(int(right[answered].sum()), int(answered.sum())):
            points.append({"coverage": float(answered.mean()), "confidence": float(bar), **asdict(share)})
    return points


def _bins(confidence: Numbers) -> Numbers:
    return np.minimum((confidence * BINS).astype(int), BINS - 1)

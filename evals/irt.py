"""Bayesian item response theory: how sure we can be that one system is abler than another.

In the Rasch model a system solves a clue with probability sigmoid(ability - difficulty). Given how many systems solved
a clue, which of them did so does not depend on its difficulty. So the difficulties drop out exactly, whatever their
prior, and the posterior of the few abilities is found by Newton's method and taken to be normal about its mode.
"""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np

from cluewright.evals.intervals import Numbers

PRIOR_DEVIATION = 2.0  # of an ability, in log odds
_MOST_STEPS = 100


@dataclass(frozen=True)
class Abilities:
    means: Numbers
    covariance: Numbers

    def chance_better(self, one: int, other: int) -> float:
        variance = self.covariance[one, one] + self.covariance[other, other] - 2 * self.covariance[one, other]
        return NormalDist().cdf(float(self.means[one] - self.means[other]) / sqrt(variance))


def fit_abilities(right: Numbers) -> Abilities:
    """`right[clue, system]` says whether that system solved that clue."""
    systems = right.shape[1]
    clues_with = np.bincount(right.sum(axis=1), minlength=systems + 1)  # by the number of systems that solved them
    means = np.zeros(systems)
    for _ in range(_MOST_STEPS):
        expected, information = _moments(np.exp(means), clues_with)
        precision = information + np.eye(systems) / PRIOR_DEVIATION**2
        step = np.linalg.solve(precision, right.sum(axis=0) - expected - means / PRIOR_DEVIATION**2)
        means += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    return Abilities(means, np.linalg.inv(precision))


def _moments(odds: Numbers, clues_with: Numbers) -> tuple[Numbers, Numbers]:
    """The mean and covariance of the systems' scores, given how many systems solved each clue."""
    systems = range(len(odds))

    def weights(solvers: list[int]) -> Numbers:
        """For each size, the summed odds of all the sets of systems that include these solvers."""
        others = np.atleast_1d(np.poly(-np.delete(odds, solvers)))
        return np.concatenate([np.zeros(len(solvers)), odds[solvers].prod() * others])

    both = np.array([[weights(sorted({one, other})) for other in systems] for one in systems]) / weights([])
    alone = both[systems, systems]
    return alone @ clues_with, (both - alone[:, None] * alone[None, :]) @ clues_with

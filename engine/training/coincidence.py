"""Fits how far the rest of a reading supports its facts: right answers' readings against their strongest rivals'."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cluewright.engine.derivation import Kind
from cluewright.engine.meaning.coincidence import reading_features
from cluewright.engine.solver import Engine
from cluewright.engine.store import Array
from cluewright.engine.training.sources import Example

MOST_RIVALS_PROVED = 0.025  # of clues, for the strongest wrong candidate; the verifier's other rules refuse half
UNPROVABLE_WEIGHT = 0.1  # such readings matter only to the reward, and to what the engine will assume
PULL = 1.0  # towards zero
STEPS = 12


class Trial(NamedTuple):
    """One reading of one answer."""

    features: list[float]
    place: int  # 0 for the right answer, then its rivals in order
    is_provable: bool  # every fact is vouched for
    is_sure: bool


def trials(example: Example, rivals: Sequence[str], engine: Engine) -> Iterator[Trial]:
    """For each answer, its provable reading; or else its likeliest, which would need assumptions."""
    for place, letters in enumerate([example.letters, *rivals]):
        vouched = next(engine.derive_provable(example.clue, letters), None)
        reading = vouched or (engine.derive(example.clue, letters) if place < 2 else None)
        if reading and reading.kind is not Kind.CRYPTIC_DEFINITION:
            evidence = engine.lexicon.evidence(reading, example.clue.spaced(letters))
            is_sure = all(ruling.is_sure for ruling in (*evidence.definitions, *evidence.pieces))
            yield Trial(reading_features(reading, evidence), place, vouched is not None, is_sure)


def fit_coincidence(found: Sequence[Trial], clue_count: int) -> dict[str, Array]:
    features, places, are_provable, are_sure = map(np.array, zip(*found, strict=True))
    weights, shares = np.zeros(features.shape[1]), np.where(are_provable, 1, UNPROVABLE_WEIGHT)
    for _ in range(STEPS):  # Newton's method
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * shares * chances * (1 - chances)) @ features + PULL * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (shares * ((places == 0) - chances)) - PULL * weights)
    chances = 1 / (1 + np.exp(-features @ weights))
    rivals = np.sort(np.where(are_sure, 1, chances)[are_provable & (places == 1)])[::-1]
    allowed = int(MOST_RIVALS_PROVED * clue_count)
    return {"weights": weights, "bar": np.array([rivals[allowed] if allowed < len(rivals) else 0.0])}

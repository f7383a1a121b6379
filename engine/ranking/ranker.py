"""Turns the finalists of a search into calibrated probabilities.

Small networks, averaged, correct the chart's own score for each answer. The scores compete in a softmax with two more:
one for the rest of the vocabulary, and one for answers outside it.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.manifest import Manifest, step_kinds
from cluewright.engine.ranking.features import features_of
from cluewright.engine.search.finalists import Search
from cluewright.engine.store import Array, Store

CHANCE_OF_A_LETTER = 0.08  # that an unknown answer has a given letter in a given place
LOG_CHANCE_OF_A_LETTER = float(np.log(CHANCE_OF_A_LETTER))


def score(weights: Mapping[str, Any], features: Any, kind_vectors: Any) -> tuple[Any, Any, Any]:
    """The logits of the finalists, the rest of the vocabulary and outsiders. Runs on NumPy and on PyTorch.

    `kind_vectors` holds the row of `weights["kinds"]` for each step. The features may have a leading axis of clues.
    """
    steps = (features.steps @ weights["steps"] + kind_vectors).clip(min=0) * (features.step_kinds > 0)[..., None]
    clue = features.clue @ weights["clue"] + weights["bias"]
    hidden = (features.answers @ weights["answers"] + steps.sum(-2) @ weights["pooled"] + clue[..., None, :]).clip(
        min=0
    )
    hidden = (hidden @ weights["hidden"] + weights["hidden_bias"]).clip(min=0)
    finalists = (
        hidden @ weights["output"] + features.answers @ weights["direct"] + features.baselines * weights["scale"]
    )
    outsiders = features.clue @ weights["outsiders"] + weights["outsider_bias"]
    return finalists, features.rest[..., 0], outsiders + features.rest[..., 1] * LOG_CHANCE_OF_A_LETTER


def _by_name(kinds: Array, names: list[str]) -> Array:
    """[member, kind of step], in the code's order. A role that the weights lack gets the average of theirs."""
    average = kinds[:, [name in Role.__members__ for name in names]].mean(1)
    return np.stack([kinds[:, names.index(name)] if name in names else average for name in step_kinds()], axis=1)


class Ranker:
    def __init__(self, store: Store, manifest: Manifest) -> None:
        self.names = manifest.features
        stacked = store.group("ranker")
        stacked["kinds"] = _by_name(stacked["kinds"], manifest.step_kinds)
        self.members = [{name: array[at] for name, array in stacked.items()} for at in range(len(stacked["bias"]))]

    def logits(self, search: Search) -> Array:
        """For each finalist, then the rest of the vocabulary, then outsiders."""
        features = features_of(search, self.names)
        scores = [score(weights, features, weights["kinds"][features.step_kinds]) for weights in self.members]
        return np.array([np.hstack(each) for each in scores], np.float64).mean(0)

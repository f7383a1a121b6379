"""Fits how much each kind of evidence says about a piece or a definition, on held-out clues.

It is a Poisson regression: the chance given to the right word should be high, and that given to all words add up to 1.
"""

from collections.abc import Callable
from itertools import islice

import numpy as np
import torch

from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning.lifts import PMI, Senses, piece_chances
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.engine.training.parsing import PLAUSIBLE, Parsed
from cluewright.engine.training.workers import map_in_chunks
from cluewright.engine.words import Words

RIVALS = 48  # drawn for each phrase, to stand for all the words that it might have meant
PULL = 20.0  # towards the rough weights, for evidence that seldom occurs
_EXTRAS = IN_TABLE, PRIOR, COUNT, TOTAL, WEIGHT = range(-5, 0)


def fit_lifts(model: Model, parsed: Parsed, most_clues: int) -> None:
    uses: dict[str, list[tuple[list[str], int]]] = {"piece": [], "definition": []}
    for example, cost, segments in islice(parsed, most_clues):
        keys, answer = Words(example.clue.text).keys, model.vocabulary.number(example.letters)
        for start, end, role, word in segments if cost < PLAUSIBLE else ():
            if role == Role.DEFINITION and answer != MISSING and model.priors["answers"][answer] > -20:
                uses["definition"].append((keys[start:end], answer))
            elif word != MISSING:
                uses["piece"].append((keys[start:end], word))
    for use, pairs in uses.items():
        rows = map_in_chunks(lambda pair, use=use: _rows(model, use, *pair), pairs, f"Weighing {use}s")  # type: ignore[misc]
        model.store.save("lifts", _fit(use, torch.from_numpy(np.stack(rows)), model.meaning.weights))


def _rows(model: Model, use: str, keys: list[str], word: int) -> Array:
    """The right word, then its rivals. Each row is the evidence, then the extras."""
    meaning = model.meaning
    senses = meaning.senses([keys])
    priors = model.priors["pieces" if use == "piece" else "answers"]
    rivals, chances = (_piece_rivals if use == "piece" else _definition_rivals)(model, senses, word)
    chances = chances.astype(float) ** 0.7
    drawn = np.random.default_rng(word).choice(len(rivals), RIVALS, p=chances / chances.sum())
    words = np.append(word, rivals[drawn]).astype(np.int32)
    related, in_table = senses.related.entries(np.zeros(len(words), np.int32), words)
    weights = np.append(0, chances.sum() / chances[drawn] / RIVALS)
    weights[meaning.is_same_word(senses, related.phrases, words)] = 0
    extras = in_table, priors[words], related.counts[:, 0], senses.totals[related.phrases], weights
    return np.column_stack([meaning.evidence(senses, related), *extras]).astype(np.float32)


def _definition_rivals(model: Model, senses: Senses, word: int) -> tuple[Array, Array]:
    words = model.vocabulary.of_length(int(model.vocabulary.lengths[word]))
    lifts = model.meaning.definition_lifts(senses, model.meaning.scorer("definition", senses, slice(1)), words)
    return words, np.exp(model.priors["answers"][words] + lifts[:, 0])


def _piece_rivals(model: Model, senses: Senses, word: int) -> tuple[Array, Array]:
    meaning, related = model.meaning, senses.related
    others = np.setdiff1d(np.append(meaning.pool, word), related.words).astype(np.int32)
    lifts = meaning.unrelated_lifts("piece", senses, slice(1), others)[:, 0]
    lifts = np.append(meaning.evidence(senses, related) @ meaning.weights["piece"], lifts)
    words, counts = np.append(related.words, others), np.pad(related.counts[:, 0], (0, len(others)))
    return words, np.exp(-meaning.piece_costs(senses, np.zeros(len(words), int), words, lifts, counts))


def _fit(use: str, rows: torch.Tensor, rough: dict[str, Array]) -> dict[str, Array]:
    names = [use, f"{use}_line", *(["smoothing"] if use == "piece" else [])]
    weights = {name: torch.tensor(rough[name], requires_grad=True) for name in names}

    def loss() -> torch.Tensor:
        slope, intercept = weights[f"{use}_line"]
        related = rows[..., : -len(_EXTRAS)] @ weights[use]
        lifts = torch.where(rows[..., IN_TABLE] > 0, related, slope * rows[..., PMI] + intercept)
        chances = (rows[..., PRIOR] + lifts).clamp(max=0).exp()
        if use == "piece":
            chances = piece_chances(weights["smoothing"], chances, rows[..., COUNT], rows[..., TOTAL])
        fit = (chances * rows[..., WEIGHT]).sum() - (chances[:, 0] + 1e-12).log().sum()
        return (fit + PULL * (weights[use] - torch.tensor(rough[use])).square().sum()) / len(rows)

    _minimise(loss, list(weights.values()))
    return {name: array.detach().numpy() for name, array in weights.items()}


def _minimise(loss: Callable[[], torch.Tensor], weights: list[torch.Tensor], steps: int = 150) -> None:
    optimiser = torch.optim.Adam(weights)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = 0.04 * (1 - step / steps)
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()

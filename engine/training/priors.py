"""How likely each word is as an answer, and as a piece, before any clue is read."""

import numpy as np
import torch

from cluewright.engine.lexicon.vocabulary import SOLID, UNSUPPORTED, Vocabulary
from cluewright.engine.store import Array, Store, rounded
from cluewright.engine.words import key_of

MOST_STEPS = 1_000
BATCH = 8192
INFLECTED_SHARE = 0.1  # of its lemma's phrases that an inflection can be expected in
PRECISION = 1 / 8  # nats
PIECE_DAMPING = 0.8
LEAST_PIECE_WEIGHT = 1e-4
POOL = 10_000  # the likeliest pieces, which every phrase is compared with


def expected_counts(traits: Array, counts: Array, usable: Array) -> Array:
    """Poisson regression of counts on traits, so that a word never seen is as likely as others of its kind."""
    torch.manual_seed(0)
    network = torch.nn.Sequential(
        torch.nn.Linear(traits.shape[1], 64), torch.nn.SiLU(), torch.nn.Linear(64, 1), torch.nn.Flatten(0)
    )
    inputs = torch.from_numpy((traits - traits.mean(0)) / (traits.std(0) + 0.1))
    targets, rows = torch.from_numpy(np.minimum(counts, 200)).float(), torch.from_numpy(np.flatnonzero(usable))
    optimiser = torch.optim.Adam(network.parameters())
    steps = min(MOST_STEPS, len(rows))
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = 0.02 * (1 - step / steps)
        batch = rows[torch.randint(len(rows), (min(BATCH, len(rows)),))]
        optimiser.zero_grad()
        torch.nn.functional.poisson_nll_loss(network(inputs[batch]), targets[batch]).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
    return network(inputs).detach().clamp(-12, 6).exp().numpy()


def save_answer_priors(counts: Array, vocabulary: Vocabulary, work: Store, model: Store) -> None:
    """Log probabilities among the words of the same length. A word known only from held-out clues gets none."""
    expected = work["words.expected"]
    is_supported = work["words.listed"] | (counts > 0)
    weights = (expected + 0.6 * counts) * is_supported
    totals = np.bincount(vocabulary.lengths, weights)[vocabulary.lengths]
    priors = np.where(is_supported, np.log(weights / (totals + 1e-9) + 1e-9), UNSUPPORTED)
    arrays = {"answers": rounded(priors, PRECISION), "expected": rounded(np.log(expected), PRECISION)}
    model.save("priors", arrays | {"answer_counts": np.minimum(counts, 255).astype(np.uint8)})


def save_phrase_priors(vocabulary: Vocabulary, work: Store, model: Store) -> None:
    """Log probabilities, among the words of the same length, of standing in an answer of several words."""
    is_solid = (vocabulary.breaks & SOLID != 0) & work["words.listed"]
    weights = 0.1 * work["words.expected"] ** 1.5 + 1e-4
    for text in work["words.texts"][~is_solid & work["words.listed"]].tolist():
        for part in text.decode().replace("-", " ").split():
            if (word := vocabulary.index.get(key_of(part))) is not None:
                weights[word] += 1
    weights += INFLECTED_SHARE * weights[vocabulary.lemmas] * (vocabulary.forms > 0)
    weights = weights * is_solid + 1e-9
    totals = np.bincount(vocabulary.lengths, weights)[vocabulary.lengths]
    model.save("priors", {"in_phrases": rounded(np.log(weights / np.maximum(totals, 1)), PRECISION)})


def save_piece_priors(counts: Array, work: Store, model: Store) -> None:
    listed = work["words.listed"]
    expected = expected_counts(work["words.traits"], counts, listed) * listed
    save_piece_weights(expected + counts**PIECE_DAMPING + LEAST_PIECE_WEIGHT, model)


def save_piece_weights(weights: Array, model: Store) -> None:
    priors = np.log(weights / weights.sum())
    pool = np.sort(np.argsort(-priors, kind="stable")[:POOL]).astype(np.int32)
    model.save("priors", {"pieces": rounded(priors, PRECISION), "pool": pool})

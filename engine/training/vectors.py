"""Trains the word vectors and the phrase composer, with the other words of a batch as negatives."""

import math
from collections.abc import Mapping

import numpy as np
import torch
from torch.nn import functional

from cluewright.engine.compiled import kernel
from cluewright.engine.lexicon.vocabulary import MISSING, Form, Vocabulary
from cluewright.engine.meaning.vectors import PART_WIDTH, PLACES, compose
from cluewright.engine.store import Array, Store, rounded
from cluewright.engine.training.optimiser import fast_floats
from cluewright.engine.training.pairs import Mixture, Phrases, vary
from cluewright.engine.training.progress import console, track

BATCH = 2048  # pairs
WORDS_A_PHRASE = 4  # its pairs share one pass through the network, which is most of the work
HIDDEN = 768
CLUE_WORDS = 24_000  # words with a vector of their own for use in a phrase
SHARPNESS = 14.0
WORD_RATE = 0.33
CLUE_WORD_RATE = 0.33
NETWORK_RATE = 2e-3
TERM_DROPOUT = 0.1
FORM_WIDTH = 2 * PART_WIDTH  # the first dimensions, and the only ones that a form's row moves
LIKE_ITS_LEMMA = 0.9  # a cosine


class VectorTrainer:
    """A word's vector is the sum of rows of `table`: its own and, for an inflection, its lemma's and its form's.

    A common clue word adds one more row when it stands in a phrase. `parts[word]` lists those four rows.
    """

    def __init__(self, state: Mapping[str, Array], dropout: float = 0.0) -> None:
        self.dropout = dropout
        self.state = {name: np.array(array) for name, array in state.items()}
        self.table, self.parts = self.state["table"], self.state["parts"]
        self.network = {
            name.removeprefix("network_"): torch.from_numpy(array).requires_grad_()
            for name, array in self.state.items()
            if name.startswith("network_")
        }

    def train(self, mixture: Mixture, phrases: Phrases, seed: int) -> None:
        self.starts, self.terms = np.array(phrases.starts), np.array(phrases.terms, np.int32)
        generator = np.random.default_rng(seed)
        drawn = [
            _by_phrase(vary(generator.permutation(pairs)[: int(share * len(pairs))], phrases.vocabulary, generator))
            for pairs, passes in mixture
            for share in np.minimum(passes - np.arange(math.ceil(passes)), 1)
        ]
        rows = np.concatenate(drawn)
        rows = rows[generator.permutation(len(rows))]
        totals = np.cumsum((rows[:, 1:] != MISSING).sum(1))
        batches = np.split(rows, totals.searchsorted(np.arange(BATCH, totals[-1] - BATCH // 2, BATCH)))
        optimiser = torch.optim.Adam(self.network.values(), NETWORK_RATE, fused=True)
        losses = []
        for step, batch in enumerate(track(batches, "Training vectors")):
            pace = min(1, (step + 1) / 30, 2 * (1 - step / len(batches)))
            optimiser.param_groups[0]["lr"] = NETWORK_RATE * pace
            optimiser.zero_grad()
            losses.append(self._step(batch, pace, generator))
            optimiser.step()
        console.log(f"Vectors: loss {np.mean(losses[-100:]):.3f} after {totals[-1]:,} pairs")

    def _step(self, batch: Array, pace: float, generator: np.random.Generator) -> float:
        sizes = self.starts[batch[:, 0] + 1] - self.starts[batch[:, 0]]
        owners = np.repeat(np.arange(len(batch)), sizes)
        at = np.arange(len(owners)) + np.repeat(self.starts[batch[:, 0]] - (np.cumsum(sizes) - sizes), sizes)
        kept = (generator.random(len(owners)) > TERM_DROPOUT) | (sizes[owners] < 3)
        owners, (words, places) = owners[kept], self.terms[at[kept]].T.copy()
        meant_by, columns = np.nonzero(batch[:, 1:] != MISSING)
        term_parts, answer_parts = self.parts[words], self.parts[batch[meant_by, 1 + columns], :3].copy()
        weights, gates = self.state["weights"][words], self.network["places"]

        terms = _add_rows(self.table, term_parts)
        summed = torch.from_numpy(_pool(terms, weights, gates.detach().numpy(), places, owners, len(batch)))
        answers = torch.from_numpy(_add_rows(self.table, answer_parts))
        loss = self._backward(
            self._dropped(summed, generator), self._dropped(answers, generator), torch.tensor(meant_by)
        )

        assert summed.grad is not None and answers.grad is not None
        gate_gradient = _unpool(terms, weights, gates.detach().numpy(), places, owners, summed.grad.numpy())
        gates.grad = torch.from_numpy(gate_gradient)
        rates = self.state["rates"], self.state["squares"], pace
        _descend(self.table, term_parts, terms, *rates)
        _descend(self.table, answer_parts, answers.grad.numpy(), *rates)
        self.table[len(self.parts) : len(self.parts) + len(Form), FORM_WIDTH:] = 0
        return loss

    def _dropped(self, values: torch.Tensor, generator: np.random.Generator) -> torch.Tensor:
        is_kept = generator.integers(0, 256, values.shape, np.uint8) >= 256 * self.dropout
        return values.requires_grad_() * torch.from_numpy(is_kept)

    def _backward(self, summed: torch.Tensor, answers: torch.Tensor, meant_by: torch.Tensor) -> float:
        """Each answer competes, for its own phrase, with the answers of all the other phrases."""
        with fast_floats():
            vectors, offsets = compose(self.network, summed)
            scores = (vectors * SHARPNESS) @ functional.normalize(answers).T
        # The softmax's gradient by hand, in place: autograd would pass over this large matrix many more times.
        chances, cells = scores.detach().softmax(1), (meant_by, torch.arange(len(answers)))
        own = chances[cells].float().clamp_min(1e-12)
        chances[cells] = 0
        sums = own + chances.sum(1)[meant_by]
        chances *= torch.zeros(len(summed)).index_add(0, meant_by, 1 / sums)[:, None]
        chances[cells] = (own / sums - 1).to(chances.dtype)
        losses = (sums / own).log()
        totals = scores.detach()[cells].float() + losses - math.log(len(answers))
        offset_loss = 0.05 * (offsets.float()[meant_by] * SHARPNESS - totals).square().sum()
        torch.autograd.backward([scores, offset_loss], [chances, None])
        return losses.mean().item()

    def export(self, model: Store) -> None:
        clue_words = np.flatnonzero(self.parts[:, 3] >= 0)
        answers = _add_rows(self.table, np.ascontiguousarray(self.parts[:, :3]))
        rows = np.concatenate([answers, _add_rows(self.table, self.parts[clue_words])])
        norms = np.linalg.norm(rows, axis=1) + 1e-9
        clue_rows = np.arange(len(answers), dtype=np.int32)
        clue_rows[clue_words] = len(answers) + np.arange(len(clue_words))
        weights = norms * np.concatenate([self.state["weights"], self.state["weights"][clue_words]])
        rows /= norms[:, None]
        self._share_with_lemmas(rows[:, FORM_WIDTH:])
        codes, centroids = _quantise(torch.from_numpy(rows))
        arrays = {"codes": codes, "centroids": centroids, "clue_rows": clue_rows}
        model.save("vectors", arrays | {"row_weights": rounded(weights, 1 / 64)})
        scale = dict.fromkeys(("direct", "output"), SHARPNESS * (1 - self.dropout)) | {"offset": SHARPNESS}
        network = {name: array.detach().numpy() * scale.get(name, 1) for name, array in self.network.items()}
        model.save("composer", {name: array.astype(np.float16) for name, array in network.items()})

    def _share_with_lemmas(self, rows: Array) -> None:
        """An inflection that means just what its lemma does repeats its code, which takes no room in the wheel."""
        words = np.flatnonzero(self.parts[:, 1] >= 0)
        own, lemmas = rows[words], rows[self.parts[words, 1]]
        alike = (own * lemmas).sum(1) > LIKE_ITS_LEMMA * np.linalg.norm(own, axis=1) * np.linalg.norm(lemmas, axis=1)
        rows[words[alike]] = lemmas[alike]


def _by_phrase(pairs: Array) -> Array:
    """[row] -> a phrase, then some of its words, padded with MISSING."""
    phrases, words = pairs[np.argsort(pairs[:, 0], kind="stable")].T
    places = (np.arange(len(pairs)) - phrases.searchsorted(phrases)) % WORDS_A_PHRASE
    rows = np.full(((places == 0).sum(), 1 + WORDS_A_PHRASE), MISSING, np.int32)
    rows[:, 0], rows[np.cumsum(places == 0) - 1, 1 + places] = phrases[places == 0], words
    return rows


def initial_state(vocabulary: Vocabulary, encoded: Array, word_counts: Array) -> dict[str, Array]:
    """`word_counts` says how often each word stands in a clue."""
    size, width = encoded.shape
    is_inflected = vocabulary.forms != Form.BASE
    clue_words = np.argsort(-word_counts, kind="stable")[:CLUE_WORDS]
    parts = np.full((size, 4), -1, np.int32)
    parts[:, 0] = np.arange(size)
    parts[is_inflected, 1] = vocabulary.lemmas[is_inflected]
    parts[is_inflected, 2] = size + vocabulary.forms[is_inflected].astype(np.int32)
    parts[clue_words, 3] = size + len(Form) + np.arange(len(clue_words))
    table = np.zeros((size + len(Form) + len(clue_words), width), np.float32)
    table[:size] = encoded
    has_own_meaning = np.flatnonzero(is_inflected & encoded.any(axis=1))  # such as BUILDING
    table[has_own_meaning] -= 0.7 * encoded[vocabulary.lemmas[has_own_meaning]]
    rates = np.full(len(table), WORD_RATE, np.float32)
    rates[size + len(Form) :] = CLUE_WORD_RATE
    generator = np.random.default_rng(0)
    network = {
        "places": np.ones((len(PLACES), width)),
        "hidden": generator.normal(0, 1, (width, HIDDEN)) / 4,
        "hidden_bias": np.zeros(HIDDEN),
        "direct": np.eye(width),
        "output": np.zeros((HIDDEN, width)),
        "offset": np.zeros(HIDDEN),
    }
    return {
        "table": table,
        "parts": parts,
        "rates": rates,
        "squares": np.full(len(table), 100, np.float32),
        "weights": (1 / (1 + 150 * word_counts / word_counts.sum())).astype(np.float32),
        **{f"network_{name}": array.astype(np.float32) for name, array in network.items()},
    }


def _quantise(rows: torch.Tensor) -> tuple[Array, Array]:
    """K-means on each part of the vectors."""
    generator = torch.Generator().manual_seed(0)
    codes, codebooks = [], []
    for part in rows.split(PART_WIDTH, dim=1):
        part = part.contiguous()
        sample = part[torch.randperm(len(part), generator=generator)[:16_000]]
        centroids = sample[torch.arange(256) % len(sample)]
        for _ in range(12):
            nearest = torch.from_numpy(_nearest(sample.numpy(), centroids.T.contiguous().numpy())).long()
            centroids.scatter_reduce_(0, nearest[:, None].expand_as(sample), sample, "mean", include_self=False)
        codes.append(_nearest(part.numpy(), centroids.T.contiguous().numpy()))
        codebooks.append(centroids.numpy())
    return np.stack(codes, axis=1), np.stack(codebooks)


@kernel
def _nearest(points: Array, centroids: Array) -> Array:
    """`centroids` is [dimension, code]."""
    codes = np.empty(len(points), np.uint8)
    distances = np.empty(256, np.float32)
    bits = distances.view(np.int32)
    for at in range(len(points)):
        for code in range(256):
            distance = np.float32(0)
            for dimension in range(PART_WIDTH):
                distance += (points[at, dimension] - centroids[dimension, code]) ** 2
            distances[code] = distance
        # Positive floats sort as their bits do, so the code can ride in the lowest byte and the loop vectorises.
        least = np.int32(2**31 - 1)
        for code in range(256):
            least = min(least, np.int32(bits[code] & ~255 | code))
        codes[at] = least & 255
    return codes


@kernel
def _add_rows(table: Array, parts: Array) -> Array:
    sums = np.zeros((len(parts), table.shape[1]), np.float32)
    for at in range(len(parts)):
        for row in parts[at]:
            if row >= 0:
                for column in range(table.shape[1]):
                    sums[at, column] += table[row, column]
    return sums


@kernel
def _pool(terms: Array, weights: Array, gates: Array, places: Array, owners: Array, phrases: int) -> Array:
    sums = np.zeros((phrases, terms.shape[1]), np.float32)
    for at in range(len(terms)):
        owner, place, weight = owners[at], places[at], weights[at]
        for column in range(terms.shape[1]):
            sums[owner, column] += weight * gates[place, column] * terms[at, column]
    return sums


@kernel
def _unpool(terms: Array, weights: Array, gates: Array, places: Array, owners: Array, gradient: Array) -> Array:
    """The gradient of `_pool`: returns that of the gates, and overwrites the terms with theirs."""
    gate_gradient = np.zeros_like(gates)
    for at in range(len(terms)):
        owner, place, weight = owners[at], places[at], weights[at]
        for column in range(terms.shape[1]):
            gate_gradient[place, column] += weight * gradient[owner, column] * terms[at, column]
            terms[at, column] = weight * gradient[owner, column] * gates[place, column]
    return gate_gradient


@kernel
def _descend(table: Array, parts: Array, gradients: Array, rates: Array, squares: Array, pace: float) -> None:
    """Adagrad, with one step size a row."""
    for at in range(len(parts)):
        square = np.float32(0)
        for column in range(table.shape[1]):
            square += gradients[at, column] ** 2
        for row in parts[at]:
            if row >= 0:
                squares[row] += square
                step = np.float32(pace * rates[row] / np.sqrt(squares[row]))
                for column in range(table.shape[1]):
                    table[row, column] -= step * gradients[at, column]

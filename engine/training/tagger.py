"""Trains the tagger on the roles in parsed clues."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch

from cluewright.engine.devices.roles import Role
from cluewright.engine.search import tagger
from cluewright.engine.store import Array, rounded
from cluewright.engine.trained import Model
from cluewright.engine.training.optimiser import FAST_FLOAT, Optimiser, fast_floats
from cluewright.engine.training.parsing import PLAUSIBLE, TRUSTED, Parsed
from cluewright.engine.training.progress import console, track
from cluewright.engine.training.sources import Example
from cluewright.engine.training.workers import map_in_chunks
from cluewright.engine.words import Words

WIDTH = 160
BATCH = 256
RATES = 4e-3, 1e-2
DROPOUT = 0.12
PRECISION = 1 / 256
RARE_WORD_CHANCE = 0.1  # of treating a common word as a rare one, so that its vector is learned from too
HIDING_CHANCE = 0.3  # of hiding case, or direction
DOUBTFUL_WEIGHT = 0.3


class Batch(NamedTuple):
    """Clues of one length."""

    words: Array
    word_traits: Array
    span_traits: Array
    segments: Array  # [segment] -> clue, span, role
    weights: Array  # [segment]


def _sight(model: Model, example: Example) -> tagger.Sight:
    words = Words(example.clue.text)
    keys = tagger.span_keys(words)
    sight = tagger.sight_of(example.clue, words, keys, model.vocabulary.numbers(keys), model.indicators)
    return tagger.Sight(sight.words, sight.word_traits.astype(np.float16), sight.span_traits.astype(np.float16))


def _batches(model: Model, parsed: Parsed) -> Iterator[Batch]:
    usable = [row for row in parsed if row[1] < PLAUSIBLE or "cryptic def" in row[0].explanation[:40].lower()]
    sights = map_in_chunks(lambda row: _sight(model, row[0]), usable, "Reading clues")
    by_size = defaultdict(list)
    for sight, (_, cost, segments) in zip(sights, usable, strict=True):
        by_size[len(sight.words)].append((sight, cost, segments))
    for size, rows in by_size.items():
        layout = tagger.layout_of(size)
        spans = {
            place: span for span, place in enumerate(zip(layout.starts.tolist(), layout.ends.tolist(), strict=True))
        }
        for first in range(0, len(rows), BATCH):
            chosen = rows[first : first + BATCH]
            labels = [
                (clue, spans[start, end], role, 1 if cost < TRUSTED else DOUBTFUL_WEIGHT)
                for clue, (_, cost, segments) in enumerate(chosen)
                for start, end, role, _ in segments
                if (start, end) in spans
            ]
            table = np.array(labels, np.float32).reshape(-1, 4)
            stacked = (np.stack(column) for column in zip(*(sight for sight, _, _ in chosen), strict=True))
            yield Batch(*stacked, table[:, :3].astype(np.int64), table[:, 3])  # type: ignore[call-arg]


def _initial_weights(batch: Batch, vector_width: int) -> dict[str, torch.Tensor]:
    def random(rows: int, columns: int, scale: float) -> torch.Tensor:
        return torch.randn(rows, columns) * scale / rows**0.5

    span_traits, places = batch.span_traits.shape[-1], tagger.layout_of(2).traits.shape[1]
    weights = {
        "embeddings": torch.zeros(tagger.EMBEDDED_WORDS + 2, WIDTH),
        "vectors": torch.randn(vector_width, WIDTH) * 0.3,
        "word_traits": random(batch.word_traits.shape[-1], WIDTH, 1),
        "opened": random(span_traits, WIDTH, 0.2),
        "closed": random(span_traits, WIDTH, 0.2),
        "place": random(places, WIDTH, 1),
        "span_traits": random(span_traits, WIDTH, 1),
        "roles": random(WIDTH, len(Role), 0.3),
        "direct": torch.eye(span_traits, len(Role)) * 3,
        "direct_place": torch.zeros(places, len(Role)),
    }
    weights |= {name: random(WIDTH, WIDTH, 0.5) for name in ("first", "last", "mean")}
    for layer in range(tagger.LAYERS):
        names = ("own", "previous", "next", "output", *(("before", "after") if layer else ()))
        weights |= {f"{name}{layer}": random(WIDTH, WIDTH, 0.4) for name in names}
        weights[f"bias{layer}"] = torch.zeros(WIDTH)
    return weights


def train_tagger(model: Model, parsed: Parsed, epochs: int) -> None:
    torch.manual_seed(0)
    generator = np.random.default_rng(0)
    batches = list(_batches(model, parsed))
    weights = _initial_weights(batches[0], model.meaning.vectors.decode(np.arange(1)).shape[1])
    last_round = model.store.group("tagger")
    weights |= {name: torch.tensor(array).float() for name, array in last_round.items()}
    order = np.concatenate([generator.permutation(len(batches)) for _ in range(epochs)])
    losses = []
    inner = [name for name, array in weights.items() if array.shape == (WIDTH, WIDTH)]
    optimiser = Optimiser(weights, inner, RATES, len(order))
    for at in track(order.tolist(), "Training the tagger"):
        loss = _loss(model, weights, batches[at], generator)
        optimiser.step(loss / BATCH)
        losses.append((loss.item(), len(batches[at].words)))
    total, clues = np.sum(losses[-300:], axis=0)
    console.log(f"Tagger: loss {total / clues:.2f} a clue after {len(order):,} steps")
    model.store.save("tagger", {name: rounded(array.detach().numpy(), PRECISION) for name, array in weights.items()})


def _loss(model: Model, weights: dict[str, torch.Tensor], batch: Batch, generator: np.random.Generator) -> torch.Tensor:
    clues, size = batch.words.shape
    layout = tagger.Layout(*map(torch.from_numpy, tagger.layout_of(size)))
    rows, own_rows = tagger.embedding_rows(batch.words, model.meaning.vectors, model.vocabulary)
    own_rows[generator.random(own_rows.shape) < RARE_WORD_CHANCE] = tagger.EMBEDDED_WORDS
    vectors = torch.from_numpy(model.meaning.vectors.decode(rows.ravel())).view(clues, size, -1)
    word_traits = torch.from_numpy(batch.word_traits).float()
    for columns in (tagger.CASE_TRAITS, tagger.DIRECTION_TRAITS):
        word_traits[generator.random(clues) < HIDING_CHANCE, :, columns] = 0
    with fast_floats():
        words = vectors @ weights["vectors"] + torch.nn.functional.embedding(
            torch.from_numpy(own_rows), weights["embeddings"]
        )
        drop = partial(_drop, generator)
        logits = tagger.role_logits(
            weights, layout, words, word_traits, torch.from_numpy(batch.span_traits).to(FAST_FLOAT), drop
        )
    logits = logits.float()
    totals = (logits.exp().sum(-1) @ layout.firsts).log()
    clue, span, role = torch.from_numpy(batch.segments).T
    return (totals[clue, layout.starts[span]] - logits[clue, span, role]) @ torch.from_numpy(batch.weights)


def _drop(generator: np.random.Generator, values: torch.Tensor) -> torch.Tensor:
    """Dropout, with NumPy's random bytes, which come several times faster than PyTorch's own masks."""
    kept = torch.from_numpy(generator.integers(0, 256, values.shape, np.uint8) >= 256 * DROPOUT)
    return values * (kept.to(values.dtype) / (1 - DROPOUT))

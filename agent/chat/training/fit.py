"""Fits the tagger with PyTorch, and saves it for NumPy."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import nn

from cluewright.agent.chat.training.messages import Messages
from cluewright.agent.chat.understanding.tagger import LAYERS, SLOTS, Matrix
from cluewright.agent.chat.understanding.tokens import FRAGMENT_BUCKETS, MOST_FRAGMENTS, SHAPES, fragments

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
COMMON_WORDS = 12_000
WIDTH, HIDDEN, MEANINGS = 64, 96, 96
BATCH, RATE = 48, 6e-3
# How often a word is shown as if no wording had it, and as if it were not even common. Fresh messages have both.
UNTAUGHT, UNKNOWN = 0.12, 0.03


def word_meanings(chat_words: Iterable[str]) -> tuple[list[str], Matrix]:
    """A vocabulary, with vectors from a sentence encoder, so that "stymied" is read much as "stumped" is."""
    from transformers import AutoModel, AutoTokenizer
    from wordfreq import top_n_list

    common = {word.replace("'", ""): word for word in reversed(top_n_list("en", COMMON_WORDS)) if word[0].isalpha()}
    marks = [*(f"<{shape}>" for shape in SHAPES), *'.,;:!?"-=&()']
    vocabulary = ["", *sorted({*common, *chat_words, *marks})]
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    vectors = []
    with torch.no_grad():
        for start in range(0, len(vocabulary), 128):
            words = [common.get(key, key) for key in vocabulary[start : start + 128]]
            batch = tokenizer(words, padding=True, return_tensors="pt")
            vectors.append((encoder(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1))
    centred = (unit := nn.functional.normalize(torch.cat(vectors))) - unit.mean(0)
    reduced = centred @ torch.linalg.eigh(centred.T @ centred)[1][:, -MEANINGS:]
    reduced[0] = 0
    return vocabulary, (reduced / reduced.std()).numpy()


class Network(nn.Module):
    def __init__(self, meanings: Matrix, taught: int, labels: int) -> None:
        super().__init__()
        self.meanings = torch.from_numpy(meanings)
        self.meaning = nn.Linear(MEANINGS, WIDTH, bias=False)
        self.taught = nn.Embedding(taught + 1, WIDTH, padding_idx=0)
        self.fragments = nn.EmbeddingBag(FRAGMENT_BUCKETS + 1, WIDTH, padding_idx=FRAGMENT_BUCKETS)
        self.shapes = nn.Embedding(len(SHAPES), WIDTH)
        self.lstm = nn.LSTM(WIDTH, HIDDEN, LAYERS, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * HIDDEN, labels + len(SLOTS))
        for table in (self.taught, self.fragments, self.shapes):
            table.weight.data *= 0.2

    def forward(self, words: Any, taught: Any, spellings: Any, shapes: Any) -> Any:
        roll = torch.rand(words.shape)
        vectors = self.meaning(self.meanings[words * (roll > UNKNOWN)]) + self.taught(taught * (roll > UNTAUGHT))
        vectors = vectors + self.shapes(shapes) + self.fragments(spellings.flatten(0, 1)).view(vectors.shape)
        return self.output(self.lstm(nn.functional.dropout(vectors, 0.15))[0])


def fit(
    messages: Messages,
    count: int,
    meanings: tuple[list[str], Matrix],
    out: Path,
    watch: Callable[[list[Any]], Iterable[Any]] = iter,
) -> float:
    """Shows the network `count` messages, each once. Returns its loss on the last twentieth of them."""
    torch.manual_seed(0)
    vocabulary, vectors = meanings
    rows = {word: row for row, word in enumerate(vocabulary)}
    own = sorted({*messages.chat_words, *(word for word in vocabulary if word and not word[0].isalpha())})
    taught = {word: row for row, word in enumerate(own, 1)}
    keys: dict[str, int] = defaultdict(lambda: len(keys))
    labels: dict[str, int] = defaultdict(lambda: len(labels))
    numbered = (
        [(keys[key], SHAPES.index(shape), labels[label], SLOTS.index(slot)) for key, shape, label, slot in message]
        for message in islice(messages, count)
    )
    batches = list(_of_equal_length(numbered))
    Random(0).shuffle(batches)
    word_of, taught_of = (torch.tensor([table.get(key, 0) for key in keys]) for table in (rows, taught))
    spelling_of = torch.tensor(
        [(fragments(key) + [FRAGMENT_BUCKETS] * MOST_FRAGMENTS)[:MOST_FRAGMENTS] for key in keys]
    )

    network = Network(vectors, len(taught), len(labels))
    optimiser = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, total_steps=len(batches), pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    losses = []
    for batch in watch(batches):
        key, shape, label, slot = batch.unbind(2)
        scores = network(word_of[key], taught_of[key], spelling_of[key], shape).flatten(0, 1)
        loss = nn.functional.cross_entropy(scores[:, : -len(SLOTS)], label.flatten())
        loss = loss + nn.functional.cross_entropy(scores[:, -len(SLOTS) :], slot.flatten())
        optimiser.zero_grad()
        (loss * len(batch) / BATCH).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
    lists = {"labels": list(labels), "vocabulary": vocabulary, "plain_runs": messages.plain_runs(min(count, 60_000))}
    _save(network, [taught.get(word, 0) for word in vocabulary], lists, out)
    return float(np.mean(losses[-1 - len(losses) // 20 :]))


def _of_equal_length(messages: Iterable[Sequence[tuple[int, ...]]]) -> Iterator[Any]:
    """Batches that need no padding."""
    waiting = defaultdict(list)
    for message in messages:
        waiting[len(message)].append(message)
        if len(waiting[len(message)]) == BATCH:
            yield torch.tensor(waiting.pop(len(message)))
    yield from map(torch.tensor, waiting.values())


@torch.no_grad()
def _save(network: Network, taught: list[int], lists: dict[str, list[str]], out: Path) -> None:
    words = (network.meaning(network.meanings) + network.taught.weight[taught]).numpy()
    arrays = {
        "fragments": network.fragments.weight[:-1],
        "shapes": network.shapes.weight,
        "output": network.output.weight.T,
        "output_bias": network.output.bias,
    }
    weights = dict(network.lstm.named_parameters())
    for layer in range(LAYERS):
        ways = (f"l{layer}", f"l{layer}_reverse")
        arrays[f"into{layer}"] = torch.stack([weights[f"weight_ih_{way}"].T for way in ways])
        arrays[f"around{layer}"] = torch.stack([weights[f"weight_hh_{way}"].T for way in ways])
        arrays[f"bias{layer}"] = torch.stack([weights[f"bias_ih_{way}"] + weights[f"bias_hh_{way}"] for way in ways])
    scale = np.abs(words).max() / 127
    stored: dict[str, Any] = {name: array.numpy().astype(np.float16) for name, array in arrays.items()}
    stored |= {"words": np.round(words / scale).astype(np.int8), "word_scale": scale}
    with out.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **stored | lists)

"""Starting vectors for the vocabulary, from a pretrained sentence encoder."""

import numpy as np
import torch

from cluewright.engine.store import Store
from cluewright.engine.training.optimiser import FAST_FLOAT
from cluewright.engine.training.progress import track

TOKENS_A_BATCH = 2048


def encode_words(work: Store, name: str, revision: str | None, dimensions: int) -> None:
    """Inflections are left at zero: they start from their lemmas."""
    from transformers import AutoModel, AutoTokenizer  # slow to import, and no other stage needs it

    headwords = np.flatnonzero(work["words.headwords"])
    texts = [text.decode() for text in work["words.texts"][headwords].tolist()]
    tokens = AutoTokenizer.from_pretrained(name, revision=revision)(texts)["input_ids"]
    encoder = AutoModel.from_pretrained(name, revision=revision, dtype=FAST_FLOAT).eval()

    sizes = np.array([len(row) for row in tokens])
    batches = []
    for size in np.unique(sizes):  # equal sizes need no padding
        rows = np.flatnonzero(sizes == size)
        batches += np.array_split(rows, 1 + len(rows) * size // TOKENS_A_BATCH)
    encoded = torch.zeros(len(texts), encoder.config.hidden_size)
    with torch.no_grad():
        for rows in track(batches, "Encoding words"):
            encoded[rows] = encoder(torch.tensor([tokens[row] for row in rows])).last_hidden_state.float().mean(1)

    encoded = torch.nn.functional.normalize(encoded)
    encoded -= encoded.mean(0)
    variances, directions = torch.linalg.eigh(encoded.T @ encoded)
    # Half-way to whitening: the largest directions mostly tell names from words, not one meaning from another.
    reduced = encoded @ (directions[:, -dimensions:] * variances[-dimensions:].clamp(min=1e-3) ** -0.25)
    vectors = np.zeros((len(work["words.headwords"]), dimensions), np.float16)
    vectors[headwords] = torch.nn.functional.normalize(reduced).numpy()
    work.save("words", {"encoded": vectors})

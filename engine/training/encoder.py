"""Starting vectors for the vocabulary, from a pretrained sentence encoder."""

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from cluewright.engine.store import Store
from cluewright.engine.training.progress import track

ENCODER = "sentence-transformers/all-mpnet-base-v2"
DIMENSIONS = 384
TOKENS_A_BATCH = 2048


def encode_words(work: Store) -> None:
    """Inflections are left at zero: they start from their lemmas."""
    headwords = np.flatnonzero(work["words.headwords"])
    texts = [text.decode() for text in work["words.texts"][headwords].tolist()]
    tokens = AutoTokenizer.from_pretrained(ENCODER)(texts)["input_ids"]
    encoder = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()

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
    reduced = encoded @ (directions[:, -DIMENSIONS:] * variances[-DIMENSIONS:] ** -0.25)
    vectors = np.zeros((len(work["words.headwords"]), DIMENSIONS), np.float16)
    vectors[headwords] = torch.nn.functional.normalize(reduced).numpy()
    work.save("words", {"encoded": vectors})

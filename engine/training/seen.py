"""Estimates how many of some clues the model was trained on, from a sample of the training clues' checksums."""

import zlib
from collections.abc import Iterable

import numpy as np

from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.store import Array
from cluewright.formats.clue import letters_of

SAMPLED_ONE_IN = 8
SHORTEST = 20  # letters: different setters often write the same short clue


def sampled_checksums(texts: Iterable[str]) -> Array:
    letters = (letters_of(text) for text in texts)
    checksums = np.array([zlib.crc32(each.encode()) for each in letters if len(each) >= SHORTEST], np.uint32)
    return np.unique(checksums[checksums % SAMPLED_ONE_IN == 0])


def share_seen(texts: Iterable[str]) -> float:
    checksums = sampled_checksums(texts)
    return float(np.isin(checksums, load_lexicon().model.store["clues.checksums"]).mean()) if len(checksums) else 0.0

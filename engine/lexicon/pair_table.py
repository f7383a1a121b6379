"""A sparse table of small numbers for pairs of words. Inflections count as their lemmas."""

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary
from cluewright.engine.store import Array, Store

NO_COLUMN = 2**16 - 1


class PairTable:
    """Word w has a row of `sizes[w]` entries, in order of their `columns`. Only the commoner words have a column."""

    def __init__(self, store: Store, name: str, vocabulary: Vocabulary) -> None:
        arrays = store.group(name)
        self.lemmas, self.sizes, self.column_of = vocabulary.lemmas, arrays["sizes"], arrays["column_of"]
        self._starts = np.cumsum(np.append(0, self.sizes), dtype=np.int32)
        self._columns, self._values = arrays["columns"], arrays["values"]

    def entries(self, firsts: Array, seconds: Array) -> Array:
        """Where each pair is stored, or MISSING. The arguments are broadcast together."""
        firsts, seconds = np.broadcast_arrays(firsts, seconds)
        rows, wanted = self.lemmas[firsts].ravel(), self.column_of[self.lemmas[seconds]].ravel()
        found = _look_up(self._starts, self._columns, rows, wanted).reshape(firsts.shape)
        return np.where((firsts != MISSING) & (seconds != MISSING), found, MISSING)

    def values(self, firsts: Array, seconds: Array) -> Array:
        """0 where there is no entry."""
        entries = self.entries(firsts, seconds)
        values = np.zeros(entries.shape, np.float32)
        values[entries != MISSING] = self._values[entries[entries != MISSING]]
        return values


@kernel
def _look_up(starts: Array, columns: Array, rows: Array, wanted: Array) -> Array:
    found = np.full(len(rows), MISSING, np.int32)
    for at in range(len(rows)):
        low, high = starts[rows[at]], starts[rows[at] + 1]
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if columns[middle] <= wanted[at] else (low, middle)
        if low < high and columns[low] == wanted[at]:
            found[at] = low
    return found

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
        self._table = np.cumsum(np.append(0, self.sizes), dtype=np.int32), arrays["columns"], arrays["values"]

    def values(self, firsts: Array, seconds: Array) -> Array:
        """0 where there is no entry. The arguments are broadcast together."""
        firsts, seconds = np.broadcast_arrays(firsts, seconds)
        found = _look_up(*self._table, self.lemmas[firsts].ravel(), self.column_of[self.lemmas[seconds]].ravel())
        return found.reshape(firsts.shape) * ((firsts != MISSING) & (seconds != MISSING))


@kernel
def _look_up(starts: Array, columns: Array, values: Array, rows: Array, wanted: Array) -> Array:
    found = np.zeros(len(rows), np.float32)
    for at in range(len(rows)):
        low, high = starts[rows[at]], starts[rows[at] + 1]
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if columns[middle] <= wanted[at] else (low, middle)
        if low < high and columns[low] == wanted[at]:
            found[at] = values[low]
    return found

"""A sparse table of small numbers for pairs of words. Inflections count as their lemmas."""

from functools import cached_property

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

    def sums(self, firsts: Array, seconds: Array) -> Array:
        """For each of many `seconds`, the sum of its values with a few `firsts`. No first is MISSING."""
        rows = np.unique(self.lemmas[firsts])
        return _sum_rows(self._starts, self._columns, self._values, rows, self._word_columns.take(seconds))

    @cached_property
    def _word_columns(self) -> Array:
        return self.column_of.take(self.lemmas)


@kernel
def _sum_rows(starts: Array, columns: Array, values: Array, rows: Array, wanted: Array) -> Array:
    totals, sums = np.zeros(NO_COLUMN + 1, np.uint16), np.empty(len(wanted), np.float32)
    for row in rows:
        for entry in range(starts[row], starts[row + 1]):
            totals[columns[entry]] += values[entry]
    for at in range(len(wanted)):
        sums[at] = totals[wanted[at]]
    return sums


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

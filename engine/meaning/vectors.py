"""Meaning as vectors: how much likelier a word becomes, in nats, when a phrase is meant to define it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from cluewright.engine.compiled import kernel
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.store import Array, Store

LANES = 16  # phrases scored at once
PART_WIDTH = 4  # dimensions that one byte of a code stands for
LONGEST_COMPOUND = 3
AHEAD = 6  # words whose codes are asked of memory before they are needed
FEW_WORDS = 250  # below this, decoding the words is quicker than building look-up tables

# Where a term stands in its phrase. Each place scales the term's vector in its own way.
PLACES = ONLY, FIRST, MIDDLE, LAST, COMPOUND, WHOLE = range(6)


def keyed_terms(keys: Sequence[str]) -> list[tuple[str, int]]:
    """The key and place of each word of a phrase, and of each run of them that might be in the vocabulary."""
    if len(keys) == 1:
        return [(keys[0], ONLY)]
    terms = [(keys[0], FIRST), *((key, MIDDLE) for key in keys[1:-1]), (keys[-1], LAST), ("".join(keys), WHOLE)]
    for width in range(2, min(len(keys), LONGEST_COMPOUND + 1)):
        terms += [("".join(keys[at : at + width]), COMPOUND) for at in range(len(keys) - width + 1)]
    return terms


def terms_of(keys: Sequence[str], numbers: Mapping[str, int]) -> list[tuple[int, int]]:
    """The word and place of each term that is in the vocabulary."""
    return [(word, place) for key, place in keyed_terms(keys) if (word := numbers.get(key, MISSING)) != MISSING]


def compose(weights: Mapping[str, Any], summed: Any) -> tuple[Any, Any]:
    """From the sums of phrases' terms to their vectors and their offsets. Runs on NumPy and on PyTorch."""
    unit = summed / ((summed * summed).sum(-1)[:, None] + 1e-6) ** 0.5
    hidden = (unit @ weights["hidden"] + weights["hidden_bias"]).clip(min=0)
    return unit @ weights["direct"] + hidden @ weights["output"], hidden @ weights["offset"]


class Vectors:
    """Product-quantised: `codes[row, part]` picks the centroid `centroids[part, code]` for that part of a vector.

    Row w is word w as an answer. The commonest clue words have a second row, `clue_rows[w]`, for use in a phrase.
    """

    def __init__(self, store: Store) -> None:
        arrays = store.group("vectors")
        self.codes, self.centroids = arrays["codes"], arrays["centroids"]
        self.clue_rows, self.row_weights = arrays["clue_rows"], arrays["row_weights"]
        self.longest = np.linalg.norm(self.centroids, axis=2).max(axis=1)
        self.weights = {name: array.astype(np.float32) for name, array in store.group("composer").items()}

    def decode(self, rows: Array) -> Array:
        return _decode(self.codes.take(rows, axis=0), self.centroids)

    def of_phrases(self, phrases: Sequence[Sequence[tuple[int, int]]]) -> tuple[Array, Array]:
        """The vector and the offset of each phrase, given its terms."""
        terms = np.array([(at, *term) for at, terms in enumerate(phrases) for term in terms], np.int32).reshape(-1, 3)
        rows = self.clue_rows[terms[:, 1]]
        membership = np.zeros((len(phrases), len(terms)), np.float32)
        membership[terms[:, 0], np.arange(len(terms))] = self.row_weights[rows]
        return compose(self.weights, membership @ (self.decode(rows) * self.weights["places"][terms[:, 2]]))

    def score_all(self, words: Array, vectors: Array, offsets: Array) -> Array:
        """[word, phrase] -> pointwise mutual information."""
        return Scorer(self, vectors, offsets).scores(words)

    def score_pairs(self, words: Array, phrases: Array, vectors: Array, offsets: Array) -> Array:
        """The pointwise mutual information of each word with its own phrase."""
        return _dot_pairs(self.codes.take(words, axis=0), self.centroids, phrases, vectors) - offsets[phrases]


class Scorer:
    """Some phrases, for scoring many words against. Its tables are built once."""

    def __init__(self, words: Vectors, vectors: Array, offsets: Array) -> None:
        self._words, self._vectors, self._offsets = words, vectors, offsets

    def scores(self, words: Array) -> Array:
        """[word, phrase]."""
        if len(words) < FEW_WORDS:
            return self._words.decode(words) @ self._vectors.T - self._offsets
        return _score_by_tables(self._words.codes, np.asarray(words, np.int32), *self._tables, self._offsets)

    @cached_property
    def _tables(self) -> tuple[Array, Array]:
        """For LANES phrases at a time, what each centroid adds to each score, in a byte; and the worth of a step."""
        centroids, firsts = self._words.centroids, range(0, len(self._vectors), LANES)
        tables, steps = (
            np.empty((len(firsts), len(centroids) * 256 * LANES), np.uint8),
            np.empty((len(firsts), LANES), np.float32),
        )
        for group, first in enumerate(firsts):
            steps[group] = _fill_tables(
                tables[group], centroids, self._words.longest, self._vectors[first : first + LANES]
            )
        return tables, steps


@kernel
def _decode(codes: Array, centroids: Array) -> Array:
    vectors = np.empty((len(codes), codes.shape[1] * PART_WIDTH), np.float32)
    for at in range(len(codes)):
        for part in range(codes.shape[1]):
            code = codes[at, part]
            for offset in range(PART_WIDTH):
                vectors[at, part * PART_WIDTH + offset] = centroids[part, code, offset]
    return vectors


@kernel
def _dot_pairs(codes: Array, centroids: Array, phrases: Array, vectors: Array) -> Array:
    products = np.empty(len(codes), np.float32)
    for at in range(len(codes)):
        # Four sums, so that each does not wait for the last.
        one = two = three = four = np.float32(0)
        phrase = np.uint64(phrases[at])
        for part in range(np.uint64(codes.shape[1])):
            code, first = codes[at, part], part * np.uint64(PART_WIDTH)
            one += centroids[part, code, 0] * vectors[phrase, first]
            two += centroids[part, code, 1] * vectors[phrase, first + np.uint64(1)]
            three += centroids[part, code, 2] * vectors[phrase, first + np.uint64(2)]
            four += centroids[part, code, 3] * vectors[phrase, first + np.uint64(3)]
        products[at] = one + two + three + four
    return products


@intrinsic
def _sum_lanes(_: Any, tables: Any, codes: Any, word: Any, later: Any, sums: Any) -> Any:
    """`sums[lane]` = the sum over parts of `tables[part, codes[word, part], lane]`, all lanes at once.

    The codes of the word `later` are fetched meanwhile. Numba does not vectorise that loop by itself.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        tables, codes, sums = (context.make_array(signature.args[at])(context, builder, values[at]) for at in (0, 1, 4))
        narrow, wide = (ir.VectorType(ir.IntType(bits), LANES) for bits in (8, 16))
        parts = builder.extract_value(codes.shape, 1)
        own_codes = builder.gep(codes.data, [builder.mul(values[2], parts)])
        flag = ir.IntType(32)
        fetch = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(ir.VoidType(), [codes.data.type, flag, flag, flag]), "llvm.prefetch.p0"
        )
        for offset in (0, 48, 95):  # one in each cache line
            place = builder.add(builder.mul(values[3], parts), parts.type(offset))
            builder.call(fetch, [builder.gep(codes.data, [place]), flag(0), flag(3), flag(1)])
        total = cgutils.alloca_once_value(builder, wide(None))
        with cgutils.for_range(builder, parts) as loop:
            code = builder.zext(builder.load(builder.gep(own_codes, [loop.index])), parts.type)
            row = builder.add(builder.mul(loop.index, parts.type(256)), code)
            lanes = builder.load(builder.gep(builder.bitcast(tables.data, narrow.as_pointer()), [row]), align=1)
            builder.store(builder.add(builder.load(total), builder.zext(lanes, wide)), total)
        builder.store(builder.load(total), builder.bitcast(sums.data, wide.as_pointer()), align=2)

    return numba.void(tables, codes, numba.intp, numba.intp, sums), generate


@kernel
def _score_by_tables(codes: Array, words: Array, tables: Array, steps: Array, offsets: Array) -> Array:
    """The tables of one group of phrases are small enough to stay in the processor's cache."""
    scores, sums = np.empty((len(words), len(offsets)), np.float32), np.empty(LANES, np.uint16)
    rows = np.where(words == MISSING, 0, words)
    for group in range(len(tables)):
        first, table, step = group * LANES, tables[group], steps[group]
        lanes = min(LANES, len(offsets) - first)
        zeros = np.float32(128 * codes.shape[1]) * step[:lanes] + offsets[first : first + lanes]
        for at in range(len(rows)):
            _sum_lanes(table, codes, rows[at], rows[min(at + AHEAD, len(rows) - 1)], sums)  # type: ignore[call-arg]
            for lane in range(np.uint64(lanes)):
                scores[at, np.uint64(first) + lane] = np.float32(sums[lane]) * step[lane] - zeros[lane]
    return scores


@kernel
def _fill_tables(tables: Array, centroids: Array, longest: Array, vectors: Array) -> Array:
    """`tables` is [part, code, lane], flattened, with 128 for zero. Returns what one step is worth in each lane."""
    steps = np.full(LANES, 1e-9, np.float32)
    scaled = np.zeros((vectors.shape[1], LANES), np.float32)
    for lane in range(len(vectors)):
        for part in range(len(centroids)):
            square = 0.0
            for offset in range(PART_WIDTH):
                square += vectors[lane, part * PART_WIDTH + offset] ** 2
            steps[lane] = max(steps[lane], square**0.5 * longest[part] / 126)
        for dimension in range(vectors.shape[1]):
            scaled[dimension, lane] = vectors[lane, dimension] / steps[lane]
    for part in range(len(centroids)):
        at = np.uint64(part * PART_WIDTH)
        one, two, three, four = (
            scaled[at],
            scaled[at + np.uint64(1)],
            scaled[at + np.uint64(2)],
            scaled[at + np.uint64(3)],
        )
        for code in range(256):
            centroid, row = centroids[part, code], np.uint64((part * 256 + code) * LANES)
            first, second, third, fourth = centroid[0], centroid[1], centroid[2], centroid[3]
            for lane in range(np.uint64(scaled.shape[1])):
                total = first * one[lane] + second * two[lane] + third * three[lane] + fourth * four[lane]
                tables[row + lane] = np.int32(total + np.float32(128.5))
    return steps

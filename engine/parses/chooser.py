"""Chooses among the ways to fill the outlines of a clue, as bloggers would.

A reading's score is that of its outline, plus that of each phrase in its job, plus that of each word left idle.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from cluewright.engine.parses.segments import ChooserInput, Filling
from cluewright.engine.search.tagger import embedding_rows
from cluewright.engine.store import Array
from cluewright.engine.trained import Model

EMBEDDED_WORDS = 700  # the commonest clue words have an embedding of their own
MARGIN = 6.5  # readings that score so much less than the best are left out
MOST_FILLINGS = 60  # of one outline
# What the chooser is told of a clue in training: whether its definition was marked, and whether the model has seen it.
AS_IN_USE = (1.0, 0.0)


def word_inputs(model: Model, words: Array) -> tuple[Array, Array]:
    """The vector of each word, and its row of the embeddings."""
    rows, own = embedding_rows(words, model.meaning.vectors, model.vocabulary)
    return model.meaning.vectors.decode(rows), np.minimum(own, EMBEDDED_WORDS)


def scores(
    weights: Mapping[str, Any], words: Any, edges: Any, jobs: Any, traits: Any, outline_traits: Any, drop: Callable
) -> tuple[Any, Any]:
    """Of each segment and of each outline. Runs on NumPy and on PyTorch.

    `words` holds states. `edges[segment]` has the rows of the word before it, its first, its last and the one after.
    """
    hidden = traits @ weights["traits"] + weights["jobs"][jobs]
    for at in range(4):
        hidden = hidden + (words @ weights["edges"][at])[edges[:, at]]
    hidden = (drop(hidden.clip(min=0)) @ weights["hidden"] + weights["hidden_jobs"][jobs]).clip(min=0)
    segments = (hidden * weights["output"][jobs]).sum(-1) + (traits * weights["direct"][jobs]).sum(-1)
    outlines = (outline_traits @ weights["outlines"] + weights["outline_bias"]).clip(min=0) @ weights["outline_output"]
    return segments, outlines + outline_traits @ weights["outline_direct"]


def word_states(weights: Mapping[str, Any], vectors: Any, own: Any, traits: Any) -> Any:
    return vectors @ weights["vectors"] + weights["embeddings"][own] + traits @ weights["word_traits"]


def edges_of(places: Array, size: int) -> Array:
    """Row `size` stands for no word."""
    starts, ends = places[:, 1].astype(np.int64), places[:, 2]
    return np.column_stack([np.where(starts > 0, starts - 1, size), starts, ends - 1, ends])


def told(traits: Array, style: tuple[float, float]) -> Array:
    return np.column_stack([traits, np.broadcast_to(np.array(style, traits.dtype), (len(traits), 2))])


class Chooser:
    """Several small networks, averaged."""

    def __init__(self, model: Model) -> None:
        self.model, stacked = model, model.store.group("chooser")
        members = range(len(stacked["traits"]))
        self.members = [{name: array[at].astype(np.float32) for name, array in stacked.items()} for at in members]

    def fillings(self, sight: ChooserInput) -> list[Filling]:
        """Best first."""
        vectors, own = word_inputs(self.model, sight.words)
        inputs = edges_of(sight.places, len(own)), sight.places[:, 0], told(sight.traits, AS_IN_USE)
        outline_traits, each = told(sight.outline_traits, AS_IN_USE), []
        for weights in self.members:
            words = np.vstack([word_states(weights, vectors, own, sight.word_traits), weights["no_word"]])
            each.append(scores(weights, words, *inputs, outline_traits, lambda same: same))
        segments, outlines = (np.mean(column, axis=0) for column in zip(*each, strict=True))
        return best_fillings(sight, segments, outlines)


def chances_of(fillings: list[Filling]) -> list[float]:
    weights = np.exp([filling.score - fillings[0].score for filling in fillings])
    return (weights / weights.sum()).tolist()


def best_fillings(sight: ChooserInput, segment_scores: Array, outline_scores: Array) -> list[Filling]:
    size, (_, starts, ends) = len(sight.words), sight.places.T
    idle = np.append(0, np.cumsum(segment_scores[:size]))
    gains = (segment_scores - (idle[ends] - idle[starts])).tolist()  # over leaving the words idle
    bases, spans = outline_scores.tolist(), sight.places[:, 1:].tolist()
    slots: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for outline, slot, segment in sight.options.tolist():
        if slot < 0:
            bases[outline] += float(segment_scores[segment])
        else:
            slots[outline][slot].append(segment)

    def best_ahead(options: list[list[int]]) -> list[list[float]]:
        """[slot, edge] -> the most that the slots from this one on can gain, to the right of that edge."""
        table = [[0.0] * (size + 1)]
        for segments in reversed(options):
            row = [-np.inf] * (size + 1)
            for segment in segments:
                start, end = spans[segment]
                row[start] = max(row[start], gains[segment] + table[0][end])
            for edge in range(size - 1, -1, -1):
                row[edge] = max(row[edge], row[edge + 1])
            table.insert(0, row)
        return table

    whole = {at: list(each.values()) for at, each in slots.items() if list(each) == list(range(len(each)))}
    ahead = {outline: best_ahead(options) for outline, options in whole.items()}
    least = max(bases[outline] + table[0][0] for outline, table in ahead.items()) - MARGIN

    def filled(outline: int) -> Iterator[Filling]:
        partial: list[tuple[float, float, int, tuple[int, ...]]] = [(0, bases[outline], 0, ())]
        for segments, rest in zip(whole[outline], ahead[outline][1:], strict=True):
            longer = (
                (score + gains[each] + rest[spans[each][1]], score + gains[each], spans[each][1], (*chosen, each))
                for _, score, edge, chosen in partial
                for each in segments
                if spans[each][0] >= edge
            )
            partial = sorted((each for each in longer if each[0] >= least), reverse=True)[:MOST_FILLINGS]
        return (Filling(score, outline, chosen) for _, score, _, chosen in partial)

    return sorted((filling for outline in whole for filling in filled(outline)), reverse=True)

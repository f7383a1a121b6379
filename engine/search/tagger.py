"""Prices each role for each run of clue words, in context.

The model reads a clue as a chain of segments: given that one starts at a word, it says where it ends and what it does.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.records import NEVER
from cluewright.engine.lexicon.indicators import Indicators
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary
from cluewright.engine.meaning.vectors import Vectors
from cluewright.engine.store import Array
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue

LONGEST_SEGMENT = 8
LONGEST_FODDER = 18
EMBEDDED_WORDS = 6_000  # the commonest clue words have an embedding of their own
LAYERS = 4
PUNCTUATION = (",", "?", "!", ":;.…", "–—", "-", "(", ")", "\"'‘’“”")
# Columns of a word's traits that training hides at random, since many clues come without them.
CASE_TRAITS, DIRECTION_TRAITS = slice(0, 2), slice(2, 4)
PAUSE_TRAITS = slice(-len(PUNCTUATION), 5 - len(PUNCTUATION))  # from the comma to the dash


class Layout(NamedTuple):
    """What is the same for every clue of so many words."""

    starts: Array  # [span]
    ends: Array
    firsts: Array  # [span, word] -> 1 at the span's first word
    lasts: Array
    means: Array  # [span, word] -> 1 / width inside the span
    previous: Array  # [word, word] -> 1 at the word before
    before: Array  # [word, word] -> averages all the words before
    after: Array
    traits: Array  # [span] -> width and position


@cache
def layout_of(size: int) -> Layout:
    starts, ends = np.triu_indices(size + 1, 1)
    kept = (ends - starts <= LONGEST_SEGMENT) | (ends - starts == size)
    starts, ends = starts[kept], ends[kept]
    words, identity = np.arange(size), np.eye(size)
    means = ((starts[:, None] <= words) & (words < ends[:, None])) / (ends - starts)[:, None]
    before = np.tri(size, k=-1) / np.maximum(words, 1)[:, None]
    widths = np.eye(LONGEST_SEGMENT + 1)[np.minimum(ends - starts - 1, LONGEST_SEGMENT)]
    traits = np.column_stack([widths, starts == 0, ends == size, ends - starts == size, ends == size - 1])
    matrices = identity[starts], identity[ends - 1], means, np.eye(size, k=-1), before, before[::-1, ::-1], traits
    return Layout(starts, ends, *(np.ascontiguousarray(matrix, np.float32) for matrix in matrices))


def span_keys(words: Words) -> list[str]:
    layout = layout_of(len(words))
    return [words.key(start, end) for start, end in zip(layout.starts.tolist(), layout.ends.tolist(), strict=True)]


class Sight(NamedTuple):
    """What the tagger sees of a clue."""

    words: Array  # [word] -> its number in the vocabulary, or MISSING
    word_traits: Array
    span_traits: Array  # the lists' weight for each role, then how the span's letters compare with the answer's


def sight_of(clue: Clue, words: Words, span_keys: list[str], span_words: Array, indicators: Indicators) -> Sight:
    layout, size = layout_of(len(words)), len(words)
    length = clue.length or 8
    has_case = clue.text not in (clue.text.lower(), clue.text.upper())
    common = (
        (clue.direction == "across", clue.direction == "down"),
        (size / 10, length / 10, len(clue.word_lengths) > 1),
    )
    rows = []
    for index, written in enumerate(words.written):
        gap = words.text[words.places[index][1] : words.places[index + 1][0] if index + 1 < size else None]
        marks = (
            [any(mark in gap for mark in group) for group in PUNCTUATION] if gap != " " else [False] * len(PUNCTUATION)
        )
        shape = written.isdigit(), words.is_clitic(index), index == 0, index == size - 1, len(written) / 6
        rows.append((has_case, has_case and index > 0 and written[0].isupper(), *common[0], *common[1], *shape, *marks))
    letters = np.cumsum([0, *map(len, words.letters)])
    spare = (letters[layout.ends] - letters[layout.starts] - length)[:, None]
    is_given = clue.length is not None
    comparisons = [(spare == np.arange(-3, 3)) & is_given, spare < -3, spare >= 3, (span_words != MISSING)[:, None]]
    span_traits = np.concatenate([np.log1p(indicators.listed(span_keys), dtype=np.float32) / 2, *comparisons], axis=1)
    return Sight(span_words[layout.ends - layout.starts == 1], np.array(rows, np.float32), span_traits)


def role_logits(
    weights: Mapping[str, Any], layout: Any, words: Any, word_traits: Any, span_traits: Any, drop: Any
) -> Any:
    """[clue, span, role]. Runs on NumPy and on PyTorch. `words` holds embeddings; `drop` is dropout, in training."""
    state = drop(words) + word_traits @ weights["word_traits"]
    state = state + (layout.firsts.T @ span_traits) @ weights["opened"]
    state = state + (layout.lasts.T @ span_traits) @ weights["closed"]
    for layer in range(LAYERS):
        unit = state / ((state * state).mean(-1)[..., None] + 1e-3) ** 0.5
        mixed = unit @ weights[f"own{layer}"] + weights[f"bias{layer}"]
        mixed = mixed + (layout.previous @ unit) @ weights[f"previous{layer}"]
        mixed = mixed + (layout.previous.T @ unit) @ weights[f"next{layer}"]
        if layer > 0:
            mixed = mixed + (layout.before @ unit) @ weights[f"before{layer}"]
            mixed = mixed + (layout.after @ unit) @ weights[f"after{layer}"]
        state = state + drop(mixed.clip(min=0)) @ weights[f"output{layer}"]
    spans = layout.firsts @ (state @ weights["first"]) + layout.lasts @ (state @ weights["last"])
    spans = spans + layout.means @ (state @ weights["mean"]) + layout.traits @ weights["place"]
    spans = (spans + span_traits @ weights["span_traits"]).clip(min=0)
    return spans @ weights["roles"] + span_traits @ weights["direct"] + layout.traits @ weights["direct_place"]


def embedding_rows(words: Array, vectors: Vectors, vocabulary: Vocabulary) -> tuple[Array, Array]:
    """Each word's row of the vectors, and of the tagger's own embeddings, whose last two rows are rare and unknown."""
    rows = vectors.clue_rows[words]
    own = np.where(
        (rows >= len(vocabulary)) & (rows < len(vocabulary) + EMBEDDED_WORDS), rows - len(vocabulary), EMBEDDED_WORDS
    )
    return rows, np.where(words == MISSING, EMBEDDED_WORDS + 1, own)


class RolePricer(Protocol):
    def costs(self, sight: Sight, span_keys: list[str]) -> Array:
        """[span, role]."""


class Tagger:
    def __init__(self, weights: Mapping[str, Array], vectors: Vectors, vocabulary: Vocabulary, roles: Array) -> None:
        """`roles` are those that the weights know, in their order. Any other gets no price."""
        self.roles = roles
        self.span_traits = np.append(roles, np.arange(len(Role), len(Role) + len(weights["opened"]) - len(roles)))
        self.embeddings = weights["embeddings"]
        self.weights = {name: array.astype(np.float32) for name, array in weights.items() if name != "embeddings"}
        self.vectors, self.vocabulary = vectors, vocabulary

    def costs(self, sight: Sight, span_keys: list[str]) -> Array:
        layout = layout_of(len(sight.words))
        rows, own_rows = embedding_rows(sight.words, self.vectors, self.vocabulary)
        words = self.vectors.decode(rows) @ self.weights["vectors"] + self.embeddings[own_rows]
        span_traits = sight.span_traits.take(self.span_traits, axis=1)
        logits = role_logits(self.weights, layout, words, sight.word_traits, span_traits, lambda same: same)
        totals = np.exp(logits).sum(1) @ layout.firsts
        costs = np.full((len(logits), len(Role)), NEVER, np.float32)
        costs[:, self.roles] = np.log(totals)[layout.starts, None] - logits
        return costs


def role_table(costs: Array, size: int) -> Array:
    """From [span, role] to [role, start, end]. Fodder may be longer than any span that the tagger prices."""
    layout = layout_of(size)
    table = np.full((len(Role), size + 1, size + 1), NEVER, np.float32)
    table[:, layout.starts, layout.ends] = costs.T
    for width in range(LONGEST_SEGMENT + 1, min(size, LONGEST_FODDER + 1)):
        starts = np.arange(size - width + 1)
        for role in (Role.ANAGRAM_FODDER, Role.LETTER_FODDER):
            table[role, starts, starts + width] = table[role, starts, starts + LONGEST_SEGMENT] + 0.5
    return table

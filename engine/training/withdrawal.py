"""Takes the held-out clues back out of a finished model's tables, so that a ranker can be fitted on them again.

The parses that were counted are gone, so the clues are parsed anew. A counted fact draws the parser to itself, so
nearly all are found; what is left of the rest flatters the held-out clues a little.
"""

from collections import Counter

import numpy as np

from cluewright.engine.lexicon.pair_table import PairTable
from cluewright.engine.lexicon.relations import Relations, Tie
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary, find
from cluewright.engine.store import Array, Store
from cluewright.engine.training import pair_tables, priors, relations
from cluewright.engine.training.parsing import Parsed

SELDOM = 3
NEVER_IN_PHRASES = -24.0  # between the log priors of a listed word that no phrase uses and of an unlisted one


def withdraw(parsed: Parsed, answer_counts: Array, vocabulary: Vocabulary, work: Store, model: Store) -> None:
    """`answer_counts` are those of the clues that stay."""
    pieces, definitions, _ = parsed.count(vocabulary.index)
    table = Relations(model, vocabulary)
    rows, words = table.pairs()
    ties, counts = table.ties[table.kinds], table.counts[table.kinds].astype(np.int64)
    was_seen, totals = counts.any(1), np.bincount(words, counts[:, 0], len(vocabulary))
    cells = rows.astype(np.int64) << 32 | words

    def entries_of(keys: Array, others: Array) -> Array:
        return find(cells, find(table.keys, keys).astype(np.int64) << 32 | others)

    for column, counted in enumerate((pieces, definitions)):
        keys, others = map(np.array, zip(*counted, strict=True))
        entries = entries_of(keys, others)
        counts[entries[entries != MISSING], column] -= np.array(list(counted.values()))[entries != MISSING]
    counts[answer_counts[words] == 0, 1] = 0
    counts = counts.clip(min=0)
    gone = np.flatnonzero(was_seen & ~counts.any(1) & (ties & Tie.PLAIN_CLUE == 0))
    backs = entries_of(vocabulary.keys[words[gone]], vocabulary.numbers(table.keys[rows[gone]]))
    ties[backs[backs != MISSING]] &= ~np.uint16(Tie.CLUED_BACK)
    kept = (ties != 0) | counts.any(1)
    relations.save_table(table.keys[rows[kept]], words[kept], ties[kept], counts[kept], model)

    before = model.group("priors")
    listed = (before["in_phrases"] > NEVER_IN_PHRASES) | (before["pieces"] > before["pieces"].min()) & (totals == 0)
    listed[words[ties & ~np.uint16(Tie.CLUED_BACK) != 0]] |= True
    work.save("words", {"listed": listed, "expected": np.exp(before["expected"], dtype=np.float32)})
    priors.save_answer_priors(answer_counts, vocabulary, work, model)
    left = np.bincount(words, counts[:, 0], len(vocabulary))
    priors.save_piece_weights(_piece_weights(before, totals, left, vocabulary), model)
    _withdraw_mentions(pair_tables.mentioned(pair_tables.defined([parsed])), vocabulary, model)


def _piece_weights(before: dict[str, Array], totals: Array, left: Array, vocabulary: Vocabulary) -> Array:
    """The priors were rounded, so what a word was worth unseen is taken from its kind, within that rounding."""
    weights = np.exp(before["pieces"].astype(float) - before["pieces"].min()) * priors.LEAST_PIECE_WEIGHT
    _, kinds = np.unique(vocabulary.lengths + 100 * before["expected"].round().astype(int), return_inverse=True)
    usual = (np.bincount(kinds, weights * (totals == 0)) / np.bincount(kinds, totals == 0).clip(min=1))[kinds]
    unseen, doubt = weights - totals**priors.PIECE_DAMPING, weights * priors.PRECISION
    unseen = np.where(totals <= SELDOM, usual.clip(unseen - doubt, unseen + doubt), unseen)
    unseen = unseen.clip(min=priors.LEAST_PIECE_WEIGHT)
    return np.where(left == totals, weights, unseen + left**priors.PIECE_DAMPING)


def _withdraw_mentions(mentions: Counter[tuple[str, str]], vocabulary: Vocabulary, model: Store) -> None:
    """A count at its cap may stand for any number, and stays."""
    table = PairTable(model, "mentions", vocabulary)
    firsts, seconds, counts = pair_tables.counted(mentions.items(), vocabulary)
    entries = table.entries(firsts, seconds)
    values = model["mentions.values"].astype(int)
    values[entries[entries != MISSING]] -= counts[entries != MISSING].astype(int)
    values = np.where(model["mentions.values"] == pair_tables.MOST_MENTIONS, pair_tables.MOST_MENTIONS, values)
    model.save("mentions", {"values": values.clip(min=0).astype(np.uint8)})

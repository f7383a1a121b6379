"""Builds the tables of the words that describe a word, that have clued it, and that follow it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.lexicon.pair_table import NO_COLUMN
from cluewright.engine.lexicon.vocabulary import MISSING, SOLID, Vocabulary
from cluewright.engine.search.answers import PRECEDENT_STEP
from cluewright.engine.search.phrases import COLLOCATION_STEP
from cluewright.engine.store import Array, Store
from cluewright.engine.training.parsing import PLAUSIBLE, Parsed
from cluewright.engine.training.sources import Sources
from cluewright.engine.words import key_of

LEAST_MENTION_LIFT = 1.5
MOST_MENTIONS = 3
RECURRENCE = 0.25  # how often a word that is in all of an answer's many clues would be in the next
FEW_CLUES = 2  # an answer with so few says only half as much
LEAST_PRECEDENT_LIFT = 2.0
PHRASE_WEIGHT = 3  # a pair in a listed phrase counts for this many in running text
LEAST_COLLOCATION_COUNT = 2
LEAST_COLLOCATION_LIFT = 0.5
_ABOUT_NO_ANSWER = frozenset([Role.LINK, *INDICATORS])


def word_keys(text: str) -> list[str]:
    return re.findall("[A-Z]+", re.sub("['’]", "", text.upper()))


def counted(pairs: Iterable[tuple[tuple[str, str], float]], vocabulary: Vocabulary) -> tuple[Array, Array, Array]:
    """The distinct pairs of lemmas, as firsts and seconds, and the sum of the weights of each."""
    index = vocabulary.index
    table = np.array(
        [(index[one], index[two], weight) for (one, two), weight in pairs if one in index and two in index]
    ).reshape(-1, 3)
    firsts, seconds = vocabulary.lemmas[table[:, :2].T.astype(int)].astype(np.int64)
    cells, entries = np.unique(firsts * len(vocabulary) + seconds, return_inverse=True)
    return *np.divmod(cells, len(vocabulary)), np.bincount(entries, table[:, 2])


def _lifts(firsts: Array, seconds: Array, counts: Array) -> Array:
    return counts * counts.sum() / np.bincount(firsts, counts)[firsts] / np.bincount(seconds, counts)[seconds]


def save_pair_table(name: str, firsts: Array, seconds: Array, values: Array, word_count: int, model: Store) -> None:
    commonest = np.argsort(-np.bincount(seconds, minlength=word_count), kind="stable")[:NO_COLUMN]
    column_of = np.full(word_count, NO_COLUMN, np.uint16)
    column_of[commonest] = np.arange(len(commonest))
    column_of[np.bincount(seconds, minlength=word_count) == 0] = NO_COLUMN
    order = np.lexsort((column_of[seconds], firsts))
    order = order[column_of[seconds[order]] != NO_COLUMN]
    arrays = {"sizes": np.bincount(firsts[order], minlength=word_count).astype(np.uint16), "column_of": column_of}
    model.save(name, arrays | {"columns": column_of[seconds[order]], "values": values[order].astype(np.uint8)})


def defined(rounds: list[Parsed]) -> list[tuple[str, str]]:
    """Each answer with its definition."""
    uses = (use for parsed in rounds for use in parsed.uses)
    return [(example.letters, text) for example, _, text, _, _, role, _ in uses if role == Role.DEFINITION]


def mentioned(described: Iterable[tuple[str, str]]) -> Counter[tuple[str, str]]:
    return Counter((word, key) for word, text in described if " " in text for key in set(word_keys(text)))


def save_mentions(sources: Sources, rounds: list[Parsed], vocabulary: Vocabulary, model: Store) -> None:
    """How many of a word's descriptions use another word. The vectors blur this for rare words and rare senses."""
    described = [(key_of(term), gloss) for gloss, term in sources.wordnet_glosses() + sources.dictionary_glosses()]
    described += [(letters, clue) for clue, letters, _ in sources.plain_clues]
    words, others, counts = counted(mentioned(described + defined(rounds)).items(), vocabulary)
    kept = (np.log(_lifts(words, others, counts)) > LEAST_MENTION_LIFT) & (vocabulary.lengths[others] > 2)
    kept &= vocabulary.lengths[words] > 2
    counts = np.minimum(counts[kept], MOST_MENTIONS)
    save_pair_table("mentions", words[kept], others[kept], counts, len(vocabulary), model)


def save_precedents(rounds: list[Parsed], vocabulary: Vocabulary, model: Store) -> None:
    """How much likelier a word is in a clue for each answer, in steps of `PRECEDENT_STEP` nats."""
    uses = (use for parsed in rounds for use in parsed.uses)
    pairs = (
        ((key, example.letters), 1)
        for example, cost, text, _, _, role, _ in uses
        if cost >= PLAUSIBLE or role not in _ABOUT_NO_ANSWER
        for key in word_keys(text)
    )
    words, answers, counts = counted(pairs, vocabulary)
    examples = [example for parsed in rounds for example in parsed.examples]
    shares = _by_lemma([key for each in examples for key in word_keys(each.clue.text)], vocabulary) / len(examples)
    clues = _by_lemma([each.letters for each in examples], vocabulary)
    lifts = np.log1p(RECURRENCE * counts / (clues[answers] + FEW_CLUES) / np.maximum(shares[words], 1 / len(examples)))
    kept = lifts > LEAST_PRECEDENT_LIFT
    save_pair_table("precedents", words[kept], answers[kept], lifts[kept] / PRECEDENT_STEP, len(vocabulary), model)


def _by_lemma(keys: list[str], vocabulary: Vocabulary) -> Array:
    words = vocabulary.numbers(keys)
    return np.bincount(vocabulary.lemmas[words[words != MISSING]], minlength=len(vocabulary))


def save_collocations(sources: Sources, vocabulary: Vocabulary, work: Store, model: Store) -> None:
    """How much likelier one word makes another next, in steps of `COLLOCATION_STEP` nats."""
    stretches = (stretch for text in sources.running_text() for stretch in re.split("[,;:.?!()_—–]", text))
    counts = Counter(pair for stretch in stretches for pair in pairwise(word_keys(stretch)))
    for text in work["words.texts"][work["words.listed"] & (vocabulary.breaks & SOLID == 0)].tolist():
        counts.update(dict.fromkeys(pairwise(word_keys(text.decode())), PHRASE_WEIGHT))
    firsts, seconds, totals = counted([*counts.items(), *sources.book_bigrams()], vocabulary)
    # A set phrase is one answer however often it is said, so large counts are damped.
    lifts = np.log1p(_lifts(firsts, seconds, totals**0.7))
    kept = (totals >= LEAST_COLLOCATION_COUNT) & (lifts > LEAST_COLLOCATION_LIFT)
    save_pair_table("collocations", firsts[kept], seconds[kept], lifts[kept] / COLLOCATION_STEP, len(vocabulary), model)

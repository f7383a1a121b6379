"""The (phrase, word) pairs on which the vectors are trained."""

from collections.abc import Iterable, Sequence

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.relations import Tie
from cluewright.engine.lexicon.vocabulary import MISSING, Form, Vocabulary
from cluewright.engine.meaning.vectors import terms_of
from cluewright.engine.store import Array, Store
from cluewright.engine.training.parsing import PLAUSIBLE, TRUSTED, Parsed
from cluewright.engine.training.relations import without_qualifier
from cluewright.engine.training.sources import Sources
from cluewright.engine.words import Words, key_of

LONGEST_GLOSS = 14
INFLECTED_SHARE = 0.3
Mixture = list[tuple[Array, float]]  # sets of pairs, and how many passes to make over each
_TIE_PASSES = {
    Tie.THESAURUS: 1.3,
    Tie.SYNONYM | Tie.SIMILAR | Tie.EXAMPLE | Tie.CLASS: 2.7,
    Tie.REMOTE_EXAMPLE: 1.8,
    Tie.DICTIONARY: 1.8,
    Tie.SECOND_DICTIONARY: 1.8,
}


class Phrases:
    """Numbered phrases with their terms. Phrase w, for every word w of the vocabulary, is that word's own text."""

    def __init__(self, vocabulary: Vocabulary, work: Store) -> None:
        self.vocabulary = vocabulary
        self.starts = [0]
        self.terms: list[tuple[int, int]] = []
        self._numbers: dict[tuple[str, ...], int] = {}
        for text in work["words.texts"].tolist():
            self._append(Words(text.decode()).keys)

    def _append(self, keys: Sequence[str]) -> int:
        self.terms += terms_of(keys, self.vocabulary.index) if keys else []
        self.starts.append(len(self.terms))
        return self._numbers.setdefault(tuple(keys), len(self.starts) - 2)

    def pairs(self, texts_and_words: Iterable[tuple[str, int | None]]) -> Array:
        """[pair] -> phrase, word. Pairs that the vocabulary cannot express are left out."""
        pairs = []
        for text, word in texts_and_words:
            if word is not None and (keys := Words(text).keys[:LONGEST_GLOSS]):
                phrase = self._numbers.get(tuple(keys)) or self._append(keys)
                if self.starts[phrase + 1] > self.starts[phrase]:
                    pairs.append((phrase, word))
        return np.array(pairs, np.int32).reshape(-1, 2)


def general_mixture(sources: Sources, phrases: Phrases, work: Store) -> Mixture:
    """Pairs from outside cryptic crosswords."""
    vocabulary = phrases.vocabulary
    number = vocabulary.index.get
    ties = work.group("ties")
    tied = np.stack([np.repeat(vocabulary.numbers(ties["keys"]), ties["sizes"]), ties["words"]], axis=1)
    usable = (tied[:, 0] != MISSING) & (tied[:, 0] != tied[:, 1])
    glosses = sources.wordnet_glosses() + [(about, name) for name, about in sources.named_things]
    plain = [(without_qualifier(clue), number(letters)) for clue, letters, _ in sources.plain_clues]
    plain_pairs = phrases.pairs(plain)
    # Short fillers such as ERA have hundreds of clues each, and would take most of the training.
    chances = (30 / np.bincount(plain_pairs[:, 1])[plain_pairs[:, 1]]) ** 0.5
    return [
        *((tied[usable & (ties["ties"] & np.uint16(tie) != 0)], passes) for tie, passes in _TIE_PASSES.items()),
        (phrases.pairs((gloss, number(key_of(term))) for gloss, term in sources.dictionary_glosses()), 4.5),
        (phrases.pairs((gloss, number(key_of(term))) for gloss, term in glosses), 7.2),
        (plain_pairs[np.random.default_rng(0).random(len(plain_pairs)) < chances], 4.5),
    ]


def cryptic_mixture(parsed: Parsed, phrases: Phrases) -> Mixture:
    """The definitions and pieces of parsed clues."""
    vocabulary = phrases.vocabulary
    sure: list[tuple[str, int | None]] = []
    unsure: list[tuple[str, int | None]] = []
    pieces = []
    for example, cost, text, _, _, role, word in parsed.uses:
        if role == Role.DEFINITION:
            (sure if cost < PLAUSIBLE else unsure).append((text, vocabulary.index.get(example.letters)))
        elif word != MISSING and cost < TRUSTED + 2 and vocabulary.lengths[word] > 2:
            pieces.append((text, word))
    definitions = phrases.pairs(sure)
    distinct, counts = np.unique(phrases.pairs(pieces), axis=0, return_counts=True)
    piece_pairs = np.repeat(distinct, np.sqrt(counts).astype(int), axis=0)
    cryptic = [(definitions, 4.0), (phrases.pairs(unsure), 3.0), (piece_pairs, 2.5)]
    cryptic.append((turned_round(np.concatenate([definitions, piece_pairs]), vocabulary), 2.0))
    return cryptic


def vary(pairs: Array, vocabulary: Vocabulary, generator: np.random.Generator) -> Array:
    """Where the phrase is itself a word of the vocabulary, sometimes puts both sides into the same inflection."""
    pairs = pairs.copy()
    rows = np.flatnonzero((pairs[:, 0] < len(vocabulary)) & (generator.random(len(pairs)) < INFLECTED_SHARE))
    inflected = vocabulary.inflections[pairs[rows]]  # [pair, side, form]
    possible = (inflected != MISSING).all(axis=1)
    forms = (possible * generator.random((len(rows), len(Form)))).argmax(axis=1)
    chosen = possible.any(axis=1)
    pairs[rows[chosen]] = inflected[np.arange(len(rows)), :, forms][chosen]
    return pairs


def turned_round(pairs: Array, vocabulary: Vocabulary) -> Array:
    """If one word can define another, that one can usually define it back."""
    return pairs[(pairs[:, 0] < len(vocabulary)) & (vocabulary.lengths[pairs[:, 1]] > 2), ::-1]

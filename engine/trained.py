"""The trained parts of the engine, each opened when first needed."""

from functools import cached_property
from pathlib import Path

import numpy as np

from cluewright.engine.lexicon.extras import Extras
from cluewright.engine.lexicon.indicators import Indicators
from cluewright.engine.lexicon.inner_words import InnerWords
from cluewright.engine.lexicon.own_words import UserLexicon
from cluewright.engine.lexicon.pair_table import PairTable
from cluewright.engine.lexicon.sounds import Sounds
from cluewright.engine.lexicon.vocabulary import Vocabulary, letter_sets
from cluewright.engine.manifest import Manifest
from cluewright.engine.meaning.coincidence import Coincidence
from cluewright.engine.meaning.fact_features import FactReader
from cluewright.engine.meaning.judge import FactJudge
from cluewright.engine.meaning.lifts import Meaning
from cluewright.engine.meaning.word_classes import WordClasses
from cluewright.engine.search.tagger import RolePricer, Tagger
from cluewright.engine.store import Array, Store

PHRASE_WORDS = 6_000  # of each length


class Model:
    def __init__(self, folder: Path, user: UserLexicon | None = None) -> None:
        self.store = Store(folder)
        self.manifest = Manifest.read(folder)
        self.vocabulary = Vocabulary(self.store)
        self.user = user or UserLexicon()
        self._phrase_words: dict[int, Array] = {}

    @cached_property
    def meaning(self) -> Meaning:
        return Meaning(self.store, self.vocabulary)

    @cached_property
    def sounds(self) -> Sounds:
        return Sounds(self.store, self.vocabulary)

    @cached_property
    def mentions(self) -> PairTable:
        """How many of the first word's descriptions use the second."""
        return PairTable(self.store, "mentions", self.vocabulary)

    @cached_property
    def precedents(self) -> PairTable:
        """How much likelier a clue is to hold the first word if the second is its answer, by earlier clues."""
        return PairTable(self.store, "precedents", self.vocabulary)

    @cached_property
    def extras(self) -> Extras:
        return Extras(self.store)

    @cached_property
    def inner_words(self) -> InnerWords:
        return InnerWords(self.vocabulary, self.meaning.piece_priors)

    @cached_property
    def scores(self) -> Array:
        """How good a grid entry each word is, from 0 to 50."""
        return self.store["scored.words"]

    @cached_property
    def order_lifts(self) -> Array:
        """[word, place] -> how much likelier than another it is to open a phrase, be inside one and close one."""
        lifts = np.zeros((len(self.vocabulary) + 1, 3), np.float32)
        lifts[self.store["order.words"]] = self.store["order.lifts"]
        return lifts

    @cached_property
    def collocations(self) -> PairTable:
        """How much likelier the first word makes the second next."""
        return PairTable(self.store, "collocations", self.vocabulary)

    @cached_property
    def indicators(self) -> Indicators:
        return Indicators(self.store, self.manifest.role_numbers())

    @cached_property
    def classes(self) -> WordClasses:
        return WordClasses(self.store)

    @cached_property
    def fact_reader(self) -> FactReader:
        return FactReader(self.meaning, self.classes, self.indicators, self.mentions, self.collocations)

    @cached_property
    def judge(self) -> FactJudge:
        return FactJudge(self.store, self.fact_reader)

    @cached_property
    def coincidence(self) -> Coincidence:
        return Coincidence(self.store)

    @cached_property
    def tagger(self) -> RolePricer:
        return Tagger(self.store.group("tagger"), self.meaning.vectors, self.vocabulary, self.manifest.role_numbers())

    @cached_property
    def pool_letter_sets(self) -> Array:
        return letter_sets(self.vocabulary.spellings[self.meaning.pool])

    def phrase_words(self, length: int) -> Array:
        """The words of this length that phrases are built from, likeliest first."""
        if length not in self._phrase_words:
            words = self.vocabulary.of_length(length)
            priors = self.priors["in_phrases"][words]
            self._phrase_words[length] = words[np.argsort(-priors.astype(float), kind="stable")[:PHRASE_WORDS]]
        return self._phrase_words[length]

    @cached_property
    def priors(self) -> dict[str, Array]:
        return self.store.group("priors")

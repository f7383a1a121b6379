"""What the engine knows about words, asked one question at a time."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cluewright.engine.devices.roles import Role, seeded_roles
from cluewright.engine.lexicon.own_words import read_user_lexicon
from cluewright.engine.lexicon.relations import Tie
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.manifest import chosen_model
from cluewright.engine.meaning import synonymy
from cluewright.engine.meaning.lifts import LONGEST_ABBREVIATION, Senses
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.engine.words import Words, key_of
from cluewright.formats.clue import letters_of
from cluewright.formats.home import home

CERTAIN = 20.0
DOUBTFUL_BELOW = 2.5  # how far below the threshold a second opinion is worth having
SAME_SENSE_COSINE = 0.5
SAME_SENSE_LIFT = 5.5
LONGEST_PHRASE = 24  # in words


class Judgement(NamedTuple):
    lift: float
    in_table: bool
    is_abbreviation: bool


class Lexicon:
    def __init__(self, model: Model) -> None:
        self.model, self.vocabulary, self.user = model, model.vocabulary, model.user
        self._senses = lru_cache(256)(self._find_senses)
        self._judged = lru_cache(4096)(self._judge)
        self._untrained_roles = lru_cache(4096)(self._find_untrained_roles)
        self._roles = lru_cache(4096)(self._find_roles)

    def _find_senses(self, keys: tuple[str, ...]) -> Senses:
        return self.model.meaning.senses([keys])

    def _judge(self, keys: tuple[str, ...], letters: str) -> Judgement:
        for table, is_abbreviation in ((self.user.abbreviations, True), (self.user.synonyms, False)):
            if letters in table.get("".join(keys), ()):
                return Judgement(CERTAIN, True, is_abbreviation)
        word = self.vocabulary.number(letters)
        if word == MISSING or not 0 < len(keys) <= LONGEST_PHRASE:
            return Judgement(synonymy.REFUSED, False, False)
        pair = np.zeros(1, np.int32), np.array([word], np.int32)
        judged = Judgement(*(column.item() for column in synonymy.judge(self.model.meaning, self._senses(keys), *pair)))
        is_guess = judged.lift >= synonymy.THRESHOLD and not judged.in_table
        if is_guess and synonymy.is_padded(self.model, keys, word):
            return judged._replace(lift=synonymy.THRESHOLD - DOUBTFUL_BELOW / 2)
        return judged

    def synonymy(self, phrase: str, letters: str) -> float:
        return self._judged(_keys(phrase), letters_of(letters)).lift

    def is_synonym(self, phrase: str, letters: str) -> bool:
        return self.synonymy(phrase, letters) >= synonymy.THRESHOLD

    def is_sure_synonym(self, phrase: str, letters: str) -> bool:
        """Sure enough to be half of a double definition."""
        lift, in_table, _ = self._judged(_keys(phrase), letters_of(letters))
        return lift >= synonymy.DOUBLE_DEFINITION_THRESHOLD + (0 if in_table else synonymy.ASSOCIATION_MARGIN)

    def is_doubtful(self, phrase: str, letters: str) -> bool:
        """Whether the pair only just fails, or the letters are a word that the lexicon has never met."""
        return not self.knows(letters) or -DOUBTFUL_BELOW <= self.synonymy(phrase, letters) - synonymy.THRESHOLD < 0

    def is_abbreviation(self, phrase: str, letters: str) -> bool:
        return self._judged(_keys(phrase), letters_of(letters)).is_abbreviation

    def synonyms(self, phrase: str, length: int | None = None, limit: int = 10) -> list[str]:
        keys, meaning = _keys(phrase), self.model.meaning
        if not 0 < len(keys) <= LONGEST_PHRASE:
            return []
        senses = self._senses(keys)
        words = meaning.pool if length is None else self.vocabulary.of_length(length)
        nearest = words[np.argsort(-meaning.unrelated_lifts("definition", senses, slice(1), words)[:, 0])[:200]]
        words = np.union1d(nearest, senses.related.words)
        words = words[self.vocabulary.lengths[words] == length] if length else words[self.vocabulary.lengths[words] > 2]
        lifts, _, _ = synonymy.judge(meaning, senses, np.zeros(len(words), np.int32), words)
        best = words[np.argsort(-lifts - 0.4 * self.model.priors["expected"][words], kind="stable")[: 3 * limit]]
        own = [letters for letters in self.user.synonyms.get(key_of(phrase), ()) if length in (None, len(letters))]
        found = dict.fromkeys(own + self.vocabulary.letters(best))
        return [letters for letters in found if self.is_synonym(phrase, letters)][:limit]

    def abbreviations(self, phrase: str) -> list[str]:
        """Commonest first."""
        if not 0 < len(_keys(phrase)) <= LONGEST_PHRASE:
            return []
        senses = self._senses(_keys(phrase))
        related = senses.related.where(self.model.meaning.are_abbreviations(senses, senses.related))
        known = self.vocabulary.letters(related.words[np.argsort(-related.counts[:, 0], kind="stable")])
        return list(dict.fromkeys([*self.user.abbreviations.get(key_of(phrase), ()), *known]))

    @cached_property
    def _expansions(self) -> dict[int, list[str]]:
        table = defaultdict(list)
        for key, word in self.model.meaning.relations.pairs_with(Tie.ABBREVIATION | Tie.LISTED):
            table[word].append(key)
        return table

    def expansions(self, letters: str, limit: int = 12) -> list[str]:
        """The phrases that the letters can abbreviate, commonest first."""
        letters = letters_of(letters)
        keys = [key for key, abbreviations in self.user.abbreviations.items() if letters in abbreviations]
        if len(letters) <= LONGEST_ABBREVIATION:
            keys += self._expansions.get(self.vocabulary.number(letters), [])[:limit]
        return [
            self.spaced(key).lower() for key in dict.fromkeys(keys) if self._judged((key,), letters).is_abbreviation
        ]

    def _find_roles(self, keys: tuple[str, ...]) -> tuple[Role, ...]:
        key = "".join(keys)
        strengths = self.model.indicators.strengths([key])[0]
        known = [Role(role) for role in np.argsort(-strengths, kind="stable").tolist() if strengths[role] > 0]
        return tuple(dict.fromkeys([*self.user.indicators.get(key, ()), *known, *self._untrained_roles(keys)]))

    def _find_untrained_roles(self, keys: tuple[str, ...]) -> list[Role]:
        seeded = seeded_roles(keys)
        return seeded and [role for role in seeded if not self.model.indicators.listed(["".join(keys)])[0, role]]

    def given_roles(self, keys: Sequence[str]) -> list[Role]:
        """The roles of a phrase that the model was not trained to know: the user's own, and the devices' new seeds."""
        return [*self.user.indicators.get("".join(keys), ()), *self._untrained_roles(tuple(keys))]

    def roles(self, phrase: str) -> list[Role]:
        """The indicator roles that the phrase is known for, most usual first."""
        return list(self._roles(_keys(phrase)))

    def is_down_only(self, phrase: str, role: Role) -> bool:
        return self.model.indicators.is_down_only(key_of(phrase), role)

    def sounds_of(self, text: str) -> set[bytes]:
        return self.model.sounds.of_text(text)

    def homophones(self, text: str) -> list[str]:
        words = self.model.sounds.said_as(sorted(self.model.sounds.of_text(text)))[1]
        return [letters for letters in self._commonest(np.unique(words)) if letters != letters_of(text)]

    def same_sense(self, one: str, other: str) -> bool:
        """Whether two phrases merely mean the same thing."""
        if key_of(one) == key_of(other):
            return True
        if not (_keys(one) and _keys(other)):
            return False
        first, second = (self._senses(_keys(phrase)[:LONGEST_PHRASE]).vectors[0] for phrase in (one, other))
        cosine = first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9)
        return bool(
            cosine > SAME_SENSE_COSINE or max(self.synonymy(one, other), self.synonymy(other, one)) > SAME_SENSE_LIFT
        )

    def knows(self, letters: str) -> bool:
        return self.vocabulary.number(letters_of(letters)) != MISSING or letters_of(letters) in self.user.words

    def times_answered(self, letters: str) -> int:
        """How many training clues had this answer, up to 255."""
        word = self.vocabulary.number(letters_of(letters))
        return 0 if word == MISSING else int(self.model.priors["answer_counts"][word])

    def matching(self, pattern: str, word_lengths: Sequence[int] = (), limit: int = 50) -> list[str]:
        """The words that fit a pattern such as C?R???, commonest first."""
        words = self.vocabulary.matching(pattern)
        return self._commonest(words[self.vocabulary.spaced_as(words, word_lengths)] if word_lengths else words, limit)

    def of_length(self, length: int, holding: str = "") -> list[str]:
        """The words that have at least these letters, in any order."""
        words = self.vocabulary.of_length(length)
        for letter, count in Counter(holding.encode()).items():
            words = words[(self.vocabulary.spellings[words, :length] == letter).sum(1) >= count]
        own = [word for word in sorted(self.user.words) if len(word) == length and not Counter(holding) - Counter(word)]
        return self.vocabulary.letters(words) + own

    def anagrams(self, letters: str) -> list[str]:
        letters = letters_of(letters)
        words, _ = self.vocabulary.within(self.vocabulary.of_length(len(letters)), letters)
        return [found for found in self._commonest(words) if found != letters]

    def spaced(self, letters: str) -> str:
        return self.vocabulary.spaced(letters)

    def _commonest(self, words: Array, limit: int | None = None) -> list[str]:
        return self.vocabulary.letters(words[np.argsort(-self.model.priors["answers"][words], kind="stable")[:limit]])


@lru_cache(4096)
def _keys(phrase: str) -> tuple[str, ...]:
    return tuple(Words(phrase).keys)


def load_lexicon() -> Lexicon:
    """The shipped model, or one that the user has trained into their own folder, with the user's own files."""
    return _load_lexicon(home())


@lru_cache(1)
def _load_lexicon(folder: Path) -> Lexicon:
    return Lexicon(Model(chosen_model(folder / "model"), read_user_lexicon(folder / "lexicon")))

"""What the engine knows about words, asked one question at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from cluewright.engine.derivation import Derivation, Indicator
from cluewright.engine.devices.roles import SIGNALS, Role, seeded_roles, seeds
from cluewright.engine.lexicon.allusions import alluded
from cluewright.engine.lexicon.links import is_link, is_pointed
from cluewright.engine.lexicon.own_words import read_user_lexicon
from cluewright.engine.lexicon.vocabulary import MISSING, breaks_of
from cluewright.engine.manifest import chosen_model
from cluewright.engine.meaning import synonymy
from cluewright.engine.meaning.coincidence import ReadingEvidence, meanings_of
from cluewright.engine.meaning.fact_features import Equation
from cluewright.engine.meaning.judge import LONGEST_PHRASE
from cluewright.engine.meaning.lifts import LONGEST_ABBREVIATION, Senses
from cluewright.engine.meaning.ruling import CERTAIN, Ruling, Standing
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.formats.clue import letters_of, words_in
from cluewright.formats.home import home

SAME_SENSE_COSINE = 0.5
SAME_SENSE_LIFT = 5.5
MOST_RULINGS_KEPT = 8192
WELL_KNOWN_INDICATOR = 30  # uses: one that has had so many, and never some role, does not have that role
UNSEEN_SHARE = 0.3  # of a use, which is credited to a role that an indicator has never had


class Lexicon:
    def __init__(self, model: Model) -> None:
        self.model, self.vocabulary, self.user = model, model.vocabulary, model.user
        self._senses = lru_cache(256)(self._find_senses)
        self._equation = lru_cache(4096)(self._find_equation)
        self._rulings: dict[Equation, Ruling] = {}
        self._untrained_roles = lru_cache(4096)(self._find_untrained_roles)
        self.alluded = lru_cache(4096)(lambda keys: alluded(keys, self.abbreviations))
        self._roles = lru_cache(4096)(self._find_roles)
        self._uses = lru_cache(4096)(lambda key: model.indicators.uses([key])[0].tolist())

    def _find_senses(self, keys: tuple[str, ...]) -> Senses:
        return self.model.meaning.senses([keys])

    def rulings(self, pairs: Iterable[tuple[str, str]]) -> list[Ruling]:
        """Whether each phrase can mean the text beside it, whose spaces count if it is outside the vocabulary."""
        equations = [self._equation(phrase, meaning) for phrase, meaning in pairs]
        if len(self._rulings) > MOST_RULINGS_KEPT:
            self._rulings = {}
        known = self._rulings
        bare = {each: each._replace(phrase=each.phrase[1:]) for each in equations if is_pointed(each.phrase)}
        if new := [each for each in dict.fromkeys([*equations, *bare.values()]) if each not in known]:
            rulings = zip(new, self.model.judge.rule(new), strict=True)
            known.update({each: self._own_ruling(each) or ruling for each, ruling in rulings})
        # "This month" is INST as it stands, and "this insect" is whatever "insect" is.
        rather = {each: other for each, other in bare.items() if known[other].can_prove and not known[each].is_vouched}
        return [known[rather.get(each, each)] for each in equations]

    def _find_equation(self, phrase: str, meaning: str) -> Equation:
        parts = words_in(meaning)
        is_known = len(parts) > 1 and self.vocabulary.number("".join(parts)) != MISSING
        return Equation(_keys(phrase), ("".join(parts),) if is_known else parts)

    def _own_ruling(self, equation: Equation) -> Ruling | None:
        key, letters = "".join(equation.phrase), "".join(equation.meaning)
        if letters in self.user.abbreviations.get(key, ()):
            return replace(CERTAIN, is_abbreviation=True)
        if letters in self.alluded(equation.phrase):
            return replace(CERTAIN, is_abbreviation=len(letters) <= 2 or key.isdecimal())
        return CERTAIN if letters in self.user.synonyms.get(key, ()) else None

    def ruling(self, phrase: str, meaning: str) -> Ruling:
        return self.rulings([(phrase, meaning)])[0]

    def is_synonym(self, phrase: str, letters: str) -> bool:
        return self.ruling(phrase, letters).is_vouched

    def is_abbreviation(self, phrase: str, letters: str) -> bool:
        return self.ruling(phrase, letters).is_abbreviation

    def evidence(self, reading: Derivation, answer: str) -> ReadingEvidence:
        """`answer` has its word breaks."""
        rulings = self.rulings((phrase.text, meaning) for phrase, meaning in meanings_of(reading, answer))
        shares = [self.role_share(each.phrase.text, each.role) for each in reading.indicators()]
        word, count = self.vocabulary.number(reading.letters), len(reading.definitions)
        times = 0 if word == MISSING else float(np.exp(self.model.priors["expected"][word]))
        return ReadingEvidence(rulings[:count], rulings[count:], shares, times)

    def support(self, reading: Derivation, answer: str) -> float:
        """The chance that the reading is true, from all of its facts together."""
        return self.model.coincidence.support(reading, self.evidence(reading, answer))

    def could_be_chance(self, reading: Derivation, answer: str) -> bool:
        """Whether facts that could each be part of a proof are too loose, together, to prove the answer."""
        evidence = self.evidence(reading, answer)
        is_own = all(each.is_sure for each in evidence.definitions)
        return not (is_own or self._is_english(answer)) or self.model.coincidence.is_possible(reading, evidence)

    def _is_english(self, answer: str) -> bool:
        """The judge takes a new phrase as a bag of words, so their order needs vouching for: TRADE SLAVE has none."""
        if self.knows(answer) or letters_of(answer) in self.model.extras:
            return True
        words = self.vocabulary.numbers(words_in(answer))
        return bool(self.model.collocations.values(words[:-1], words[1:]).all())

    def synonyms(self, phrase: str, length: int | None = None, limit: int = 10) -> list[str]:
        keys, meaning = _keys(phrase), self.model.meaning
        if not 0 < len(keys) <= LONGEST_PHRASE:
            return []
        senses = self._senses(keys)
        words = meaning.pool if length is None else self.vocabulary.of_length(length)
        nearest = words[np.argsort(-meaning.unrelated_lifts("definition", senses, slice(1), words)[:, 0])[:200]]
        words = np.union1d(nearest, senses.related.words)
        words = words[self.vocabulary.lengths[words] == length] if length else words[self.vocabulary.lengths[words] > 2]
        lifts, _ = synonymy.sieve(meaning, senses, np.zeros(len(words), np.int32), words)
        best = words[np.argsort(-lifts - 0.4 * self.model.priors["expected"][words], kind="stable")[: 3 * limit]]
        own = [letters for letters in self.user.synonyms.get(key_of(phrase), ()) if length in (None, len(letters))]
        found = list(dict.fromkeys(own + self.vocabulary.letters(best)))
        rulings = self.rulings((phrase, letters) for letters in found)
        return [letters for letters, ruling in zip(found, rulings, strict=True) if ruling.is_vouched][:limit]

    def inflections(self, letters: str) -> list[str]:
        """The other forms of a word."""
        if (word := self.vocabulary.number(letters_of(letters))) == MISSING:
            return []
        lemma = self.vocabulary.lemmas[word]
        return self.vocabulary.letters(np.setdiff1d([lemma, *self.vocabulary.inflections[lemma]], [word, MISSING]))

    def spacing(self, parts: Sequence[str]) -> Standing:
        """Whether an answer can be broken into these words. One word is a bare total, and says nothing of breaks."""
        whole, *words = self.vocabulary.numbers(["".join(parts), *parts]).tolist()
        if len(parts) == 1 or whole == MISSING:
            return Standing.VOUCHED
        if not breaks_of([len(part) for part in parts]) % 2**32 & ~int(self.vocabulary.breaks[whole]):
            return Standing.VOUCHED
        return Standing.FALSE if MISSING in words else Standing.UNKNOWN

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
        for key, word in self.model.meaning.relations.listed_pairs():
            table[word].append(key)
        return table

    def expansions(self, letters: str, limit: int = 12) -> list[str]:
        """The phrases that the letters can abbreviate, commonest first."""
        letters = letters_of(letters)
        keys = [key for key, abbreviations in self.user.abbreviations.items() if letters in abbreviations]
        if len(letters) <= LONGEST_ABBREVIATION:
            keys += self._expansions.get(self.vocabulary.number(letters), [])[:limit]
        keys = list(dict.fromkeys(keys))
        rulings = zip(keys, self.rulings((key, letters) for key in keys), strict=True)
        return [self.spaced(key).lower() for key, ruling in rulings if ruling.is_abbreviation]

    def _find_roles(self, keys: tuple[str, ...]) -> tuple[Role, ...]:
        key = "".join(keys)
        strengths = self.model.indicators.strengths([key])[0]
        known = [Role(role) for role in np.argsort(-strengths, kind="stable").tolist() if strengths[role] > 0]
        return tuple(dict.fromkeys([*self.user.indicators.get(key, ()), *known, *self._untrained_roles(keys)]))

    def _find_untrained_roles(self, keys: tuple[str, ...]) -> list[Role]:
        seeded = seeded_roles(keys)
        return seeded and [role for role in seeded if not self.model.indicators.is_learned("".join(keys), role)]

    def given_roles(self, keys: Sequence[str]) -> list[Role]:
        """The roles of a phrase that the model was not trained to know: the user's own, and the devices' new seeds."""
        return [*self.user.indicators.get("".join(keys), ()), *self._untrained_roles(tuple(keys))]

    def roles(self, phrase: str) -> list[Role]:
        """The indicator roles that the phrase is known for, most usual first."""
        return list(self._roles(_keys(phrase)))

    def indicating(self, words: Words, phrases: Sequence[Phrase], roles: Sequence[Role]) -> list[Indicator]:
        """Which of a clue's phrases have which of these roles: quicker than asking of each."""
        keys = [words.key(phrase.start, phrase.end) for phrase in phrases]
        known = self.model.indicators.strengths(keys)[:, roles] > 0
        has_patterns = any(SIGNALS[role].pattern for role in roles)
        for at, (phrase, key) in enumerate(zip(phrases, keys, strict=True)):
            if has_patterns or key in seeds() or key in self.user.indicators:
                given = self.given_roles(words.keys[phrase.start : phrase.end])
                known[at] |= [role in given for role in roles]
        return [Indicator(phrases[at], roles[column]) for at, column in np.argwhere(known).tolist()]

    def role_share(self, phrase: str, role: Role) -> float:
        """The share of the phrase's uses that have this role."""
        if role in self.given_roles(_keys(phrase)):
            return 0.5
        uses = self._uses(key_of(phrase))
        return float((uses[role] + UNSEEN_SHARE) / (sum(uses) + 2))

    def never_indicates(self, phrase: str, roles: Iterable[Role]) -> bool:
        """Whether the phrase is so well known that it would have been seen in one of these roles by now."""
        uses = self._uses(key_of(phrase))
        return sum(uses) >= WELL_KNOWN_INDICATOR and not any(uses[role] for role in roles)

    def is_down_only(self, phrase: str, role: Role) -> bool:
        """With or without link words at its ends, as in "going up for"."""
        keys = _keys(phrase)
        firsts = [at for at in range(len(keys)) if all(map(is_link, keys[:at]))]
        lasts = [at for at in range(1, len(keys) + 1) if all(map(is_link, keys[at:]))]
        cores = ("".join(keys[first:last]) for first in firsts for last in lasts if first < last)
        return any(self.model.indicators.is_down_only(core, role) for core in cores)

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
        is_alike = self.likeness(one, other) > SAME_SENSE_COSINE
        return is_alike or max(self._lift(one, other), self._lift(other, one)) > SAME_SENSE_LIFT

    def likeness(self, one: str, other: str) -> float:
        """The cosine of two phrases' vectors: about 0.05 for strangers, and 0.2 for two from one subject."""
        first, second = (self._senses(_keys(phrase)[:LONGEST_PHRASE]).vectors[0] for phrase in (one, other))
        return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9))

    def _lift(self, phrase: str, other: str) -> float:
        words, senses = self.vocabulary.numbers([key_of(other)]), self._senses(_keys(phrase)[:LONGEST_PHRASE])
        return 0 if words[0] == MISSING else synonymy.sieve(self.model.meaning, senses, words * 0, words)[0].item()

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

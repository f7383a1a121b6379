"""A lexicon with no model behind it, so that the tests of rules survive any retrain."""

import tomllib
from dataclasses import replace
from itertools import product
from pathlib import Path

from cluewright.engine.derivation import Indicator
from cluewright.engine.devices.roles import Role, seeded_roles
from cluewright.engine.meaning.ruling import CERTAIN, Flaw, Ruling, Standing
from cluewright.engine.words import Words, key_of

FACTS = tomllib.loads((Path(__file__).parent / "cases/lexicon.toml").read_text("utf-8"))
KNOWN = " ".join(FACTS["synonyms"].values()).split()


def _table(entries):
    return {key_of(phrase): letters.split() for phrase, letters in entries.items()}


class MadeUpLexicon:
    """Knows tests/cases/lexicon.toml, and what it is told besides: one or two letters are an abbreviation."""

    def __init__(self, meanings=None):
        self._synonyms, self._abbreviations = _table(FACTS["synonyms"]), _table(FACTS["abbreviations"])
        for phrase, letters in (meanings or {}).items():
            table = self._abbreviations if len(letters) <= 2 else self._synonyms
            table.setdefault(key_of(phrase), []).append(key_of(letters))

    def synonyms(self, phrase, length=None, limit=10):
        return [letters for letters in self._synonyms.get(key_of(phrase), []) if length in (None, len(letters))]

    def abbreviations(self, phrase):
        return self._abbreviations.get(key_of(phrase), [])

    def expansions(self, letters):
        return [key.lower() for key, each in self._abbreviations.items() if letters in each]

    def is_abbreviation(self, phrase, letters):
        return key_of(letters) in self.abbreviations(phrase)

    def is_synonym(self, phrase, letters):
        return key_of(letters) in self.synonyms(phrase) + self.abbreviations(phrase)

    def ruling(self, phrase, meaning):
        if self.is_synonym(phrase, meaning):
            return replace(CERTAIN, is_abbreviation=self.is_abbreviation(phrase, meaning))
        if key_of(phrase) in map(key_of, FACTS["false"].get(key_of(meaning), ())):
            return Ruling(Standing.FALSE, 0.0, Flaw.UNRELATED)
        return Ruling(Standing.UNKNOWN, FACTS["chances"].get(phrase.lower(), 0.1), is_near=phrase in FACTS["near"])

    def rulings(self, pairs):
        return [self.ruling(*pair) for pair in pairs]

    def support(self, reading, answer):
        return 0.9

    def could_be_chance(self, reading, answer):
        return any(phrase.text.lower() in FACTS["loose"] for phrase in reading.definitions)

    def never_indicates(self, phrase, roles):
        return bool(self.roles(phrase)) and not set(roles) & set(self.roles(phrase))

    def spaced(self, letters):
        return next((each for each in FACTS["spaced"] if key_of(each) == letters), letters)

    def spacing(self, parts):
        if len(parts) == 1 or " ".join(parts) in FACTS["spaced"] or "".join(parts) not in KNOWN:
            return Standing.VOUCHED
        return Standing.UNKNOWN if all(map(self.knows, parts)) else Standing.FALSE

    def same_sense(self, one, other):
        return sorted([one.lower(), other.lower()]) in FACTS["same_sense"]

    def roles(self, phrase):
        listed = [name for name, each in FACTS["indicators"].items() if key_of(phrase) in map(key_of, each.split(","))]
        return [*seeded_roles(Words(phrase).keys), *(Role[name] for name in listed)]

    def indicating(self, words, phrases, roles):
        return [Indicator(phrase, role) for phrase in phrases for role in self.roles(phrase.text) if role in roles]

    def is_down_only(self, phrase, role):
        return phrase.lower() in FACTS["down_only"]

    def sounds_of(self, text):
        def said(word):
            return [sound.encode() for sound, words in FACTS["sounds"].items() if key_of(word) in words.split()]

        return {*said(text), *map(b"".join, product(*map(said, text.split())))} - {b""}

    def homophones(self, text):
        alike = [word for sound in self.sounds_of(text) for word in FACTS["sounds"].get(sound.decode(), "").split()]
        return [word for word in alike if word != key_of(text)]

    def knows(self, letters):
        return any(key_of(letters) in each for each in self._synonyms.values())


LEXICON = MadeUpLexicon()

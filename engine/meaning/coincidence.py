"""Whether a reading could be a coincidence, weighed from its facts and from how hard its letters are to make by chance.

A loose definition is safe beside a long anagram, and not beside a second loose definition or a string of initials.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cluewright.engine.derivation import Derivation, Kind, Literal, Wordplay, origins
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.meaning.ruling import Ruling
from cluewright.engine.store import Array, Store
from cluewright.engine.words import Phrase, key_of

SUREST = 8.0  # log odds: past this, and as far below zero, the judge's figures say no more
LOOSE = 3.0  # in aptness
WELL_ATTESTED = 12  # sources
WORDPLAY_FEATURES = 18
_PAUSE = re.compile("[,;:?!–—]")


class ReadingEvidence(NamedTuple):
    """What is known of a reading's facts, in the order of `meanings_of`."""

    definitions: Sequence[Ruling]
    pieces: Sequence[Ruling]  # of those that are not literal
    indicators: Sequence[float]  # for each, the share of its phrase's uses that have this role
    frequency: float  # how many training clues would be expected to have the answer


def meanings_of(reading: Derivation, answer: str) -> list[tuple[Phrase, str]]:
    """What the reading takes each phrase to mean: its definitions, then the pieces that are not literal."""
    pieces = [(piece.phrase, piece.letters) for piece in reading.pieces() if not isinstance(piece, Literal)]
    return [*((phrase, answer) for phrase in reading.definitions), *pieces]


def _log_odds(ruling: Ruling) -> float:
    chance = ruling.probability
    return max(-SUREST, min(SUREST, math.log((chance + 1e-9) / (1 - chance + 1e-9))))


def _attested(rulings: Sequence[Ruling]) -> float:
    return math.log1p(min([*(each.sources for each in rulings), WELL_ATTESTED]))


def _aptnesses(rulings: Sequence[Ruling]) -> list[float]:
    return [max(-SUREST, min(SUREST, each.aptness)) for each in rulings]


def reading_features(reading: Derivation, evidence: ReadingEvidence) -> list[float]:
    """Those of a double definition, then those of wordplay. None names a device, so a new one needs no retrain."""
    aptnesses, width = _aptnesses(evidence.definitions), sum(len(phrase.indexes) for phrase in reading.definitions)
    shared = [
        1,
        min(map(_log_odds, evidence.definitions)) / 4,
        min(aptnesses) / 4,
        min(*aptnesses, 4) / 4,
        _attested(evidence.definitions),
        math.log(width),
        sum(is_link(key_of(phrase.text.split()[-1])) for phrase in reading.definitions),
        sum(bool(_PAUSE.search(phrase.text)) for phrase, _ in meanings_of(reading, "")),
        math.log(len(reading.letters)),
        math.log(evidence.frequency + 0.05) / 2,
        len(reading.links) / 2,
        sum(not each.sources for each in evidence.definitions) * math.log(width),
        sum(aptness < LOOSE for aptness in (*aptnesses, *_aptnesses(evidence.pieces))),
    ]
    if reading.wordplay is None:
        return [*shared, max(aptnesses) / 4, *[0] * (len(shared) + WORDPLAY_FEATURES)]
    return [*[0] * (len(shared) + 1), *shared, *_wordplay_features(reading, reading.wordplay, evidence)]


def _wordplay_features(reading: Derivation, wordplay: Wordplay, evidence: ReadingEvidence) -> list[float]:
    pieces, size = _aptnesses(evidence.pieces), len(reading.letters)
    meant = [piece for piece in reading.pieces() if not isinstance(piece, Literal)]
    sources = [origin[0] for origin in origins(wordplay) if origin]
    literal = sum(isinstance(piece, Literal) for piece in sources)
    # A piece that is little known explains its letters no better than chance does.
    credences = zip(meant, evidence.pieces, strict=True)
    explained = literal + sum(sources.count(piece) * ruling.probability for piece, ruling in credences)
    operations = [node for node in reading.operations() if node.indicator]
    indicators = [math.log(share) for share in evidence.indicators]
    return [
        reading.kind is Kind.AND_LIT,
        min([*pieces, SUREST]) / 4,
        min([*map(_log_odds, evidence.pieces), 3]) / 4,
        sum(aptness - SUREST for aptness in pieces) / 8,
        sum(is_link(key_of(piece.phrase.text)) for piece in meant),
        sum(len(piece.phrase.indexes) - 1 for piece in meant) / 2,
        _attested(evidence.pieces),
        sum(not each.sources for each in evidence.pieces),
        len(pieces) / 2,
        sum(len(piece.letters) < 3 for piece in meant) / 2,
        math.log(1 + explained),
        literal / size,
        min(sum(len(piece.letters) for piece in meant) - (size - literal), 6) / 3,
        len(operations) / 2,
        sum(node.family == "cut" for node in operations) / 2,
        sum(node.fodder == "ANAGRAM_FODDER" for node in operations),
        sum(indicators) / 3,
        min([*indicators, 0]) / 3,
    ]


class Coincidence:
    """A logistic regression of right answers' readings against their rivals'. A proof must reach the `bar`."""

    def __init__(self, store: Store) -> None:
        self.weights: Array = store["coincidence.weights"]
        self.bar = float(store["coincidence.bar"].item())

    def support(self, reading: Derivation, evidence: ReadingEvidence) -> float:
        """The chance that such a reading is of the right answer."""
        return float(1 / (1 + np.exp(-self.weights @ reading_features(reading, evidence))))

    def is_possible(self, reading: Derivation, evidence: ReadingEvidence) -> bool:
        are_sure = all(ruling.is_sure for ruling in (*evidence.definitions, *evidence.pieces))
        return not are_sure and self.support(reading, evidence) < self.bar

"""The engine's front door: rank a clue's answers, and derive any one of them."""

import json
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256

import numpy as np

from cluewright.engine.compiled import is_cached
from cluewright.engine.derivation import Derivation
from cluewright.engine.faults import Fact
from cluewright.engine.grammar import kernels
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.lexicon.own_words import UserLexicon
from cluewright.engine.parses.chooser import Chooser
from cluewright.engine.parses.readings import Readings
from cluewright.engine.ranking.confidence import Ranking
from cluewright.engine.ranking.ranker import Ranker
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.finalists import Search, Searcher, search
from cluewright.formats.clue import Clue

__all__ = ["Engine", "Ranking", "is_compiled", "load_engine", "warm_up"]

# The share of newspaper answers of each length, roughly, for a clue that comes without one.
LENGTH_SHARES = {3: 2, 4: 11, 5: 14, 6: 16, 7: 17, 8: 14, 9: 11, 10: 6, 11: 2, 12: 2, 13: 1.5, 14: 1, 15: 1.5}
LARGE_BLOCK = 24 << 20
EFFORT_A_LENGTH = 0.6
LENGTHS_RANKED, LENGTHS_WIDENED = 6, 4
USUAL_WORDS = 14  # a longer clue with no length gets less effort, which bounds its time


class Engine:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.model = lexicon, lexicon.model
        self._ranker = Ranker(self.model.store, self.model.manifest)
        self._analysis = lru_cache(16)(lambda clue: Analysis(clue, lexicon))
        # Once glibc has freed a block this large it keeps smaller ones, and arrays stop faulting in new pages.
        np.empty(LARGE_BLOCK, np.uint8)
        self.readings = lru_cache(64)(self._read)

    def rank(self, clue: Clue, also: Sequence[str] = (), effort: float = 1) -> Ranking:
        """`also` are answers from elsewhere, ranked with the rest. `effort` multiplies the work done."""
        shares = {clue.length: 1.0} if clue.length else dict.fromkeys(map(len, also), 1.0) | LENGTH_SHARES
        searches = (
            [search(self.analyse(clue, clue.length), [each for each in also if len(each) == clue.length], effort)]
            if clue.length
            else self._of_any_length(clue, shares, also, effort)
        )
        logits = [self._ranker.logits(each) + np.log(shares[each.finalists.spellings.shape[1]]) for each in searches]
        return Ranking(searches, logits, also)

    def _of_any_length(self, clue: Clue, shares: dict[int, float], also: Sequence[str], effort: float) -> list[Search]:
        """A quick pass at every length. Only the most promising go further, and those that `also` has."""
        effort *= EFFORT_A_LENGTH * min(1, USUAL_WORDS / len(clue.text.split())) ** 2
        given, kept = set(map(len, also)), []
        for length in shares:
            kept.append(Searcher(self.analyse(clue, length), [each for each in also if len(each) == length], effort))
            kept.sort(key=lambda each: each.least_cost() - np.log(shares[each.length]))
            kept = [each for place, each in enumerate(kept) if place < LENGTHS_RANKED or each.length in given]
        for each in () if kept[0].is_sure() else kept[:LENGTHS_WIDENED]:
            each.widen()
        return [each.result() for each in kept]

    def derive(self, clue: Clue, letters: str) -> Derivation:
        """The likeliest reading, which may be loose or leave letters or words unexplained."""
        return self.readings(clue, letters).best

    def derive_provable(self, clue: Clue, letters: str, refused: Collection[Fact] = ()) -> Iterator[Derivation]:
        """Readings made only of facts that the lexicon accepts and that are not among those refused, best first."""
        return self.readings(clue, letters).provable(refused)

    def with_own_words(self, words: UserLexicon) -> Engine:
        """An engine on the same model, whose arrays it shares."""
        if words == self.lexicon.user:
            return self
        model = copy(self.model)
        model.user = words
        return Engine(Lexicon(model))

    @cached_property
    def fingerprint(self) -> dict[str, str]:
        """Hashes that tell engines apart. No array is read."""
        own_words = json.dumps(vars(self.lexicon.user), sort_keys=True, default=sorted).encode()
        return {"model": self.model.manifest.fingerprint(), "own words": sha256(own_words).hexdigest()}

    @cached_property
    def _chooser(self) -> Chooser:
        return Chooser(self.model)

    def _read(self, clue: Clue, letters: str) -> Readings:
        return Readings(self.analyse(clue, len(letters)), letters, self._chooser)

    def analyse(self, clue: Clue, length: int) -> Analysis:
        return self._analysis(clue if clue.enumeration else replace(clue, enumeration=str(length), breaks_known=False))


def load_engine() -> Engine:
    return _engine_for(load_lexicon())


_engine_for = lru_cache(1)(Engine)


def is_compiled() -> bool:
    """False before the first solve after an installation, which has to compile the search."""
    return is_cached(kernels.prepare)  # the slowest to compile


def warm_up() -> None:
    """Loads or compiles the kernels, by solving a small clue."""
    load_engine().rank(Clue("Odd sort of den", "3"), effort=0.3)

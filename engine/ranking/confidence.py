"""The outcome of a search: candidates with calibrated probabilities, and what became of every other word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cluewright.engine.grammar.readings import Shape
from cluewright.engine.search.finalists import Search
from cluewright.engine.store import Array

NO_PARSE = 100.0  # a cost past this means that there is no such reading


@dataclass(frozen=True)
class RankedAnswer:
    letters: str
    confidence: float


@dataclass(frozen=True)
class Fate:
    stage: str  # "not in the vocabulary", "cut from the shortlist", "no parse", "outranked" or "first"
    scores: dict[str, float]


class Ranking:
    """From one search, or from one for each length that the answer might have."""

    def __init__(self, searches: Sequence[Search], logits: Sequence[Array], also: Sequence[str] = ()) -> None:
        """Each search has logits for its finalists, for the rest of its vocabulary, and for outsiders."""
        self._searches = searches
        top = max(each.max() for each in logits)
        total = sum(np.exp(each - top).sum() for each in logits)
        chances = [np.exp(each - top) / total for each in logits]
        self._rest = [each[-2] for each in chances]
        found = [
            RankedAnswer(letters, chance)
            for search, each in zip(searches, chances, strict=True)
            for letters, chance in zip(search.finalists.letters(), each.tolist(), strict=False)
        ]
        found.sort(key=lambda candidate: -candidate.confidence)
        most = max(len(search.finalists) for search in searches)
        self.candidates = [
            candidate for place, candidate in enumerate(found) if place < most or candidate.letters in also
        ]

    def tail(self) -> tuple[list[str], Array]:
        """The rest of the vocabulary that fits, sharing out the chance that the answer is there."""
        letters, chances = [], []
        for search, rest in zip(self._searches, self._rest, strict=True):
            rows = np.setdiff1d(np.arange(len(search.field.words)), search.field.rows_of(search.finalists.words), True)
            likelihoods = search.likelihoods[rows].astype(float)
            letters += search.analysis.model.vocabulary.letters(search.field.words[rows])
            chances.append(rest * likelihoods / max(likelihoods.sum(), 1e-300))
        return letters, np.concatenate(chances)

    def fate(self, letters: str) -> Fate:
        """Where this answer was lost. Costs are in nats; ranks count from 1."""
        search = next((each for each in self._searches if each.finalists.spellings.shape[1] == len(letters)), None)
        if search is None:
            return Fate("not in the vocabulary", {})
        model, scored = search.analysis.model, search.scored
        scores: dict[str, float] = {}
        word = model.vocabulary.numbers([letters])
        for row in search.field.rows_of(word):
            scores["words that fit"] = len(search.field.words)
            scores["rank by definition"] = _rank(-search.likelihoods, row)
        for row in np.flatnonzero((scored.words == word) & np.isfinite(scored.estimates)):
            scores["rank by rough wordplay"] = _rank(scored.rough_costs(), int(row))
        if not (scores or letters in search.parsed.letters() or letters in model.extras):
            return Fate("not in the vocabulary", {})
        if letters not in (parsed := search.parsed.letters()):
            return Fate("cut from the shortlist", scores | {"shortlist": len(parsed)})
        row = parsed.index(letters)
        scores |= {"rank by parse": _rank(search.costs, row), "cost": float(search.costs[row])}
        scores["best cost"] = float(search.costs.min())
        for place, candidate in enumerate(self.candidates):
            if candidate.letters == letters:
                scores |= {"rank": place + 1, "confidence": candidate.confidence}
                if place == 0:
                    return Fate("first", scores)
        bests = search.best_costs[row]
        is_parsed = bests[-1] < NO_PARSE or bests[Shape.DOUBLE_DEFINITION] <= bests.min()
        return Fate("outranked" if is_parsed else "no parse", scores)


def _rank(costs: Array, row: int) -> int:
    return int((costs < costs[row]).sum()) + 1

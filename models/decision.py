"""A team's decision rule: which answers are worth an attempt, which attempts count, and which answer wins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cluewright.models.roles import Candidate, Draft, Stage, best_first

# Now and then a clue can fairly be read for two answers, so the solver proves only one that it believes.
LEAST_BELIEF_TO_PROVE = 0.9
MOST_CONTENDERS = 2


@dataclass(frozen=True)
class ByEvidence:
    """The candidates' probabilities decide. The first sound proof ends the run, and can settle a near tie."""

    by_vote = False

    def contenders(self, candidates: Sequence[Candidate], stage: Stage, *, given: bool) -> Sequence[Candidate]:
        if given:
            return candidates
        bar = max([LEAST_BELIEF_TO_PROVE, *(each["confidence"] for each in candidates)])
        return [each for each in candidates if each["confidence"] * stage.proof_weight >= bar][:MOST_CONTENDERS]

    def accepts(self, draft: Draft) -> bool:
        return draft["proved"]

    def rank(self, candidates: Sequence[Candidate], proofs: Counter[str], stage: Stage) -> list[Candidate]:
        return by_evidence(candidates, next(iter(proofs)), stage.proof_weight)


@dataclass(frozen=True)
class MostProofs:
    """The paper's rule. Every candidate is tried, and an attempt counts once all the asserts of a draft hold."""

    by_vote = True

    def contenders(self, candidates: Sequence[Candidate], stage: Stage, *, given: bool) -> Sequence[Candidate]:
        return candidates

    def accepts(self, draft: Draft) -> bool:
        return draft["asserts_hold"]

    def rank(self, candidates: Sequence[Candidate], proofs: Counter[str], stage: Stage) -> list[Candidate]:
        return by_most_proofs(candidates, proofs)


def by_most_proofs(candidates: Sequence[Candidate], proofs: Counter[str]) -> list[Candidate]:
    """Most proofs first, then most votes: the whole vote weighs as much as one proof."""
    total = proofs.total() + 1
    return best_first(
        Candidate(answer=each["answer"], confidence=(proofs[each["answer"]] + each["confidence"]) / total)
        for each in candidates
    )


def by_evidence(candidates: Sequence[Candidate], proved: str, weight: float) -> list[Candidate]:
    """Moves belief to a proved answer from those above it. The first is left alone: its figure is calibrated."""
    place = [each["answer"] for each in candidates].index(proved)
    if place == 0:
        return list(candidates)
    rivals = candidates[: place + 1]
    weights = [each["confidence"] * (weight if each["answer"] == proved else 1) for each in rivals]
    scale = sum(each["confidence"] for each in rivals) / sum(weights)
    shifted = [
        Candidate(answer=each["answer"], confidence=share * scale) for each, share in zip(rivals, weights, strict=True)
    ]
    return best_first([*shifted, *candidates[place + 1 :]])

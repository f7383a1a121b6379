"""The answer that each row of the paper's table would give, from one run of the paper preset."""

from collections import Counter

from cluewright.graphs.decision import count_proofs
from cluewright.graphs.state import ClueState
from cluewright.models.decision import ByEvidence, MostProofs, by_most_proofs
from cluewright.models.llm_roles import MALFORMED, WRONG_LENGTH
from cluewright.models.roles import Candidate, DecisionRule, Sample, Wordplay

METHODS = {
    "first_sample": "First sample",
    "vote": "Vote",
    "answer_logprob": "Best answer log-probability",
    "wordplay_logprob": "Best wordplay log-probability",
    "paper_verifier": "Verifier, by the paper's rule",
    "our_verifier": "Verifier, by our rule",
}


def picks_of(state: ClueState) -> dict[str, str | None]:
    counted = [sample for sample in state["samples"] if sample["dropped"] is None]
    right_length = [sample for sample in state["samples"] if sample["dropped"] not in (MALFORMED, WRONG_LENGTH)]
    votes = Counter(sample["answer"] for sample in counted)
    voted = [Candidate(answer=answer, confidence=count / len(counted)) for answer, count in votes.most_common()]

    def most_proved(rule: DecisionRule) -> str | None:
        proofs = count_proofs(state["attempts"], rule)
        return by_most_proofs(voted, proofs)[0]["answer"] if voted else None

    return {
        "first_sample": right_length[0]["answer"] if right_length else None,
        "vote": voted[0]["answer"] if voted else None,
        "answer_logprob": _likeliest(counted),
        "wordplay_logprob": _likeliest([attempt["wordplay"] for attempt in state["attempts"]]),
        "paper_verifier": most_proved(MostProofs()),
        "our_verifier": most_proved(ByEvidence()),
    }


def _likeliest(replies: list[Sample] | list[Wordplay]) -> str | None:
    scored = [(reply["logprob"], reply["answer"]) for reply in replies if reply["logprob"] is not None]
    return max(scored)[1] if scored else None

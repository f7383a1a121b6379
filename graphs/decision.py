"""Which answers are worth an attempt, when to stop, and which answer wins."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cluewright.graphs.state import Attempt, ClueState, is_proved
from cluewright.models.roles import Candidate, Team, best_first

# The verifier accepts a loose reading of a wrong answer now and then, so a long shot is not put to it.
LEAST_BELIEF_TO_PROVE = 0.9
LEAST_BELIEF_IN_GIVEN = 0.3  # lower, since someone has vouched for it
MOST_CONTENDERS = 2


def contenders(state: ClueState, team: Team) -> list[str]:
    """The answers still worth an attempt in this stage, best first."""
    candidates = state["candidates"]
    if team.settings.preset == "paper":
        return [each["answer"] for each in candidates if each["answer"] not in state["tried"]]
    if not candidates or any(map(is_proved, state["attempts"])):
        return []
    if state["given"]:
        candidates = [each for each in candidates if each["confidence"] >= LEAST_BELIEF_IN_GIVEN]
    else:
        stage = team.stages[state["stage"]]
        guessed = {sample["answer"] for sample in state["samples"]}
        bar = max(candidates[0]["confidence"], LEAST_BELIEF_TO_PROVE)
        candidates = [
            each
            for each in candidates
            if each["confidence"] * stage.proof_weight >= bar
            and (each["answer"] in guessed or not stage.own_guesses_only)
        ]
    return [each["answer"] for each in candidates[:MOST_CONTENDERS] if each["answer"] not in state["tried"]]


def needs_next_stage(state: ClueState, team: Team) -> bool:
    """Whether a clue without a proof should go on to another stage."""
    best = state["candidates"][0]["confidence"] if state["candidates"] else 0.0
    return state["stage"] + 1 < len(team.stages) and (bool(state["given"]) or best < team.settings.sure)


def proof_counts(state: ClueState, team: Team) -> Counter[str]:
    return count_proofs(state["attempts"], paper_rule=team.settings.preset == "paper")


def count_proofs(attempts: Iterable[Attempt], *, paper_rule: bool) -> Counter[str]:
    """Accepted proofs for each answer. The paper accepts an attempt once all the asserts of a draft hold."""
    return Counter(
        attempt["wordplay"]["answer"]
        for attempt in attempts
        if (any(draft["asserts_hold"] for draft in attempt["drafts"]) if paper_rule else is_proved(attempt))
    )


def rank(state: ClueState, team: Team) -> list[Candidate]:
    """The candidates in their final order."""
    candidates, proofs = state["candidates"], proof_counts(state, team)
    if not proofs or state["given"]:
        return candidates
    if team.settings.preset == "paper":
        return by_most_proofs(candidates, proofs)
    return by_evidence(candidates, next(iter(proofs)), team.stages[state["stage"]].proof_weight)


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

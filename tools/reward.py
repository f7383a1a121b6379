"""The verifier as a reward for reinforcement learning."""

from collections.abc import Iterable

from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.formats.clue import Clue
from cluewright.formats.typed import read_answer, read_clue
from cluewright.tools.verifier import verify

PARTIAL_CREDIT = 0.8  # of the verdict's progress, which is at most a half without a proof


def reward(batch: Iterable[tuple[str | Clue, str, str]], lexicon: Lexicon | None = None) -> list[float]:
    """A score for each (clue, answer, model output): 1 for a proof, and otherwise from 0 to 0.4.

    Partial credit grows with the letters and words that true facts account for, and halves with each claim
    that is false or does no work. Repeated and trivial asserts earn nothing. Whatever the output is, it gets a
    score; a bad clue, or an answer that does not fit it, raises `InputError`.
    """
    scores = []
    for given, answer, output in batch:
        clue = read_clue(given) if isinstance(given, str) else given
        verdict = verify(output, clue, read_answer(clue, answer), lexicon=lexicon)
        scores.append(1.0 if verdict.proved else PARTIAL_CREDIT * verdict.progress)
    return scores

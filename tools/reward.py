"""The verifier as a reward for reinforcement learning."""

from collections.abc import Iterable

from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.formats.clue import Clue
from cluewright.formats.typed import read_answer, read_clue
from cluewright.tools.verifier import verify


def reward(batch: Iterable[tuple[str | Clue, str, str]], lexicon: Lexicon | None = None) -> list[float]:
    """A score for each (clue, answer, model output): 1 if proved, up to 0.9 if assumed, and up to 0.4 if partial.

    Each false claim or broken rule takes away more than half. Repeated and trivial asserts earn nothing. Whatever
    the output is, it gets a score; a bad clue, or an answer that does not fit it, raises `InputError`.
    """
    scores = []
    for given, answer, output in batch:
        clue = read_clue(given) if isinstance(given, str) else given
        scores.append(verify(output, clue, read_answer(clue, answer), lexicon=lexicon).credit)
    return scores

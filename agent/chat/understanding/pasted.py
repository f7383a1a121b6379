"""Finds the clue in a message. "Stuck in Berlin, germs remain (6)" only looks as if it starts with a request."""

from collections.abc import Callable
from math import log
from typing import NamedTuple

import numpy as np

from cluewright.agent.chat.understanding.places import number_in
from cluewright.agent.chat.understanding.tagger import Clause, Reading
from cluewright.formats.clue import letters_of
from cluewright.formats.enumeration import split_enumeration
from cluewright.formats.numbering import split_numbering
from cluewright.graphs.solution import Solution

LOOKUPS = ("synonyms", "anagrams", "find_words", "match")  # these may end with a length too
# Each was set on training clues that the tagger had not seen. To lose a clue's first word is worse than to keep a
# request's, so the whole text is given every benefit of the doubt.
SURELY_NO_CLUE = 0.002
WORTH_SOLVING = 0.0005
DOUBT_IF_MARKED, DOUBT_IF_UNMARKED = 0.3, 0.003  # the most that a request may look like a clue, and still be cut off
FAVOUR_FOR_THE_WHOLE = 3.0  # in nats
WORTH_OF_A_PROOF = 7.0
MOST_STARTS = 3
_USUAL_LEADS = ("hint", "stuck", "no_answer", "reveal", "chatter", "greet", "thanks")
_BEFORE_A_LENGTH = ("its", "is", "has", "be", "have", "got", "only", "actually")  # "it has 8 letters" is no clue


class Pasted(NamedTuple):
    clue: str
    has_length: bool
    around: list[Clause]
    was_in_doubt: bool  # about where the clue starts


def find_clue(reading: Reading, solve: Callable[[str], Solution | None]) -> Pasted | None:
    text, tokens, clauses = reading.text, reading.tokens, reading.clauses()
    in_clue = reading.chance_of("clue")
    ends = [
        at for at, token in enumerate(tokens) if token.shape == "length" and split_enumeration(token.text)[1].spelling
    ]
    own = [clause for clause in clauses if clause.label == "clue"]
    if ends:
        last, ending = ends[-1], ""
        holder = next(clause for clause in clauses if last in clause.places)
        if holder.label in LOOKUPS and in_clue[: last + 1].mean() < SURELY_NO_CLUE * (1 if text[0].isupper() else 5):
            return None
        if holder.label == "clue" and any(tokens[at].shape != "mark" for at in holder.places if at > last + 1):
            last = holder.places[-1]  # the brackets are part of the clue
    elif own:
        last, ending = _without_brackets(reading, own[-1])
        if ending and tokens[last].key in _BEFORE_A_LENGTH:
            return None
    else:
        return None
    end = last + 1 if ends else own[-1].places.stop
    following = tokens[end : end + 2]
    if [token.shape for token in following] == ["pattern"] and not ending:
        last, end = end, end + 1
    has_length = bool(ends or ending) or tokens[last].shape == "pattern"

    def clue_from(start: int) -> str:
        clue = text[tokens[start].start : tokens[last].end] + ending
        if start and tokens[start].key == '"' and sum(token.key == '"' for token in tokens[start:]) == 2:
            return "".join(letter for letter in clue if letter not in '"“”').strip("'‘")
        return clue

    starts = _starts(reading, last)
    start = starts[0][0]
    if len(starts) > 1 and has_length:
        start = max(starts, key=lambda each: each[1] + _merit(solve(clue_from(each[0]))))[0]
    return Pasted(clue_from(start), has_length, [*reading.clauses(0, start), *reading.clauses(end)], len(starts) > 1)


def _starts(reading: Reading, last: int) -> list[tuple[int, float]]:
    """Where the clue might start, each with its log probability, best first."""
    tokens = reading.tokens
    words = [at for at in range(last + 1) if tokens[at].shape != "mark"]
    if not words:
        return [(0, 0.0)]
    begun = np.maximum.accumulate(reading.chance_of("clue")[words])
    found = {0: 1 - float(begun[-1])}
    for start, chance, before in zip(words, np.diff(begun, prepend=0).tolist(), [1.0, *begun], strict=False):
        is_marked = tokens[start].text[0].isupper() or tokens[start - 1].key in (":", '"')
        is_marked |= tokens[start].text[0].isdigit() and bool(
            split_numbering(reading.text[tokens[start].start :]).number
        )
        if chance < WORTH_SOLVING or before > (DOUBT_IF_MARKED if is_marked else DOUBT_IF_UNMARKED):
            start = max(found, key=found.__getitem__)  # no place to cut, so the clue began earlier
        elif not _is_request(reading, start):
            start = 0
        elif start and tokens[start].text in ("for", "on", "with") and tokens[start - 1].shape != "mark":
            start += 1  # it ends the request
        while start and tokens[start - 1].key in ('"', "(", ".") and _touches(reading, start - 1):
            start -= 1
        found[start] = found.get(start, 0) + chance
    scored = [
        (start, log(chance) + FAVOUR_FOR_THE_WHOLE * (start == 0))
        for start, chance in found.items()
        if chance > (0.02 if start else WORTH_SOLVING)
    ]
    return sorted(scored, key=lambda each: -each[1])[:MOST_STARTS] or [(0, 0.0)]


def _is_request(reading: Reading, start: int) -> bool:
    """Whether the words before `start` could be something that is said before a clue, and not its number."""
    numbered = split_numbering(reading.text)
    if numbered.number and reading.tokens[start].start <= len(reading.text) - len(numbered.clue) + 1:
        return False
    if not start:
        return False
    lead, length = reading.clauses(0, start), split_enumeration(reading.text)[1].total
    is_doubtful = reading.tokens[start].text.islower() and reading.chance_of("clue")[:start].max() > WORTH_SOLVING
    if is_doubtful and any(clause.label not in _USUAL_LEADS for clause in lead):
        return False
    guesses = [text for clause in lead if clause.label in ("guess", "explain") for text in clause.slot("text")]
    if any(not text.isupper() and len(letters_of(text)) != length for text in guesses):
        return False
    return start < len(reading.tokens) - 1 and not any(clause.label in LOOKUPS for clause in lead)


def _touches(reading: Reading, at: int) -> bool:
    """Whether a mark opens the word after it, rather than closes the one before."""
    before, mark, after = (reading.tokens[max(place, 0)] for place in (at - 1, at, at + 1))
    return mark.end == after.start and before.end != mark.start


def _without_brackets(reading: Reading, clause: Clause) -> tuple[int, str]:
    """The clue's last token, and the length to put after it, for "…, 7 letters"."""
    numbers = [at for at in clause.places if reading.slot_at(at) == "number" and at > clause.places[0]]
    length = number_in(reading.tokens[numbers[-1]].text) if numbers else 0
    if not length:
        return clause.places[-1], ""
    last = numbers[-1] - 1
    while last > clause.places[0] and reading.tokens[last].key in (",", "-", ".", ":", "(", "its"):
        last -= 1
    return last, f" ({length})"


def _merit(solution: Solution | None) -> float:
    """A proof counts for most, as it must use every word. Among readings that it cannot do, the solver has no say."""
    chance = min(max(solution.confidence if solution else 0, 0.4), 0.99)
    return log(chance / (1 - chance)) + WORTH_OF_A_PROOF * bool(solution and solution.proved)

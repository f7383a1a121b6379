"""Which strings belong to a derivation. An equality about any other is refused, true or not."""

from collections.abc import Iterator
from itertools import combinations, islice, pairwise, product

from cluewright.engine.derivation import OWN, Derivation, Literal, Operation, Piece, Wordplay, walk
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.reversal import Reversal
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.devices.writing import runs
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.words import Words, key_of
from cluewright.formats.clue import Clue

MOST_ORDERS = 120  # of steps taken in another order: bounds the work on a huge derivation


def strings_of(derivation: Derivation, clue: Clue) -> set[str]:
    """The keys of all that a proof of this derivation has reason to write."""
    nodes = derivation.nodes()
    phrases = [*derivation.definitions, *(node.phrase for node in nodes if isinstance(node, Piece))]
    phrases += (node.indicator.phrase for node in nodes if isinstance(node, Operation) and node.indicator)
    found = {key_of(text) for text in (clue.text, clue.enumeration, *(phrase.text for phrase in phrases))}
    found.add(derivation.letters)
    words = Words(clue.text)
    found.update(text for node in nodes if isinstance(node, Literal) for text in _give_or_take_a_link(node, words))
    if derivation.wordplay:
        found |= _strings(derivation.wordplay, set(), backwards=False)
    return found


def _give_or_take_a_link(fodder: Literal, words: Words) -> Iterator[str]:
    """Whether a link word at its edge is part of the fodder often makes no difference: "Antonio's leader"."""

    def edges(edge: int) -> list[int]:
        before, after = (0 <= at < len(words) and is_link(words.keys[at]) for at in (edge - 1, edge))
        return list(range(edge - before, edge + after + 1))

    return (words.key(start, end) for start in edges(fodder.phrase.start) for end in edges(fodder.phrase.end))


def _strings(node: Wordplay, cuts: set[int], backwards: bool) -> set[str]:
    """The strings of a tree. `cuts` are where the operation above it divides its letters."""
    seams = sorted(cuts | _seams(node))
    found = {node.letters[start:end] for start, end in combinations(seams, 2)} | set(_forms(node))
    if backwards or any(isinstance(inner, Reversal) for inner in walk(node)):
        found |= {text[::-1] for text in found}  # a proof may reverse before or after its other steps
    if isinstance(node, Operation):
        found.update(node.spellings())
        stretches = [run for alignment in node.alignments for run in runs(alignment)]
        for index, part in enumerate(node.parts):
            ends = {end for owner, run in stretches if owner == index for end in (run.start, run.stop)}
            found |= _strings(part, ends, backwards or isinstance(node, Reversal))
    return found


def _seams(node: Wordplay) -> set[int]:
    """Where a node's letters change from one source to the next."""
    seams = {0, len(node.letters)}
    if isinstance(node, Literal):
        seams |= {word.start for word in node.word_ranges()}
    elif isinstance(node, Sounded):
        seams |= set(range(len(node.letters)))
    elif isinstance(node, Operation):
        inner = [_seams(part) for part in node.parts]
        for alignment in node.alignments:
            for at, ((part, place), after) in enumerate(pairwise(alignment), 1):
                if after != (part, place + 1) or part != OWN and place + 1 in inner[part]:
                    seams.add(at)
    return seams


def _forms(node: Wordplay) -> Iterator[str]:
    """A node's letters as they stand before and after each step, since parts may be joined first and cut later."""
    yield node.letters
    if isinstance(node, Charade):
        choices = product(*(list(_forms(part)) for part in node.parts))
        yield from map("".join, islice(choices, MOST_ORDERS))
    elif isinstance(node, Operation) and node.parts:
        yield from _forms(node.parts[0])

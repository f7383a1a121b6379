"""Letters of the clue in another order."""

from collections.abc import Iterator
from itertools import islice, permutations
from typing import TYPE_CHECKING

from cluewright.engine.derivation import Alignment, Literal, Operation, Piece, Synonym, Wordplay, givers, walk
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import string_code, sum_code, taken
from cluewright.engine.faults import Code, Fault

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

MOST_ORDERS = 120  # in which a proof may write the fodder's words: bounds the work on a huge derivation
ANAGRAM = Signal(
    "ANAGRAM",
    "rearrange {0}",
    ("an anagram", "shuffle"),
    "shattered, broken, mixed, wild, mixed-up, messed-up, shook-up, topsy-turvy, higgledy-piggledy, half-baked",
)


def shuffled(source: str, letters: str) -> list[int]:
    """Gives each letter the next free place of the source that holds it."""
    free, places = list(range(len(source))), [-1]
    for letter in letters:
        holding = [place for place in free if source[place] == letter]
        places.append(next((place for place in holding if place > places[-1]), holding[0]))
        free.remove(places[-1])
    return places[1:]


class Anagram(Operation):
    """One part, the fodder: literal words, perhaps trimmed, or with a short piece added or deleted."""

    name = "anagram"
    signals = (ANAGRAM,)
    hint = "There's an anagram: letters get rearranged.", "Do some shuffling."
    family = "order"
    fodder = "ANAGRAM_FODDER"
    examples = (
        Specimen("Listen, shattered and quiet", "SILENT", "quiet"),
        Specimen("Hare and time mixed for planet", "EARTH", "planet", {"time": "T"}),
    )
    counter_examples = (Specimen("Broken core for planet", "EARTH", "planet", {"core": "HEART"}),)

    def ways(self) -> Iterator[Alignment]:
        if sorted(self.parts[0].letters) == sorted(self.letters):
            yield taken(shuffled(self.parts[0].letters, self.letters))

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        assert self.indicator
        inner = list(givers(self.parts[0]))
        for node in inner:
            if isinstance(node, Synonym) and not lexicon.is_abbreviation(node.phrase.text, node.letters):
                message = f"Anagram fodder must be the clue's own words, not a synonym such as {node.letters}."
                yield node.fault(Code.INDIRECT_ANAGRAM, message)
        if not any(isinstance(node, Literal) for node in inner):
            yield self.indicator.fault(Code.INDIRECT_ANAGRAM, "Anagram fodder must hold some of the clue's own words.")
        if any(isinstance(node, Operation) and node.family == self.family for node in inner):
            yield self.needless()

    def spellings(self) -> Iterator[str]:
        """The fodder with its words in any order, and with letters struck out one by one."""
        for node in walk(self.parts[0]):
            yield from map("".join, islice(permutations(node.spaced().split()), MOST_ORDERS))
            if not isinstance(node, Piece) and node.names_letters and len(node.parts) > 1:
                yield from node.parts[1].letters
                for step in (1, -1):
                    rest = node.parts[0].letters[::step]
                    for letter in node.parts[1].letters:
                        rest = rest.replace(letter, "", 1)
                        yield rest[::step]

    def inputs(self) -> list[Wordplay]:
        return self.parts[0].terms()

    def notation(self) -> str:
        return f"({self.parts[0].notation()})* (*{self.cue})"

    def working(self) -> str:
        return f"is_anagram({sum_code(self.inputs())}, {string_code(self.letters)})"

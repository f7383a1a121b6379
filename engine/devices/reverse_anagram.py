"""An answer that is itself an anagram clue, for some of the clue's words: MIXED BAG for "gab"."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cluewright.engine.derivation import OWN, Alignment, Operation
from cluewright.engine.devices.anagram import ANAGRAM, shuffled
from cluewright.engine.devices.setting import Find, Setting, fodder_beside
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import string_code, taken
from cluewright.engine.faults import Fault

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

COST_A_LETTER = 1.0
SHORTEST = 3
_COULD = "(?:(?:THAT|WHICH|IT|THIS) )?(?:(?:COULD|MIGHT|MAY|CAN|WOULD) )"
_GIVE = (
    "(?:BE|GIVE|GIVES|MAKE|MAKES|PRODUCE|PRODUCES|YIELD|YIELDS|SUGGEST|SUGGESTS|INDICATE|INDICATES|LEAD TO|RESULT IN)"
)
REVERSE_ANAGRAM = Signal(
    "REVERSE_ANAGRAM",
    "find a phrase that is itself an anagram clue for {0}",
    ("an answer that is itself wordplay", "think like setters"),
    "cryptically, clue for",
    pattern=(
        f"{_COULD}?(?:(?:BE|IS|S|AS|GIVES?|PROVIDES?) )?(?:A )?(?:CRYPTIC |POSSIBLE )?(?:CLUE|INDICATION) (?:TO|FOR|OF)"
        f"|{_COULD}?(?:CRYPTICALLY(?: {_GIVE})?|{_GIVE} CRYPTICALLY)|{_COULD}(?:CLUE|{_GIVE})|(?:SO|THUS) CLUED"
    ),
)


def _halves(answer: str, result: str) -> Iterator[tuple[int, str]]:
    """Where the answer's fodder starts, and the rest of it, which must be the indicator."""
    size = len(result)
    for start, rest in ((0, answer[size:]), (len(answer) - size, answer[:-size])):
        fodder = answer[start : start + size]
        if len(rest) > 1 and fodder != result and sorted(fodder) == sorted(result):
            yield start, rest


def _is_anagram_clue(answer: str, result: str, lexicon: Lexicon) -> bool:
    return any(role.name == ANAGRAM.role for _, rest in _halves(answer, result) for role in lexicon.roles(rest))


class ReverseAnagram(Operation):
    """One literal part: what the answer, read as wordplay, would make."""

    name = "reverse_anagram"
    signals = (REVERSE_ANAGRAM,)
    hint = "It's a reverse anagram: the answer could be a clue for some words here.", "Think how setters shuffle."
    fodder = "ANAGRAM_FODDER"
    is_whole_answer = True
    examples = (Specimen("Assortment is a clue for gab", "MIXED BAG", "Assortment"),)
    counter_examples = (Specimen("Luggage is a clue for gab", "OLD BAG", "Luggage"),)

    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        for indicator, cost in setting.indicators(REVERSE_ANAGRAM):
            for result, word_cost in fodder_beside(setting, indicator):
                if SHORTEST <= len(result.letters) < setting.length - 1:
                    for answer in setting.answers(result.letters):
                        if _is_anagram_clue(answer, result.letters, setting.lexicon):
                            yield Find(
                                cls(answer, (result,), indicator), cost + word_cost + COST_A_LETTER * len(answer)
                            )

    def ways(self) -> Iterator[Alignment]:
        result = self.parts[0].letters
        for start, rest in _halves(self.letters, result):
            fodder, own = (
                taken(shuffled(result, self.letters[start : start + len(result)])),
                taken(range(len(rest)), OWN),
            )
            yield own + fodder if start else fodder + own

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        if not _is_anagram_clue(self.letters, self.parts[0].letters, lexicon):
            yield self.misread("needs an answer that holds an anagram indicator")

    def _fodder_and_indicator(self) -> tuple[str, str]:
        start, rest = next(_halves(self.letters, self.parts[0].letters))
        return self.letters[start : start + len(self.parts[0].letters)], rest

    def notation(self) -> str:
        fodder, indicator = self._fodder_and_indicator()
        return f"Reverse anagram ({self.cue}): ({fodder})* (*{indicator}) gives {self.parts[0].notation()}"

    def working(self) -> str:
        return f"is_anagram({string_code(self.parts[0].letters)}, {string_code(self._fodder_and_indicator()[0])})"

"""Passes a model's words on as they arrive, a sentence at a time, less spoilers and false claims of proof."""

import re
from collections.abc import Callable

from cluewright.agent.chat.desk import Desk
from cluewright.agent.hints.ladder import verdict
from cluewright.formats.clue import letters_of

# A stop after a single letter is no end: the model may be spelling something out.
_SENTENCE = re.compile(r".*?[A-Za-z]{2}[\"')]*(?:[.!?:][\"')]*\s+|\n)", re.DOTALL)
_CLAIM = re.compile(
    r"\b(?:prove[dns]|verified|verifies|verifier (?:has )?(?:accept|confirm)\w*|proof (?:holds|checks))\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"(?:\bnot|\bnever|\bcannot|n't|n’t|\bnothing|\bnone)\W+(?:\w+\W+){0,2}$", re.IGNORECASE)
UNPROVED = "(The verifier has not proved this.)"


class Speech:
    def __init__(self, desk: Desk, tidy: Callable[[str], str], say: Callable[[str], None]) -> None:
        self._desk, self._tidy, self._say = desk, tidy, say
        self._waiting = ""
        self.said = ""

    def add(self, text: str) -> None:
        self._waiting += text
        while sentence := _SENTENCE.match(self._waiting):
            self._waiting = self._waiting[sentence.end() :]
            self._utter(sentence[0])

    def end(self) -> None:
        self._utter(self._waiting)
        self._waiting = ""

    def _utter(self, sentence: str) -> None:
        if self._overclaims(sentence):
            working = self._desk.working
            solution = working.solution if working and working.is_revealed else None
            sentence = f"{verdict(solution) if solution else UNPROVED} "
        if sentence := self._desk.discreet(self._tidy(sentence)):
            self.said += sentence
            self._say(sentence)

    def _overclaims(self, sentence: str) -> bool:
        if all(_DENIAL.search(sentence[: claim.start()]) for claim in _CLAIM.finditer(sentence)):
            return False
        working, proved = self._desk.working, set(self._desk.proved)
        if working and working.solution and working.solution.proved and working.answer:
            proved.add(working.answer)
        # Shorter words in capitals are pieces of wordplay; one as long as an answer is a rival to it.
        named = map(letters_of, re.findall(r"[A-Z]{2,}(?:[ -][A-Z]{2,})*", sentence))
        return not proved or any(word not in proved and len(word) in map(len, proved) for word in named)

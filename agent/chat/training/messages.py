"""Makes training messages: wordings joined, wrapped and mistyped as people would, and real clues."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from cluewright.agent.chat.training.fillers import Fillers
from cluewright.agent.chat.training.templates import LabelledText, Wordings
from cluewright.agent.chat.understanding.reveals import REVEALS, runs_of
from cluewright.agent.chat.understanding.tokens import Token, describe, tokenise
from cluewright.formats.clue import Clue

# Messages of each form, beside the sections' own shares.
SHARES = {"pasted": 44, "no length": 3, "joined": 42, "clue and talk": 14}
ONLY_ALONE = ("yes", "no", "go_on", "unclear", "around_clue", "help", "blanks")
OFTEN_JOINED = ("letters", "rule_out", "hint", "no_answer", "thanks", "chatter", "stuck", "wait", "guess", "pattern")
# A request for the answer is never put beside its refusal: without the comma, the two would read as one.
BESIDE_A_REVEAL = ("chatter", "stuck", "weary", "thanks", "rule_out")
BESIDE_A_CLUE = ("hint", "hint", "stuck", "stuck", "chatter", "no_answer", "definition", "device", "letter", "greet")
AFTER_A_CLUE = (*BESIDE_A_CLUE, "guess", "guess", "explain", "explain", "letters", "pattern", "rule_out", "reveal")
_ASIDES = "just really actually maybe simply quickly please bloody now still possibly also er like even definitely"
_SLANG = {
    **{"you": "u", "your": "ur", "are": "r", "please": "plz", "what": "wat", "why": "y", "to": "2", "the": "teh"},
    **{"answer": "ans", "another": "anutha", "don't": "dnt", "letter": "ltr", "know": "kno", "and": "n", "with": "w"},
}


class Tagged(NamedTuple):
    key: str
    shape: str
    label: str
    slot: str


Message = list[Tagged]


class Messages:
    """An endless, seeded supply. None has the words of a `withheld` message, so those can measure the result."""

    def __init__(self, clues: Sequence[Clue], answers: Sequence[str], withheld: Collection[str], seed: int) -> None:
        self.wordings, self._chance = Wordings(), Random(seed)
        self.chat_words = {token.key for line in self.wordings.lines for token in tokenise(re.sub(r"\W", " ", line))}
        self.chat_words |= {describe(word)[0] for line in self.wordings.lines for word in re.findall(r"\w+'\w+", line)}
        self._fillers = Fillers(clues, answers, self.chat_words, self._chance)
        self._withheld = {words_of(tokenise(message)) for message in withheld}
        self._joinable = [name for name in self.wordings.shares if name not in ONLY_ALONE] + 3 * list(OFTEN_JOINED)

    def __iter__(self) -> Iterator[Message]:
        shares = SHARES | self.wordings.shares
        while True:
            for form in self._chance.choices(list(shares), list(shares.values()), k=1000):
                message = self._roughened(self._of_form(form))
                if message and words_of(message) not in self._withheld:
                    yield message

    def plain_runs(self, tries: int) -> list[str]:
        """The runs of words that requests for an answer are made of."""
        chance, runs = Random(0), set[str]()
        for section in chance.choices(("reveal", "fill", "about_entry", "around_clue"), (16, 1, 1, 2), k=tries):
            said = self.wordings.say(section, chance, lambda name, label: [])
            for label, same in groupby(said, lambda words: words.label):
                if label in REVEALS:
                    runs.update(runs_of(words_of(tokenise(" ".join(words.text for words in same)))))
        return sorted(runs)

    def _of_form(self, form: str) -> list[LabelledText]:
        chance = self._chance
        if form in ("pasted", "no length"):
            return self._fillers.clue(with_length=form == "pasted")
        if form == "clue and talk":
            return self._clue_and_talk()
        said = self._joined() if form == "joined" else self._say(form)
        if form not in ("yes", "no", "go_on") and said[0].label != "clue" and chance.random() < 0.2:
            said = [*self._say("<opener>"), LabelledText(chance.choice(("", ",", ",", "...", "!")), "chatter"), *said]
        if chance.random() < 0.13:
            said = [*said, LabelledText(chance.choice(("", "", ",")), "chatter"), *self._say("<closer>")]
        if said[-1].label != "clue":
            said.append(LabelledText(chance.choice(("", "", "", "", "?", "?", "?", ".", "!", "...")), said[-1].label))
        return said

    def _joined(self) -> list[LabelledText]:
        chance = self._chance
        names = chance.choices(self._joinable, k=chance.choice((2, 2, 2, 3)))
        if {"reveal", "fill", "about_entry"} & set(names):
            last = next(name for name in names if name in ("reveal", "fill", "about_entry"))
            names = chance.sample([last, chance.choice(BESIDE_A_REVEAL)], 2)
        said = self._clause(names[0])
        for name in names[1:]:
            said += self._say("<joiner>") * (chance.random() < 0.93) + self._clause(name)
        return said

    def _clause(self, name: str) -> list[LabelledText]:
        """Among other words, a word with nothing to mark it is no guess."""
        said = self._say(name)
        is_bare = all(words.slot == "text" and not words.text.isupper() or words.text == '"' for words in said)
        return self._clause(name) if is_bare else said

    def _clue_and_talk(self) -> list[LabelledText]:
        chance, said = self._chance, self._fillers.clue()
        side = chance.random()
        if side < 0.6:
            lead = self._clause(chance.choice(BESIDE_A_CLUE))
            if chance.random() < 0.3:
                lead = [*self._clause(chance.choice(BESIDE_A_CLUE)), *self._say("<joiner>"), *lead]
            said = [*lead, *self._say("<before clue>"), *said]
        if side > 0.45:
            for mark in (chance.choice(("", "", "-", ",", ".")), ",")[: 1 + (chance.random() < 0.25)]:
                said += [LabelledText(mark, "chatter"), *self._clause(chance.choice(AFTER_A_CLUE))]
        return said

    def _say(self, section: str) -> list[LabelledText]:
        return self.wordings.say(section, self._chance, self._fillers)

    def _roughened(self, said: list[LabelledText]) -> Message:
        """As typed: in one of several styles of capitals, with slips, slang and asides."""
        chance = self._chance
        style = chance.choices(("as written", "sentence", "lower", "upper"), (53, 34, 11, 2))[0]
        slips, drops_marks = chance.choice((0, 0, 0, 0.06, 0.2)), chance.random() < 0.12
        message: Message = []
        for text, label, slot in said:
            if label != "clue" and slot == "none":
                if text == "'s" and message:
                    message[-1] = message[-1]._replace(key=message[-1].key + "s")
                    continue
                text = " ".join(self._slipped(word) if chance.random() < slips else word for word in text.split())
                if style == "sentence" or chance.random() < 0.3:
                    text = re.sub(r"\bi\b", "I", text)
                if message and message[-1].slot == "none" and text[:1].isalpha() and chance.random() < 0.025:
                    text = f"{chance.choice(_ASIDES.split())} {text}"
                if drops_marks:
                    text = re.sub("[,.?!]", "", text)
            if style == "sentence" and (not message or message[-1].key in ".?!"):
                text = text[:1].upper() + text[1:]
            text = text.lower() if style == "lower" else text.upper() if style == "upper" else text
            message += [Tagged(token.key, token.shape, label, slot) for token in tokenise(text)]
        return message

    def _slipped(self, word: str) -> str:
        chance = self._chance
        if word in ("the", "a", "an", "is", "me", "i") and chance.random() < 0.7:
            return ""
        if word in _SLANG and chance.random() < 0.5:
            return _SLANG[word]
        if len(word) < 4 or not word.replace("'", "").isalpha():
            return word
        at = chance.randrange(1, len(word) - 1)
        before, one, two, after = word[:at], word[at], word[at + 1], word[at + 2 :]
        return before + chance.choice((two + one, two, one, one + one + two, chance.choice("aeiorstn") + two)) + after


def words_of(tokens: Sequence[Tagged | Token]) -> tuple[str, ...]:
    return tuple(token.key for token in tokens if token.shape != "mark")
